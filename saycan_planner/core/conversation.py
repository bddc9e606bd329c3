"""What passes between the robot and a person before a request is carried out."""

from dataclasses import dataclass, field
from typing import Any, Literal

from saycan_planner.core.domain import Reading

Verdict = Literal["clear", "ambiguous", "infeasible"]
CLEAR: Verdict = "clear"
AMBIGUOUS: Verdict = "ambiguous"
INFEASIBLE: Verdict = "infeasible"


@dataclass(frozen=True)
class Question:
    text: str
    options: tuple[str, ...] = ()  # full names, in the order of the text


@dataclass(frozen=True)
class Exchange:
    question: Question
    reply: str = ""  # empty until one has come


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
        }


@dataclass(frozen=True)
class Brief:
    """What the planner is to do: the request with its replies, and the clauses read from it."""

    request: str
    reading: Reading = field(default_factory=Reading)
