"""Work surfaces: where they stand in the map, and their sizes."""

from functools import cache
from typing import get_args

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, PositiveFloat, PositiveInt, model_validator

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import (
    FileModel,
    VersionedFile,
    read_yaml,
    shipped_path,
)
from saycan_planner.core.scene import FurnitureKind, Place, Pose, Scene, WorkSurface
from saycan_planner.core.text import Word, mentions, seeded_random
from saycan_planner.robot.geometry import Footprint, moved_forward, to_map, wrap_angle
from saycan_planner.robot.profile import RobotProfile
from saycan_planner.robot.signals import Vector

_EDGE_M = 0.08  # between the centre of an object and the edge of a measured surface
_NEAR_M = 0.35  # of the hand to a surface, or of the base to its place


class Surface(FileModel):
    """The top of a piece of furniture, as a grid of object positions. Lengths are metres."""

    height: PositiveFloat
    first_row: PositiveFloat
    rows: PositiveInt
    columns: PositiveInt
    walled: bool = False  # objects may be dropped in once it is full

    @property
    def capacity(self) -> int:
        return self.rows * self.columns

    def cells(self) -> NDArray[np.float64]:
        """Return the grid (capacity, 2) in the furniture's frame. It bounds the work area."""
        row, column = np.divmod(np.arange(self.capacity), self.columns)
        grid = np.column_stack([row, column - (self.columns - 1) / 2])
        return grid * load_furniture().spacing + (self.first_row, 0.0)


class Drawer(FileModel):
    """A drawer in the middle of the front, under the top. Lengths are metres."""

    travel: PositiveFloat
    width: PositiveFloat  # inside
    floor: PositiveFloat  # above the room's floor, as are the rim and the handle
    rim: PositiveFloat
    handle_height: PositiveFloat
    handle_length: PositiveFloat  # by which it stands out


class Bowl(FileModel):
    word: Word  # that ends the name of a place which is one
    radius: PositiveFloat
    height: PositiveFloat


class Workspace(FileModel):
    """The part of a tabletop that a fixed arm works on, in metres in the furniture's frame."""

    low: tuple[float, float]
    high: tuple[float, float]
    bowl: Bowl
    region_side: PositiveFloat
    regions: dict[Word, tuple[float, float]]  # the centres of named squares


class Furniture(FileModel):
    """A kind of furniture: its size in metres, and the words in place names that select it."""

    words: tuple[Word, ...] = ()
    depth: PositiveFloat
    width: PositiveFloat
    surface: Surface
    standoff: PositiveFloat | None = None  # in place of the file's
    drawer: Drawer | None = None
    workspace: Workspace | None = None


class FurnitureFile(VersionedFile):
    """The top level of `config/furniture.yaml`."""

    standoff: PositiveFloat
    spacing: PositiveFloat
    fallback: tuple[Word, ...] = Field(min_length=1)
    kinds: dict[Word, Furniture]

    @model_validator(mode="after")
    def _has_every_kind(self) -> "FurnitureFile":
        in_scenes = get_args(FurnitureKind)
        if missing := {*in_scenes, *self.fallback} - self.kinds.keys():
            raise ValueError(f"the kind '{min(missing)}' is missing")
        return self

    def kind_for(self, name: str) -> str:
        """Return the kind that a word of the name selects, or a fallback seeded by the name."""
        name = name.lower()
        fitting = (key for key, kind in self.kinds.items() if mentions(name, kind.words))
        return next(fitting, None) or seeded_random(name).choice(self.fallback)


@cache
def load_furniture() -> FurnitureFile:
    """Read the shipped kinds of furniture. The result is cached."""
    return read_yaml(shipped_path("config/furniture.yaml"), FurnitureFile)


def furniture_of(place: Place) -> Furniture:
    """Return the place's furniture: from its measured `surface`, or else a standard kind."""
    if place.surface:
        return _measured_furniture(place.surface)
    return load_furniture().kinds[furniture_kind(place)]


def furniture_kind(place: Place) -> str:
    """Return the kind that the place names, or else one chosen by the words of its name."""
    return place.furniture or load_furniture().kind_for(place.name)


@cache
def _measured_furniture(top: WorkSurface) -> Furniture:
    rows, columns = (
        1 + int((side - 2 * _EDGE_M) / load_furniture().spacing) for side in (top.depth, top.width)
    )
    return Furniture(
        depth=top.depth,
        width=top.width,
        surface=Surface(height=top.height, first_row=_EDGE_M, rows=rows, columns=columns),
    )


def pose_of(place: Place) -> Pose:
    """Return where the base stands at a place. Raises InputError if it has no pose."""
    if place.pose is None:
        raise InputError(f"the place '{place.name}' has no pose")
    return place.pose


def standoff_of(place: Place) -> float:
    """Return the distance from the place's pose to the front edge."""
    if place.surface:
        return place.surface.distance
    return (place.furniture and furniture_of(place).standoff) or load_furniture().standoff


def furniture_frame(place: Place) -> Pose:
    """Return the middle of the front edge in the map, with x pointing away from the robot."""
    return moved_forward(pose_of(place), standoff_of(place))


def footprint_of(place: Place) -> Footprint:
    """Return the floor rectangle of the place's furniture, in the map."""
    furniture = furniture_of(place)
    centre = moved_forward(furniture_frame(place), furniture.depth / 2)
    return Footprint(centre.x, centre.y, centre.yaw, furniture.depth / 2, furniture.width / 2)


def floor_space(place: Place) -> Footprint:
    """Return the rectangle that a base keeps out of: the furniture, with any drawer open."""
    box, drawer = footprint_of(place), furniture_of(place).drawer
    if not drawer:
        return box
    half = (drawer.travel + drawer.handle_length) / 2
    centre = moved_forward(box.frame, -half)
    return Footprint(centre.x, centre.y, box.yaw, box.half_depth + half, box.half_width)


def place_at(scene: Scene, base: Pose, robot: RobotProfile) -> Place | None:
    """Return the place within `place_tolerance` that best fits the base's pose, if any.

    Both the distance and the difference in yaw count.
    """
    tolerance = robot.base.place_tolerance

    def mismatch(place: Place) -> float:
        pose = pose_of(place)
        return pose.distance_to(base) + tolerance * abs(wrap_angle(pose.yaw - base.yaw))

    near = (p for p in scene.places if p.pose and p.pose.distance_to(base) <= tolerance)
    return min(near, key=mismatch, default=None)


def place_under(scene: Scene, position: Vector) -> Place | None:
    """Return the place whose surface lies below a point of the map, if any."""
    for place in scene.places:
        above = position[2] > furniture_of(place).surface.height
        if above and footprint_of(place).gap(position[:2]) <= 0:
            return place
    return None


def height_over_surface(scene: Scene, base: Pose, hand: Vector) -> float | None:
    """Return how far a point of the base frame is above the work surface there, if any."""
    spot = to_map(base, hand[:2])
    near = (
        p
        for p in scene.places
        if p.pose and min(float(footprint_of(p).gap(spot)), p.pose.distance_to(base)) < _NEAR_M
    )
    place = min(near, key=lambda each: footprint_of(each).gap(spot), default=None)
    return hand[2] - furniture_of(place).surface.height if place else None
