"""Weighted mixtures of data sets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from pydantic import Field, PositiveFloat, PositiveInt

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import (
    FileModel,
    VersionedFile,
    locate,
    read_yaml,
    user_path,
)
from saycan_planner.core.text import Line, one_of
from saycan_planner.data.alignment import Alignment, Demonstration, align_episode
from saycan_planner.data.dataset import Dataset
from saycan_planner.data.opening import alignment_of, open_dataset
from saycan_planner.data.trajectory import OnDamage


class _Entry(FileModel):
    path: Path
    weight: PositiveFloat = 1.0
    split: Line = "train"
    episodes: PositiveInt | None = None  # only the first so many
    alignment: Line | None = None


class _Mixture(VersionedFile):
    datasets: tuple[_Entry, ...] = Field(min_length=1)


@dataclass(frozen=True)
class WeightedDataset:
    path: Path
    dataset: Dataset
    alignment: Alignment
    weight: float
    split: str
    most_episodes: int | None

    def demonstrations(self, on_damage: OnDamage) -> Iterator[Demonstration]:
        for episode in islice(self.dataset.episodes(self.split, on_damage), self.most_episodes):
            try:
                yield align_episode(episode, self.alignment)
            except InputError as error:
                on_damage(error)


def read_mixture(paths: Sequence[Path]) -> list[WeightedDataset]:
    """Each path is a mixture's file, or a data set with a weight of 1."""
    parts = []
    for path in paths:
        if path.suffix.lower() in (".yaml", ".yml"):
            parts += [_opened(each, path.parent) for each in read_yaml(path, _Mixture).datasets]
        else:
            parts.append(_opened(_Entry(path=path), Path()))
    names = [part.alignment.name.lower() for part in parts]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"two data sets are called '{twice[0]}'; rename one in its alignment")
    return parts


def weighted_dataset(path: Path, weight: float) -> WeightedDataset:
    return _opened(_Entry(path=path, weight=weight), Path())


def _opened(entry: _Entry, folder: Path) -> WeightedDataset:
    path = folder / user_path(entry.path)
    dataset = open_dataset(path)
    chosen = entry.alignment and str(locate(entry.alignment, "alignment", folder))
    splits = {name.lower(): name for name in dataset.splits}
    split = splits[one_of(splits, "split", entry.split)]
    alignment = alignment_of(path, dataset, chosen)
    return WeightedDataset(path, dataset, alignment, entry.weight, split, entry.episodes)
