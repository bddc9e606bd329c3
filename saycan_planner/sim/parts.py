"""The primitive shapes that furniture and objects are drawn with."""

import re
from collections.abc import Iterable
from hashlib import sha256
from random import Random
from typing import Annotated, Literal

from pydantic import Field, PositiveFloat

from saycan_planner.core.files import FileModel
from saycan_planner.robot.signals import Vector

HEX_COLOUR = "[0-9a-fA-F]{6}"
Colour = Annotated[str, Field(pattern=f"^{HEX_COLOUR}$")]
Size = tuple[PositiveFloat, PositiveFloat, PositiveFloat]


class Part(FileModel):
    shape: Literal["box", "cylinder", "capsule", "ellipsoid"] = "box"
    size: Size  # full extents; cylinders and capsules stand along z
    at: Vector = (0.0, 0.0, 0.0)
    rpy: Vector = (0.0, 0.0, 0.0)
    colour: Colour = "808080"
    solid: bool = False


def rgb(colour: str) -> list[float]:
    return [channel / 255 for channel in bytes.fromhex(colour)]


def random_for(name: str) -> Random:
    """The same draws for a name in every process, which `hash` would not give."""
    return Random(sha256(name.encode()).digest())


def mentions(name: str, words: Iterable[str]) -> bool:
    return not set(re.findall(r"\w+", name)).isdisjoint(words)
