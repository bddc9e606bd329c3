"""Demonstrations, recorded in each robot's own units."""

from collections.abc import Iterator, Sequence
from itertools import count

import cv2
import numpy as np

from saycan_planner.bench.transfer.demonstrator import DemonstrationStep, Demonstrator
from saycan_planner.bench.transfer.experiment import Experiment, RobotSpec
from saycan_planner.data.alignment import Alignment
from saycan_planner.data.trajectory import INSTRUCTION, Column, ImageSequence, Trajectory
from saycan_planner.robot.geometry import Array
from saycan_planner.robot.profile import simulated_robot
from saycan_planner.sim.mujoco_robot import run_controller
from saycan_planner.skills.visual import VisualController

_TIMEOUT_S = 9.0
_HAND_DOWN = np.array([np.pi, 0.0, np.pi])


def demonstrations(experiment: Experiment, robot: RobotSpec, seed: str) -> Iterator[Trajectory]:
    """Successful ones, without end."""
    for number in count():
        with experiment.stage(robot, f"{seed}/{number}") as (trial, world):
            random, instruction = np.random.default_rng(trial.seed), experiment.instruction(trial)
            teacher = Demonstrator(world, trial.name, 1 / robot.alignment.rate, random)
            controller = VisualController(
                world.scene, simulated_robot(), instruction, teacher, timeout_s=_TIMEOUT_S
            )
            run_controller(world, controller)
            if teacher.has_finished and world.truth()["holding"] == trial.name:
                steps = _columns(teacher.lessons, instruction, robot.alignment)
                yield Trajectory(steps, f"{robot.name}, trial {number}")


def _columns(
    lessons: Sequence[DemonstrationStep], instruction: str, own: Alignment
) -> dict[str, Column]:
    images = (cv2.cvtColor(lesson.image, cv2.COLOR_RGB2BGR) for lesson in lessons)
    return {
        own.camera: ImageSequence([cv2.imencode(".jpg", image)[1].tobytes() for image in images]),
        "observation/state": np.array([lesson.state for lesson in lessons], np.float32),
        "action": np.array([_action(lesson, own) for lesson in lessons], np.float32),
        INSTRUCTION: [instruction] * len(lessons),
    }


def _action(lesson: DemonstrationStep, own: Alignment) -> Array:
    assert own.position.unit and own.turning.unit and own.gripper
    motion = lesson.shift / own.position.unit * (own.rate if own.position.mode == "velocity" else 1)
    grip = own.gripper.closed if lesson.closes else own.gripper.open
    return np.array([*motion, *_HAND_DOWN / own.turning.unit, grip])
