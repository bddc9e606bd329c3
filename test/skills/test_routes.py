import math
from itertools import pairwise

import numpy as np
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from saycan_planner.robot.geometry import Footprint
from saycan_planner.skills.routes import plan_route

BOX = Footprint(0.0, 0.0, 0.0, 0.5, 0.5)
coordinates, halves = st.floats(-2, 2), st.floats(0.05, 0.8)
boxes = st.builds(Footprint, coordinates, coordinates, st.floats(0, math.pi), halves, halves)


def least_gap(points, obstacles):
    path = np.vstack([np.linspace(a, b, 200) for a, b in pairwise(points)])
    return min(obstacle.gap(path).min() for obstacle in obstacles)


def test_a_free_way_is_straight():
    assert np.array_equal(plan_route((-2, 1), (2, 1), [BOX], 0.3), [(2, 1)])


@settings(max_examples=50, deadline=None)
@given(st.lists(boxes, min_size=1, max_size=5))
def test_a_route_keeps_its_clearance(obstacles):
    route = plan_route((-4, 0), (4, 0), obstacles, 0.3)
    assume(route)
    assert least_gap([(-4, 0), *route], obstacles) >= 0.3 - 1e-9


def test_a_base_that_stopped_too_near_gets_away_without_coming_nearer():
    route = plan_route((-0.7, 0), (2, 0), [BOX], 0.3)
    assert least_gap([(-0.7, 0), *route], [BOX]) > 0.19


def test_a_walled_in_goal_has_no_route():
    fence = [
        Footprint(x, y, math.atan2(y, x), 0.05, 1) for x, y in [(1, 0), (0, 1), (-1, 0), (0, -1)]
    ]
    assert plan_route((3, 0), (0, 0), fence, 0.3) is None
