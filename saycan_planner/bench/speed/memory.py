"""Measures the memory use of one planner over many requests."""

import resource
from itertools import cycle, islice
from typing import Any

import psutil

from saycan_planner.bench.speed.workload import load_workload
from saycan_planner.core.belief import Belief
from saycan_planner.core.loop import Planner
from saycan_planner.core.scene import load_scene
from saycan_planner.dialogue.loading import load_planning
from saycan_planner.dialogue.options import TriageOptions
from saycan_planner.language.options import LanguageOptions
from saycan_planner.sim.symbolic import SymbolicWorld

_GB = 1e9


def measure_memory(options: LanguageOptions, reader: str, request_count: int) -> dict[str, Any]:
    """Return the resident memory in GB early, midway and late in the run, and its peak."""
    workload = load_workload()
    scene = load_scene(workload.scene)
    language, clarifier = load_planning(options, TriageOptions(ask=False, reader=reader))
    planner = Planner(language, Belief(scene), SymbolicWorld(scene), clarifier=clarifier)
    resident = []
    for number, request in enumerate(islice(cycle(workload.requests), request_count)):
        planner.carry_out(f"{request} (order {number})")
        resident.append(psutil.Process().memory_info().rss / _GB)
    tenth = request_count // 10
    return {
        "requests": request_count,
        "early_gb": max(resident[:tenth]),
        "middle_gb": max(resident[4 * tenth : 5 * tenth]),
        "late_gb": max(resident[-tenth:]),
        "peak_gb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / _GB,
    }
