"""An RLDS data set on disk, read one episode at a time."""

import re
from collections.abc import Iterator
from pathlib import Path

from saycan_planner.core.errors import InputError
from saycan_planner.core.text import suggestion
from saycan_planner.data.rlds.decoding import decode_episode
from saycan_planner.data.rlds.index import INDEX_FILE, read_index
from saycan_planner.data.rlds.records import read_records
from saycan_planner.data.rlds.schema import FEATURES_FILE, read_schema
from saycan_planner.data.trajectory import OnDamage, Trajectory, raise_damage


def rlds_folder(path: Path) -> Path | None:
    """Return the path if it holds RLDS, else its newest version folder that does, else None."""
    versions = [folder for folder in path.glob("*") if re.fullmatch(r"\d+\.\d+\.\d+", folder.name)]
    versions.sort(key=lambda folder: [*map(int, folder.name.split("."))], reverse=True)
    markers = (FEATURES_FILE, INDEX_FILE)
    return next((f for f in [path, *versions] if any((f / m).is_file() for m in markers)), None)


class RldsDataset:
    """A `Dataset` in RLDS format. Raises InputError if its JSON files are missing or invalid."""

    alignment = None

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.schema = read_schema(folder / FEATURES_FILE)
        self.index = read_index(folder / INDEX_FILE)
        self.name = self.index.name
        self.splits = [split.name for split in self.index.splits]

    def shards(self, split: str) -> dict[Path, int]:
        """Return each shard's path, with the number of episodes that it should hold."""
        if split not in self.splits:
            raise InputError(f"{self.folder}: no split '{split}'{suggestion(split, self.splits)}")
        entry = self.index.splits[self.splits.index(split)]
        lengths = enumerate(entry.shard_lengths)
        return {self.folder / self.index.shard_name(entry, n): length for n, length in lengths}

    def episodes(self, split: str, on_damage: OnDamage = raise_damage) -> Iterator[Trajectory]:
        if not (shards := self.shards(split)):
            on_damage(InputError(f"{self.folder / INDEX_FILE}: '{split}' has no shardLengths"))
        # Report missing shards at once, not after hours of reading.
        if missing := [path for path in shards if not path.is_file()]:
            others = f", as are {len(missing) - 1} more of {len(shards)}" * (len(missing) > 1)
            on_damage(InputError(f"{missing[0]}: the shard is missing{others}"))
        for path in missing:
            del shards[path]
        for path, length in shards.items():
            yield from self._read_shard(path, length, on_damage)

    def _read_shard(self, path: Path, length: int, on_damage: OnDamage) -> Iterator[Trajectory]:
        count, damaged = 0, False
        for where, record in read_records(path):
            count += 1
            try:
                if isinstance(record, InputError):
                    raise record
                episode = decode_episode(record, self.schema, where)
            except InputError as error:
                damaged = True
                on_damage(error)
            else:
                yield episode
        if count < length or (count > length and not damaged):
            end = f"{path}, byte {path.stat().st_size}"
            listed = f"{INDEX_FILE} lists {length}"
            on_damage(InputError(f"{end}: the shard ends after {count} records, but {listed}"))
