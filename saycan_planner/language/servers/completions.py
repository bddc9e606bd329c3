"""Scoring through a server's completions API, which continues a text as it is."""

import heapq
import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, cast

from saycan_planner.core.errors import SayCanError
from saycan_planner.language.scorer import Completion, Query, Scorer, cut_at_stop
from saycan_planner.language.servers.client import RefusedError, ServerClient
from saycan_planner.language.servers.echo_search import MOST_LOOKUPS, EchoSearch, with_shared_words
from saycan_planner.language.servers.replies import log_probability, reply_text, top_tokens

_PROBE = Query("One, two, three, four,", (" five, six",), (1.0,))
_PROMPTS_A_REQUEST = 16
_LEAST_SHARE_ON_TOPIC = 0.05


class _CompletionScorer:
    def __init__(self, client: ServerClient) -> None:
        self._client = client

    def fork(self) -> Scorer:
        return cast(Scorer, self)

    def warm(self, prompt: str) -> None:
        """Servers keep their own prompt caches."""

    def complete(
        self, prompt: str, stop: Sequence[str], max_tokens: int, hint: str = ""
    ) -> Completion:
        choice = self._completions(prompt, max_tokens=max_tokens, stop=[*stop])[0]
        with self._client.reading("text"):
            return Completion(cut_at_stop(reply_text(choice["text"]), stop))

    def _completions(self, prompt: str | list[str], **body: Any) -> list[dict[str, Any]]:
        return self._client.choices("completions", prompt=prompt, temperature=0, **body)


class TopTokenScorer(_CompletionScorer):
    def __init__(self, client: ServerClient, count: int) -> None:
        super().__init__(client)
        self._count = count
        self.description = (
            f"approximate, since it does not score given text: from its {count} likeliest next "
            "tokens, as far as they tell the candidates apart"
        )

    def probe(self) -> None:
        """Fails where the server adds a chat template, strips spaces, or applies temperature 0."""
        tokens = self.next_tokens(_PROBE.prompt)
        if not _is_on_topic(_PROBE.candidates, tokens) or sum(p > 0 for p in tokens.values()) < 2:
            raise RefusedError(self._client.message("does not list a text's likely next tokens"))

    def score(self, query: Query) -> dict[int, float]:
        """Best-first over beginnings of candidates."""
        texts, weights = query.candidates, query.weights
        allowed = [index for index, weight in enumerate(weights) if weight > 0]
        queue, lookups = [(-1.0, "", 1.0, allowed)], 0
        found: dict[int, float] = {}
        while queue and lookups < MOST_LOOKUPS:
            negative_bound, prefix, probability, members = heapq.heappop(queue)
            best = max((p * weights[index] for index, p in found.items()), default=0.0)
            if -negative_bound < best * query.within:
                break
            if prefix and len(members) == 1:
                found[members[0]] = found.get(members[0], 0.0) + probability
                continue
            prefix = prefix and with_shared_words(prefix, [texts[index] for index in members])
            lookups += 1
            tokens = self.next_tokens(query.prompt + prefix)
            if not prefix and not _is_on_topic(texts, tokens):
                break
            for token, share in tokens.items():
                longer = prefix + token
                if token and (rest := [i for i in members if texts[i].startswith(longer)]):
                    bound = probability * share * max(weights[index] for index in rest)
                    heapq.heappush(queue, (-bound, longer, probability * share, rest))
        if not (scores := {index: math.log(p) for index, p in found.items() if p > 0}):
            raise SayCanError(self._client.message("answers in prose, with none of the choices"))
        return scores

    def next_tokens(self, prompt: str) -> dict[str, float]:
        choice = self._completions(prompt, max_tokens=1, logprobs=self._count)[0]
        with self._client.reading("log-probabilities for the next token"):
            reply = choice["logprobs"]
            if "content" in reply:  # llama.cpp answers in the chat API's shape
                return top_tokens(reply["content"][0]["top_logprobs"])
            return top_tokens(reply["top_logprobs"][0])


class EchoScorer(_CompletionScorer):
    description = "exact, from the log-probabilities of echoed text"

    def __init__(self, client: ServerClient, guides: Sequence[TopTokenScorer]) -> None:
        super().__init__(client)
        self._guides = guides
        self._guide: TopTokenScorer | None = None

    def probe(self) -> None:
        self.score(_PROBE)
        for guide in self._guides:
            with suppress(RefusedError):
                guide.probe()
                self._guide = guide
                return

    def score(self, query: Query) -> dict[int, float]:
        skipped = len(self._echo([query.prompt])[0])

        def echo(texts: list[str]) -> list[float]:
            whole = [query.prompt + text for text in texts]
            starts = range(0, len(whole), _PROMPTS_A_REQUEST)
            batches = (whole[start : start + _PROMPTS_A_REQUEST] for start in starts)
            return [total for batch in batches for total in self._totals(batch, skipped)]

        return EchoSearch(query, echo, self._guide.next_tokens if self._guide else None).run()

    def _totals(self, texts: list[str], skipped: int) -> list[float]:
        """Skips the prompt by its count of tokens, since servers disagree about text offsets."""
        rows = [values[skipped:] for values in self._echo(texts)]
        with self._client.reading("log-probabilities for the echoed prompt"):
            if not all(rows):
                raise ValueError("only the generated token was scored")
            return [math.fsum(map(log_probability, row)) for row in rows]

    def _echo(self, texts: list[str]) -> list[list[Any]]:
        """The log-probability of each token of each text."""
        choices = self._completions(texts, max_tokens=1, echo=True, logprobs=1)
        with self._client.reading("log-probabilities for the echoed prompt"):
            choices.sort(key=lambda choice: int(choice.get("index", 0)))
            pairs = zip(texts, choices, strict=True)
            return [choice["logprobs"]["token_logprobs"][:-1] for _, choice in pairs]


def _is_on_topic(texts: Sequence[str], tokens: dict[str, float]) -> bool:
    beginnings = (t for t in tokens if t.strip() and any(text.startswith(t) for text in texts))
    return sum(tokens[token] for token in beginnings) >= _LEAST_SHARE_ON_TOPIC
