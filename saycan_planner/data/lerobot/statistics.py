"""The normalisation statistics for LeRobot's policies, computed in constant memory."""

from typing import Any

import numpy as np

from saycan_planner.data.moments import Moments
from saycan_planner.robot.geometry import Array

_QUANTILES = (1, 10, 50, 90, 99)
_SAMPLED_NUMBERS = 500_000  # quantiles are exact up to this many


class Statistics:
    """Running statistics for each column of a stream of (rows, width) tables."""

    def __init__(self, width: int) -> None:
        self._frames = 0
        self._moments = Moments(width, max(1000, _SAMPLED_NUMBERS // width))

    def add(self, table: Array, frames: int) -> None:
        self._frames += frames
        self._moments.add_unchecked(table)

    def summary(self, shape: tuple[int, ...]) -> dict[str, list[Any]]:
        moments = self._moments
        values = {"min": moments.min, "max": moments.max, "mean": moments.mean, "std": moments.std}
        quantiles = np.percentile(moments.sample, _QUANTILES, axis=0)
        values |= {
            f"q{percent:02}": row for percent, row in zip(_QUANTILES, quantiles, strict=True)
        }
        lists = {name: value.reshape(shape).tolist() for name, value in values.items()}
        return lists | {"count": [self._frames]}
