"""From a depth image to points over a place's work surface."""

import math
from dataclasses import dataclass

import numpy as np

from saycan_planner.core.errors import SayCanError
from saycan_planner.core.scene import Place, Pose
from saycan_planner.robot.geometry import Array, as_matrix, to_frame, to_map
from saycan_planner.robot.signals import CameraFrame
from saycan_planner.robot.surfaces import furniture_frame, furniture_of

BUMP_M = 0.012  # anything higher above the surface is an object
_BORDER_M = 0.07  # around the work area; it stops short of the walls of a walled surface
_MAX_PIXELS = 320 * 240
_MISMEASURED_M = 0.03


@dataclass(frozen=True)
class SurfaceView:
    """A row for each point."""

    spots: Array  # in the furniture's frame
    heights: Array  # above the surface
    pixels: Array  # column and row
    level: float  # the surface's height as the camera sees it


def surface_view(frame: CameraFrame, base: Pose, place: Place) -> SurfaceView:
    cloud, pixels = point_cloud(frame)
    surface = furniture_of(place).surface
    low, high = surface.cells().min(axis=0), surface.cells().max(axis=0)
    spots = to_frame(furniture_frame(place), to_map(base, cloud[:, :2]))
    over = ((spots > low - _BORDER_M) & (spots < high + _BORDER_M)).all(axis=1)
    heights = cloud[over, 2]
    bare = heights[np.abs(heights - surface.height) < _MISMEASURED_M]
    level = float(np.median(bare)) if len(bare) else surface.height
    return SurfaceView(spots[over], heights - level, pixels[over], level)


def point_cloud(frame: CameraFrame) -> tuple[Array, Array]:
    """Points in the base frame, and the column and row of each."""
    depth, camera = frame.depth, frame.intrinsics
    assert depth is not None
    assert camera
    assert frame.mount
    if not depth.shape == frame.rgb.shape[:2] == (camera.height, camera.width) or camera.fx <= 0:
        raise SayCanError("the depth image is not aligned with a calibrated colour image")
    stride = math.ceil(math.sqrt(depth.size / _MAX_PIXELS))
    thinned = depth[::stride, ::stride]
    row, column = (stride * index for index in np.nonzero(np.isfinite(thinned) & (thinned > 0)))
    right, down = (column - camera.cx) / camera.fx, (row - camera.cy) / camera.fy
    rays, mount = np.column_stack([right, down, np.ones(len(row))]), as_matrix(frame.mount)
    points = rays * depth[row, column, None] @ mount[:3, :3].T + mount[:3, 3]
    return points, np.column_stack([column, row]).astype(float)
