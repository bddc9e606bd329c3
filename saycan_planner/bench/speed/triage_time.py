"""Times a clear request until its first skill, with asking on and off."""

from collections.abc import Iterable
from functools import partial
from statistics import fmean, median
from typing import Any

from saycan_planner.bench.speed.first_decision import first_motion
from saycan_planner.core.errors import SayCanError
from saycan_planner.core.protocols import Clarifier, Language
from saycan_planner.core.scene import Scene


def measure_triage(
    language: Language, clarifier: Clarifier, requests: Iterable[tuple[Scene, str]]
) -> dict[str, Any]:
    """Return the mean times. A request that triage does not judge clear is only counted."""
    timed = []
    for scene, request in requests:
        run = partial(first_motion, language, clarifier, scene, request)
        run()  # or only the first side would pay for the matches that the dialogue remembers
        timed.append((run(may_ask=False), run(may_ask=True)))
    pairs = [(a.seconds, b.seconds) for a, b in timed if None not in (a.goal, b.goal)]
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
