"""Tries grasps on random objects in the rig. A record depends only on the seed and its number."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np

from saycan_planner.core.scene import Pose
from saycan_planner.data.grasp_records import GRASP_NAMES, SUFFIX, GraspRecord, Hand, RecordInfo
from saycan_planner.data.height_maps import HeightMap
from saycan_planner.perception.grasp_sampling import sample_grasps
from saycan_planner.perception.shape_completion import completed, smoothed
from saycan_planner.policies.grasp.actions import STEP, limited, random_grasps
from saycan_planner.policies.protocols import GraspPolicy
from saycan_planner.robot.geometry import Array
from saycan_planner.robot.profile import RobotProfile
from saycan_planner.sim.grasping.clutter import Placed, surrounded
from saycan_planner.sim.grasping.rig import GraspRig
from saycan_planner.sim.grasping.shapes import draw_body
from saycan_planner.sim.objects.bodies import RigidBody

DEMONSTRATOR = "demonstrator"
_CHOSEN, _VARIED, _RANDOM = 4, 12, 12  # grasps on each object
_LEAST_POINTS = 30


@dataclass(frozen=True, eq=False)
class RigScene:
    family: str
    rig: GraspRig
    points: list[Array]  # of the target, and then of each neighbour
    eye: Array
    height_map: HeightMap

    def holds(self, grasps: Array) -> np.typing.NDArray[np.bool_]:
        shift = (*self.height_map.centre, 0, 0, 0)
        return np.array([self.rig.holds(grasp) for grasp in (grasps + shift).tolist()], bool)


def draw_scene(
    robot: RobotProfile, scans: Sequence[RigidBody], random: np.random.Generator
) -> RigScene:
    """Draw until the target rests, and the camera shows it."""
    while True:
        family, body = draw_body(random, scans)
        target = Placed(body, Pose(x=0, y=0, yaw=random.uniform(-3.14, 3.14)))
        rig = GraspRig(surrounded(target, random), robot.gripper)
        points, eye = rig.observe(random)
        if rig.is_at_rest and len(points[0]) >= _LEAST_POINTS:
            return RigScene(family, rig, points, eye, HeightMap.of(points[0], points[1:], 0.0))


def demonstrate(scene: RigScene, robot: RobotProfile) -> Array:
    """Return the classical sampler's grasps from above, the best first."""
    shape = completed(smoothed(scene.points[0]), scene.eye)
    # No direction lies near a heading of NaN, so it plans none from the side.
    found = sample_grasps(shape, scene.points[1:], 0.0, robot, np.nan)
    gripper, origin = robot.gripper, (*scene.height_map.centre, robot.gripper.fingertip)
    rows = [
        (
            *np.subtract(g.position, origin),
            g.yaw,
            min(g.width + 2 * g.clearance, gripper.max_opening),
        )
        for g in found
    ]
    return np.reshape(rows, (-1, len(GRASP_NAMES)))


@dataclass(frozen=True)
class Collector:
    """`policy` chooses the grasps, and without one the demonstrator does."""

    robot: RobotProfile
    scans: Sequence[RigidBody]
    seed: int
    policy: GraspPolicy | None = None

    @property
    def hand(self) -> Hand:
        return Hand.of(self.robot.gripper)

    def record(self, number: int) -> GraspRecord:
        """Try the chosen grasps, then others near them, and then random ones."""
        random, hand = np.random.default_rng([self.seed, number]), self.hand
        scene = draw_scene(self.robot, self.scans, random)
        height_map = scene.height_map
        chosen = (
            self.policy.grasps(height_map)[0] if self.policy else demonstrate(scene, self.robot)
        )
        chosen = chosen[:_CHOSEN]
        varied = random.choice(chosen, _VARIED) if len(chosen) else chosen
        spreads = STEP * random.uniform(0.3, 1.6, (len(varied), 1))
        varied = limited(random.normal(varied, spreads), height_map, hand)
        grasps = np.vstack([chosen, varied, random_grasps(height_map, hand, _RANDOM, random)])
        is_shown = np.arange(len(grasps)) < (0 if self.policy else len(chosen))
        source = self.policy.method if self.policy else DEMONSTRATOR
        info = RecordInfo(hand=hand, kind=scene.family, source=source)
        return GraspRecord(info, height_map, grasps, scene.holds(grasps), is_shown)


class Recorder(Protocol):
    @property
    def seed(self) -> int: ...

    def record(self, number: int) -> GraspRecord: ...


def fill(folder: Path, recorder: Recorder, numbers: Iterable[int]) -> list[Path]:
    """Write the records that the folder lacks, and return the path of each number."""
    paths = []
    for number in numbers:
        if not (path := folder / f"{recorder.seed}-{number:06d}{SUFFIX}").exists():
            recorder.record(number).write(path)
        paths.append(path)
    return paths
