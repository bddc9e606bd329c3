"""A floor plan for a scene that was not measured: poses, furniture and walls."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count

import numpy as np

from saycan_planner.core.errors import InputError
from saycan_planner.core.scene import Place, Pose, Scene, load_scene
from saycan_planner.core.values import is_set
from saycan_planner.robot.drawers import HAS_DRAWER, resting_place
from saycan_planner.robot.geometry import Array, Footprint
from saycan_planner.robot.profile import simulated_robot
from saycan_planner.robot.surfaces import (
    floor_space,
    footprint_of,
    furniture_of,
    load_furniture,
    pose_of,
)
from saycan_planner.robot.tabletop import is_for_tabletop, staged_on_table

BASE_MARGIN_M = 0.07  # between the base and anything that it passes
WALL_THICKNESS_M = 0.08
_FREE_FLOOR_M = 0.7  # between a place's pose and the walls
_AISLE_HALF_WIDTH_M = 0.9
_PLACE_SPACING_M = 1.3


def stage_scene(scene: Scene) -> Scene:
    """Return the staged scene: one with a pose and furniture for every place.

    Deterministic and idempotent. Raises InputError if places overlap or cannot hold their objects.
    """
    if is_for_tabletop(scene):
        return staged_on_table(scene)
    places = [_with_furniture(place) for place in scene.places]
    positioned: dict[str, Place] = {}
    for place in places:
        if place.pose:
            if other := _conflicting_place(place, positioned.values()):
                raise InputError(
                    f"the places '{other.name}' and '{place.name}' overlap; move their poses apart"
                )
            positioned[place.name] = place
    # Names from the default scene go first, so that no generated pose takes their position.
    for place in sorted(places, key=lambda place: place.name.lower() not in _shipped_places()):
        if not place.pose:
            options = (
                place.model_copy(update={"pose": pose})
                for pose in _candidate_poses(place.name.lower())
            )
            positioned[place.name] = next(
                p for p in options if not _conflicting_place(p, positioned.values())
            )
    staged = scene.model_copy(update={"places": tuple(positioned[place.name] for place in places)})
    surfaces = [resting_place(staged, item) for item in scene.objects]
    numbers = Counter(place.name for place in surfaces)
    for place in surfaces:
        if numbers[place.name] > (capacity := furniture_of(place).surface.capacity):
            raise InputError(
                f"the place '{place.name}' has {numbers[place.name]} objects, "
                f"but a simulated {place.furniture or 'one'} holds {capacity}"
            )
    return staged


def room_bounds(scene: Scene) -> tuple[Array, Array]:
    """Return the minimum and maximum (x, y) of a staged scene's floor, in the map."""
    positions = np.array([(pose.x, pose.y) for pose in map(pose_of, scene.places)])
    corners = [footprint_of(place).corners(0.02) for place in scene.places]
    points = np.vstack([positions - _FREE_FLOOR_M, positions + _FREE_FLOOR_M, *corners])
    return points.min(axis=0), points.max(axis=0)


def walls(scene: Scene) -> list[Footprint]:
    """Return the north, west, south and east walls of a staged scene."""
    low, high = room_bounds(scene)
    half = WALL_THICKNESS_M / 2
    (x, y), (half_x, half_y) = (low + high) / 2, (high - low) / 2 + half
    return [
        Footprint(x, y + half_y, 0.0, half_x + half, half),
        Footprint(x - half_x, y, 0.0, half, half_y - half),
        Footprint(x, y - half_y, 0.0, half_x + half, half),
        Footprint(x + half_x, y, 0.0, half, half_y - half),
    ]


def footprints(scene: Scene) -> list[Footprint]:
    """Return the obstacles of a staged scene: its furniture and walls."""
    return [*map(floor_space, scene.places), *walls(scene)]


@cache
def _shipped_places() -> dict[str, Place]:
    return {place.name: place for place in load_scene().places}


def _with_furniture(place: Place) -> Place:
    if is_set(place.properties.get(HAS_DRAWER)) and not (place.furniture or place.surface):
        return place.model_copy(update={"furniture": HAS_DRAWER})
    kind = place.furniture or _shipped_places().get(place.name.lower(), place).furniture
    return place.model_copy(update={"furniture": kind or load_furniture().kind_for(place.name)})


def _candidate_poses(name: str) -> Iterator[Pose]:
    """Yield the default scene's pose for that name, then poses along both sides of an aisle."""
    if name in _shipped_places():
        yield pose_of(_shipped_places()[name])
    for index in count():
        for side in (1, -1):
            yield Pose(
                x=index * _PLACE_SPACING_M, y=side * _AISLE_HALF_WIDTH_M, yaw=side * math.pi / 2
            )


def _conflicting_place(place: Place, others: Iterable[Place]) -> Place | None:
    clearance = simulated_robot().base.radius + BASE_MARGIN_M
    pose, footprint = pose_of(place), floor_space(place)
    for other in others:
        other_pose, other_footprint = pose_of(other), floor_space(other)
        if (
            pose.distance_to(other_pose) <= 2 * simulated_robot().base.place_tolerance
            or footprint.overlaps(other_footprint)
            or footprint.gap((other_pose.x, other_pose.y)) < clearance
            or other_footprint.gap((pose.x, pose.y)) < clearance
        ):
            return other
    return None
