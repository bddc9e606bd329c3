"""The questions and replies between the robot and a person before a request is carried out."""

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
    """A question from the robot, with the replies that it accepts."""

    text: str
    options: tuple[str, ...] = ()  # full names, in the order of the text
    numbers: range | None = None  # the accepted numbers, if it asks for a number


@dataclass(frozen=True)
class Exchange:
    """A question and its reply, from a person or from an expert of the handbook."""

    question: Question
    reply: str = ""  # empty until it is answered
    answered_by: str = HUMAN


@dataclass(frozen=True)
class Dialogue:
    """A request and its latest exchange, as the input to triage."""

    request: str  # rewritten to include earlier replies
    exchange: Exchange | None = None  # the latest


@dataclass(frozen=True)
class Conversation:
    """The verdict of triage, and all exchanges so far."""

    verdict: Verdict  # of the original request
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
    """Return the fraction of questions that an expert answered, or None without questions."""
    return fmean(each.answered_by != HUMAN for each in exchanges) if exchanges else None


@dataclass(frozen=True)
class Brief:
    """A clarified request: its text with the replies, and the goal clauses read from it."""

    request: str
    reading: Reading = field(default_factory=Reading)
