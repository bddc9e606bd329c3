"""Random pick trials in the MuJoCo kitchen, for collecting episodes and for measuring."""

import math
from dataclasses import dataclass
from random import Random

import mujoco
import numpy as np

from saycan_planner.core.scene import Pose, RobotStart, Scene, SceneObject
from saycan_planner.robot.geometry import to_map
from saycan_planner.robot.layout import stage_scene
from saycan_planner.robot.signals import HEAD_CAMERA
from saycan_planner.robot.surfaces import furniture_of, pose_of
from saycan_planner.sim.mujoco_world import MujocoWorld
from saycan_planner.sim.robot_variants import RobotVariant

# The object lies at the place; is not there; lies there, with the base set back by up to a metre;
# or lies there while the gripper is full.
PRESENT, ABSENT, DISTANT, GRIPPER_FULL = SITUATIONS = ("present", "absent", "distant", "full")
MAX_OBJECTS = 15
_HOLD_S = 1.0  # a pick counts if the object is still in the gripper this much later
_CAMERA_SHIFT_M, _CAMERA_TURN_RAD = 0.002, 0.003  # standard deviations


@dataclass(frozen=True)
class Trial:
    scene: Scene
    name: str
    start: Pose
    seed: int

    def world(self, build: RobotVariant | None = None) -> MujocoWorld:
        world = MujocoWorld(self.scene, self.seed, self.start, build)
        _vary_optics(world.model, np.random.default_rng(self.seed))
        mujoco.mj_camlight(world.model, world.data)
        return world

    def picked(self, world: MujocoWorld) -> str | None:
        """What the attempt has really put into the gripper."""
        world.step(_HOLD_S)
        return None if self.scene.robot.holding else world.truth()["holding"]


def draw_trial(room: Scene, name: str, situation: str, random: Random) -> Trial:
    room = stage_scene(room)
    names = sorted({item.name for item in room.objects})
    place = random.choice(room.places)
    others = [other for other in names if other != name]
    draw = random.sample if random.random() < 0.8 else random.choices  # some with namesakes
    room_left = min(furniture_of(place).surface.capacity, MAX_OBJECTS) - 1
    present = draw(others, k=min(random.randint(1, room_left), len(others)))
    if situation != ABSENT:
        present.append(name)
    scene = Scene(
        skills=room.skills,
        # With fewer places the walls move in, which changes the background.
        places=tuple(
            p for p in room.places if p == place or situation == DISTANT or random.random() < 0.7
        ),
        objects=tuple(
            SceneObject(name=item, at=place.name, looks_like=room.appearance(item))
            for item in present
        ),
        robot=RobotStart(
            at=place.name, holding=random.choice(names) if situation == GRIPPER_FULL else None
        ),
    )
    return Trial(scene, name, _start(pose_of(place), situation, random), random.getrandbits(63))


def _start(stand: Pose, situation: str, random: Random) -> Pose:
    if situation == DISTANT:
        back, aside, turn = random.uniform(0.1, 1.0), 0.08, 0.25
    elif random.random() < 0.3:
        back, aside, turn = random.uniform(0.0, 0.2), 0.05, 0.1
    else:
        return arrival_pose(stand, random)
    return _set_back(stand, back, aside, turn, random)


def arrival_pose(stand: Pose, random: Random) -> Pose:
    """As navigation leaves the base."""
    return _set_back(stand, random.uniform(-0.04, 0.03), 0.03, 0.04, random)


def _set_back(stand: Pose, back: float, aside: float, turn: float, random: Random) -> Pose:
    x, y = to_map(stand, (-back, random.uniform(-aside, aside)))
    return Pose(x=x, y=y, yaw=math.remainder(stand.yaw + random.uniform(-turn, turn), math.tau))


def _vary_optics(model: mujoco.MjModel, random: np.random.Generator) -> None:
    """The light, and a camera mount that is off by more than the robot knows."""
    model.vis.headlight.ambient *= random.uniform(0.7, 1.2)
    model.light_diffuse[0] *= random.uniform(0.5, 1.3) * random.uniform(0.85, 1.15, 3)
    direction = np.append(random.uniform(-0.7, 0.7, 2), -1.0)
    model.light_dir[0] = direction / np.linalg.norm(direction)
    camera = model.camera(HEAD_CAMERA)
    camera.pos += random.normal(0.0, _CAMERA_SHIFT_M, 3)
    mujoco.mju_quatIntegrate(camera.quat, random.normal(0.0, _CAMERA_TURN_RAD, 3), 1.0)
