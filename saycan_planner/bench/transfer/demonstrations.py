"""Demonstrations in each robot's own units. The demonstrator reads TRUE object poses."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

import cv2
import numpy as np

from saycan_planner.bench.transfer.experiment import Experiment, Robot
from saycan_planner.data.alignment import Alignment
from saycan_planner.data.trajectory import INSTRUCTION, Column, Frames, Trajectory
from saycan_planner.policies.control import POSITION, Command
from saycan_planner.policies.geometry import Array, pointing_down, to_frame
from saycan_planner.policies.robot import load_robot
from saycan_planner.policies.spaces import Pixels
from saycan_planner.policies.visual import VisualController
from saycan_planner.sim.looks import GRASP_DEPTH, look_of
from saycan_planner.sim.mujoco_robot import run_controller
from saycan_planner.sim.mujoco_world import MujocoWorld

_LONGEST_STEP_M = 0.12
# The hand comes down a funnel: its clearance over the grasp, by its distance from the axis.
_FUNNEL = ((0.012, 0.035, 0.1, 0.16), (0.0, 0.07, 0.15, 0.25))
_BELOW_STOWED_M = 0.09  # still above every object, and in the cameras' view
_CLOSE_WITHIN_M, _LIFTED_M = 0.015, 0.1
_PATIENCE_S = 10.0
_PUSHES_M = (0.004, 0.01, 0.016)  # standard deviations
_ASTRAY_SHARE, _ASTRAY_S, _HOVER_M = 0.4, (0.3, 1.2), 0.1
_HAND_DOWN = np.array([math.pi, 0.0, 0.0])


def demonstrations(experiment: Experiment, robot: Robot, seed: str) -> Iterator[Trajectory]:
    """Successful ones, without end."""
    for number in count():
        with experiment.stage(robot, f"{seed}/{number}") as (trial, world):
            random, instruction = np.random.default_rng(trial.seed), experiment.instruction(trial)
            teacher = Teacher(world, trial.name, robot.alignment, random)
            controller = VisualController(world.scene, instruction, teacher, patience=_PATIENCE_S)
            run_controller(world, controller)
            if teacher.has_finished and world.truth()["holding"] == trial.name:
                yield teacher.trajectory(instruction, f"{robot.name}, trial {number}")


@dataclass
class Teacher:
    """The hand is pushed about, and at times towards another object, so that it shows recovery."""

    world: MujocoWorld
    name: str
    alignment: Alignment
    random: np.random.Generator
    has_finished: bool = False
    _steps: list[tuple[bytes, Array, Array]] = field(default_factory=list)

    def start(self, instruction: str) -> "Teacher":
        random, others = self.random, sorted(set(self.world.true_object_poses()) - {self.name})
        self._height = self._grasp(self.name)[2]
        self._push, self._decoy = random.choice(_PUSHES_M), others[random.integers(len(others))]
        astray = random.uniform(*_ASTRAY_S) * (random.random() < _ASTRAY_SHARE)
        self._astray_until = self.world.time + astray
        return self

    def act(self, image: Pixels, state: Array) -> Command:
        hand, grasp = state[POSITION], self._grasp(self.name)
        holds = self.world.observe().gripper_holding
        closes = holds or math.dist(hand, grasp) < _CLOSE_WITHIN_M
        shift = np.array([0.0, 0.0, _LONGEST_STEP_M]) if closes else _way(hand, grasp)
        self.has_finished = holds and hand[2] > self._height + _LIFTED_M
        jpeg = cv2.imencode(".jpg", cv2.cvtColor(image, cv2.COLOR_RGB2BGR))[1].tobytes()
        self._steps.append((jpeg, state, self._in_own_units(shift, closes)))
        if self.world.time < self._astray_until:
            shift = _way(hand, np.add(self._grasp(self._decoy), (0.0, 0.0, _HOVER_M)))
        target = pointing_down(*(hand + shift + self.random.normal(0, self._push, 3) * (1, 1, 0.5)))
        return Command(target, float(closes), self.has_finished, 1 / self.alignment.rate)

    def trajectory(self, instruction: str, where: str) -> Trajectory:
        images, states, actions = zip(*self._steps, strict=True)
        steps: dict[str, Column] = {
            self.alignment.camera: Frames(images),
            "observation/state": np.array(states, np.float32),
            "action": np.array(actions, np.float32),
            INSTRUCTION: [instruction] * len(images),
        }
        return Trajectory(steps, where)

    def _grasp(self, name: str) -> Array:
        x, y, z = self.world.true_object_poses()[name][0].position
        height = z + look_of(name).size[2] / 2 - GRASP_DEPTH
        return np.append(to_frame(self.world.observe().base_pose, (x, y)), height)

    def _in_own_units(self, shift: Array, closes: bool) -> Array:
        own = self.alignment
        assert own.position.unit and own.turning.unit and own.gripper
        motion = shift / own.position.unit * (own.rate if own.position.mode == "velocity" else 1)
        grip = own.gripper.closed if closes else own.gripper.open
        return np.array([*motion, *_HAND_DOWN / own.turning.unit, grip])


def _way(hand: Array, grasp: Array) -> Array:
    shift = grasp - hand
    headroom = load_robot().arm.stow_position[2] - _BELOW_STOWED_M - grasp[2]
    shift[2] += min(np.interp(math.hypot(*shift[:2]), *_FUNNEL), headroom)
    return shift * _LONGEST_STEP_M / max(float(np.linalg.norm(shift)), _LONGEST_STEP_M)
