"""The scene and the requests that are timed."""

import time
from collections.abc import Callable
from typing import TypeVar

from saycan_planner.core.files import VersionedFile, read_yaml, shipped_path

_Value = TypeVar("_Value")


class Workload(VersionedFile):
    scene: str
    requests: tuple[str, ...]
    skills: int
    more_skills: tuple[str, ...]


def load_workload() -> Workload:
    return read_yaml(shipped_path("benchmarks/scoring.yaml"), Workload)


def timed(work: Callable[[], _Value]) -> tuple[float, _Value]:
    """Return the wall seconds that the work took, and its result."""
    started = time.perf_counter()
    value = work()
    return time.perf_counter() - started, value
