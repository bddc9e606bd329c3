"""Scoring on a model server, as exactly as the server allows."""

import heapq
import logging
import math
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, cast

from saycan_planner.core.errors import SayCanError
from saycan_planner.core.text import one_line
from saycan_planner.language.scorer import Completion, Query, Scorer, cut_at_stop
from saycan_planner.language.server_client import RefusedError, ServerClient

_PROBE = Query("One, two,", (" three, four",), (1.0,))
_PROMPTS_A_REQUEST = 16
_TOP_TOKENS = 20  # the most that vLLM and OpenAI give by default
_MOST_LOOKUPS = 60
_LEAST_SHARE_ON_TOPIC = 0.05
_CHAT_ATTEMPTS = 2
_logger = logging.getLogger(__name__)


def connect(client: ServerClient) -> Scorer:
    """Probe the server, and say how it will be used."""
    for scorer in (EchoScorer(client), TopTokenScorer(client), ChatScorer(client)):
        try:
            scorer.probe()
        except RefusedError as error:
            refusal = error
        else:
            _logger.warning("Scoring on %s: %s.", client.base, scorer.description)
            return scorer
    raise refusal


class _ServerScorer:
    def __init__(self, client: ServerClient) -> None:
        self._client = client

    def fork(self) -> Scorer:
        return cast(Scorer, self)

    def warm(self, prompt: str) -> None:
        """Servers keep their own prompt caches."""

    def complete(self, prompt: str, stop: Sequence[str], max_tokens: int) -> Completion:
        choice = self._completions(prompt, max_tokens=max_tokens, stop=[*stop])[0]
        with self._reading("text"):
            return Completion(cut_at_stop(str(choice["text"]), stop))

    def _completions(self, prompt: str | list[str], **body: Any) -> list[dict[str, Any]]:
        return self._client.choices("completions", prompt=prompt, temperature=0, **body)

    @contextmanager
    def _reading(self, expected: str) -> Iterator[None]:
        try:
            yield
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise RefusedError(self._client.message(f"sent no {expected}")) from error


class EchoScorer(_ServerScorer):
    description = "exact, from the log-probabilities of echoed text"

    def probe(self) -> None:
        self.score(_PROBE)

    def score(self, query: Query) -> dict[int, float]:
        """Counts tokens, since servers disagree about text offsets."""
        allowed = [index for index, weight in enumerate(query.weights) if weight > 0]
        texts = [query.prompt, *(query.prompt + query.candidates[index] for index in allowed)]
        prompt, *continued = (
            values
            for start in range(0, len(texts), _PROMPTS_A_REQUEST)
            for values in self._echo(texts[start : start + _PROMPTS_A_REQUEST])
        )
        with self._reading("log-probabilities for the echoed prompt"):
            scores = [math.fsum(values[len(prompt) :]) for values in continued]
            if not all(len(values) > len(prompt) for values in continued):
                raise ValueError("only the generated token was scored")
            if not all(-math.inf < score <= 0 for score in scores):
                raise ValueError("not a log-probability")
        return dict(zip(allowed, scores, strict=True))

    def _echo(self, texts: list[str]) -> list[list[float]]:
        """The log-probability of each token of each text."""
        choices = self._completions(texts, max_tokens=1, echo=True, logprobs=1)
        with self._reading("log-probabilities for the echoed prompt"):
            choices.sort(key=lambda choice: int(choice.get("index", 0)))
            pairs = zip(texts, choices, strict=True)
            return [choice["logprobs"]["token_logprobs"][:-1] for _, choice in pairs]


