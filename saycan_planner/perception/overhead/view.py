"""Projects a camera frame onto the tabletop's workspace, as if taken from straight above."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.ndimage import distance_transform_edt

from saycan_planner.core.errors import SayCanError
from saycan_planner.core.scene import Place, Pose
from saycan_planner.perception.depth import point_cloud
from saycan_planner.robot.geometry import Array, to_frame, to_map
from saycan_planner.robot.signals import CameraFrame, Pixels
from saycan_planner.robot.surfaces import furniture_frame, furniture_of
from saycan_planner.robot.tabletop import workspace

CELL_M = 0.005
_LEVEL_TOLERANCE_M = 0.03
_GAP_CELLS = 1.5  # between the camera's rays; wider gaps are hidden behind something
_LEAST_COVERAGE = 0.7


@dataclass(frozen=True, eq=False)
class OverheadView:
    """Rows follow the furniture's x, and columns its y. Hidden cells are black, at height 0."""

    colours: Pixels
    heights: Array  # of the highest point of each cell, above `level`
    level: float  # the table's height, as the camera sees it
    point_cells: NDArray[np.int64]  # the row and column of each of the camera's points,
    point_pixels: Array  # and its column and row in the camera's image


def grid_shape() -> tuple[int, int]:
    rows, columns = np.rint(np.subtract(workspace().high, workspace().low) / CELL_M).astype(int)
    return int(rows), int(columns)


def spots_of(cells: ArrayLike) -> Array:
    """Convert rows and columns (..., 2) to the cells' centres in the furniture's frame."""
    return np.asarray(workspace().low + (np.asarray(cells) + 0.5) * CELL_M)


def cell_spots() -> Array:
    """Return the centres (row, column, 2) of all cells."""
    return spots_of(np.moveaxis(np.indices(grid_shape()), 0, -1))


def overhead_view(frame: CameraFrame, base: Pose, table: Place) -> OverheadView:
    """Raises SayCanError if the frame has no depth, or shows too little of the table."""
    (points, pixels), shape = point_cloud(frame), grid_shape()
    spots = to_frame(furniture_frame(table), to_map(base, points[:, :2]))
    cells = np.floor((spots - workspace().low) / CELL_M).astype(np.int64)
    above = points[:, 2] - furniture_of(table).surface.height
    inside = np.flatnonzero(((cells >= 0) & (cells < shape)).all(1) & (above > -_LEVEL_TOLERANCE_M))
    inside = inside[np.argsort(above[inside])]  # so that the highest point is written last
    highest = np.full(shape, -1)
    highest[(*cells[inside].T,)] = inside
    gaps, nearest = distance_transform_edt(highest < 0, return_indices=True)
    is_seen, highest = (gaps < _GAP_CELLS) & bool(len(inside)), highest[(*nearest,)]
    if is_seen.mean() < _LEAST_COVERAGE or np.median(above[inside]) > _LEVEL_TOLERANCE_M:
        raise SayCanError("the camera measures too little of the table")
    level = float(np.median(points[inside, 2]))
    columns, rows = pixels[highest].astype(int).transpose(2, 0, 1)
    colours, heights = frame.rgb[rows, columns], points[highest, 2] - level
    return OverheadView(
        colours * is_seen[..., None], heights * is_seen, level, cells[inside], pixels[inside]
    )
