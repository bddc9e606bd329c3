"""Finding room on a work surface in the head camera's depth image."""

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from saycan_planner.core.scene import Place, Pose
from saycan_planner.policies.geometry import Array, to_frame, to_map
from saycan_planner.policies.kinematics import camera_mount
from saycan_planner.policies.signals import Intrinsics
from saycan_planner.sim.furniture import furniture_of
from saycan_planner.sim.layout import furniture_frame
from saycan_planner.sim.looks import MAX_HEIGHT, MAX_RADIUS

_GRID_M = 0.02
_BUMP_M = 0.012  # anything higher is an object
_BORDER_M = 0.07  # around the work area; it stops short of the walls of a walled surface
# From a spot to the nearest object: enough to grasp both again, and enough to fit the hand.
_ROOMY_M, _TIGHT_M = 0.1, 0.072
_SEEN_WITHIN_M = 0.015
_RING = MAX_RADIUS * np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)])


def free_spots(
    depth: NDArray[np.float32], intrinsics: Intrinsics, base: Pose, place: Place
) -> Array:
    """Points of the map where an object fits, best first."""
    surface, frame = furniture_of(place).surface, furniture_frame(place)
    low, high = surface.cells().min(axis=0), surface.cells().max(axis=0)
    cloud = point_cloud(depth, intrinsics)
    points, height = to_frame(frame, to_map(base, cloud[:, :2])), cloud[:, 2] - surface.height
    over = ((points > low - _BORDER_M) & (points < high + _BORDER_M)).all(axis=1)
    objects = points[over & (height > _BUMP_M) & (height < 1.5 * MAX_HEIGHT)]
    bare = points[over & (np.abs(height) <= _BUMP_M)]

    x, y = np.meshgrid(*(np.arange(a, b + 1e-6, _GRID_M) for a, b in zip(low, high, strict=True)))
    spots = np.column_stack([x.ravel(), y.ravel()])
    room = KDTree(objects).query(spots, distance_upper_bound=_ROOMY_M)[0].clip(max=_ROOMY_M)
    # A flat object may hide behind a tall one, so surface in plain view comes first.
    unseen = KDTree(bare).query(spots[:, None] + _RING, distance_upper_bound=_SEEN_WITHIN_M)[0]
    hidden = np.isinf(unseen).any(axis=1)
    # Filling from the back keeps the rest in view, and packs tightly.
    order = np.lexsort((np.abs(spots[:, 1]), -spots[:, 0], -room, hidden))
    return to_map(frame, spots[order[room[order] >= _TIGHT_M]])


def point_cloud(depth: NDArray[np.float32], intrinsics: Intrinsics) -> Array:
    """In the base frame."""
    row, column = np.nonzero(np.isfinite(depth) & (depth > 0))
    right, down = (column - intrinsics.cx) / intrinsics.fx, (row - intrinsics.cy) / intrinsics.fy
    rays = np.column_stack([right, down, np.ones(len(row))])
    rotation, position = camera_mount()
    return np.asarray(rays * depth[row, column, None] @ rotation.T + position)
