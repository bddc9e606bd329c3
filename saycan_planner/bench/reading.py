"""Measures how the time and memory of reading grow with the size of an RLDS data set."""

import multiprocessing
import tempfile
import time
import tracemalloc
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any

import cv2
import numpy as np
import psutil

from saycan_planner.core.errors import InputError
from saycan_planner.data.opening import open_dataset
from saycan_planner.data.rlds.reading import RldsDataset
from saycan_planner.data.rlds.writing import write_rlds
from saycan_planner.data.trajectory import INSTRUCTION, ImageSequence, Trajectory

FACTOR = 10
_ROUNDS = 7
_DISTINCT_EPISODES = 25  # repeated to fill the data set
_MAX_BYTES = 2_000_000_000


def measure_reading(path: Path | None, episodes: int) -> dict[str, Any]:
    """Compare `episodes` episodes with FACTOR times as many; synthetic ones if `path` is None."""
    with tempfile.TemporaryDirectory(prefix="saycan-reading-") as scratch:
        one, small, large = (Path(scratch, name) for name in ("one", "small", "large"))
        write_rlds(
            one, "bench", {"train": _first_episodes(path) if path else _synthetic_episodes()}
        )
        sample = RldsDataset(one).index.splits[0]
        size = sample.num_bytes * episodes // sum(sample.shard_lengths)
        if size * FACTOR > _MAX_BYTES:
            raise InputError(f"that would write {size * FACTOR / 1e9:.1f} GB; lower --episodes")
        for folder, count in ((small, episodes), (large, FACTOR * episodes)):
            write_rlds(
                folder, "bench", {"train": islice(_repeated_episodes(one), count)}, shard_bytes=size
            )
        # Alternate the two for equal times, so that other load slows both equally.
        rounds = [(_seconds(small, FACTOR), _seconds(large)) for _ in range(_ROUNDS)]
        wall, cpu = np.median([long for _, long in rounds], axis=0).tolist()
        _, decoding = _seconds(small, pixels=True)
        memory = [_in_new_process(folder) for folder in (small, large)]
    return {
        "episodes": [episodes, FACTOR * episodes],
        "megabytes": [round(size / 1e6, 1), round(FACTOR * size / 1e6, 1)],
        "time_ratio": median(long[0] / short[0] for short, long in rounds),
        "cpu_time_ratio": median(long[1] / short[1] for short, long in rounds),
        "peak_allocated_mb": [round(allocated / 1e6, 2) for allocated, _ in memory],
        "peak_resident_mb": [round(resident / 1e6, 1) for _, resident in memory],
        "episodes_per_second": FACTOR * episodes / wall,
        "episodes_per_cpu_second": FACTOR * episodes / cpu,
        "decoded_per_cpu_second": episodes / decoding,
    }


def _first_episodes(path: Path) -> Iterator[Trajectory]:
    dataset = open_dataset(path)
    return islice(
        (e for split in dataset.splits for e in dataset.episodes(split)), _DISTINCT_EPISODES
    )


def _synthetic_episodes() -> Iterator[Trajectory]:
    random, steps = np.random.default_rng(0), 10
    for number in range(_DISTINCT_EPISODES):
        images = random.integers(256, size=(steps, 64, 64, 3), dtype=np.uint8)
        files = [cv2.imencode(".jpg", image)[1].tobytes() for image in images]
        action = random.normal(size=(steps, 7)).astype(np.float32)
        yield Trajectory(
            {
                "action": action,
                "observation/image": ImageSequence(files),
                INSTRUCTION: ["pick"] * steps,
            },
            f"episode {number}",
        )


def _repeated_episodes(folder: Path) -> Iterator[Trajectory]:
    while True:
        yield from RldsDataset(folder).episodes("train")


def _read(folder: Path, pixels: bool = False) -> None:
    for episode in RldsDataset(folder).episodes("train"):
        for column in episode.steps.values() if pixels else ():
            if isinstance(column, ImageSequence):
                for step in range(len(column)):
                    column.pixels(step)


def _seconds(folder: Path, times: int = 1, pixels: bool = False) -> tuple[float, float]:
    """Return the wall seconds and the CPU seconds of one pass."""
    wall, cpu = time.perf_counter(), time.process_time()
    for _ in range(times):
        _read(folder, pixels)
    return (time.perf_counter() - wall) / times, (time.process_time() - cpu) / times


def _in_new_process(folder: Path) -> tuple[int, int]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_peak_bytes, folder).result()


def _peak_bytes(folder: Path) -> tuple[int, int]:
    """Return the peak of Python's allocations while reading, and the peak resident memory."""
    process, resident = psutil.Process(), 0
    tracemalloc.start()
    for _ in RldsDataset(folder).episodes("train"):
        resident = max(resident, process.memory_info().rss)
    return tracemalloc.get_traced_memory()[1], resident
