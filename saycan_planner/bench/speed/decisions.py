"""Times `stepwise` decisions against exhaustive scoring on the same runtime."""

from collections.abc import Sequence
from functools import partial
from itertools import permutations
from statistics import fmean
from typing import Any

import numpy as np
from scipy.special import log_softmax

from saycan_planner.bench.speed.workload import Workload, timed
from saycan_planner.core.belief import Belief
from saycan_planner.core.domain import DONE
from saycan_planner.core.scene import load_scene
from saycan_planner.language import prompts
from saycan_planner.language.local_scorer import LocalScorer
from saycan_planner.language.prompt_cache import PromptCache
from saycan_planner.language.runtime import Pass, Runtime
from saycan_planner.language.scorer import Query
from saycan_planner.language.stepwise import plan_opening
from saycan_planner.language.token_tree import Node, TokenTree

_BATCH_SIZE = 10
_BATCHED_REQUESTS = 4  # each takes many seconds


def measure_decisions(
    runtime: Runtime, workload: Workload, requests: Sequence[str]
) -> dict[str, Any]:
    """Time each request's first decision with all skills allowed; affordances would only prune."""
    scorer, belief = LocalScorer(runtime, adapted=False), Belief(load_scene(workload.scene))
    opening = plan_opening(belief)
    few = [call.text for call in (*belief.domain.calls, DONE)]
    pairs = list(permutations((item.name for item in belief.objects), 2))
    more = [text.format(object=a, other=b) for text in workload.more_skills for a, b in pairs]
    many = list(dict.fromkeys(few + more))[: workload.skills]
    few_tokens = runtime.tokens.of_candidates([prompts.step_text(text) for text in few])
    cache = PromptCache(runtime, adapted=False)
    times: dict[str, list[float]] = {"decision_s": [], "decision_551_s": [], "batched_s": []}
    agreements: list[bool] = []
    for request in requests:
        prompt, winners = opening + prompts.plan_text(request, []), {}
        for name, skills in (("decision_s", few), ("decision_551_s", many)):
            scorer.warm(opening)
            seconds, winners[name] = timed(partial(_winner, scorer, prompt, skills))
            times[name].append(seconds)
        if len(agreements) < _BATCHED_REQUESTS:
            cache.warm(opening)
            seconds, scores = timed(partial(batched_scores, cache, prompt, few_tokens))
            times["batched_s"].append(seconds)
            agreements.append(winners["decision_s"] == int(np.argmax(scores)))
    whole = runtime.tokens.of_prompt(prompt) + few_tokens[0]
    uncached = Pass(whole, range(len(whole)), np.tri(len(whole), dtype=bool), [len(whole) - 1])
    return {name: fmean(seconds) for name, seconds in times.items()} | {
        "naive_s": timed(partial(runtime.decoder(False).run, uncached))[0] * len(few),
        "naive_skills_timed": 1,
        "same_winner": fmean(agreements),
        "skills": [len(few), len(many)],
    }


def batched_scores(
    cache: PromptCache, prompt: str, candidates: Sequence[Sequence[int]]
) -> list[float]:
    """Return every candidate's log-probability, with the prompt cached but no tokens shared."""
    cache.set_prompt(prompt)
    first, scores = cache.outputs([Node()]), []
    for start in range(0, len(candidates), _BATCH_SIZE):
        batch = candidates[start : start + _BATCH_SIZE]
        cache.set_prompt(prompt, score_next=False)
        paths = [TokenTree([tokens[:-1]]).leaves[0].path() for tokens in batch]
        rows = cache.outputs([node for path in paths for node in path])
        parts = np.split(rows, np.cumsum([len(path) for path in paths])[:-1])
        for tokens, part in zip(batch, parts, strict=True):
            steps = log_softmax(np.concatenate([first, part]), axis=1)
            scores.append(float(steps[range(len(tokens)), tokens].sum()))
    return scores


def _winner(scorer: LocalScorer, prompt: str, skills: Sequence[str]) -> int:
    candidates = tuple(map(prompts.step_text, skills))
    scores = scorer.score(Query(prompt, candidates, (1.0,) * len(skills)))
    return max(scores, key=scores.__getitem__)
