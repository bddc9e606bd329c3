"""What the reader of each data format provides."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from saycan_planner.data.alignment import Alignment
from saycan_planner.data.trajectory import OnDamage, Trajectory, raise_damage


class Dataset(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def splits(self) -> Sequence[str]: ...

    @property
    def alignment(self) -> Alignment | None:
        """Where the format itself says what its columns mean."""

    def episodes(self, split: str, on_damage: OnDamage = raise_damage) -> Iterator[Trajectory]:
        """One at a time. If `on_damage` returns, the damaged episode is skipped."""
