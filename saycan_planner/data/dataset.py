"""The interface that every data set format implements."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from saycan_planner.data.alignment import Alignment
from saycan_planner.data.trajectory import OnDamage, Trajectory, raise_damage


class Dataset(Protocol):
    """A data set on disk, read one episode at a time."""

    @property
    def name(self) -> str:
        """The name in messages, which also selects a shipped alignment."""

    @property
    def splits(self) -> Sequence[str]:
        """The names of the splits, such as "train"."""

    @property
    def alignment(self) -> Alignment | None:
        """The alignment, if the format itself defines what its columns mean."""

    def episodes(self, split: str, on_damage: OnDamage = raise_damage) -> Iterator[Trajectory]:
        """Yield the split's episodes. Raises InputError for an unknown split.

        A damaged episode is passed to `on_damage` as an error, and skipped if that returns.
        """
