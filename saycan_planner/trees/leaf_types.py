"""What the leaves of a tree stand for."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from saycan_planner.core.domain import Call, Clause
from saycan_planner.core.skills import Skill

STATE, DETECTOR, VLM = JUDGES = ("state", "detector", "vlm")


@dataclass(frozen=True)
class Act:
    call: Call
    overrides: Mapping[str, str | float] = field(default_factory=dict)  # of the skill's fields

    def bound(self, skill: Skill) -> Skill:
        return skill.model_copy(update=self.overrides)


@dataclass(frozen=True)
class Worked:
    """The action before it did what its skill declares."""

    call: Call
    judge: str = STATE


@dataclass(frozen=True)
class Can:
    call: Call

    @property
    def text(self) -> str:
        return f"ready to {self.call.text}"


@dataclass(frozen=True)
class Reached:
    clause: Clause
    once: bool = False  # things that have met the clause before do not count

    @property
    def text(self) -> str:
        return self.clause.text


@dataclass(frozen=True)
class Available:
    name: str


@dataclass(frozen=True)
class Shows:
    question: str


@dataclass(frozen=True)
class Staff:
    message: str = ""


Goal = Can | Reached
Check = Worked | Goal | Available | Shows
Meaning = Act | Check | Staff
