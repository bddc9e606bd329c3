"""Where to grasp an object of known pose and size from above."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.spatial.transform import Rotation

from saycan_planner.perception.segmentation import MAX_BLOB_HEIGHT_M, Blob
from saycan_planner.robot.profile import RobotProfile
from saycan_planner.robot.signals import TrueObject

_TIP_CLEARANCE_M = 0.003
_ROUND_TURNS = (0.0, 0.5, -0.5, 1.0, -1.0, 1.5)  # of the hand, for what has no narrow side
_HAND_HALF_LENGTH_M = 0.06
_AMPLE_ROOM_M = 0.09  # from the ends of the hand to the centre of another object
_USABLE_SPAN = 0.75  # of the widest opening
_HEADROOM_M = 0.02
_ROUND = 1.25  # the ratio of sides below which a thing has no narrow one
_FINGER_ROOM_M = 0.01
_LEVEL = 0.3  # the vertical part of an axis that still counts as lying flat


@dataclass(frozen=True)
class Grasp:
    """In the map."""

    x: float
    y: float
    z: float
    yaw: float  # of the hand, whose fingers close at right angles to it
    width: float


def grasp_of_true_object(
    item: TrueObject,
    others: Sequence[TrueObject],
    level: float,
    robot: RobotProfile,
    heading: float,
) -> Grasp | None:
    """Across a narrow side, clear of the others, and else with the hand's yaw nearest `heading`.

    `level` is the surface's height. Returns None where the gripper spans no side.
    """
    pose, gripper = item.pose, robot.gripper
    axes = Rotation.from_quat(pose.orientation).as_matrix().T
    x, y, z = pose.position
    rise = np.abs(axes[:, 2]) * item.size / 2
    standing = abs(axes[2, 2]) > 1 - _LEVEL
    if item.shape == "box":
        top = z + rise.sum()
        options = [
            (math.atan2(axis[1], axis[0]) + math.pi / 2, width)
            for axis, width in zip(axes, item.size, strict=True)
            if abs(axis[2]) < _LEVEL and width <= _USABLE_SPAN * gripper.max_opening + 1e-9
        ]
    elif standing:
        top = z + rise[2]
        options = [(heading + turn, item.size[1]) for turn in _ROUND_TURNS]
    else:
        top = z + item.size[1] / 2
        options = [(math.atan2(axes[2, 1], axes[2, 0]), item.size[1])]
    z = max(top - gripper.grasp_depth, level + gripper.fingertip + _TIP_CLEARANCE_M)
    grasps = [Grasp(x, y, z, yaw, width) for yaw, width in options]
    return most_clearance(grasps, [other.pose.position[:2] for other in others])


def most_clearance(grasps: Sequence[Grasp], others: Sequence[tuple[float, float]]) -> Grasp | None:
    return max(grasps, key=lambda grasp: (_room(grasp, others), -grasp.width), default=None)


def _room(grasp: Grasp, others: Sequence[tuple[float, float]]) -> float:
    reach = _HAND_HALF_LENGTH_M * np.array([-math.sin(grasp.yaw), math.cos(grasp.yaw)])
    ends = [(grasp.x, grasp.y) + side * reach for side in (1, -1)]
    gaps = [math.dist(end, other) for end in ends for other in others]
    return min([_AMPLE_ROOM_M, *gaps])


def grasp_of_blob(
    blob: Blob, others: list[Blob], level: float, robot: RobotProfile, heading: float
) -> Grasp | None:
    """None where the gripper does not span it, or the hand cannot pass over it."""
    gripper, headroom = robot.gripper, robot.arm.stow_position[2] - level
    if blob.height + _HEADROOM_M > min(MAX_BLOB_HEIGHT_M, headroom - gripper.fingertip):
        return None
    options = [(blob.yaw, blob.width)]
    if blob.length < _ROUND * blob.width:
        options = [(heading + turn, blob.length) for turn in _ROUND_TURNS]
    z = level + max(blob.height - gripper.grasp_depth, gripper.fingertip + _TIP_CLEARANCE_M)
    grasps = [
        Grasp(blob.x, blob.y, z, yaw, width)
        for yaw, width in options
        if width + _FINGER_ROOM_M <= gripper.max_opening
    ]
    return most_clearance(grasps, [(other.x, other.y) for other in others])
