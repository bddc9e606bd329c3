"""Writing RLDS that tensorflow-datasets loads with `builder_from_directory`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import yaml

from saycan_planner.core.errors import InputError
from saycan_planner.data.alignment import ALIGNMENT_FILE, Alignment
from saycan_planner.data.rlds.encoding import common_schema, encoded_episode
from saycan_planner.data.rlds.index import INDEX_FILE, Index, Split
from saycan_planner.data.rlds.records import FRAMING, frame_record
from saycan_planner.data.rlds.schema import FEATURES_FILE, Schema, schema_json
from saycan_planner.data.staging import atomic_folder
from saycan_planner.data.trajectory import Trajectory

SHARD_BYTES = 128_000_000


def write_rlds(
    folder: Path,
    name: str,
    splits: Mapping[str, Iterable[Trajectory]],
    alignment: Alignment | None = None,
    shard_bytes: int = SHARD_BYTES,
) -> None:
    """Write the splits into a new or empty folder, atomically. Raises InputError on failure."""
    schema: Schema = {}

    def records(episodes: Iterable[Trajectory]) -> Iterator[bytes]:
        nonlocal schema
        for episode in episodes:
            record, episode_schema = encoded_episode(episode)
            schema = common_schema(schema or episode_schema, episode_schema, episode.where)
            yield record

    for split in splits:
        if not re.fullmatch(r"[\w-]+", split) or split == "all":
            raise InputError(f"RLDS does not allow a split named '{split}'")
    index = Index(name=_tfds_name(name), splits=[])
    with atomic_folder(folder) as out:
        for split, episodes in splits.items():
            _add_split(out, index, split, records(episodes), shard_bytes)
        if not index.splits:
            raise InputError(f"there are no episodes to write to {folder}")
        if alignment:
            declared = alignment.model_dump(mode="json", exclude_none=True)
            (out / ALIGNMENT_FILE).write_text(yaml.safe_dump(declared, sort_keys=False))
        (out / FEATURES_FILE).write_text(schema_json(schema))
        (out / INDEX_FILE).write_text(index.model_dump_json(indent=2, by_alias=True), "utf-8")


def _add_split(
    out: Path, index: Index, name: str, records: Iterable[bytes], max_bytes: int
) -> None:
    lengths: list[int] = []
    total = filled = 0
    for record in records:
        if not lengths or filled + len(record) > max_bytes:
            lengths.append(0)
            filled = 0
        # A shard's real name holds the number of shards, which is known only at the end.
        with (out / f"{len(lengths) - 1}.part").open("ab") as file:
            file.write(frame_record(record))
        lengths[-1] += 1
        filled += len(record) + FRAMING
        total += len(record)
    split = Split(name=name, shard_lengths=lengths, num_bytes=total)
    for number in range(len(lengths)):
        (out / f"{number}.part").rename(out / index.shard_name(split, number))
    if lengths:
        index.splits.append(split)


def _tfds_name(name: str) -> str:
    word = "_".join(re.findall(r"[a-z0-9]+", name.lower()))
    return word if word[:1].isalpha() else f"data_{word}".rstrip("_")
