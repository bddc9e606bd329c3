"""Scoring through a server's chat API, by asking the model to name one of the candidates."""

import heapq
import math
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from saycan_planner.core.errors import SayCanError
from saycan_planner.core.text import one_line
from saycan_planner.language.scorer import Completion, Query, cut_at_stop
from saycan_planner.language.servers.client import RefusedError, ServerClient
from saycan_planner.language.servers.replies import reply_text, top_tokens

_ATTEMPTS = 2
_MOST_QUESTIONS = 4  # for one query
_END_OF_REASONING = "</think>"

_Token = tuple[str, dict[str, float]]  # what was written, and the probabilities of its rivals
_Group = tuple[str, ...]  # choices that begin alike


@dataclass(frozen=True)
class ChatScorer:
    client: ServerClient
    top_count: int  # log-probabilities to ask for at each token
    greedy: bool = True

    @property
    def description(self) -> str:
        if self.top_count:
            return (
                "approximate, since it only chats: the model names one choice, and the "
                f"{self.top_count} likeliest tokens along its answer weigh the others"
            )
        return (
            "approximate, since it gives no usable log-probabilities: the model names one choice, "
            "which gets probability 1, so there are no substitutes"
        ) + ("" if self.greedy else ". It refuses a temperature, so its choices may vary")

    def probe(self) -> None:
        _, tokens = self._ask("Say yes.", self.top_count)
        if self.top_count and not any(rivals for _, rivals in tokens):
            raise RefusedError(self.client.message("sent no log-probabilities"))

    def fork(self) -> "ChatScorer":
        return self

    def warm(self, prompt: str) -> None:
        """Servers keep their own prompt caches."""

    def score(self, query: Query) -> dict[int, float]:
        """Where a likely rival token begins several choices, the model is asked about those."""
        pairs = enumerate(zip(query.candidates, query.weights, strict=True))
        allowed = {_bare(text): index for index, (text, weight) in pairs if weight > 0}
        queue, questions, best = [(-1.0, 1.0, tuple(allowed))], 0, 0.0
        found: dict[int, float] = defaultdict(float)
        while queue and questions < _MOST_QUESTIONS and -queue[0][0] >= best * query.within:
            _, probability, choices = heapq.heappop(queue)
            questions += 1
            answer, tokens = self._choose(query.prompt, choices)
            if _bare(answer) not in choices:
                if found:
                    continue
                raise SayCanError(
                    self.client.message("answers in prose, not with a choice", answer)
                )
            for group, share in _shares(_bare(answer), choices, tokens).items():
                weight = max(query.weights[allowed[text]] for text in group)
                if len(group) > 1:
                    heapq.heappush(
                        queue, (-probability * share * weight, probability * share, group)
                    )
                else:
                    found[allowed[group[0]]] += probability * share
                    best = max(best, found[allowed[group[0]]] * weight)
        return {index: math.log(p) for index, p in found.items() if p > 0}

    def complete(
        self, prompt: str, stop: Sequence[str], max_tokens: int, hint: str = ""
    ) -> Completion:
        task = "Continue this text in its own style. Answer with the continuation only."
        return Completion(cut_at_stop(self._ask(f"{task}\n\n{prompt}", 0)[0].strip(), stop))

    def _choose(self, prompt: str, choices: _Group) -> tuple[str, list[_Token]]:
        listed = "".join(f"{text}\n" for text in choices)
        question = f"{prompt} ___\n\nWhich one of these choices fills the blank?\n{listed}"
        for _ in range(_ATTEMPTS):
            question += "\nAnswer with that choice and nothing else."
            answer, tokens = self._ask(question, self.top_count)
            if _bare(answer) in choices:
                break
        return answer, tokens

    def _ask(self, question: str, top_count: int) -> tuple[str, list[_Token]]:
        """The answer without its reasoning. No `max_tokens`: reasoning would use them up."""
        body: dict[str, Any] = {"messages": [{"role": "user", "content": question}]}
        if self.greedy:
            body["temperature"] = 0
        if top_count:
            body |= {"logprobs": True, "top_logprobs": top_count}
        choice = self.client.choices("chat/completions", **body)[0]
        with self.client.reading("message"):
            text = reply_text(choice["message"]["content"] or "")
        answer = text.rpartition(_END_OF_REASONING)[2].partition("<think>")[0]
        with suppress(RefusedError), self.client.reading("log-probabilities"):
            return answer, _answer_tokens(choice["logprobs"]["content"])
        return answer, []


def _answer_tokens(entries: list[dict[str, Any]]) -> list[_Token]:
    """The list may begin with the reasoning, even where the message leaves that out."""
    texts = [reply_text(entry["token"]) for entry in entries]
    left = len("".join(texts).rpartition(_END_OF_REASONING)[2])
    start = len(texts)
    while left > 0:
        start -= 1
        left -= len(texts[start])
    return [(texts[i], top_tokens(entries[i]["top_logprobs"])) for i in range(start, len(texts))]


def _shares(answer: str, choices: _Group, tokens: list[_Token]) -> dict[_Group, float]:
    """The answer's probability, and that of each group of choices which a rival token begins.

    Tokens that begin no choice are left out, so the shares sum to 1.
    """
    shares: dict[_Group, float] = defaultdict(float)
    written, probability = "", 1.0
    for token, rivals in tokens:
        groups: dict[_Group, float] = defaultdict(float)
        for rival, share in rivals.items():
            start = _bare(written + rival)
            ends = start in choices and start == _bare(written)
            group = (start,) if ends else tuple(c for c in choices if c.startswith(start))
            if group:  # another spelling of the answer counts for the answer
                groups[(answer,) if answer in group else group] += share
        written += token
        if not answer.startswith(_bare(written)):
            break
        if kept := groups.pop((answer,), 0.0):
            total = kept + sum(groups.values())
            for group, share in groups.items():
                shares[group] += probability * share / total
            probability *= kept / total
    return {**shares, (answer,): probability}


def _bare(text: str) -> str:
    return one_line(text).lower().strip(" .,\"'`*")
