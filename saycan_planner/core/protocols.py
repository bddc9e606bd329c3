"""What the decision loop needs from a language model, a robot and whoever watches."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from saycan_planner.core.belief import Belief
from saycan_planner.core.conversation import Brief, Conversation, Question
from saycan_planner.core.domain import GroundedSkill, Reading, Step
from saycan_planner.core.outcomes import Decision, Observation, SkillResult


class Intent(Protocol):
    """A language model's reading of one request, while it is carried out."""

    note: str

    def probabilities(
        self, affordances: Mapping[GroundedSkill, float]
    ) -> Mapping[GroundedSkill, float]:
        """p(skill | request, steps so far). Skills that cannot win may be left out."""

    def prefetch(self, step: Step) -> None:
        """Prepare the decision after this step. Runs in a thread while the robot moves."""

    def record(self, step: Step, result: SkillResult) -> None:
        """Called after the belief has taken the result in."""


class Language(Protocol):
    @property
    def uses_affordances(self) -> bool: ...

    def warm(self, belief: Belief) -> None:
        """Read the part of the prompt that does not depend on the request."""

    def interpret(self, request: str, belief: Belief, reading: Reading | None = None) -> Intent:
        """`reading` holds the clauses that triage has scored or settled already."""


# Waits for a person's reply to the question, or raises RequestEndedError.
Person = Callable[[Question], str]


class Clarifier(Protocol):
    def warm(self, belief: Belief) -> None: ...

    def clarify(
        self, request: str, belief: Belief, person: Person, tell: Callable[[Conversation], None]
    ) -> Brief:
        """Raises RequestEndedError where the request is not to be carried out."""


class Robot(Protocol):
    """Each method may raise SayCanError, which ends the request as UNAVAILABLE."""

    def observe(self) -> Observation: ...

    def affordances(self, steps: Sequence[Step]) -> Sequence[float]:
        """p(success | camera, state) for steps whose preconditions hold."""

    def execute(self, step: Step) -> SkillResult: ...


class Listener(Protocol):
    def conversed(self, conversation: Conversation) -> None: ...

    def decided(self, decision: Decision) -> None: ...

    def executed(self, call: GroundedSkill, result: SkillResult) -> None: ...
