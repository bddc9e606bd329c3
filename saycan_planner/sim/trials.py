"""Random pick trials in MuJoCo, for collecting episodes and for benchmarks."""

import math
from contextlib import suppress
from dataclasses import dataclass
from random import Random

import mujoco
import numpy as np

from saycan_planner.core.errors import InputError
from saycan_planner.core.scene import Place, Pose, RobotStart, Scene, SceneObject
from saycan_planner.robot.geometry import to_map
from saycan_planner.robot.layout import stage_scene
from saycan_planner.robot.signals import HEAD_CAMERA, Pose3D
from saycan_planner.robot.surfaces import furniture_of, pose_of
from saycan_planner.sim.mujoco_world import MujocoWorld
from saycan_planner.sim.objects.bodies import RigidBody
from saycan_planner.sim.robot_variants import RobotVariant
from saycan_planner.sim.scatter import scatter_objects

# PRESENT: the object is at the place. ABSENT: it is not. DISTANT: it is there, but the base starts
# up to a metre back. GRIPPER_FULL: it is there, but the gripper already holds something.
PRESENT, ABSENT, DISTANT, GRIPPER_FULL = SITUATIONS = ("present", "absent", "distant", "full")
MAX_OBJECTS, _MAX_SCANS = 15, 4  # scans are larger
_HOLD_S = 1.0  # a pick counts if the object is still in the gripper this much later
_CAMERA_SHIFT_M, _CAMERA_TURN_RAD = 0.002, 0.003  # standard deviations


@dataclass(frozen=True)
class Trial:
    """One pick to attempt: the scene, the object's name, and the base's start in the map."""

    scene: Scene
    name: str
    start: Pose
    seed: int
    placed: tuple[tuple[RigidBody, Pose3D], ...] = ()  # as `MujocoWorld` takes it

    def world(self, variant: RobotVariant | None = None) -> MujocoWorld:
        """Build the trial's world, with randomised lighting and camera mount."""
        world = MujocoWorld(self.scene, self.seed, self.start, variant, placed=self.placed)
        _randomise_rendering(world.model, np.random.default_rng(self.seed))
        mujoco.mj_camlight(world.model, world.data)
        return world

    def picked(self, world: MujocoWorld) -> str | None:
        """Simulate one more second, and return the name of the object that was picked, if any."""
        world.step(_HOLD_S)
        return None if self.scene.robot.holding else world.truth()["holding"]


def draw_trial(room: Scene, name: str, situation: str, random: Random) -> Trial:
    """Sample a place, other objects and a start pose. `situation` is one of SITUATIONS."""
    places = staged_places(room)
    names = sorted({item.name for item in room.objects})
    place = random.choice(places)
    others = [other for other in names if other != name]
    draw = random.sample if random.random() < 0.8 else random.choices  # some have duplicates
    scans = {i.name: i.model_dump(include={"mesh", "mass"}) for i in room.objects if i.mesh}
    most = _MAX_SCANS if scans else MAX_OBJECTS
    max_others = min(furniture_of(place).surface.capacity, most) - 1
    present = draw(others, k=min(random.randint(1, max_others), len(others)))
    if situation != ABSENT:
        present.append(name)
    scene = Scene(
        skills=room.skills,
        # With fewer places the walls move in, which changes the background.
        places=tuple(
            p for p in places if p == place or situation == DISTANT or random.random() < 0.7
        ),
        objects=tuple(
            SceneObject(
                name=item, at=place.name, looks_like=room.appearance(item), **scans.get(item, {})
            )
            for item in present
        ),
        robot=RobotStart(
            at=place.name, holding=random.choice(names) if situation == GRIPPER_FULL else None
        ),
    )
    start, seed = _start_pose(pose_of(place), situation, random), random.getrandbits(63)
    return Trial(_uncrowded(scene, seed) if scans else scene, name, start, seed)


def _uncrowded(scene: Scene, seed: int) -> Scene:
    """Leave out the first objects until the rest fit. The last is the one to pick."""
    while scene.objects[1:]:
        with suppress(InputError):
            scatter_objects(stage_scene(scene), seed)
            break
        scene = scene.model_copy(update={"objects": scene.objects[1:]})
    return scene


def staged_places(room: Scene) -> tuple[Place, ...]:
    """A trial takes a few of the room's objects, so they need not all fit on its furniture."""
    return stage_scene(room.model_copy(update={"objects": ()})).places


def _start_pose(stand: Pose, situation: str, random: Random) -> Pose:
    if situation == DISTANT:
        back, lateral, turn = random.uniform(0.1, 1.0), 0.08, 0.25
    elif random.random() < 0.3:
        back, lateral, turn = random.uniform(0.0, 0.2), 0.05, 0.1
    else:
        return arrival_pose(stand, random)
    return _perturbed_pose(stand, back, lateral, turn, random)


def arrival_pose(stand: Pose, random: Random) -> Pose:
    """Sample a pose near `stand`, with the error that navigation typically leaves."""
    return _perturbed_pose(stand, random.uniform(-0.04, 0.03), 0.03, 0.04, random)


def _perturbed_pose(stand: Pose, back: float, lateral: float, turn: float, random: Random) -> Pose:
    x, y = to_map(stand, (-back, random.uniform(-lateral, lateral)))
    return Pose(x=x, y=y, yaw=math.remainder(stand.yaw + random.uniform(-turn, turn), math.tau))


def _randomise_rendering(model: mujoco.MjModel, random: np.random.Generator) -> None:
    """Randomise the lighting, and add a calibration error to the camera's mount."""
    model.vis.headlight.ambient *= random.uniform(0.7, 1.2)
    model.light_diffuse[0] *= random.uniform(0.5, 1.3) * random.uniform(0.85, 1.15, 3)
    direction = np.append(random.uniform(-0.7, 0.7, 2), -1.0)
    model.light_dir[0] = direction / np.linalg.norm(direction)
    camera = model.camera(HEAD_CAMERA)
    camera.pos += random.normal(0.0, _CAMERA_SHIFT_M, 3)
    mujoco.mju_quatIntegrate(camera.quat, random.normal(0.0, _CAMERA_TURN_RAD, 3), 1.0)
