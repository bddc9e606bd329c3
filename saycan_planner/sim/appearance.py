"""The shape, size, mass and colours of simulated objects."""

import colorsys
import math
from dataclasses import dataclass
from functools import cache
from typing import Annotated

import numpy as np
from pydantic import AfterValidator, Field, PositiveFloat, model_validator

from saycan_planner.core.files import (
    FileModel,
    VersionedFile,
    read_yaml,
    shipped_path,
)
from saycan_planner.core.text import Word, mentions, seeded_random, suggestion
from saycan_planner.robot.profile import simulated_robot
from saycan_planner.robot.signals import Shape
from saycan_planner.sim.primitives import HEX_COLOUR, Colour, Label, Primitive, Size, rgb

MAX_WIDTH_M = 0.075  # leaves the fingers room on both sides
_DARK_MAIN, _DARK_ACCENT = 0.4, 0.6  # of the brightest channel; below it, the ink is light


def _require_graspable(size: Size) -> Size:
    (length, width, height), limits = size, simulated_robot().objects
    diagonal = 2 * limits.max_radius
    if width > MAX_WIDTH_M or height > limits.max_height or math.hypot(length, width) > diagonal:
        raise ValueError(
            f"too large for the robot; the limits are {MAX_WIDTH_M} m along y, "
            f"{limits.max_height} m along z and {diagonal} m across the diagonal of x and y"
        )
    return size


GraspableSize = Annotated[Size, AfterValidator(_require_graspable)]


class FormPart(Primitive):
    """A visual part of a form. Its size and position are fractions of the object's size."""

    colour: str = Field(default="main", pattern=f"^({HEX_COLOUR}|main|accent)$")
    label: bool = False  # whether the object's name is printed on it
    band: float = Field(default=0.0, ge=0, lt=1)  # of a label's height, in the accent colour

    @model_validator(mode="after")
    def _label_fits_the_shape(self) -> "FormPart":
        if self.label and self.shape not in ("box", "cylinder"):
            raise ValueError("only a box or a cylinder can have a label")
        return self


class Form(FileModel):
    """A kind of object, such as a can. `words` select it for a name without an entry."""

    words: tuple[Word, ...] = ()
    collider: Shape
    size: GraspableSize
    mass: PositiveFloat
    parts: tuple[FormPart, ...] = Field(min_length=1)


class ObjectEntry(FileModel):
    """The form and colours of one named object."""

    form: Word
    main: Colour
    accent: Colour
    label: bool = True
    size: GraspableSize | None = None
    mass: PositiveFloat | None = None


class AppearanceFile(VersionedFile):
    """The top level of `config/sim/looks.yaml`."""

    forms: dict[Word, Form] = Field(min_length=1)
    packages: dict[Shape, tuple[FormPart, ...]] = Field(default_factory=dict)
    colours: dict[Word, Colour] = Field(default_factory=dict)
    objects: dict[Word, ObjectEntry] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _forms_are_known(self) -> "AppearanceFile":
        for name, entry in self.objects.items():
            if entry.form not in self.forms:
                hint = suggestion(entry.form, self.forms)
                raise ValueError(f"'{name}' has the unknown form '{entry.form}'{hint}")
        return self


@dataclass(frozen=True)
class Appearance:
    """An object's collider and visual parts, in metres about its centre. Mass is in kg."""

    collider: Shape
    size: Size
    mass: float
    parts: tuple[Primitive, ...]
    labels: tuple[tuple[Primitive, Label], ...]  # further parts, which show the name


@cache
def load_appearances() -> AppearanceFile:
    """Read the shipped appearances. The result is cached."""
    return read_yaml(shipped_path("config/sim/looks.yaml"), AppearanceFile)


@cache
def appearance_of(name: str) -> Appearance:
    """Return an object's appearance. An unlisted name gets a random one, seeded by the name."""
    appearances = load_appearances()
    entry = appearances.objects.get(name.lower()) or _generated_entry(name.lower(), appearances)
    form = appearances.forms[entry.form]
    size = entry.size or form.size
    palette = {"main": entry.main, "accent": entry.accent}
    is_arbitrary = name.lower() not in appearances.objects and not mentions(
        name.lower(), form.words
    )
    package = appearances.packages.get(form.collider) if is_arbitrary else None
    parts, labels = [], []
    for part in package or form.parts:
        shape = Primitive(
            shape=part.shape,
            size=tuple(np.multiply(part.size, size)),
            at=tuple(np.multiply(part.at, size)),
            rpy=part.rpy,
            colour=palette.get(part.colour, part.colour),
        )
        if part.label and entry.label:
            ink, band_ink = _ink(shape.colour, entry), _ink(entry.accent, entry)
            label = Label(ink=ink, band=part.band, band_colour=entry.accent, band_ink=band_ink)
            labels.append((shape, label))
        else:
            parts.append(shape)
    return Appearance(form.collider, size, entry.mass or form.mass, tuple(parts), tuple(labels))


def main_colour(name: str) -> str:
    """Return the colour that the name mentions, or else one that depends only on the name."""
    return _generated_entry(name.lower(), load_appearances()).main


def _ink(paper: str, entry: ObjectEntry) -> str:
    """Return an ink that adds no new hue, since learned policies know objects by their colours."""
    is_main = paper == entry.main
    if max(rgb(paper)) > (_DARK_MAIN if is_main else _DARK_ACCENT):
        return bytes(channel // 10 for channel in bytes.fromhex(paper)).hex()
    other = entry.accent if is_main else entry.main
    return other if max(rgb(other)) > _DARK_ACCENT else "ffffff"


def _generated_entry(name: str, appearances: AppearanceFile) -> ObjectEntry:
    random = seeded_random(name)
    forms, noun = appearances.forms.items(), name.split()[-1]  # an orange block is a block
    fitting = [key for key, form in forms if mentions(noun, form.words)]
    fitting = fitting or [key for key, form in forms if mentions(name, form.words)]
    labelled = [key for key, form in appearances.forms.items() if any(p.label for p in form.parts)]
    main, accent = (
        bytes(round(255 * c) for c in colorsys.hsv_to_rgb(random.random(), saturation, value)).hex()
        for saturation, value in ((0.8, 0.8), (0.35, 1.0))
    )
    main = next((hue for word, hue in appearances.colours.items() if mentions(name, [word])), main)
    return ObjectEntry(form=random.choice(fitting or labelled), main=main, accent=accent)
