"""The kinds of furniture. Each has its origin on the floor, at the middle of its front edge."""

from functools import cache
from typing import get_args

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, PositiveFloat, PositiveInt, field_validator, model_validator

from saycan_planner.core.files import FileModel, config_directory, read_yaml, require_version
from saycan_planner.core.scene import FurnitureKind, Place, WorkSurface
from saycan_planner.core.text import Word
from saycan_planner.sim.parts import Colour, Part, mentions, random_for

FURNITURE_VERSION = 1
_EDGE_M = 0.08  # between the centre of an object and the edge of a measured surface


class Surface(FileModel):
    height: PositiveFloat
    first_row: PositiveFloat
    rows: PositiveInt
    columns: PositiveInt
    walled: bool = False  # things may be dropped in once it is full

    @property
    def capacity(self) -> int:
        return self.rows * self.columns

    def cells(self) -> NDArray[np.float64]:
        """Where the centres of objects lie when it is full. They bound the work area."""
        row, column = np.divmod(np.arange(self.capacity), self.columns)
        grid = np.column_stack([row, column - (self.columns - 1) / 2])
        return grid * load_furniture().spacing + (self.first_row, 0.0)


class Furniture(FileModel):
    words: tuple[Word, ...] = ()
    depth: PositiveFloat
    width: PositiveFloat
    surface: Surface
    parts: tuple[Part, ...] = Field(min_length=1)


class FurnitureFile(FileModel):
    version: int = FURNITURE_VERSION
    standoff: PositiveFloat
    spacing: PositiveFloat
    fallback: tuple[Word, ...] = Field(min_length=1)
    floor: tuple[Colour, Colour]
    wall: Colour
    kinds: dict[Word, Furniture]

    @field_validator("version")
    @classmethod
    def _known_version(cls, version: int) -> int:
        return require_version(version, FURNITURE_VERSION)

    @model_validator(mode="after")
    def _has_every_kind(self) -> "FurnitureFile":
        in_scenes = get_args(FurnitureKind)
        if missing := {*in_scenes, *self.fallback} - self.kinds.keys():
            raise ValueError(f"the kind '{min(missing)}' is missing")
        return self

    def kind_for(self, name: str) -> str:
        name = name.lower()
        fitting = (key for key, kind in self.kinds.items() if mentions(name, kind.words))
        return next(fitting, None) or random_for(name).choice(self.fallback)


@cache
def load_furniture() -> FurnitureFile:
    return read_yaml(config_directory() / "sim" / "furniture.yaml", FurnitureFile)


def furniture_of(place: Place) -> Furniture:
    if place.surface:
        return _block(place.surface)
    catalogue = load_furniture()
    return catalogue.kinds[place.furniture or catalogue.kind_for(place.name)]


@cache
def _block(top: WorkSurface) -> Furniture:
    rows, columns = (
        1 + int((side - 2 * _EDGE_M) / load_furniture().spacing) for side in (top.depth, top.width)
    )
    size, middle = (top.depth, top.width, top.height), (top.depth / 2, 0.0, top.height / 2)
    return Furniture(
        depth=top.depth,
        width=top.width,
        surface=Surface(height=top.height, first_row=_EDGE_M, rows=rows, columns=columns),
        parts=(Part(size=size, at=middle, colour="d9d6cf", solid=True),),
    )
