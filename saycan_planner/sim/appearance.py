"""The shape, size, mass and colours of simulated objects."""

import colorsys
import math
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Literal

import numpy as np
from pydantic import AfterValidator, Field, PositiveFloat, field_validator, model_validator

from saycan_planner.core.files import FileModel, config_directory, read_yaml, require_version
from saycan_planner.core.text import Word, suggestion
from saycan_planner.sim.parts import HEX_COLOUR, Colour, Part, Size, mentions, random_for

LOOKS_VERSION = 1
# What the gripper spans, the furniture's spacing allows, and the arm lifts over other objects.
MAX_WIDTH, MAX_RADIUS, MAX_HEIGHT = 0.075, 0.056, 0.17
GRASP_DEPTH = 0.04  # from an object's top down to the tool frame
Collider = Literal["box", "cylinder"]


def _graspable(size: Size) -> Size:
    length, width, height = size
    if width > MAX_WIDTH or height > MAX_HEIGHT or math.hypot(length, width) > 2 * MAX_RADIUS:
        raise ValueError(
            f"too large for the robot; the limits are {MAX_WIDTH} m along y, {MAX_HEIGHT} m "
            f"along z and {2 * MAX_RADIUS} m across the diagonal of x and y"
        )
    return size


GraspableSize = Annotated[Size, AfterValidator(_graspable)]


class FormPart(Part):
    colour: str = Field(default="main", pattern=f"^({HEX_COLOUR}|main|accent)$")


class Form(FileModel):
    words: tuple[Word, ...] = ()
    collider: Collider
    size: GraspableSize
    mass: PositiveFloat
    parts: tuple[FormPart, ...] = Field(min_length=1)


class ObjectEntry(FileModel):
    form: Word
    main: Colour
    accent: Colour
    size: GraspableSize | None = None
    mass: PositiveFloat | None = None


class LooksFile(FileModel):
    version: int = LOOKS_VERSION
    forms: dict[Word, Form] = Field(min_length=1)
    objects: dict[Word, ObjectEntry] = Field(default_factory=dict)

    @field_validator("version")
    @classmethod
    def _known_version(cls, version: int) -> int:
        return require_version(version, LOOKS_VERSION)

    @model_validator(mode="after")
    def _forms_are_known(self) -> "LooksFile":
        for name, entry in self.objects.items():
            if entry.form not in self.forms:
                hint = suggestion(entry.form, self.forms)
                raise ValueError(f"'{name}' has the unknown form '{entry.form}'{hint}")
        return self


@dataclass(frozen=True)
class Look:
    """An object in metres, about its centre."""

    collider: Collider
    size: Size
    mass: float
    parts: tuple[Part, ...]


@cache
def load_looks() -> LooksFile:
    return read_yaml(config_directory() / "sim" / "looks.yaml", LooksFile)


@cache
def look_of(name: str) -> Look:
    looks = load_looks()
    entry = looks.objects.get(name.lower()) or _invented(name.lower(), looks)
    form = looks.forms[entry.form]
    size = entry.size or form.size
    palette = {"main": entry.main, "accent": entry.accent}
    parts = tuple(
        Part(
            shape=part.shape,
            size=tuple(np.multiply(part.size, size)),
            at=tuple(np.multiply(part.at, size)),
            rpy=part.rpy,
            colour=palette.get(part.colour, part.colour),
        )
        for part in form.parts
    )
    return Look(form.collider, size, entry.mass or form.mass, parts)


def _invented(name: str, looks: LooksFile) -> ObjectEntry:
    random = random_for(name)
    fitting = [key for key, form in looks.forms.items() if mentions(name, form.words)]
    main, accent = (
        bytes(round(255 * c) for c in colorsys.hsv_to_rgb(random.random(), saturation, value)).hex()
        for saturation, value in ((0.8, 0.8), (0.35, 1.0))
    )
    return ObjectEntry(form=random.choice(fitting or [*looks.forms]), main=main, accent=accent)
