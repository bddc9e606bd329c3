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
    episodes: PositiveInt | None = None  # use only the first N
    alignment: Line | None = None


class _Mixture(VersionedFile):
    datasets: tuple[_Entry, ...] = Field(min_length=1)


@dataclass(frozen=True)
class WeightedDataset:
    """One split of a data set, with its alignment and its sampling weight in a mixture."""

    path: Path
    dataset: Dataset
    alignment: Alignment
    weight: float
    split: str
    max_episodes: int | None

    def demonstrations(self, on_damage: OnDamage) -> Iterator[Demonstration]:
        """Yield aligned episodes. Damaged or unalignable ones go to `on_damage` instead."""
        for episode in islice(self.dataset.episodes(self.split, on_damage), self.max_episodes):
            try:
                yield align_episode(episode, self.alignment)
            except InputError as error:
                on_damage(error)


def read_mixture(paths: Sequence[Path]) -> list[WeightedDataset]:
    """Open each path: a mixture's YAML file, or a data set with weight 1. Raises InputError."""
    datasets = []
    for path in paths:
        if path.suffix.lower() in (".yaml", ".yml"):
            datasets += [
                _open_entry(each, path.parent) for each in read_yaml(path, _Mixture).datasets
            ]
        else:
            datasets.append(_open_entry(_Entry(path=path), Path()))
    names = [dataset.alignment.name.lower() for dataset in datasets]
    if duplicates := [name for name in names if names.count(name) > 1]:
        raise InputError(f"two data sets are called '{duplicates[0]}'; rename one in its alignment")
    return datasets


def weighted_dataset(path: Path, weight: float) -> WeightedDataset:
    """Open the `train` split of a data set, with this weight. Raises InputError."""
    return _open_entry(_Entry(path=path, weight=weight), Path())


def _open_entry(entry: _Entry, folder: Path) -> WeightedDataset:
    path = folder / user_path(entry.path)
    dataset = open_dataset(path)
    chosen = entry.alignment and str(locate(entry.alignment, "alignment", folder))
    splits = {name.lower(): name for name in dataset.splits}
    split = splits[one_of(splits, "split", entry.split)]
    alignment = alignment_of(path, dataset, chosen)
    return WeightedDataset(path, dataset, alignment, entry.weight, split, entry.episodes)
