"""What the planner lends to the dialogue while it responds to one utterance."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from saycan_planner.core.belief import Belief
from saycan_planner.core.conversation import CLEAR, Conversation, Speech
from saycan_planner.core.domain import Step
from saycan_planner.core.outcomes import Code, RequestEndedError, Result
from saycan_planner.core.protocols import Intent, Language, Listener, Person, Robot


@dataclass
class PlannerTurn:
    """The planner's `Turn`."""

    request: str
    speaker: str
    person: Person
    may_ask: bool
    belief: Belief
    language: Language
    _robot: Robot
    _progress: Result
    _listeners: Sequence[Listener]
    _loop: Callable[[Intent, Result], Result]

    @property
    def conversation(self) -> Conversation:
        return self._progress.conversation or Conversation(CLEAR)

    @property
    def steps(self) -> Sequence[Step]:
        return self._progress.steps

    def update(self, **news: Any) -> None:
        _report(self._progress, self._listeners, replace(self.conversation, **news))

    def say(self, text: str, to: str = "") -> None:
        report_speech(self._progress, self._listeners, Speech(to or self.speaker, text))

    def observe(self) -> None:
        self.belief.observe(self._robot.observe())

    def pursue(self, intent: Intent) -> None:
        result = self._loop(intent, self._progress)
        if result.code is not Code.NONE:
            raise RequestEndedError(result.code, result.message)


def speech_of(step: Step) -> Speech:
    """Return what a step of the speech server says, and to whom. Without a text, its own."""
    texts = [entity.name for entity in step.binding.values() if entity.kind == "text"]
    others = [entity.name for entity in step.binding.values() if entity.kind != "text"]
    return Speech(next(iter(others), step.place or ""), next(iter(texts), step.call.text))


def report_speech(progress: Result, listeners: Sequence[Listener], speech: Speech) -> None:
    conversation = progress.conversation or Conversation(CLEAR)
    _report(progress, listeners, replace(conversation, said=(*conversation.said, speech)))


def _report(progress: Result, listeners: Sequence[Listener], conversation: Conversation) -> None:
    progress.conversation = conversation
    for listener in listeners:
        listener.on_conversation(conversation)
