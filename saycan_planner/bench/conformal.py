"""Measures coverage and size of prediction sets over objects, on tasks unseen in calibration."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random
from statistics import fmean, quantiles
from typing import Any

from saycan_planner.bench.introplan import Scenario
from saycan_planner.core.belief import Belief
from saycan_planner.core.errors import InputError
from saycan_planner.core.scene import Place, Scene, SceneObject
from saycan_planner.core.skills import GoalForm
from saycan_planner.dialogue.conformal import LEAST_ODDS, least_odds
from saycan_planner.language.goal_odds import GoalOdds
from saycan_planner.language.goals import Goals

_SPLITS = 200
_PLACES = ("user", "bin", "surface")  # the objects lie on the last
# All clauses have the same destination, so they differ only in their object.
_CHOICE = GoalForm(text="{object} to user", arguments={"object": "object"}, holds=("object.at",))

Scored = tuple[Scenario, Mapping[str, float]]  # with the odds of each object


def require_two_tasks(scenarios: Iterable[Scenario]) -> None:
    """Raise InputError if there are too few tasks to split into calibration and test."""
    if len({scenario.task.lower() for scenario in scenarios}) < 2:
        raise InputError("a split into calibration and test needs two different tasks at least")


def object_odds(goals: Goals, objects: Sequence[str], task: str) -> dict[str, float]:
    """Return the odds of each object against the model's top choice for the task."""
    scene = Scene(
        places=tuple(Place(name=name) for name in _PLACES),
        objects=tuple(SceneObject(name=name, at=_PLACES[-1]) for name in objects),
    )
    belief = Belief(scene)
    skill_set = belief.domain.skill_set.model_copy(update={"goals": {"choice": _CHOICE}})
    opening = replace(goals, shortens_large_rooms=False).opening(belief)
    odds = GoalOdds(goals.scorer, opening, task, Belief(scene, skill_set).domain)
    found = {c.arguments[0]: share for c, share in odds.after((), LEAST_ODDS).items() if c}
    return dict.fromkeys(objects, 0.0) | found


def measure_sets(scored: Sequence[Scored], coverage: float, seed: int) -> dict[str, Any]:
    """Average over many random splits, because one split of so few tasks is noisy."""
    random = Random(seed)
    tasks = sorted({scenario.task.lower() for scenario, _ in scored})
    splits = [
        _measure_split(scored, set(random.sample(tasks, len(tasks) // 2)), coverage)
        for _ in range(_SPLITS)
    ]
    spread = quantiles([split["coverage"] for split in splits], n=20)
    return {key: fmean(split[key] for split in splits) for key in splits[0]} | {
        "target": coverage,
        "coverage_p5": spread[0],
        "coverage_p95": spread[-1],
        "favourite_right": fmean(max(o, key=o.__getitem__) in s.meant for s, o in scored),
        "scenarios": len(scored),
        "tasks": len(tasks),
        "splits": _SPLITS,
    }


def _measure_split(
    scored: Sequence[Scored], calibration_tasks: set[str], coverage: float
) -> dict[str, float]:
    calibration = [entry for entry in scored if entry[0].task.lower() in calibration_tasks]
    test = [entry for entry in scored if entry[0].task.lower() not in calibration_tasks]
    threshold = least_odds([_score(*entry) for entry in calibration], coverage)
    sizes = [sum(share >= threshold for share in odds.values()) for _, odds in test]
    return {
        "coverage": fmean(_score(*entry) >= threshold for entry in test),
        "set_size": fmean(sizes),
        "help_rate": fmean(size > 1 for size in sizes),
    }


def _score(scenario: Scenario, odds: Mapping[str, float]) -> float:
    return max(odds[name] for name in scenario.meant)
