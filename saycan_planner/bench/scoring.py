"""Times decisions against a lower bound (one forward pass) and simpler ways of scoring."""

import gc
import logging
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import permutations
from statistics import mean, median
from typing import Any, TypeVar

import numpy as np
import torch

from saycan_planner.bench.first_decision import CancelAtFirstDecision
from saycan_planner.bench.plain_scoring import BatchedScorer, score_uncached
from saycan_planner.core.belief import Belief
from saycan_planner.core.domain import DONE
from saycan_planner.core.errors import InputError, SayCanError
from saycan_planner.core.files import VersionedFile, read_yaml, shipped_path
from saycan_planner.core.loop import Planner
from saycan_planner.core.outcomes import Code
from saycan_planner.core.scene import Scene, load_scene
from saycan_planner.language import prompts
from saycan_planner.language.devices import choose_device
from saycan_planner.language.download import model_folder
from saycan_planner.language.loading import load_language, load_local_scorer
from saycan_planner.language.local_scorer import LocalScorer
from saycan_planner.language.network import load_network
from saycan_planner.language.options import LanguageOptions
from saycan_planner.language.scorer import Query
from saycan_planner.language.stepwise import plan_opening
from saycan_planner.sim.symbolic import SymbolicWorld

_BATCH_SIZE = 10
_FLOOR_PASSES = 15
_NAIVE_SKILLS_TIMED = 2  # each takes as long as the next, and all would take ten minutes
_Value = TypeVar("_Value")
_logger = logging.getLogger(__name__)


class Workload(VersionedFile):
    scene: str
    requests: tuple[str, ...]
    skills: int
    more_skills: tuple[str, ...]


def load_workload() -> Workload:
    return read_yaml(shipped_path("benchmarks/scoring.yaml"), Workload)


def measure_scoring(options: LanguageOptions, request_count: int) -> dict[str, Any]:
    """Return the timings in seconds. Raises InputError for a model on a server."""
    if options.is_server:
        raise InputError("this benchmark needs a local model")
    workload = load_workload()
    scene, requests = load_scene(workload.scene), workload.requests[:request_count]
    figures: dict[str, Any] = {"model": options.model, "requests": len(requests)}
    for name, measure in {
        "the floor": partial(_floor, options),
        "first motion": partial(_first_motion, options, scene, requests),
        "stepwise decisions and their peers": partial(_decisions, options, workload, requests),
    }.items():
        _logger.info("Timing %s", name)
        figures |= measure()
        gc.collect()  # one copy of the model at a time
    return figures


def _timed(work: Callable[[], _Value]) -> tuple[float, _Value]:
    started = time.perf_counter()
    value = work()
    return time.perf_counter() - started, value


def _floor(options: LanguageOptions) -> dict[str, Any]:
    """Time one token in the stock model. The median keeps an outlier from raising this bound."""
    folder, device = model_folder(options.model), choose_device(options.device)
    network, _ = load_network(folder, device, torch.float32, packed=False)
    one_token = partial(score_uncached, network, [1], [1])
    return {"floor_s": median(_timed(one_token)[0] for _ in range(_FLOOR_PASSES))}


def _first_motion(
    options: LanguageOptions, scene: Scene, requests: Sequence[str]
) -> dict[str, Any]:
    language, times = load_language(options), []
    for request in requests:
        planner = Planner(language, Belief(scene), SymbolicWorld(scene))
        language.warm(planner.belief)
        seconds, result = _timed(partial(planner.carry_out, request, [CancelAtFirstDecision()]))
        if result.code is not Code.CANCELED:
            raise SayCanError(f"no first skill for '{request}': {result.message}")
        times.append(seconds)
    return {"first_motion_s": mean(times), "first_motion_p95_s": float(np.percentile(times, 95))}


def _decisions(
    options: LanguageOptions, workload: Workload, requests: Sequence[str]
) -> dict[str, Any]:
    """Time each request's first decision with all skills allowed; affordances would only prune."""
    scorer, belief = load_local_scorer(options), Belief(load_scene(workload.scene))
    opening = plan_opening(belief)
    few = [call.text for call in (*belief.domain.calls, DONE)]
    pairs = list(permutations((item.name for item in belief.objects), 2))
    more = [text.format(object=a, other=b) for text in workload.more_skills for a, b in pairs]
    many = list(dict.fromkeys(few + more))[: workload.skills]
    network, tokens = scorer.network, scorer.tokens
    few_tokens = tokens.of_candidates([prompts.step_text(text) for text in few])
    batched = BatchedScorer(network, tokens.of_prompt(opening), _BATCH_SIZE)
    times: dict[str, list[float]] = {"decision_s": [], "decision_551_s": [], "batched_s": []}
    agreements = []
    for request in requests:
        prompt = opening + prompts.plan_text(request, [])
        winners = {}
        for name, skills in (("decision_s", few), ("decision_551_s", many)):
            scorer.warm(opening)
            seconds, winners[name] = _timed(partial(_winner, scorer, prompt, skills))
            times[name].append(seconds)
        seconds, scores = _timed(partial(batched.score, tokens.of_prompt(prompt), few_tokens))
        times["batched_s"].append(seconds)
        agreements.append(winners["decision_s"] == np.argmax(scores))
    alone = partial(score_uncached, network, tokens.of_prompt(prompt))
    naive = mean(_timed(partial(alone, skill))[0] for skill in few_tokens[:_NAIVE_SKILLS_TIMED])
    return {name: mean(seconds) for name, seconds in times.items()} | {
        "naive_s": naive * len(few),
        "naive_skills_timed": _NAIVE_SKILLS_TIMED,
        "same_winner": float(np.mean(agreements)),
        "skills": [len(few), len(many)],
        "precision": str(network.dtype).removeprefix("torch."),
        "device": network.device.type,
        "threads": torch.get_num_threads(),
    }


def _winner(scorer: LocalScorer, prompt: str, skills: Sequence[str]) -> int:
    candidates = tuple(map(prompts.step_text, skills))
    scores = scorer.score(Query(prompt, candidates, (1.0,) * len(skills)))
    return max(scores, key=scores.__getitem__)
