"""Writing a LeRobot v3 data set, an episode at a time."""

import json
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import yaml

from saycan_planner.core.errors import InputError
from saycan_planner.data.alignment import ALIGNMENT_FILE, Alignment, aligned_actions
from saycan_planner.data.lerobot import layout
from saycan_planner.data.lerobot.columns import StoredColumn, encode_column
from saycan_planner.data.lerobot.layout import BOOKKEEPING, Feature, Info
from saycan_planner.data.lerobot.naming import POLICY_VECTORS, Naming
from saycan_planner.data.lerobot.statistics import Statistics
from saycan_planner.data.staging import atomic_folder
from saycan_planner.data.trajectory import Column, Trajectory

FILE_BYTES, FILE_EPISODES, CHUNK_FILES = 100 << 20, 1000, 1000
# LeRobot looks a task's text up in the index of a pandas table.
_TASKS_AS_PANDAS = {
    "index_columns": ["task"],
    "column_indexes": [],
    "columns": [
        {"name": "task_index", "pandas_type": "int64", "numpy_type": "int64", "metadata": None},
        {"name": "task", "pandas_type": "unicode", "numpy_type": "object", "metadata": None},
    ],
}


def write_lerobot(
    folder: Path,
    name: str,
    splits: Mapping[str, Iterable[Trajectory]],
    alignment: Alignment | None,
    rate: float,
) -> None:
    """Write the splits into a new or empty folder, atomically. `rate` is in Hz."""
    if not 0 < rate < np.inf:
        raise InputError(f"the rate must be above 0, not {rate:g}")
    with atomic_folder(folder) as staging, _DataFiles(staging) as files:
        writer, ranges = _Writer(files, alignment, rate), {}
        for split, episodes in splits.items():
            first = writer.episodes
            for episode in episodes:
                writer.add(episode)
            ranges[split] = f"{first}:{writer.episodes}"
        if not writer.episodes:
            raise InputError(f"'{name}' has no episodes to write")
        files.close()
        writer.write_metadata(staging, ranges)


