"""Times the first motion against float32, llama.cpp and a lower bound.

The sides take turns, request by request, since a shared machine changes its speed within minutes.
"""

import gc
import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from statistics import fmean
from typing import Any

import numpy as np
import torch

from saycan_planner.bench.speed.decisions import measure_decisions
from saycan_planner.bench.speed.first_decision import FirstMotion, first_motion
from saycan_planner.bench.speed.llama_cpp_peer import TYPES, LlamaCpp, PeerTimes, llama_cpp
from saycan_planner.bench.speed.ros_latency import first_motions_over_ros
from saycan_planner.bench.speed.workload import Workload, load_workload, timed
from saycan_planner.core.belief import Belief
from saycan_planner.core.errors import InputError, SayCanError
from saycan_planner.core.scene import Scene, load_scene
from saycan_planner.dialogue.loading import load_planning
from saycan_planner.dialogue.options import TriageOptions
from saycan_planner.language import prompts
from saycan_planner.language.download import model_folder
from saycan_planner.language.goals import Goals
from saycan_planner.language.local_scorer import LocalScorer
from saycan_planner.language.options import LanguageOptions
from saycan_planner.language.scorer import Completion, Query, Scorer
from saycan_planner.meaning import prompts as reading_prompts

_logger = logging.getLogger(__name__)


def measure_scoring(
    options: LanguageOptions, triage: TriageOptions, request_count: int, with_llama_cpp: bool
) -> dict[str, Any]:
    """Return the timings in seconds. Raises InputError for a model on a server."""
    if options.is_server:
        raise InputError("this benchmark needs a local model")
    workload = load_workload()
    requests = workload.requests[:request_count]
    figures, clear = _in_process(options, triage, workload, requests, with_llama_cpp)
    gc.collect()
    _logger.info("Timing the first motion over ROS")
    over_ros = first_motions_over_ros(options, triage, workload.scene, clear)
    return (
        {"model": options.model, "requests": len(requests), "not_clear": len(requests) - len(clear)}
        | figures
        | {"first_motion_ros_s": fmean(over_ros) if over_ros else None}
    )


@dataclass
class _WatchedScorer:
    """Notes whether a request needed the goal model, which the reader alone may spare it."""

    scorer: Scorer
    has_scored: bool = False

    def fork(self) -> Scorer:
        return self.scorer.fork()

    def warm(self, prompt: str) -> None:
        self.scorer.warm(prompt)

    def score(self, query: Query) -> dict[int, float]:
        self.has_scored = True
        return self.scorer.score(query)

    def complete(
        self, prompt: str, stop: Sequence[str], max_tokens: int, hint: str = ""
    ) -> Completion:
        return self.scorer.complete(prompt, stop, max_tokens, hint)


class _Pipeline:
    def __init__(self, options: LanguageOptions, triage: TriageOptions, scene: Scene) -> None:
        goals, responder = load_planning(options, triage)
        assert isinstance(goals, Goals) and isinstance(goals.scorer, LocalScorer)
        self._scene, self.runtime = scene, goals.scorer.runtime
        self._scorer = _WatchedScorer(goals.scorer)
        self._goals = replace(goals, scorer=self._scorer)
        self._clarifier = replace(responder, goals=self._goals)
        self._opening = goals.opening(Belief(scene))

    def first_motion(self, request: str) -> FirstMotion:
        self._scorer.has_scored = False
        return first_motion(self._goals, self._clarifier, self._scene, request)

    def beside(self, peer: LlamaCpp, request: str) -> tuple[float, dict[str, PeerTimes]]:
        """Return our seconds, and those of each type for the same reading and goal scoring."""
        motion, times = self.first_motion(request), {}
        label, goal = prompts.goal_text("", ()).lstrip(" "), prompts.clause_text(motion.goal or "")
        reading = (
            reading_prompts.reading_prompt(request),
            reading_prompts.meaning_text(motion.meaning),
        )
        for kind in TYPES:
            scoring = peer.measure(kind, self._opening, f" {request}", label, goal)
            seconds = scoring.goal_s if self._scorer.has_scored else 0.0
            if motion.meaning:
                seconds += peer.reading_s(kind, reading_prompts.INTRODUCTION, *reading)
            times[kind] = replace(scoring, goal_s=seconds)
        return motion.seconds, times

    def one_pass_s(self, request: str) -> float:
        self._goals.scorer.warm(self._opening)
        return timed(partial(self._goals.scorer.warm, f"{self._opening} {request}"))[0]


