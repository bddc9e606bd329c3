"""Statistics of a stream of rows, in constant memory."""

from typing import Any

import numpy as np

from saycan_planner.robot.geometry import Array

SAMPLE_ROWS = 10_000


class Moments:
    """Exact mean, standard deviation and range, and quantiles from a uniform sample of rows."""

    def __init__(self, width: int) -> None:
        self.width, self.count, self.not_finite = width, 0, 0
        self._mean, self._squares = np.zeros(width), np.zeros(width)
        self._min, self._max = np.full(width, np.inf), np.full(width, -np.inf)
        self._sample = np.empty((SAMPLE_ROWS, width))
        self._random = np.random.default_rng(0)

    @property
    def sample(self) -> Array:
        return self._sample[: self.count]

    def add(self, table: Array) -> None:
        """Add a (rows, width) table. Rows with a non-finite value are only counted."""
        rows = table[np.isfinite(table).all(axis=1)].astype(float)
        self.not_finite += len(table) - len(rows)
        if not len(rows):
            return
        # Reservoir sampling: the nth row draws one of n slots, and is kept if that slot exists.
        indices = self.count + np.arange(len(rows))
        slots = np.where(indices < SAMPLE_ROWS, indices, self._random.integers(indices + 1))
        self._sample[slots[slots < SAMPLE_ROWS]] = rows[slots < SAMPLE_ROWS]
        # Chan's update, since a plain sum of squares loses precision when the mean is large.
        shift, share = rows.mean(axis=0) - self._mean, len(rows) / (self.count + len(rows))
        self._squares += rows.var(axis=0) * len(rows) + shift**2 * self.count * share
        self._mean += shift * share
        self._min = np.minimum(self._min, rows.min(axis=0))
        self._max = np.maximum(self._max, rows.max(axis=0))
        self.count += len(rows)

    def figures(self) -> dict[str, Any]:
        """Return the statistics as JSON, with one value for each column."""
        counts = {"steps": self.count, "not_finite": self.not_finite}
        if not self.count:
            return counts
        low, high = np.quantile(self.sample, [0.01, 0.99], axis=0)
        std = np.sqrt(self._squares / self.count)
        named = {"mean": self._mean, "std": std, "min": self._min, "max": self._max}
        named |= {"q01": low, "q99": high}
        return {name: (values + 0.0).tolist() for name, values in named.items()} | counts  # no -0
