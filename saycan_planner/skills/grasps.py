"""Plan top-down grasps from an object's true pose or from its depth segment."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.spatial.transform import Rotation

from saycan_planner.perception.segmentation import MAX_BLOB_HEIGHT_M, Blob
from saycan_planner.robot.profile import RobotProfile
from saycan_planner.robot.signals import TrueObject

_TIP_CLEARANCE_M = 0.003
_ROUND_YAW_OFFSETS = (0.0, 0.5, -0.5, 1.0, -1.0, 1.5)  # hand yaws to try on a round object
_HAND_HALF_LENGTH_M = 0.06
_SUFFICIENT_CLEARANCE_M = 0.09  # from the ends of the hand to the centre of another object
_USABLE_SPAN = 0.75  # of the widest opening
_HEADROOM_M = 0.02
_ROUND_ASPECT_RATIO = 1.25  # the ratio of sides below which an object counts as round
_FINGER_CLEARANCE_M = 0.01
_MAX_TILT = 0.3  # the vertical part of an axis that still counts as lying flat


@dataclass(frozen=True)
class Grasp:
    """A top-down grasp, in metres and radians in the map."""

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
    """Return the grasp with the most clearance, or None if no side fits the gripper.

    Ties go to the narrower side, and for an upright cylinder to the yaw nearest `heading`. `level`
    is the surface's height.
    """
    pose, gripper = item.pose, robot.gripper
    axes = Rotation.from_quat(pose.orientation).as_matrix().T
    x, y, z = pose.position
    half_heights = np.abs(axes[:, 2]) * item.size / 2
    standing = abs(axes[2, 2]) > 1 - _MAX_TILT
    if item.shape == "box":
        top = z + half_heights.sum()
        options = [
            (math.atan2(axis[1], axis[0]) + math.pi / 2, width)
            for axis, width in zip(axes, item.size, strict=True)
            if abs(axis[2]) < _MAX_TILT and width <= _USABLE_SPAN * gripper.max_opening + 1e-9
        ]
    elif standing:
        top = z + half_heights[2]
        options = [(heading + turn, item.size[1]) for turn in _ROUND_YAW_OFFSETS]
    else:
        top = z + item.size[1] / 2
        options = [(math.atan2(axes[2, 1], axes[2, 0]), item.size[1])]
    z = max(top - gripper.grasp_depth, level + gripper.fingertip + _TIP_CLEARANCE_M)
    grasps = [Grasp(x, y, z, yaw, width) for yaw, width in options]
    return most_clearance(grasps, [other.pose.position[:2] for other in others])


def most_clearance(grasps: Sequence[Grasp], others: Sequence[tuple[float, float]]) -> Grasp | None:
    """Return the grasp furthest from the other objects' centres; the narrowest wins ties."""
    return max(grasps, key=lambda grasp: (_clearance(grasp, others), -grasp.width), default=None)


def _clearance(grasp: Grasp, others: Sequence[tuple[float, float]]) -> float:
    reach = _HAND_HALF_LENGTH_M * np.array([-math.sin(grasp.yaw), math.cos(grasp.yaw)])
    ends = [(grasp.x, grasp.y) + side * reach for side in (1, -1)]
    gaps = [math.dist(end, other) for end in ends for other in others]
    return min([_SUFFICIENT_CLEARANCE_M, *gaps])


def grasp_of_blob(
    blob: Blob, others: list[Blob], level: float, robot: RobotProfile, heading: float
) -> Grasp | None:
    """Return the grasp with the most clearance, or None if the blob is too wide or tall.

    `level` is the surface's height, and `heading` the preferred yaw for a round object.
    """
    gripper, headroom = robot.gripper, robot.arm.stow_position[2] - level
    if blob.height + _HEADROOM_M > min(MAX_BLOB_HEIGHT_M, headroom - gripper.fingertip):
        return None
    options = [(blob.yaw, blob.width)]
    if blob.length < _ROUND_ASPECT_RATIO * blob.width:
        options = [(heading + turn, blob.length) for turn in _ROUND_YAW_OFFSETS]
    z = level + max(blob.height - gripper.grasp_depth, gripper.fingertip + _TIP_CLEARANCE_M)
    grasps = [
        Grasp(blob.x, blob.y, z, yaw, width)
        for yaw, width in options
        if width + _FINGER_CLEARANCE_M <= gripper.max_opening
    ]
    return most_clearance(grasps, [(other.x, other.y) for other in others])
