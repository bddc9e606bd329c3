"""The separate things on a work surface, and how to grasp each, from depth alone."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from scipy import ndimage

from saycan_planner.core.scene import Pose
from saycan_planner.perception.depth import BUMP_M, SurfaceView
from saycan_planner.robot.geometry import Array, to_map
from saycan_planner.robot.profile import RobotProfile
from saycan_planner.sim.appearance import GRASP_DEPTH
from saycan_planner.skills.grasps import ROUND_TURNS, TIP_CLEARANCE_M, Grasp, roomiest

_CELL_M = 0.012
_TALLEST_M = 0.3
_HEADROOM_M = 0.02
_FEWEST_POINTS = 15
_ROUND = 1.25  # the ratio of sides below which a thing has no narrow one
_FINGER_ROOM_M = 0.01

Box = tuple[float, float, float, float]  # left, top, right, bottom


@dataclass(frozen=True)
class Blob:
    """In the map, as seen from above."""

    x: float
    y: float
    yaw: float  # of its length
    length: float
    width: float
    height: float
    box: Box  # in the image


def blobs_in(view: SurfaceView, furniture: Pose) -> list[Blob]:
    """Things that touch count as one."""
    raised = (view.heights > BUMP_M) & (view.heights < _TALLEST_M)
    if not raised.any():
        return []
    spots, heights, pixels = view.spots[raised], view.heights[raised], view.pixels[raised]
    cells = tuple(((spots - spots.min(axis=0)) / _CELL_M).astype(int).T)
    taken = np.zeros([index.max() + 1 for index in cells], bool)
    taken[cells] = True
    labels = ndimage.label(taken, np.ones((3, 3)))[0][cells]
    members = (labels == label for label in np.unique(labels))
    return [
        _blob(to_map(furniture, spots[own]), heights[own], pixels[own])
        for own in members
        if own.sum() >= _FEWEST_POINTS
    ]


def _blob(spots: Array, heights: Array, pixels: Array) -> Blob:
    middle = spots.mean(axis=0)
    (x, y), sides, degrees = cv2.minAreaRect(((spots - middle) * 1000).astype(np.float32))
    (left, top), (right, bottom) = pixels.min(axis=0), pixels.max(axis=0) + 1
    return Blob(
        x=middle[0] + x / 1000,
        y=middle[1] + y / 1000,
        yaw=math.radians(degrees) + math.pi / 2 * (sides[1] > sides[0]),
        length=max(sides) / 1000,
        width=min(sides) / 1000,
        height=float(np.quantile(heights, 0.98)),
        box=(left, top, right, bottom),
    )


def grasp_of(
    blob: Blob, others: list[Blob], level: float, robot: RobotProfile, heading: float
) -> Grasp | None:
    """None where the gripper does not span it, or the hand cannot pass over it."""
    gripper, headroom = robot.gripper, robot.arm.stow_position[2] - level
    if blob.height + _HEADROOM_M > min(_TALLEST_M, headroom - gripper.fingertip):
        return None
    options = [(blob.yaw, blob.width)]
    if blob.length < _ROUND * blob.width:
        options = [(heading + turn, blob.length) for turn in ROUND_TURNS]
    z = level + max(blob.height - GRASP_DEPTH, gripper.fingertip + TIP_CLEARANCE_M)
    grasps = [
        Grasp(blob.x, blob.y, z, yaw, width)
        for yaw, width in options
        if width + _FINGER_ROOM_M <= gripper.max_opening
    ]
    return roomiest(grasps, [(other.x, other.y) for other in others])
