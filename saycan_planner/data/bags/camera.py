"""Resamples a camera's images, keeping the one nearest in time to each step."""

from typing import Any

import numpy as np

from saycan_planner.core.errors import InputError, SayCanError
from saycan_planner.data.episodes import decode_image, encode_image
from saycan_planner.data.trajectory import ImageSequence
from saycan_planner.robot.geometry import Array
from saycan_planner.robot.images import rgb_from


class CameraTrack:
    """One camera's images, resampled to `rate` in Hz. All times are in seconds.

    Steps start at the first image, so they coincide with a camera at a multiple of the rate.
    """

    def __init__(self, topic: str, rate: float) -> None:
        self.name, self._rate = topic, rate
        self._times: list[float] = []
        self._kept: dict[float, bytes] = {}
        self._best: tuple[int, float, Any] | None = None  # step, time and image

    @property
    def times(self) -> Array:
        return np.sort(self._times)

    def add(self, time: float, image: Any) -> None:
        self._times.append(time)
        step = round((time - self._times[0]) * self._rate)
        if self._best and self._best[0] != step:
            self._store_best()
        due = self._times[0] + step / self._rate
        if not self._best or abs(time - due) < abs(self._best[1] - due):
            self._best = step, time, image

    def steps(self, start: float, end: float) -> Array:
        """Return the times of the steps between `start` and `end`."""
        first, tolerance = self._times[0], 0.05  # in steps, to allow for timestamp jitter
        low = np.ceil((start - first) * self._rate - tolerance)
        return first + np.arange(low, (end - first) * self._rate + tolerance) / self._rate

    def at(self, times: Array) -> ImageSequence:
        self._store_best()
        kept = np.array(sorted(self._kept))
        nearest = np.searchsorted((kept[:-1] + kept[1:]) / 2, times)
        return ImageSequence([self._kept[time] for time in kept[nearest]])

    def _store_best(self) -> None:
        if not self._best:
            return
        (_, time, image), self._best = self._best, None
        try:
            if hasattr(image, "format"):
                decode_image(image.data)  # detect damage while the bag can still be skipped
                self._kept[time] = image.data.tobytes()
            elif image.width and image.height:
                self._kept[time] = encode_image(rgb_from(image)).tobytes()
            else:
                raise InputError("an image is empty")
        except SayCanError as error:
            raise InputError(f"{self.name}, at {time - self._times[0]:.2f} s: {error}") from error
