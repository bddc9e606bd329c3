"""The interfaces of the decision loop: to a language model, a person, a robot and listeners."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from saycan_planner.core.belief import Belief
from saycan_planner.core.conversation import Conversation, Question
from saycan_planner.core.domain import GroundedSkill, Reading, Step
from saycan_planner.core.outcomes import Decision, Observation, SkillResult


class Intent(Protocol):
    """A language model's interpretation of one request, while it is carried out."""

    note: str  # the goal or explanation behind the latest probabilities
    parts_begun: int  # of a goal that is known to end; each part has its own limit of steps

    def probabilities(
        self, affordances: Mapping[GroundedSkill, float]
    ) -> Mapping[GroundedSkill, float]:
        """Return p(skill | request, steps so far). Skills that cannot win may be left out."""

    def prefetch(self, step: Step) -> None:
        """Prepare the decision after this step. Runs in a worker thread as the robot moves."""

    def record(self, step: Step, result: SkillResult) -> None:
        """Take note of a step's result. Called after the belief has been updated."""


class Language(Protocol):
    """A planning method: it turns a request into probabilities of skills."""

    @property
    def uses_affordances(self) -> bool:
        """Whether the loop weights skills by affordance. If not, all count as possible."""

    def warm(self, belief: Belief) -> None:
        """Cache the part of the prompt that does not depend on the request."""

    def interpret(self, request: str, belief: Belief, reading: Reading | None = None) -> Intent:
        """Start on a request. `reading` holds the clauses that triage has scored."""


# Waits for a person's reply to the question, or raises RequestEndedError.
Person = Callable[[Question], str]


class Turn(Protocol):
    """One utterance, and what the planner can do in response."""

    request: str
    speaker: str  # the name of a person, or of the place where they stand
    may_ask: bool  # whether the robot may ask, and decline what seems infeasible
    belief: Belief
    language: Language

    @property
    def person(self) -> Person:
        """Who replies to questions."""

    @property
    def conversation(self) -> Conversation:
        """What has been said so far."""

    @property
    def steps(self) -> Sequence[Step]:
        """Those that have succeeded so far."""

    def update(self, **news: Any) -> None:
        """Change fields of the conversation, and tell the listeners."""

    def say(self, text: str, to: str = "") -> None:
        """Say something, by default to the speaker."""

    def observe(self) -> None:
        """Update the belief from the robot's sensors."""

    def pursue(self, intent: Intent) -> None:
        """Run the decision loop. Raises RequestEndedError unless it ends as done."""


class Clarifier(Protocol):
    """The dialogue: reads an utterance, and answers it, asks, declines or has it carried out."""

    def warm(self, belief: Belief) -> None:
        """Read the scene's rules, and cache what does not depend on the request."""

    def respond(self, turn: Turn) -> None:
        """Return once the request is done. Raises RequestEndedError for any other outcome."""


class Robot(Protocol):
    """A real or simulated robot. A SayCanError from it ends the request as UNAVAILABLE."""

    def observe(self) -> Observation:
        """Return the robot's place, its gripper's state and any new sightings."""

    def affordances(self, steps: Sequence[Step]) -> Sequence[float]:
        """Return p(success | camera, state) for each step. Their preconditions hold."""

    def execute(self, step: Step) -> SkillResult:
        """Run one skill, and block until it has ended."""


class Listener(Protocol):
    """Receives the events of a request, on the thread that runs the decision loop."""

    def on_conversation(self, conversation: Conversation) -> None:
        """Called when the request has been read, and whenever something is said."""

    def on_decision(self, decision: Decision) -> None:
        """Called after each decision, before its skill runs."""

    def on_result(self, call: GroundedSkill, result: SkillResult) -> None:
        """Called after each skill has ended, whether or not it succeeded."""
