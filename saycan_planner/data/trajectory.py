"""What all data formats are read into: episodes as named columns, with a row for each step."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from numpy.typing import NDArray

from saycan_planner.core.errors import InputError
from saycan_planner.data.episodes import decoded, encoded
from saycan_planner.policies.pick.spaces import Pixels

if TYPE_CHECKING:
    from saycan_planner.data.alignment import Alignment

INSTRUCTION = "language_instruction"


@dataclass(frozen=True, eq=False)
class Frames:
    """A camera's images: each a PNG or JPEG file's bytes, or pixels. The sequence may be lazy."""

    images: Sequence[bytes | NDArray[Any]]

    def __len__(self) -> int:
        return len(self.images)

    def pixels(self, step: int) -> Pixels:
        image = self.images[step]
        return decoded(np.frombuffer(image, np.uint8)) if isinstance(image, bytes) else image

    def file(self, step: int) -> bytes:
        image = self.images[step]
        return image if isinstance(image, bytes) else encoded(image).tobytes()


Column = NDArray[Any] | list[str] | Frames


@dataclass(frozen=True, eq=False)
class Trajectory:
    steps: Mapping[str, Column]  # nested names are joined by "/"
    where: str  # its file and position, for messages
    metadata: Mapping[str, Any] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(next(iter(self.steps.values()), ()))


OnDamage = Callable[[InputError], None]


def refuse(error: InputError) -> None:
    raise error


class Dataset(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def splits(self) -> Sequence[str]: ...

    @property
    def alignment(self) -> "Alignment | None":
        """Where the format itself says what its columns mean."""

    def episodes(self, split: str, on_damage: OnDamage = refuse) -> Iterator[Trajectory]:
        """One at a time. If `on_damage` returns, the damaged episode is skipped."""
