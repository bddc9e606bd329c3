"""Values that were recorded at uneven times, and what they were in between."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.spatial.transform import Rotation, Slerp

from saycan_planner.core.errors import InputError
from saycan_planner.robot.geometry import Array


class Track:
    def __init__(self, name: str) -> None:
        self.name = name
        self._samples: dict[float, Sequence[float]] = {}

    def __len__(self) -> int:
        return len(self._samples)

    def add(self, time: float, values: Sequence[float]) -> None:
        if math.isfinite(sum(values)):
            self._samples[time] = values

    @property
    def times(self) -> Array:
        if not self._samples:
            raise InputError(f"{self.name} has no valid value")
        return np.array(sorted(self._samples))

    @property
    def values(self) -> Array:
        return np.array([self._samples[time] for time in self.times])

    def at(self, times: Array, period: float | None = None) -> Array:
        """Of a single number. One with a period, as an angle has, goes the short way round."""
        values = self.values[:, 0]
        return np.interp(times, self.times, np.unwrap(values, period=period) if period else values)

    def poses_at(self, times: Array) -> Array:
        """As matrices, from positions and quaternions."""
        known, values = self.times, self.values
        if not (np.linalg.norm(values[:, 3:], axis=1) > 0.5).all():
            raise InputError(f"{self.name} holds a quaternion that is no rotation")
        turns = Rotation.from_quat(values[:, 3:])
        if len(known) > 1:
            turns = Slerp(known, turns)(times.clip(known[0], known[-1]))
        poses = np.tile(np.eye(4), (len(times), 1, 1))
        poses[:, :3, :3] = turns.as_matrix()
        poses[:, :3, 3] = np.column_stack([np.interp(times, known, x) for x in values.T[:3]])
        return poses


def require_no_gap(name: str, recorded: Array, start: float, end: float, limit: float) -> None:
    before, after = recorded[:-1], recorded[1:]
    for gap in np.flatnonzero((after - before > limit) & (after > start) & (before < end)):
        raise InputError(
            f"{name} has a gap of {after[gap] - before[gap]:.2f} s,"
            f" {max(0, before[gap] - start):.2f} s into the episode; the limit is {limit:g} s"
        )
