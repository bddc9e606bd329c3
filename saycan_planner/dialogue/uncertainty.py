"""CLARA's measure of how much a model's answers differ, and the baselines of its paper."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from itertools import combinations, zip_longest
from statistics import fmean

import numpy as np
from numpy.typing import ArrayLike

from saycan_planner.dialogue.options import SAMPLED
from saycan_planner.language.scorer import Completion

CLEAR_PERCENTILE = 80
Embed = Callable[[Sequence[str]], ArrayLike]


def keywords(answer: str) -> tuple[str, ...]:
    """The arguments of `skill(a, b)`, or else the whole answer."""
    call = re.search(r"\(([^()]*)", answer)
    return tuple(word.strip(" '\"").lower() for word in (call[1] if call else answer).split(","))


def uncertainties(answers: Sequence[Completion], embed: Embed) -> dict[str, float]:
    """By each measure; the entropies only where the answers come with probabilities."""
    texts = [answer.text for answer in answers]
    values = [_keyword_distance(texts, embed), _lexical_distance(texts)]
    if all(answer.entropies for answer in answers):
        values += [
            fmean(sum(answer.entropies) for answer in answers),
            fmean(fmean(answer.entropies) for answer in answers),
            _semantic_entropy(answers),
        ]
    return dict(zip(SAMPLED, values, strict=False))


def threshold(of_clear_requests: Sequence[float]) -> float:
    return float(np.percentile(of_clear_requests, CLEAR_PERCENTILE))


def _keyword_distance(texts: Sequence[str], embed: Embed) -> float:
    """Between two answers it is the mean over their keywords, position by position."""
    found = [keywords(text) for text in texts]
    words = sorted({"", *(word for each in found for word in each)})
    vectors = dict(zip(words, np.asarray(embed(words)), strict=True))
    return fmean(
        fmean(
            float(np.linalg.norm(vectors[a] - vectors[b]))
            for a, b in zip_longest(*pair, fillvalue="")
        )
        for pair in combinations(found, 2)
    )


def _lexical_distance(texts: Sequence[str]) -> float:
    words = [re.findall(r"\w+", text.lower()) for text in texts]
    return fmean(1 - SequenceMatcher(None, *pair).ratio() for pair in combinations(words, 2))


def _semantic_entropy(answers: Sequence[Completion]) -> float:
    """Answers with the same keywords mean the same."""
    meanings: dict[tuple[str, ...], dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for answer in answers:
        meanings[keywords(answer.text)][answer.text].append(math.exp(answer.log_probability))
    return -fmean(math.log(sum(map(fmean, texts.values()))) for texts in meanings.values())
