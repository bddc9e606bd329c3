"""Shortest routes for a round base among rectangles, on their visibility graph."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse.csgraph import csgraph_from_dense, dijkstra

from saycan_planner.robot.geometry import Array, Footprint, to_frame

# Corners are passed widely where there is room, since a driving base cuts them a little.
_CORNER_MARGINS_M = (0.08, 0.01)
_START, _GOAL = 0, 1


def plan_route(
    start: ArrayLike, goal: ArrayLike, obstacles: Sequence[Footprint], clearance: float
) -> list[Array] | None:
    """Return the waypoints (x, y) after `start`, ending with `goal`; None if there is no route.

    Points are in the map, and `clearance` is in metres from the base's centre.
    """
    for extra in _CORNER_MARGINS_M:
        points = np.vstack([start, goal, *(box.corners(clearance + extra) for box in obstacles)])
        lengths = np.linalg.norm(points[:, None] - points[None], axis=-1)
        for obstacle in obstacles:
            margins = np.full(lengths.shape, clearance)
            # A base that has stopped too near to something may leave, but come no nearer.
            margins[_START] = min(clearance, float(obstacle.gap(start)) - 1e-3)
            lengths[_crossing(points, obstacle, margins)] = np.inf
        graph = csgraph_from_dense(lengths, null_value=np.inf)
        distances, previous = dijkstra(graph, indices=_START, return_predecessors=True)
        if np.isfinite(distances[_GOAL]):
            route = [_GOAL]
            while previous[route[-1]] != _START:
                route.append(previous[route[-1]])
            return list(points[route[::-1]])
    return None


def _crossing(points: Array, obstacle: Footprint, margins: Array) -> NDArray[np.bool_]:
    """Return for each pair of points whether their segment enters the inflated rectangle."""
    local = to_frame(obstacle.frame, points)
    middle, half = (local[:, None] + local[None]) / 2, (local[:, None] - local[None]) / 2
    extent = margins[..., None] + (obstacle.half_depth, obstacle.half_width)
    # They are apart if either axis of the rectangle, or the segment's normal, separates them.
    beside = (np.abs(middle) >= extent + np.abs(half)).any(axis=-1)
    offset = np.abs(middle[..., 0] * half[..., 1] - middle[..., 1] * half[..., 0])
    return np.asarray(~beside & (offset <= (extent * np.abs(half[..., ::-1])).sum(axis=-1)))
