"""The separate things on a work surface, and how to grasp each, from depth alone."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from scipy import ndimage

from saycan_planner.core.scene import Pose
from saycan_planner.perception.depth import BUMP_M, SurfaceView
from saycan_planner.robot.geometry import Array, to_map

_CELL_M = 0.012
MAX_BLOB_HEIGHT_M = 0.3
_MIN_POINTS = 15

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


def segment_blobs(view: SurfaceView, furniture: Pose) -> list[Blob]:
    """Things that touch count as one."""
    raised = (view.heights > BUMP_M) & (view.heights < MAX_BLOB_HEIGHT_M)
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
        if own.sum() >= _MIN_POINTS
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
