"""A floor plan for a scene that was not measured: poses, furniture and walls."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count

import numpy as np

from saycan_planner.core.errors import InputError
from saycan_planner.core.scene import Place, Pose, Scene, load_scene
from saycan_planner.robot.geometry import Array, Footprint
from saycan_planner.robot.profile import simulated_robot
from saycan_planner.robot.surfaces import (
    footprint_of,
    furniture_of,
    load_furniture,
    pose_of,
)

BASE_MARGIN_M = 0.07  # between the base and anything that it passes
WALL_THICKNESS_M = 0.08
_FREE_FLOOR_M = 0.7  # between a place's pose and the walls
_AISLE_HALF_WIDTH_M = 0.9
_SLOT_PITCH_M = 1.3


def stage_scene(scene: Scene) -> Scene:
    """The scene with a pose and furniture for every place. Deterministic and idempotent.

    Raises InputError where places are in each other's way or cannot hold their objects.
    """
    places = [_furnished(place) for place in scene.places]
    settled: dict[str, Place] = {}
    for place in places:
        if place.pose:
            if other := _in_the_way(place, settled.values()):
                raise InputError(
                    f"the places '{other.name}' and '{place.name}' overlap; move their poses apart"
                )
            settled[place.name] = place
    # Borrowed poses go first, so that no automatic one takes their room.
    for place in sorted(places, key=lambda place: place.name.lower() not in _shipped_places()):
        if not place.pose:
            options = (
                place.model_copy(update={"pose": pose}) for pose in _poses_for(place.name.lower())
            )
            settled[place.name] = next(p for p in options if not _in_the_way(p, settled.values()))
    for name, number in Counter(item.at for item in scene.objects).items():
        if number > (capacity := furniture_of(settled[name]).surface.capacity):
            raise InputError(
                f"the place '{name}' has {number} objects, "
                f"but a simulated {settled[name].furniture} holds {capacity}"
            )
    return scene.model_copy(update={"places": tuple(settled[place.name] for place in places)})


def room_bounds(scene: Scene) -> tuple[Array, Array]:
    """The lowest and the highest corner of the floor of a staged scene."""
    stands = np.array([(pose.x, pose.y) for pose in map(pose_of, scene.places)])
    corners = [footprint_of(place).corners(0.02) for place in scene.places]
    points = np.vstack([stands - _FREE_FLOOR_M, stands + _FREE_FLOOR_M, *corners])
    return points.min(axis=0), points.max(axis=0)


def walls(scene: Scene) -> list[Footprint]:
    """North, west, south and east."""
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
    """The furniture and walls of a staged scene."""
    return [*map(footprint_of, scene.places), *walls(scene)]


@cache
def _shipped_places() -> dict[str, Place]:
    return {place.name: place for place in load_scene().places}


def _furnished(place: Place) -> Place:
    kind = place.furniture or _shipped_places().get(place.name.lower(), place).furniture
    return place.model_copy(update={"furniture": kind or load_furniture().kind_for(place.name)})


def _poses_for(name: str) -> Iterator[Pose]:
    """The shipped scene's pose for that name, then both sides of an endless aisle."""
    if name in _shipped_places():
        yield pose_of(_shipped_places()[name])
    for slot in count():
        for side in (1, -1):
            yield Pose(x=slot * _SLOT_PITCH_M, y=side * _AISLE_HALF_WIDTH_M, yaw=side * math.pi / 2)


def _in_the_way(place: Place, others: Iterable[Place]) -> Place | None:
    clearance = simulated_robot().base.radius + BASE_MARGIN_M
    stand, footprint = pose_of(place), footprint_of(place)
    for other in others:
        other_stand, other_footprint = pose_of(other), footprint_of(other)
        if (
            stand.distance_to(other_stand) <= 2 * simulated_robot().base.place_tolerance
            or footprint.overlaps(other_footprint)
            or footprint.gap((other_stand.x, other_stand.y)) < clearance
            or other_footprint.gap((stand.x, stand.y)) < clearance
        ):
            return other
    return None
