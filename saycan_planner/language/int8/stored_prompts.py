"""Keys and values of prompts, kept on disk between starts. A file that is lost only costs time."""

import logging
import uuid
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from saycan_planner.language.runtime import Floats
from saycan_planner.language.token_tree import shared_length

_FEWEST_TOKENS = 16  # fewer are read sooner by the model
_MOST_BYTES = 1_000_000_000
_logger = logging.getLogger(__name__)


class StoredPrompts:
    """Each prompt is a zip archive of arrays, which has checksums. `kind` names the decoder."""

    def __init__(self, folder: Path, kind: str) -> None:
        self._folder = folder
        self._kind = kind

    def save(self, tokens: Sequence[int], arrays: Sequence[Floats]) -> None:
        if sum(array.nbytes for array in arrays) > _MOST_BYTES:
            return
        path = self._folder / f"{self._kind}-{uuid.uuid4().hex}.npz"
        unfinished = path.with_suffix(".part")
        try:
            self._folder.mkdir(mode=0o700, exist_ok=True)  # the tokens spell out the user's scene
            with unfinished.open("wb") as file:
                np.savez(file, *arrays, tokens=tokens)
            unfinished.rename(path)
            self._drop_oldest()
        except OSError as error:
            _logger.info("The prompt is not kept for the next start: %s", error.strerror)
            _discard(unfinished)

    def load(self, tokens: Sequence[int], fill: Callable[[int, Iterable[Floats]], None]) -> int:
        """Call `fill(length, arrays)` for the longest stored beginning, and return its length."""
        lengths = {
            path: self._shared(path, tokens) for path in self._folder.glob(f"{self._kind}-*.npz")
        }
        for path in sorted(lengths, key=lengths.__getitem__, reverse=True):
            if lengths[path] < _FEWEST_TOKENS:
                break
            try:
                with np.load(path) as file:
                    fill(lengths[path], (file[name] for name in file if name != "tokens"))
            except Exception:  # zipfile and numpy fail on a damaged file in many ways
                _discard(path)
            else:
                with suppress(OSError):
                    path.touch()
                return lengths[path]
        return 0

    def _shared(self, path: Path, tokens: Sequence[int]) -> int:
        try:
            with np.load(path) as file:
                return shared_length(file["tokens"].tolist(), tokens)
        except Exception:  # zipfile and numpy fail on a damaged file in many ways
            _discard(path)
            return 0

    def _drop_oldest(self) -> None:
        total = 0
        for path in sorted(self._folder.iterdir(), key=lambda each: -each.stat().st_mtime):
            total += path.stat().st_size
            if total > _MOST_BYTES:
                _discard(path)


def _discard(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
