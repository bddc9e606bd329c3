"""Statistics of a stream of rows, in memory that does not grow with it."""

from typing import Any

import numpy as np

from saycan_planner.robot.geometry import Array

SAMPLE_ROWS = 10_000


class Moments:
    """Exact mean, deviation and range. The quantiles are those of a uniform sample of the rows."""

    def __init__(self, width: int) -> None:
        self.width, self.count, self.not_finite = width, 0, 0
        self._mean, self._squares = np.zeros(width), np.zeros(width)
        self._least, self._most = np.full(width, np.inf), np.full(width, -np.inf)
        self._sample = np.empty((SAMPLE_ROWS, width))
        self._random = np.random.default_rng(0)

    @property
    def sample(self) -> Array:
        return self._sample[: self.count]

    def add(self, table: Array) -> None:
        rows = table[np.isfinite(table).all(axis=1)].astype(float)
        self.not_finite += len(table) - len(rows)
        if not len(rows):
            return
        # Reservoir sampling: the nth row takes one of n places, of which the first are kept.
        numbers = self.count + np.arange(len(rows))
        places = np.where(numbers < SAMPLE_ROWS, numbers, self._random.integers(numbers + 1))
        self._sample[places[places < SAMPLE_ROWS]] = rows[places < SAMPLE_ROWS]
        # Chan's update, since a plain sum of squares loses a small spread around a large mean.
        shift, share = rows.mean(axis=0) - self._mean, len(rows) / (self.count + len(rows))
        self._squares += rows.var(axis=0) * len(rows) + shift**2 * self.count * share
        self._mean += shift * share
        self._least = np.minimum(self._least, rows.min(axis=0))
        self._most = np.maximum(self._most, rows.max(axis=0))
        self.count += len(rows)

    def figures(self) -> dict[str, Any]:
        counts = {"steps": self.count, "not_finite": self.not_finite}
        if not self.count:
            return counts
        low, high = np.quantile(self.sample, [0.01, 0.99], axis=0)
        spread = np.sqrt(self._squares / self.count)
        named = {"mean": self._mean, "std": spread, "min": self._least, "max": self._most}
        named |= {"q01": low, "q99": high}
        return {name: (values + 0.0).tolist() for name, values in named.items()} | counts  # no -0
