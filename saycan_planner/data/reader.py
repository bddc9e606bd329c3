"""Reads a data set for the commands: selects splits, skips damage and fills in instructions."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from saycan_planner.core.errors import InputError
from saycan_planner.core.text import one_line, suggestion
from saycan_planner.data.alignment import Alignment
from saycan_planner.data.dataset import Dataset
from saycan_planner.data.trajectory import INSTRUCTION, Trajectory

_log = logging.getLogger(__name__)


@dataclass
class DatasetReader:
    """Wraps a `Dataset`, and counts the episodes that are skipped or have no instruction."""

    dataset: Dataset
    alignment: Alignment | None = None
    split: str | None = None  # None selects all splits
    skip_damaged: bool = False
    instruction: str | None = None  # for episodes that have none
    skipped: int = 0
    without_instruction: int = 0

    @property
    def splits(self) -> Sequence[str]:
        """The selected splits. Raises InputError if `split` does not exist."""
        known = self.dataset.splits
        if self.split is None:
            return known
        if self.split not in known:
            advice = suggestion(self.split, known)
            raise InputError(f"'{self.dataset.name}' has no split '{self.split}'{advice}")
        return [self.split]

    def episodes(self, split: str) -> Iterator[Trajectory]:
        """Yield the split's episodes, adding the default instruction where one is missing."""
        for episode in self.dataset.episodes(split, self.on_damage):
            if self.instruction_of(episode):
                yield episode
            elif self.instruction:
                column = {self._instruction_key(episode): [self.instruction] * len(episode)}
                yield replace(episode, steps={**episode.steps, **column})
            else:
                self.without_instruction += 1
                if self.without_instruction == 1:
                    advice = "--instruction gives one to all such episodes"
                    _log.warning("%s: the episode has no instruction; %s", episode.where, advice)
                yield episode

    def instruction_of(self, episode: Trajectory) -> str:
        """Return the episode's first non-empty instruction, or ""."""
        texts = episode.steps.get(self._instruction_key(episode))
        return next(filter(None, map(one_line, texts)), "") if isinstance(texts, list) else ""

    def on_damage(self, error: InputError) -> None:
        """Log and count the error if `skip_damaged` is set; otherwise raise InputError."""
        if not self.skip_damaged:
            raise InputError(f"{error}; --skip-damaged reads the rest") from error
        self.skipped += 1
        _log.warning("skipped: %s", one_line(str(error)))

    def _instruction_key(self, episode: Trajectory) -> str:
        declared = self.alignment.instruction if self.alignment else INSTRUCTION
        texts = [key for key, column in episode.steps.items() if isinstance(column, list)]
        named = [key for key in texts if key.lower() == declared.lower()]
        for pattern in (r"natural_language_instruction$", r"instruction$"):
            named += [key for key in texts if re.search(pattern, key)]
        return next(iter(named), declared)
