"""The types of action and condition that a leaf node can be bound to."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from saycan_planner.core.domain import Clause, GroundedSkill
from saycan_planner.core.skills import Skill

STATE, DETECTOR, VLM = JUDGES = ("state", "detector", "vlm")


@dataclass(frozen=True)
class SkillAction:
    """Runs a skill, optionally with another server, policy or timeout."""

    call: GroundedSkill
    overrides: Mapping[str, str | float] = field(default_factory=dict)  # of the skill's fields

    def bound(self, skill: Skill) -> Skill:
        """Return a copy of the skill with this node's overrides."""
        return skill.model_copy(update=self.overrides)


@dataclass(frozen=True)
class SkillWorked:
    """Checks that the preceding action had the effects that its skill declares."""

    call: GroundedSkill
    judge: str = STATE


@dataclass(frozen=True)
class CanRun:
    """Checks that a skill's preconditions hold and that its objects have known places."""

    call: GroundedSkill

    @property
    def text(self) -> str:
        return f"ready to {self.call.text}"


@dataclass(frozen=True)
class GoalReached:
    """Checks that a goal clause holds."""

    clause: Clause
    once: bool = False  # ignore entities that have already satisfied the clause

    @property
    def text(self) -> str:
        return self.clause.text


@dataclass(frozen=True)
class IsAvailable:
    """Checks that an object of this name is left that has not been moved."""

    name: str


@dataclass(frozen=True)
class CameraShows:
    """Asks the vision-language model a yes/no question about the camera image."""

    question: str


@dataclass(frozen=True)
class CallStaff:
    """Ends the run and asks staff for help."""

    message: str = ""


Goal = CanRun | GoalReached
Condition = SkillWorked | Goal | IsAvailable | CameraShows
Leaf = SkillAction | Condition | CallStaff
