"""Find free space on a work surface in the head camera's depth image."""

import numpy as np
from scipy.spatial import KDTree

from saycan_planner.core.scene import Place
from saycan_planner.perception.depth import MIN_OBJECT_HEIGHT_M, SurfaceView
from saycan_planner.robot.geometry import Array, to_map
from saycan_planner.robot.profile import ObjectLimits
from saycan_planner.robot.surfaces import furniture_frame, furniture_of

_GRID_M = 0.02
# From a spot to the nearest object: enough to grasp both again, and enough to fit the hand.
_GOOD_GAP_M, _MIN_GAP_M = 0.1, 0.072
_VISIBILITY_RADIUS_M = 0.015
_PROBE_OFFSETS = np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)])


def find_free_spots(view: SurfaceView, place: Place, limits: ObjectLimits) -> Array:
    """Return the map points (N, 2) at which an object can be put down, best first."""
    cells, frame = furniture_of(place).surface.cells(), furniture_frame(place)
    low, high = cells.min(axis=0), cells.max(axis=0)
    objects = view.spots[
        (view.heights > MIN_OBJECT_HEIGHT_M) & (view.heights < 1.5 * limits.max_height)
    ]
    surface_points = view.spots[np.abs(view.heights) <= MIN_OBJECT_HEIGHT_M]

    x, y = np.meshgrid(*(np.arange(a, b + 1e-6, _GRID_M) for a, b in zip(low, high, strict=True)))
    spots = np.column_stack([x.ravel(), y.ravel()])
    gap = KDTree(objects).query(spots, distance_upper_bound=_GOOD_GAP_M)[0].clip(max=_GOOD_GAP_M)
    # A flat object may hide behind a tall one, so fully visible spots come first.
    probes = spots[:, None] + limits.max_radius * _PROBE_OFFSETS
    distances = KDTree(surface_points).query(probes, distance_upper_bound=_VISIBILITY_RADIUS_M)[0]
    hidden = np.isinf(distances).any(axis=1)
    # Filling from the back keeps the rest in view, and packs tightly.
    order = np.lexsort((np.abs(spots[:, 1]), -spots[:, 0], -gap, hidden))
    return to_map(frame, spots[order[gap[order] >= _MIN_GAP_M]])
