"""Statistics of a stream of rows, in constant memory."""

from typing import Any

import numpy as np

from saycan_planner.robot.geometry import Array

SAMPLE_ROWS = 10_000


class Moments:
    """Exact mean, standard deviation and range, and quantiles from a uniform sample of rows."""

    def __init__(self, width: int, sample_rows: int = SAMPLE_ROWS) -> None:
        self.width, self.count, self.not_finite = width, 0, 0
        self.mean, self._squares = np.zeros(width), np.zeros(width)
        self.min, self.max = np.full(width, np.inf), np.full(width, -np.inf)
        self._sample = np.empty((sample_rows, width))
        self._random = np.random.default_rng(0)

    @property
    def std(self) -> Array:
        return np.sqrt(self._squares / self.count)

    @property
    def sample(self) -> Array:
        return self._sample[: self.count]

    def add(self, table: Array) -> None:
        """Add a (rows, width) table. Rows with a non-finite value are only counted."""
        rows = table[np.isfinite(table).all(axis=1)].astype(float)
        self.not_finite += len(table) - len(rows)
        if len(rows):
            self.add_unchecked(rows)

    def add_unchecked(self, rows: Array) -> None:
        """Add one or more rows as they are, so that a NaN shows in the statistics."""
        # Reservoir sampling: the nth row draws one of n slots, and is kept if that slot exists.
        indices, size = self.count + np.arange(len(rows)), len(self._sample)
        slots = np.where(indices < size, indices, self._random.integers(indices + 1))
        self._sample[slots[slots < size]] = rows[slots < size]
        # Chan's update, since a plain sum of squares loses precision when the mean is large.
        shift, share = rows.mean(axis=0) - self.mean, len(rows) / (self.count + len(rows))
        self._squares += rows.var(axis=0) * len(rows) + shift**2 * self.count * share
        self.mean += shift * share
        self.min = np.minimum(self.min, rows.min(axis=0))
        self.max = np.maximum(self.max, rows.max(axis=0))
        self.count += len(rows)

    def as_json(self) -> dict[str, Any]:
        """Return the statistics as JSON, with one value for each column."""
        counts = {"steps": self.count, "not_finite": self.not_finite}
        if not self.count:
            return counts
        low, high = np.quantile(self.sample, [0.01, 0.99], axis=0)
        named = {"mean": self.mean, "std": self.std, "min": self.min, "max": self.max}
        named |= {"q01": low, "q99": high}
        return {name: (values + 0.0).tolist() for name, values in named.items()} | counts  # no -0