class _DataFiles(ExitStack):
    """Writes the numbered data files, and for each one the file that lists its episodes."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder, self._number, self._bytes = folder, -1, 0
        self._entries: list[dict[str, Any]] = []

    def add(self, steps: pa.Table, entry: dict[str, Any]) -> None:
        if self._bytes >= FILE_BYTES or len(self._entries) >= FILE_EPISODES:
            self.close()
        if not self._entries:
            self._number += 1
            writer = pq.ParquetWriter(self._path("data"), steps.schema, write_page_checksum=True)
            self._writer = self.enter_context(writer)
            self.callback(self._write_entries)
        self._writer.write_table(steps)
        self._bytes += steps.nbytes
        for kind in ("data", layout.EPISODES):
            entry |= {f"{kind}/{part}": number for part, number in self._numbers.items()}
        self._entries.append(entry)

    @property
    def _numbers(self) -> dict[str, int]:
        chunk, file = divmod(self._number, CHUNK_FILES)
        return {"chunk_index": chunk, "file_index": file}

    def _path(self, kind: str) -> Path:
        path = self._folder / kind / f"{layout.NUMBERED.format(**self._numbers)}.parquet"
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def _write_entries(self) -> None:
        pq.write_table(pa.Table.from_pylist(self._entries), self._path(layout.EPISODES))
        self._entries, self._bytes = [], 0


class _Writer:
    def __init__(self, files: _DataFiles, alignment: Alignment | None, rate: float) -> None:
        self._files, self._alignment, self._rate = files, alignment, rate
        self.episodes = self._frames = 0
        self._tasks: dict[str, int] = {}
        self._features: dict[str, Feature] = {}
        self._statistics: dict[str, Statistics] = {}

    def add(self, episode: Trajectory) -> None:
        if not (length := len(episode)):
            raise InputError(f"{episode.where}: the episode has no steps")
        if not self.episodes:
            self._begin(episode)
        key = self._naming.instruction
        columns = self._naming.columns(episode)
        texts = episode.steps[key] if key else [""] * length
        if not isinstance(texts, list):
            raise InputError(f"{episode.where}: '{key}' holds no text")
        entry: dict[str, Any] = {
            "episode_index": self.episodes,
            "tasks": list(dict.fromkeys(texts)),
            "length": length,
            "dataset_from_index": self._frames,
            "dataset_to_index": self._frames + length,
        }
        values = {}
        for name, column in (columns | self._bookkeeping(texts)).items():
            encoded = self._encode(name, column, episode)
            values[name] = encoded.values
            entry |= {
                f"stats/{name}/{k}": v for k, v in self._update_statistics(name, encoded).items()
            }
        self._files.add(pa.table(values), entry)
        self.episodes, self._frames = self.episodes + 1, self._frames + length

    def write_metadata(self, folder: Path, splits: dict[str, str]) -> None:
        tasks = {"task_index": list(self._tasks.values()), "task": list(self._tasks)}
        metadata = {"pandas": json.dumps(_TASKS_AS_PANDAS)}
        pq.write_table(pa.table(tasks, metadata=metadata), folder / layout.TASKS)
        summaries = {name: self._summary(name, each) for name, each in self._statistics.items()}
        (folder / layout.STATISTICS).write_text(json.dumps(summaries))
        if self._alignment:
            plain = self._alignment.model_dump(mode="json", exclude_none=True)
            text = yaml.safe_dump(plain, sort_keys=False, default_flow_style=None)
            (folder / ALIGNMENT_FILE).write_text(text)
        for name in self._features.keys() & POLICY_VECTORS:
            self._features[name].names = self._naming.dimensions(name)
        info = Info(
            codebase_version=layout.VERSION,
            robot_type=self._alignment.robot if self._alignment else None,
            total_episodes=self.episodes,
            total_frames=self._frames,
            total_tasks=len(self._tasks),
            chunks_size=CHUNK_FILES,
            fps=int(self._rate) if self._rate == int(self._rate) else self._rate,
            splits=splits,
            features=self._features,
        )
        (folder / layout.INFO).write_text(info.model_dump_json(indent=2), "utf-8")

    def _begin(self, first: Trajectory) -> None:
        self._naming = Naming(first, self._alignment)
        if self._alignment:
            # Validate first: after concatenation, an index past a part's end would go unnoticed.
            aligned_actions(first, self._alignment)
            self._alignment = self._naming.translated(self._alignment)

    def _bookkeeping(self, texts: list[str]) -> dict[str, Column]:
        steps = np.arange(len(texts))
        values = {
            "timestamp": steps / self._rate,
            "frame_index": steps,
            "episode_index": np.full(len(texts), self.episodes),
            "index": self._frames + steps,
            "task_index": np.array([self._tasks.setdefault(t, len(self._tasks)) for t in texts]),
        }
        return {name: values[name].astype(dtype) for name, dtype in BOOKKEEPING.items()}

    def _encode(self, name: str, column: Column, episode: Trajectory) -> StoredColumn:
        try:
            encoded = encode_column(column)
        except InputError as error:
            raise InputError(f"{episode.where}: '{name}': {error}") from error
        feature, first = encoded.feature, self._features.setdefault(name, encoded.feature)
        if feature != first:
            raise InputError(
                f"{episode.where}: '{name}' is {feature.dtype} {list(feature.shape)},"
                f" but {first.dtype} {list(first.shape)} in the first episode"
            )
        return encoded

    def _update_statistics(self, name: str, encoded: StoredColumn) -> dict[str, list[Any]]:
        """Add to the totals. Returns the episode's own, which LeRobot needs to split and merge."""
        if encoded.numbers is None:
            return {}
        own = Statistics(width := encoded.numbers.shape[1])
        if name not in self._statistics:
            self._statistics[name] = Statistics(width)
        for statistics in (own, self._statistics[name]):
            statistics.add(encoded.numbers, encoded.frames)
        return self._summary(name, own)

    def _summary(self, name: str, statistics: Statistics) -> dict[str, list[Any]]:
        return statistics.summary((3, 1, 1) if self._features[name].dtype == "image" else (-1,))
