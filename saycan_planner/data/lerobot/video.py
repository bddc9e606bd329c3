"""Decodes an episode's frames on demand from a video file that several episodes share."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import av
import numpy as np

from saycan_planner.core.errors import InputError
from saycan_planner.robot.geometry import Array
from saycan_planner.robot.signals import Pixels

_BLOCK_FRAMES = 16  # frames decoded for one seek


class VideoFrames(Sequence[Pixels]):
    """Lazy RGB frames. No file stays open, so many can be held, pickled or used after a fork."""

    def __init__(self, path: Path, times: Array, rate: float) -> None:
        self._path, self._times, self._tolerance = path, times, 0.5 / rate

    def __len__(self) -> int:
        return len(self._times)

    def __getitem__(self, step: Any) -> Any:
        chosen = range(len(self))[step]
        if isinstance(chosen, range):
            return [self[each] for each in chosen]
        return _decode_block(self, chosen // _BLOCK_FRAMES)[chosen % _BLOCK_FRAMES]

    def check(self) -> None:
        """Decode the last frame, which raises InputError if the file is missing or truncated."""
        self.decode(slice(-1, None))

    def decode(self, steps: slice) -> list[Pixels]:
        times = self._times[steps]
        try:
            found = self._frames_at(times)
        except (av.FFmpegError, OSError, IndexError) as error:
            reason = "it holds no video" if isinstance(error, IndexError) else error.strerror
            raise InputError(f"{self._path}, at {times[0]:.2f} s: {reason}") from error
        if len(found) < len(times):
            raise InputError(f"{self._path} has no frame at {times[len(found)]:.2f} s")
        return found

    def _frames_at(self, times: Array) -> list[Pixels]:
        """Return the frames at these times, stopping at the first time that has none."""
        found: list[Pixels] = []
        with self._path.open("rb") as file, av.open(file, "r", format="mp4") as container:
            stream = container.streams.video[0]
            stream.codec_context.thread_count = 1
            container.seek(int(max(0.0, times[0] - self._tolerance) * av.time_base))
            for frame in container.decode(stream):
                while abs(frame.time - times[len(found)]) < self._tolerance:
                    found.append(np.asarray(frame.to_ndarray(format="rgb24"), np.uint8))
                    if len(found) == len(times):
                        return found
                if frame.time > times[len(found)]:
                    break
        return found


@lru_cache(maxsize=4)
def _decode_block(frames: VideoFrames, number: int) -> list[Pixels]:
    return frames.decode(slice(number * _BLOCK_FRAMES, (number + 1) * _BLOCK_FRAMES))
