"""Summarises a data set in one pass."""

import logging
import re
from collections import Counter
from typing import Any

import numpy as np

from saycan_planner.core.errors import InputError
from saycan_planner.data.alignment import align_episode
from saycan_planner.data.moments import Moments
from saycan_planner.data.reader import DatasetReader
from saycan_planner.data.rlds.rasters import Rasters
from saycan_planner.data.trajectory import Column, ImageSequence, Trajectory
from saycan_planner.robot.actions import DIMENSIONS

MAX_INSTRUCTIONS = 50_000
_MAX_ACTION_WIDTH = 256
_ACTION = re.compile(r"actions?($|[/._])", re.IGNORECASE)
_log = logging.getLogger(__name__)


class Summary:
    """Accumulates the counts, column types, instructions and action statistics of a data set."""

    def __init__(self, reader: DatasetReader) -> None:
        self._reader = reader
        self.splits = {split: {"episodes": 0, "steps": 0} for split in reader.splits}
        self.columns: dict[str, str] = {}
        self.instructions: Counter[str] = Counter()
        self.actions: dict[str, Moments] = {}
        self.aligned = Moments(len(DIMENSIONS))
        self.unaligned = self.unlisted = 0

    def add(self, split: str, episode: Trajectory) -> None:
        self.splits[split]["episodes"] += 1
        self.splits[split]["steps"] += len(episode)
        if not len(episode):
            return
        self.columns = self.columns or {
            k: _describe_column(c) for k, c in sorted(episode.steps.items())
        }
        for key, column in episode.steps.items():
            self._add_action(key, column)
        if not (text := self._reader.instruction_of(episode)):
            return
        if text in self.instructions or len(self.instructions) < MAX_INSTRUCTIONS:
            self.instructions[text] += 1
        else:
            self.unlisted += 1
        self._add_aligned(episode)

    def as_json(self) -> dict[str, Any]:
        """Return the summary as JSON, for the terminal and the HTML page."""
        reader, alignment = self._reader, self._reader.alignment
        return {
            "name": reader.dataset.name,
            "episodes": sum(counts["episodes"] for counts in self.splits.values()),
            "steps": sum(counts["steps"] for counts in self.splits.values()),
            "splits": self.splits,
            "skipped": reader.skipped,
            "without_instruction": reader.without_instruction,
            "unaligned": self.unaligned,
            "instructions": dict(self.instructions.most_common()),
            "unlisted": self.unlisted,
            "columns": self.columns,
            "actions": {key: self.actions[key].as_json() for key in sorted(self.actions)},
            "alignment": alignment and alignment.model_dump(mode="json", exclude_none=True),
            "aligned": alignment and {"dimensions": list(DIMENSIONS), **self.aligned.as_json()},
        }

    def _add_action(self, key: str, column: Column) -> None:
        if not (_ACTION.match(key) and isinstance(column, np.ndarray)):
            return
        table = column.reshape(len(column), column[0].size if column.ndim > 1 else 1)
        if table.dtype.kind in "biuf" and 0 < table.shape[1] <= _MAX_ACTION_WIDTH:
            if key not in self.actions:
                self.actions[key] = Moments(table.shape[1])
            if table.shape[1] == self.actions[key].width:
                self.actions[key].add(table)

    def _add_aligned(self, episode: Trajectory) -> None:
        if not self._reader.alignment:
            return
        try:
            self.aligned.add(align_episode(episode, self._reader.alignment).actions)
        except InputError as error:
            self.unaligned += 1
            if self.unaligned == 1:
                _log.warning("does not fit the alignment: %s", error)


def _describe_column(column: Column) -> str:
    if isinstance(column, Rasters):
        return f"image of {column.dtype} [{column.channels}]"
    if isinstance(column, ImageSequence):
        return "image"
    if isinstance(column, list):
        return "text"
    return f"{column.dtype} {list(column.shape[1:])}".removesuffix(" []")
