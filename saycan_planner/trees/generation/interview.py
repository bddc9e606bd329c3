"""The dialogue that finds a value for each unknown of a handbook task."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from saycan_planner.core.conversation import (
    AMBIGUOUS,
    CLEAR,
    HUMAN,
    Conversation,
    Dialogue,
    Exchange,
    Question,
)
from saycan_planner.core.handbook import Expert, Task
from saycan_planner.core.outcomes import Code, RequestEndedError
from saycan_planner.core.protocols import Person
from saycan_planner.dialogue.cascade import Cascade
from saycan_planner.dialogue.judgement import Kind
from saycan_planner.dialogue.questions import either
from saycan_planner.dialogue.support import as_notes
from saycan_planner.trees.generation.tasks import open_unknowns

_MAX_ATTEMPTS = 3  # how often the same question is asked
_REASON = "the task leaves things open"


@dataclass
class Interview:
    """Fills a task's unknowns from the request, then from the experts, then from the person.

    It always ends: each round settles an unknown, and a confirmation reopens each at most once.
    """

    request: str
    cascade: Cascade
    experts: Sequence[Expert]
    person: Person
    on_conversation: Callable[[Conversation], None]
    classify_reply: Callable[[Dialogue], Kind]  # used for a reply that names no value
    confirms: bool
    exchanges: dict[str, Exchange] = field(default_factory=dict)  # by unknown
    rounds: int = 0

    @property
    def conversation(self) -> Conversation:
        if not self.exchanges:
            return Conversation(CLEAR)
        return Conversation(AMBIGUOUS, _REASON, tuple(self.exchanges.values()))

    def settle(self, task: Task) -> dict[str, str]:
        """Return a value for each needed unknown. Raises RequestEndedError if there is none."""
        values: dict[str, str] = {}
        confirmed: set[str] = set()
        while True:
            while names := open_unknowns(task, values):
                self.rounds += 1
                values |= self._round({name: task.unknowns[name].question for name in names})
            new = [
                n
                for n, e in self.exchanges.items()
                if e.answered_by != HUMAN and n not in confirmed
            ]
            if not (self.confirms and new):
                return values
            confirmed.update(new)
            for index in self.rejected([self.exchanges[name] for name in new]):
                values[new[index]] = self._ask(new[index], task.unknowns[new[index]].question)

    def rejected(self, answers: Sequence[Exchange]) -> Sequence[int]:
        """Ask the person to confirm the experts' answers. Returns the indices of wrong ones."""
        listed = (f"({n}) {e.question.text} {e.reply}." for n, e in enumerate(answers, start=1))
        question = Question(
            f"The experts say: {' '.join(listed)} Reply yes, or the numbers to change."
        )
        for _ in range(_MAX_ATTEMPTS):
            reply = self.person(question)
            if numbers := {int(number) for number in re.findall(r"\b[0-9]{1,4}\b", reply)}:
                if all(1 <= number <= len(answers) for number in numbers):
                    return sorted(number - 1 for number in numbers)
            elif word := self.cascade.reader.reply(reply, Question("Is all right?", ("yes", "no"))):
                return [] if word == "yes" else range(len(answers))
        raise _unclear(reply)

    def _round(self, questions: dict[str, Question]) -> dict[str, str]:
        notes, support = as_notes(self.request), self.cascade.support
        probabilities = support.chances(notes, self.request, [q.text for q in questions.values()])
        mentioned = {
            n
            for n, probability in zip(questions, probabilities, strict=True)
            if probability >= support.bar
        }
        stated = {name: self.cascade.reader.wish(notes, questions[name]) for name in mentioned}
        values = {name: value for name, value in stated.items() if value}
        # If the request mentions a value that is unclear or impossible, skip the experts.
        unmentioned = {name: q for name, q in questions.items() if name not in mentioned}
        answers = self.cascade.consult(self.experts, self.request, [*unmentioned.values()])
        for name, exchange in zip(unmentioned, answers, strict=True):
            if exchange.reply:
                values[name] = exchange.reply
                self._record(name, exchange)
        return values | {n: self._ask(n, q) for n, q in questions.items() if n not in values}

    def _ask(self, name: str, question: Question) -> str:
        numbers = question.numbers
        hint = f"{numbers[0]} to {numbers[-1]}" if numbers else either(question.options)
        with_hint = replace(question, text=f"{question.text} ({hint})")
        self.exchanges.pop(name, None)
        self._record(name, Exchange(with_hint))
        for attempt in range(_MAX_ATTEMPTS):
            again = replace(with_hint, text=f"That did not settle it. {with_hint.text}")
            reply = self.person(again if attempt else with_hint)
            if value := self.cascade.reader.reply(reply, question) or self._free_choice(
                with_hint, reply
            ):
                self._record(name, Exchange(with_hint, value))
                return value
        raise _unclear(reply)

    def _free_choice(self, question: Question, reply: str) -> str | None:
        """Return a default if the reply leaves the choice to the robot, or else None."""
        kind = self.classify_reply(Dialogue(self.request, Exchange(question, reply)))
        if kind == "withdrawn":
            raise RequestEndedError(Code.WITHDRAWN, "the request was called off")
        if kind != "any" or any(character.isdecimal() for character in reply):
            return None
        numbers = question.numbers
        return f"{numbers[len(numbers) // 2]}" if numbers else question.options[0]

    def _record(self, name: str, exchange: Exchange) -> None:
        self.exchanges[name] = exchange
        self.on_conversation(self.conversation)


def _unclear(reply: str) -> RequestEndedError:
    message = f"it is still not clear after the reply '{reply}', and I ask no more"
    return RequestEndedError(Code.UNCLEAR, message)
