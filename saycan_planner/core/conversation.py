"""What the robot and people say to each other during one request."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, Literal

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
class Speech:
    """What the robot says that needs no reply: an answer, an announcement or a message."""

    to: str
    text: str


@dataclass(frozen=True)
class Conversation:
    """How the request was read and judged, and all that has been said so far."""

    verdict: Verdict  # of the original request
    reason: str = ""
    exchanges: tuple[Exchange, ...] = ()
    meaning: str = ""  # in the goal language
    said: tuple[Speech, ...] = ()

    def as_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "questions": [exchange.question.text for exchange in self.exchanges],
            "replies": [exchange.reply or None for exchange in self.exchanges],
            "answered_by": [exchange.answered_by for exchange in self.exchanges],
            "proxy_ratio": proxy_ratio(self.exchanges),
            "meaning": self.meaning,
            "said": [{"to": speech.to, "text": speech.text} for speech in self.said],
        }


def proxy_ratio(exchanges: Sequence[Exchange]) -> float | None:
    """Return the fraction of questions that an expert answered, or None without questions."""
    return fmean(each.answered_by != HUMAN for each in exchanges) if exchanges else None
