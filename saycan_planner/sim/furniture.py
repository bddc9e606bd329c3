"""The kinds of furniture. Each has its origin on the floor, at the middle of its front edge."""

from functools import cache
from typing import get_args

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, PositiveFloat, PositiveInt, field_validator, model_validator

from saycan_planner.core.files import FileModel, config_directory, read_yaml, require_version
from saycan_planner.core.scene import FurnitureKind, Place
from saycan_planner.core.text import Word
from saycan_planner.sim.parts import Colour, Part, mentions, random_for

FURNITURE_VERSION = 1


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
    catalogue = load_furniture()
    return catalogue.kinds[place.furniture or catalogue.kind_for(place.name)]
