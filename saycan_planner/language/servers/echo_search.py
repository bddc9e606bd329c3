"""Exact scores for the candidates that matter, with few echoed prompts.

vLLM reads an echoed prompt in full, but serves a next-token lookup from its prefix cache. No
candidate is likelier than its beginning, so lookups and echoed beginnings rule most of them out.
"""

import heapq
import math
import os
from collections import defaultdict
from collections.abc import Callable
from functools import cache

from saycan_planner.language.scorer import Query

MOST_LOOKUPS = 60  # for one query

Echo = Callable[[list[str]], list[float]]  # each text's log-probability after the query's prompt
Lookup = Callable[[str], dict[str, float]]  # the likeliest tokens after a prompt


class EchoSearch:
    """Best-first over groups of candidates that begin alike."""

    def __init__(self, query: Query, echo: Echo, lookup: Lookup | None) -> None:
        self._query, self._texts, self._echo = query, query.candidates, echo
        self._lookup = cache(lookup) if lookup else None
        self._lookups = 0
        self._echoed: dict[str, float] = {}
        self._scores: dict[int, float] = {}
        self._threshold = 0.0  # the least product that the query asks for
        self._queue: list[tuple[float, float, str, list[int], bool]] = []

    def run(self) -> dict[int, float]:
        self._push(1.0, "", [i for i, weight in enumerate(self._query.weights) if weight > 0])
        while self._queue and -self._queue[0][0] >= self._threshold:
            _, bound, prefix, members, must_echo = heapq.heappop(self._queue)
            members = [
                index
                for index in members
                if index not in self._scores
                and bound * self._query.weights[index] >= self._threshold
            ]
            prefix = with_shared_words(prefix, [self._texts[index] for index in members])
            if must_echo or len(members) < 2 or not self._lookup or self._lookups >= MOST_LOOKUPS:
                self._split_by_echo(prefix, members)
            else:
                self._lookups += 1
                tokens = self._lookup(self._query.prompt + prefix)
                self._split_by_tokens(bound, prefix, members, tokens)
        return self._scores

    def _push(self, bound: float, prefix: str, members: list[int], must_echo: bool = False) -> None:
        """`bound` is the most that any member's probability can be, by way of this prefix."""
        if members:
            product = bound * max(self._query.weights[index] for index in members)
            heapq.heappush(self._queue, (-product, bound, prefix, members, must_echo))

    def _split_by_tokens(
        self, bound: float, prefix: str, members: list[int], tokens: dict[str, float]
    ) -> None:
        texts = self._texts
        for token in filter(None, tokens):
            rest = [index for index in members if texts[index].startswith(prefix + token)]
            self._push(bound * tokens[token], prefix + token, rest)
        # A token that is not listed is no likelier than any that is.
        self._push(bound * min(tokens.values(), default=1.0), prefix, members, must_echo=True)
        # No token can be matched with a text that has ended, or with a part of a character.
        unmatched = [i for i in members if texts[i] == prefix or not texts[i].isascii()]
        self._push(bound, prefix, unmatched, must_echo=True)

    def _split_by_echo(self, prefix: str, members: list[int]) -> None:
        by_word: dict[str, list[int]] = defaultdict(list)
        for index in members:
            text = self._texts[index]
            end = text.find(" ", len(prefix) + 1)
            by_word[text if end < 0 else text[:end]].append(index)
        groups = {}
        for start, group in by_word.items():
            texts = [self._texts[index] for index in group]
            groups[texts[0] if len(texts) == 1 else with_shared_words(start, texts)] = group
        new = [start for start in groups if start not in self._echoed]
        self._echoed.update(zip(new, self._echo(new), strict=True))
        for start, group in groups.items():
            probability = math.exp(self._echoed[start])
            for index in group:
                if self._texts[index] == start:
                    self._scores[index] = self._echoed[start]
                    product = probability * self._query.weights[index]
                    self._threshold = max(self._threshold, product * self._query.within)
            self._push(probability, start, [i for i in group if i not in self._scores])


def with_shared_words(prefix: str, texts: list[str]) -> str:
    """Adds the whole words that all texts share; a cut inside one would mislead the model."""
    shared = os.path.commonprefix(texts)  # noqa: RUF071
    return max(prefix, shared[: max(shared.rfind(" "), 0)], key=len)
