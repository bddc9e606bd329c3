"""Times a clear request until its first skill, with and without triage."""

import time
from collections.abc import Iterable
from statistics import fmean, median
from typing import Any

from saycan_planner.bench.first_decision import CancelAtFirstDecision
from saycan_planner.core.belief import Belief
from saycan_planner.core.errors import SayCanError
from saycan_planner.core.loop import Planner
from saycan_planner.core.outcomes import Code
from saycan_planner.core.protocols import Clarifier, Language
from saycan_planner.core.scene import Scene
from saycan_planner.sim.symbolic import SymbolicWorld


def measure_triage(
    language: Language, clarifier: Clarifier, requests: Iterable[tuple[Scene, str]]
) -> dict[str, Any]:
    """Return the mean times. A request that triage does not judge clear is only counted."""
    timed = [
        [_first_motion(language, c, *request) for c in (None, clarifier)] for request in requests
    ]
    pairs = [(plain, triaged) for plain, triaged in timed if plain and triaged]
    if not pairs:
        raise SayCanError("no request was judged clear")
    without, with_triage = (fmean(times) for times in zip(*pairs, strict=True))
    ratios = [triaged / plain for plain, triaged in pairs]
    return {
        "first_motion_s": without,
        "first_motion_asking_s": with_triage,
        "ratio": with_triage / without,
        "ratio_median": median(ratios),
        "ratio_max": max(ratios),
        "requests": len(pairs),
        "not_clear": len(timed) - len(pairs),
    }


def _first_motion(
    language: Language, clarifier: Clarifier | None, scene: Scene, request: str
) -> float | None:
    planner = Planner(language, Belief(scene), SymbolicWorld(scene), clarifier=clarifier)
    language.warm(planner.belief)  # which also drops what was cached of the request
    if clarifier:
        clarifier.warm(planner.belief)
    started = time.perf_counter()
    result = planner.carry_out(request, [CancelAtFirstDecision()])
    return time.perf_counter() - started if result.code is Code.CANCELED else None