class TopTokenScorer(_ServerScorer):
    description = (
        f"approximate, since it does not score given text: from its {_TOP_TOKENS} likeliest next "
        "tokens, as far as they tell the candidates apart"
    )

    def probe(self) -> None:
        self._next_tokens(_PROBE.prompt)

    def score(self, query: Query) -> dict[int, float]:
        """Best-first over beginnings of candidates."""
        texts, weights = query.candidates, query.weights
        allowed = [index for index, weight in enumerate(weights) if weight > 0]
        queue, lookups = [(-1.0, "", 1.0, allowed)], 0
        found: dict[int, float] = {}
        while queue and lookups < _MOST_LOOKUPS:
            negative_bound, prefix, probability, members = heapq.heappop(queue)
            best = max((p * weights[index] for index, p in found.items()), default=0.0)
            if -negative_bound < best * query.within:
                break
            if prefix and len(members) == 1:
                found[members[0]] = found.get(members[0], 0.0) + probability
                continue
            if prefix:  # skip whole words that all share; a cut inside one would mislead the model
                shared = os.path.commonprefix([texts[index] for index in members])  # noqa: RUF071
                prefix = max(prefix, shared[: max(shared.rfind(" "), 0)], key=len)
            lookups += 1
            tokens = self._next_tokens(query.prompt + prefix)
            if not prefix and _share_that_begins(texts, tokens) < _LEAST_SHARE_ON_TOPIC:
                break
            for token, share in tokens.items():
                longer = prefix + token
                if token and (rest := [i for i in members if texts[i].startswith(longer)]):
                    bound = probability * share * max(weights[index] for index in rest)
                    heapq.heappush(queue, (-bound, longer, probability * share, rest))
        if not (scores := {index: math.log(p) for index, p in found.items() if p > 0}):
            raise SayCanError(self._client.message("answers in prose, with none of the choices"))
        return scores

    def _next_tokens(self, prompt: str) -> dict[str, float]:
        choice = self._completions(prompt, max_tokens=1, logprobs=_TOP_TOKENS)[0]
        with self._reading("log-probabilities for the next token"):
            reply = choice["logprobs"]
            if "content" in reply:  # llama.cpp answers in the chat API's shape
                entries = reply["content"][0]["top_logprobs"]
                return {str(entry["token"]): math.exp(entry["logprob"]) for entry in entries}
            return {token: math.exp(value) for token, value in reply["top_logprobs"][0].items()}


def _share_that_begins(texts: Sequence[str], tokens: dict[str, float]) -> float:
    return sum(
        p
        for token, p in tokens.items()
        if token.strip() and any(t.startswith(token) for t in texts)
    )


class ChatScorer(_ServerScorer):
    description = (
        "approximate, since it gives no usable log-probabilities: the model names one choice, "
        "which gets probability 1, so there are no substitutes"
    )

    def probe(self) -> None:
        self._ask("Say yes.")

    def score(self, query: Query) -> dict[int, float]:
        pairs = enumerate(zip(query.candidates, query.weights, strict=True))
        allowed = {_bare(text): index for index, (text, weight) in pairs if weight > 0}
        question = f"{query.prompt} ___\n\nWhich one of these choices fills the blank?\n" + "".join(
            f"{text}\n" for text in allowed
        )
        for attempt in range(_CHAT_ATTEMPTS):
            answer = self._ask(
                question + "\nAnswer with that choice and nothing else." * (attempt + 1)
            )
            if _bare(answer) in allowed:
                return {allowed[_bare(answer)]: 0.0}
        raise SayCanError(self._client.message("answers in prose, not with a choice", answer))

    def complete(self, prompt: str, stop: Sequence[str], max_tokens: int) -> Completion:
        task = "Continue this text in its own style. Answer with the continuation only."
        return Completion(cut_at_stop(self._ask(f"{task}\n\n{prompt}").strip(), stop))

    def _ask(self, question: str) -> str:
        # Reasoning models refuse a temperature and `max_tokens`, so neither is sent.
        messages = [{"role": "user", "content": question}]
        choice = self._client.choices("chat/completions", messages=messages)[0]
        with self._reading("message"):
            return str(choice["message"]["content"])


def _bare(text: str) -> str:
    return one_line(text).lower().strip(" .,\"'`*")
