"""Times requests in a scene of any size, with and without an object that has just moved."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from random import Random
from statistics import fmean
from typing import Any

from saycan_planner.bench.speed.first_decision import first_motion
from saycan_planner.bench.speed.workload import timed
from saycan_planner.core.errors import InputError
from saycan_planner.core.outcomes import Sighting
from saycan_planner.core.protocols import Clarifier, Language
from saycan_planner.core.scene import Scene


def measure_scene(
    language: Language, clarifier: Clarifier, scene: Scene, count: int, seed: int
) -> dict[str, Any]:
    """Return seconds to the first skill, question or refusal."""
    trials = list(_trials(scene, count, Random(seed)))
    run = partial(first_motion, language, clarifier, scene)
    first_s, _ = timed(partial(run, trials[0][0]))
    still, moved = zip(*((run(text), run(text, move)) for text, move in trials), strict=True)
    return {
        "objects": len(scene.objects),
        "requests": count,
        "not_clear": sum(not motion.goal for motion in moved),
        "first_request_s": first_s,
        "request_s": fmean(motion.seconds for motion in still),
        "after_move_s": fmean(motion.seconds for motion in moved),
    }


def _trials(scene: Scene, count: int, random: Random) -> Iterator[tuple[str, Sighting]]:
    """Yield a request for a random object, and a move of a random object to a random place."""
    counts = Counter(item.name for item in scene.objects)
    objects = [item for item in scene.objects if counts[item.name] == 1]
    if not objects or len(scene.places) < 2:
        raise InputError("this benchmark needs two places, and an object with a name of its own")
    for _ in range(count):
        wanted, moved = random.choices(objects, k=2)
        place = random.choice([place.name for place in scene.places if place.name != moved.at])
        yield f"Bring me the {wanted.name}", Sighting(place, (moved.name,))
