"""Where to grasp an object of known pose and size from above."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.spatial.transform import Rotation

from saycan_planner.core.scene import Place
from saycan_planner.robot.profile import load_robot
from saycan_planner.robot.signals import Pose3D
from saycan_planner.sim.appearance import GRASP_DEPTH, MAX_WIDTH, Look
from saycan_planner.sim.furniture import furniture_of

TIP_CLEARANCE_M = 0.003
ROUND_TURNS = (0.0, 0.5, -0.5, 1.0, -1.0, 1.5)  # of the hand, for what has no narrow side
_HAND_HALF_LENGTH_M = 0.06
_AMPLE_ROOM_M = 0.09  # from the ends of the hand to the centre of another object
_LEVEL = 0.3  # the vertical part of an axis that still counts as lying flat


@dataclass(frozen=True)
class Grasp:
    """In the map."""

    x: float
    y: float
    z: float
    yaw: float  # of the hand, whose fingers close at right angles to it
    width: float


def lowest_grasp(place: Place) -> float:
    return furniture_of(place).surface.height + load_robot().gripper.fingertip + TIP_CLEARANCE_M


def grasp_for(
    pose: Pose3D, look: Look, lowest: float, others: Sequence[Pose3D], heading: float
) -> Grasp | None:
    """Across a narrow side, clear of the others, and else with the hand nearest to `heading`."""
    axes = Rotation.from_quat(pose.orientation).as_matrix().T
    x, y, z = pose.position
    rise = np.abs(axes[:, 2]) * look.size / 2
    standing = abs(axes[2, 2]) > 1 - _LEVEL
    if look.collider == "box":
        top = z + rise.sum()
        options = [
            (math.atan2(axis[1], axis[0]) + math.pi / 2, width)
            for axis, width in zip(axes, look.size, strict=True)
            if abs(axis[2]) < _LEVEL and width <= MAX_WIDTH
        ]
    elif standing:
        top = z + rise[2]
        options = [(heading + turn, look.size[1]) for turn in ROUND_TURNS]
    else:
        top = z + look.size[1] / 2
        options = [(math.atan2(axes[2, 1], axes[2, 0]), look.size[1])]
    grasps = [Grasp(x, y, max(top - GRASP_DEPTH, lowest), yaw, width) for yaw, width in options]
    return roomiest(grasps, [other.position[:2] for other in others])


def roomiest(grasps: Sequence[Grasp], others: Sequence[tuple[float, float]]) -> Grasp | None:
    return max(grasps, key=lambda grasp: (_room(grasp, others), -grasp.width), default=None)


def _room(grasp: Grasp, others: Sequence[tuple[float, float]]) -> float:
    reach = _HAND_HALF_LENGTH_M * np.array([-math.sin(grasp.yaw), math.cos(grasp.yaw)])
    ends = [(grasp.x, grasp.y) + side * reach for side in (1, -1)]
    gaps = [math.dist(end, other) for end in ends for other in others]
    return min([_AMPLE_ROOM_M, *gaps])
