"""What passes between the robot and a person before a request is carried out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, Literal

from saycan_planner.core.domain import Reading

HUMAN = "human"

Verdict = Literal["clear", "ambiguous", "infeasible"]
CLEAR: Verdict = "clear"
AMBIGUOUS: Verdict = "ambiguous"
INFEASIBLE: Verdict = "infeasible"


@dataclass(frozen=True)
class Question:
    text: str
    options: tuple[str, ...] = ()  # full names, in the order of the text
    numbers: range | None = None  # those that it takes, where it asks for one


@dataclass(frozen=True)
class Exchange:
    question: Question
    reply: str = ""  # empty until one has come
    answered_by: str = HUMAN


@dataclass(frozen=True)
class Dialogue:
    request: str  # with earlier replies worked in
    exchange: Exchange | None = None  # the latest


@dataclass(frozen=True)
class Conversation:
    """All that triage has found and asked so far."""

    verdict: Verdict  # of the request as it was first put
    reason: str = ""
    exchanges: tuple[Exchange, ...] = ()

    def as_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "questions": [exchange.question.text for exchange in self.exchanges],
            "replies": [exchange.reply or None for exchange in self.exchanges],
            "answered_by": [exchange.answered_by for exchange in self.exchanges],
            "proxy_ratio": proxy_ratio(self.exchanges),
        }


def proxy_ratio(exchanges: Sequence[Exchange]) -> float | None:
    """The share of the questions that no person had to answer."""
    return fmean(each.answered_by != HUMAN for each in exchanges) if exchanges else None


@dataclass(frozen=True)
class Brief:
    """What the planner is to do: the request with its replies, and the clauses read from it."""

    request: str
    reading: Reading = field(default_factory=Reading)