@dataclass
class _Times:
    """Of one runtime: to the first motion or goal, and for one pass over the request."""

    first: list[float] = field(default_factory=list)
    one_pass: list[float] = field(default_factory=list)


def _in_process(
    options: LanguageOptions,
    triage: TriageOptions,
    workload: Workload,
    requests: Sequence[str],
    with_llama_cpp: bool,
) -> tuple[dict[str, Any], list[str]]:
    """Also return the requests that were timed: those that both precisions find clear."""
    scene = load_scene(workload.scene)
    ours, own = _Pipeline(options, triage, scene), _Times()
    _logger.info("Timing the first motion beside float32")
    reference = _Pipeline(replace(options, precision="float32"), triage, scene)
    clear, float32 = _beside_float32(ours, reference, requests, own)
    del reference
    gc.collect()
    peers = _beside_llama_cpp(ours, options, clear, own) if with_llama_cpp else {}
    first_motion_s = fmean(own.first)
    passes = {ours.runtime.precision: own, "float32": float32} | peers
    fastest = min(passes, key=lambda name: fmean(passes[name].one_pass))
    floor_s = fmean(passes[fastest].one_pass)
    figures = {
        "precision": ours.runtime.precision,
        "device": ours.runtime.device,
        "threads": torch.get_num_threads(),
        "first_motion_s": first_motion_s,
        "first_motion_p95_s": float(np.percentile(own.first, 95)),
        "float32_first_motion_s": fmean(float32.first),
        "float32_ratio": first_motion_s / fmean(float32.first),
        "floor_s": floor_s,
        "floor_runtime": fastest,
        "floor_ratio": first_motion_s / floor_s,
    }
    if by_type := {kind: fmean(times.first) for kind, times in peers.items()}:
        figures |= {
            "llama_cpp_s": min(by_type.values()),
            "llama_cpp_by_type": by_type,
            "llama_cpp_ratio": first_motion_s / min(by_type.values()),
        }
    _logger.info("Timing stepwise decisions")
    return figures | measure_decisions(ours.runtime, workload, requests), clear


def _beside_float32(
    ours: _Pipeline, reference: _Pipeline, requests: Sequence[str], own: _Times
) -> tuple[list[str], _Times]:
    """Add to `own`, and return the clear requests and the reference's times."""
    clear, float32 = [], _Times()
    for request in requests:
        mine = ours.first_motion(request)
        if mine.goal and (theirs := reference.first_motion(request)).goal:
            clear.append(request)
            for times, pipeline, motion in ((own, ours, mine), (float32, reference, theirs)):
                times.first.append(motion.seconds)
                times.one_pass.append(pipeline.one_pass_s(request))
    if not clear:
        raise SayCanError("no request was judged clear; --no-ask times the model without triage")
    return clear, float32


def _beside_llama_cpp(
    ours: _Pipeline, options: LanguageOptions, requests: Sequence[str], own: _Times
) -> dict[str, _Times]:
    """Add to `own`, and return the times of each of llama.cpp's types."""
    peers = {kind: _Times() for kind in TYPES}
    with llama_cpp(model_folder(options.model), torch.get_num_threads()) as peer:
        _logger.info("Timing the first motion beside llama.cpp")
        for request in requests:
            seconds, theirs = ours.beside(peer, request)
            own.first.append(seconds)
            for kind, measured in theirs.items():
                peers[kind].first.append(measured.goal_s)
                peers[kind].one_pass.append(measured.request_s)
    return peers
