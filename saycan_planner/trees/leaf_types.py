"""What the leaves of a tree stand for."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from saycan_planner.core.domain import Clause, GroundedSkill
from saycan_planner.core.skills import Skill

STATE, DETECTOR, VLM = JUDGES = ("state", "detector", "vlm")


@dataclass(frozen=True)
class SkillAction:
    call: GroundedSkill
    overrides: Mapping[str, str | float] = field(default_factory=dict)  # of the skill's fields

    def bound(self, skill: Skill) -> Skill:
        return skill.model_copy(update=self.overrides)


@dataclass(frozen=True)
class SkillWorked:
    """The action before it did what its skill declares."""

    call: GroundedSkill
    judge: str = STATE


@dataclass(frozen=True)
class CanRun:
    call: GroundedSkill

    @property
    def text(self) -> str:
        return f"ready to {self.call.text}"


@dataclass(frozen=True)
class GoalReached:
    clause: Clause
    once: bool = False  # things that have met the clause before do not count

    @property
    def text(self) -> str:
        return self.clause.text


@dataclass(frozen=True)
class IsAvailable:
    name: str


@dataclass(frozen=True)
class CameraShows:
    question: str


@dataclass(frozen=True)
class CallStaff:
    message: str = ""


Goal = CanRun | GoalReached
Condition = SkillWorked | Goal | IsAvailable | CameraShows
Leaf = SkillAction | Condition | CallStaff
