"""The robots and the task of the experiment, and its random trials."""

import math
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from random import Random
from typing import Literal

import numpy as np
from pydantic import PositiveFloat, PositiveInt

from saycan_planner.core.files import FileModel, VersionedFile, read_yaml, shipped_path
from saycan_planner.core.scene import RobotStart, Scene, SceneObject, load_scene
from saycan_planner.data.alignment import Alignment
from saycan_planner.robot.geometry import to_frame
from saycan_planner.robot.layout import stage_scene
from saycan_planner.robot.profile import simulated_robot
from saycan_planner.robot.signals import HEAD_CAMERA
from saycan_planner.robot.surfaces import pose_of
from saycan_planner.sim.mujoco_world import MujocoWorld
from saycan_planner.sim.robot_variants import RobotVariant
from saycan_planner.sim.trials import Trial, arrival_pose
from saycan_planner.skills.options import pick_skills

_REACH_MARGIN_M, _VIEW_FRACTION = 0.02, 0.95
Variant = Literal["alone", "mixed"]


class RobotSpec(FileModel):
    demonstrations: PositiveInt
    weight: PositiveFloat
    build: RobotVariant
    alignment: Alignment

    @property
    def name(self) -> str:
        return self.alignment.name


class Experiment(VersionedFile):
    scene: str
    places: tuple[str, ...]
    objects: tuple[str, ...]
    others: tuple[int, int]  # the minimum and maximum number of distractor objects
    steps: dict[Variant, PositiveInt]
    batch: PositiveInt
    learning_rate: PositiveFloat
    target: str
    robots: tuple[RobotSpec, ...]

    def robot(self, name: str) -> RobotSpec:
        return next(robot for robot in self.robots if robot.name == name)

    def instruction(self, trial: Trial) -> str:
        return _picks(self.scene)[trial.name]

    @contextmanager
    def stage(self, robot: RobotSpec, seed: str) -> Iterator[tuple[Trial, MujocoWorld]]:
        """Yield a random trial and its world, with the object in reach and in the camera's view."""
        random = Random(f"transfer/{robot.name}/{seed}")
        name = random.choice(self.objects)
        while True:
            trial = self._draw(name, random)
            with closing(trial.world(robot.build)) as world:
                if _is_reachable_and_in_view(world, name):
                    yield trial, world
                    return

    def _draw(self, name: str, random: Random) -> Trial:
        room = _room(self.scene)
        place = room.place(random.choice(self.places))
        others = sorted(set(_picks(self.scene)) - {name})
        present = [name, *random.sample(others, random.randint(*self.others))]
        scene = Scene(
            places=room.places,
            objects=tuple(SceneObject(name=item, at=place.name) for item in present),
            robot=RobotStart(at=place.name),
        )
        return Trial(scene, name, arrival_pose(pose_of(place), random), random.getrandbits(63))


def load_experiment() -> Experiment:
    return read_yaml(shipped_path("benchmarks/transfer.yaml"), Experiment)


@cache
def _room(scene: str) -> Scene:
    return stage_scene(load_scene(scene))


@cache
def _picks(scene: str) -> dict[str, str]:
    return pick_skills(_room(scene))


def _is_reachable_and_in_view(world: MujocoWorld, name: str) -> bool:
    position, arm = world.true_pose(name).position, simulated_robot().arm
    distance = math.dist(to_frame(world.observe().base_pose, position[:2]), arm.shoulder[:2])
    camera, (width, height) = world.data.camera(HEAD_CAMERA), world.image_size
    in_camera = (position - camera.xpos) @ camera.xmat.reshape(3, 3)
    slope = math.tan(math.radians(world.model.camera(HEAD_CAMERA).fovy[0]) / 2)
    edges = -in_camera[2] * slope * np.array([width / height, 1]) * _VIEW_FRACTION
    return distance < arm.reach - _REACH_MARGIN_M and bool((abs(in_camera[:2]) < edges).all())
