"""Where objects really are, for result lines."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from saycan_planner.core.scene import Place, Scene
from saycan_planner.robot.drawers import INSIDE, drawer_of
from saycan_planner.robot.geometry import Array, as_matrix, to_frame
from saycan_planner.robot.signals import TrueObject, Vector
from saycan_planner.robot.surfaces import furniture_frame, furniture_of, place_under
from saycan_planner.robot.tabletop import place_of_spot, table_of

FLOOR = "floor"
NEXT_TO_M = 0.1  # between two outlines


def true_locations(
    scene: Scene,
    names: Sequence[str],
    positions: Sequence[Vector],
    held: int | None,
    openings: Mapping[str, float] | None = None,
    bowls: Mapping[str, Array] | None = None,
) -> dict[str, Any]:
    """Return `final` and `holding` of a result line. `held` is an index into `names`.

    `positions` are in the map. An object that is over no place is on the FLOOR. `openings` are
    those of the drawers, and the line gets them as `drawers`. `bowls` are a tabletop's centres.
    """
    openings = openings or {}

    def whereabouts(position: Vector) -> dict[str, Any]:
        for name, opening in openings.items():
            if _is_in_drawer(position, scene.place(name), opening):
                return {"at": name, INSIDE: True}
        place = place_under(scene, position)
        if place and table_of(scene):
            spot = to_frame(furniture_frame(place), position[:2])
            return {"at": place_of_spot(scene, spot, bowls or {})}
        return {"at": place.name if place else FLOOR}

    final = [
        {"name": name, **whereabouts(position)}
        for index, (name, position) in enumerate(zip(names, positions, strict=True))
        if index != held
    ]
    drawers = {"drawers": {name: round(each, 3) for name, each in openings.items()}}
    line = {"final": final, "holding": None if held is None else names[held]}
    return line | drawers if openings else line


def neighbours(objects: Sequence[TrueObject]) -> list[list[str]]:
    """Return the names of each two objects that stand next to each other, seen from above."""
    outlines = [(item.name, _outline(item)) for item in objects]
    pairs = combinations(outlines, 2)
    return [[a, b] for (a, one), (b, other) in pairs if cdist(one, other).min() < NEXT_TO_M]


def _outline(item: TrueObject) -> Array:
    """Return map points (N, 2) along the edges of the object's top and bottom."""
    angles = np.linspace(0, math.tau, 32, endpoint=False)
    ring = np.column_stack([np.cos(angles), np.sin(angles)])
    if item.shape == "box":
        ring /= np.abs(ring).max(axis=1, keepdims=True)
    points = np.vstack([np.insert(ring, 2, z, axis=1) for z in (-1, 1)]) * item.size / 2
    return np.asarray(points @ as_matrix(item.pose)[:2, :3].T + item.pose.position[:2])


def _is_in_drawer(position: Vector, place: Place, opening: float) -> bool:
    drawer, (x, y) = drawer_of(place), to_frame(furniture_frame(place), position[:2])
    assert drawer
    is_over_floor = 0 < x + opening < furniture_of(place).depth and abs(y) < drawer.width / 2
    return bool(is_over_floor and drawer.floor < position[2] < drawer.rim)
