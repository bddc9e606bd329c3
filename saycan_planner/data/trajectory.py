"""The in-memory form of every data format: an episode as named columns, one row per step."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from saycan_planner.core.errors import InputError
from saycan_planner.data.episodes import decode_image, encode_image
from saycan_planner.robot.signals import Pixels

INSTRUCTION = "language_instruction"


@dataclass(frozen=True, eq=False)
class ImageSequence:
    """A camera's images: each a PNG or JPEG file's bytes, or pixels. The sequence may be lazy."""

    images: Sequence[bytes | NDArray[Any]]

    def __len__(self) -> int:
        return len(self.images)

    def pixels(self, step: int) -> Pixels:
        """Return the step's (height, width, 3) RGB image. Raises InputError if it is damaged."""
        image = self.images[step]
        return decode_image(np.frombuffer(image, np.uint8)) if isinstance(image, bytes) else image

    def file(self, step: int) -> bytes:
        """Return the step's image as the bytes of a PNG or JPEG file."""
        image = self.images[step]
        return image if isinstance(image, bytes) else encode_image(image).tobytes()


Column = NDArray[Any] | list[str] | ImageSequence


@dataclass(frozen=True, eq=False)
class Trajectory:
    """One episode of a data set. Each column is an array, a list of texts or an image sequence."""

    steps: Mapping[str, Column]  # nested names are joined by "/"
    where: str  # its file and position, for messages
    metadata: Mapping[str, Any] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(next(iter(self.steps.values()), ()))


OnDamage = Callable[[InputError], None]


def raise_damage(error: InputError) -> None:
    """The default `OnDamage`: stop at the first damaged episode."""
    raise error
