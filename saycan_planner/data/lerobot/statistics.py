"""The normalisation statistics for LeRobot's policies, computed in constant memory."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from saycan_planner.robot.geometry import Array

_QUANTILES = (1, 10, 50, 90, 99)
_SAMPLED_NUMBERS = 500_000  # quantiles are exact up to this many


class Statistics:
    """Running statistics for each column of a stream of (rows, width) tables."""

    def __init__(self, width: int) -> None:
        self._rows = self._frames = 0
        self._mean, self._squares = np.zeros(width), np.zeros(width)
        self._low, self._high = np.full(width, np.inf), np.full(width, -np.inf)
        self._random = np.random.default_rng(0)
        self._sample = np.empty((max(1000, _SAMPLED_NUMBERS // width), width), np.float32)

    def add(self, table: Array, frames: int) -> None:
        before, added = self._rows, len(table)
        self._rows, self._frames = before + added, self._frames + frames
        shift = table.mean(axis=0) - self._mean
        self._squares += table.var(axis=0) * added + shift**2 * before * added / self._rows
        self._mean += shift * added / self._rows
        self._low = np.minimum(self._low, table.min(axis=0))
        self._high = np.maximum(self._high, table.max(axis=0))
        # Reservoir sampling: once it is full, the nth row replaces one with probability size / n.
        indices, size = np.arange(before, self._rows), len(self._sample)
        slots = np.where(indices < size, indices, self._random.integers(indices + 1))
        self._sample[slots[slots < size]] = table[slots < size]

    def summary(self, shape: tuple[int, ...]) -> dict[str, list[Any]]:
        values: dict[str, NDArray[Any]] = {
            "min": self._low,
            "max": self._high,
            "mean": self._mean,
            "std": np.sqrt(self._squares / self._rows),
        }
        quantiles = np.percentile(self._sample[: self._rows], _QUANTILES, axis=0)
        values |= {
            f"q{percent:02}": row for percent, row in zip(_QUANTILES, quantiles, strict=True)
        }
        lists = {name: value.reshape(shape).tolist() for name, value in values.items()}
        return lists | {"count": [self._frames]}
