"""What the methods need from a model, local or on a server."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Query:
    """Which continuation of the prompt has the best probability times weight?"""

    prompt: str
    candidates: tuple[str, ...]
    weights: tuple[float, ...]
    within: float = 1.0  # also score every candidate whose product is this share of the best
    constrained: bool = False  # where the scorer can, renormalise over the candidates' tokens
    hint: str = ""  # text that the winner probably quotes; it can change the cost, not the result


@dataclass(frozen=True)
class Completion:
    text: str
    log_probability: float = 0.0
    entropies: tuple[float, ...] = ()  # of each token's distribution; a server gives none


class Scorer(Protocol):
    def fork(self) -> "Scorer":
        """The same model as it was published, with a cached prompt of its own."""

    def warm(self, prompt: str) -> None:
        """Read a prompt with which later ones will begin."""

    def score(self, query: Query) -> dict[int, float]:
        """Log-probabilities by candidate index, for at least those that the query asks for."""

    def complete(
        self, prompt: str, stop: Sequence[str], max_tokens: int, hint: str = ""
    ) -> Completion:
        """The greedy continuation, up to the first of the stop texts. `hint` is as in a Query."""


def cut_at_stop(text: str, stop: Sequence[str]) -> str:
    return text[: min((text.index(end) for end in stop if end in text), default=len(text))]
