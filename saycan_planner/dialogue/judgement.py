"""What every way of triage gives."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, Protocol, get_args

from saycan_planner.core.conversation import AMBIGUOUS, CLEAR, INFEASIBLE, Dialogue, Verdict
from saycan_planner.dialogue.situation import Situation

Kind = Literal["named", "described", "any", "several", "unstated", "absent", "unable", "withdrawn"]
KINDS: tuple[Kind, ...] = get_args(Kind)
VERDICT_OF: dict[Kind, Verdict] = {
    "named": CLEAR,
    "described": CLEAR,  # so that one thing fits
    "any": CLEAR,  # the choice is left to the robot
    "several": AMBIGUOUS,  # one thing is meant, and several fit
    "unstated": AMBIGUOUS,  # only the person knows
    "absent": INFEASIBLE,
    "unable": INFEASIBLE,
    "withdrawn": INFEASIBLE,
}

# The odds of the closest rival reading in a prediction set, or 0. It takes the model a while.
Rivalry = Callable[[], float]


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    uncertainty: float  # higher for a request that is less clear; each judge has its own scale
    kind: Kind | None = None
    measures: Mapping[str, float] = field(default_factory=dict)  # others of the same answers


class Judge(Protocol):
    def warm(self, situation: Situation) -> None:
        """Read the part of the prompts that does not depend on the request."""

    def judge(self, dialogue: Dialogue, situation: Situation, rivalry: Rivalry) -> Judgement: ...
