"""The dialogue about a task: find what is open, ask, refine, until nothing is."""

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

MAX_ASKINGS = 3  # of one question
_REASON = "the task leaves things open"


@dataclass
class Interview:
    """Every round settles an unknown, and a confirmation reopens each at most once, so it ends."""

    request: str
    cascade: Cascade
    experts: Sequence[Expert]
    person: Person
    tell: Callable[[Conversation], None]
    hear: Callable[[Dialogue], Kind]  # for a reply that names no value
    confirms: bool
    exchanges: dict[str, Exchange] = field(default_factory=dict)  # by unknown
    rounds: int = 0

    @property
    def conversation(self) -> Conversation:
        if not self.exchanges:
            return Conversation(CLEAR)
        return Conversation(AMBIGUOUS, _REASON, tuple(self.exchanges.values()))

    def settle(self, task: Task) -> dict[str, str]:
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
        """One question about all of the experts' answers. Gives the positions of the wrong ones."""
        listed = (f"({n}) {e.question.text} {e.reply}." for n, e in enumerate(answers, start=1))
        question = Question(
            f"The experts say: {' '.join(listed)} Reply yes, or the numbers to change."
        )
        for _ in range(MAX_ASKINGS):
            reply = self.person(question)
            if numbers := {int(number) for number in re.findall(r"\b[0-9]{1,4}\b", reply)}:
                if all(1 <= number <= len(answers) for number in numbers):
                    return sorted(number - 1 for number in numbers)
            elif word := self.cascade.reader.reply(reply, Question("Is all right?", ("yes", "no"))):
                return [] if word == "yes" else range(len(answers))
        raise _unclear(reply)

    def _round(self, questions: dict[str, Question]) -> dict[str, str]:
        notes, support = as_notes(self.request), self.cascade.support
        chances = support.chances(notes, self.request, [q.text for q in questions.values()])
        spoken_of = {
            n for n, chance in zip(questions, chances, strict=True) if chance >= support.bar
        }
        said = {name: self.cascade.reader.wish(notes, questions[name]) for name in spoken_of}
        values = {name: value for name, value in said.items() if value}
        # A wish that is unclear or cannot be met goes back to the person, past the experts.
        unsaid = {name: q for name, q in questions.items() if name not in spoken_of}
        answers = self.cascade.consult(self.experts, self.request, [*unsaid.values()])
        for name, exchange in zip(unsaid, answers, strict=True):
            if exchange.reply:
                values[name] = exchange.reply
                self._note(name, exchange)
        return values | {n: self._ask(n, q) for n, q in questions.items() if n not in values}

    def _ask(self, name: str, question: Question) -> str:
        numbers = question.numbers
        hint = f"{numbers[0]} to {numbers[-1]}" if numbers else either(question.options)
        put = replace(question, text=f"{question.text} ({hint})")
        self.exchanges.pop(name, None)
        self._note(name, Exchange(put))
        for asking in range(MAX_ASKINGS):
            again = replace(put, text=f"That did not settle it. {put.text}")
            reply = self.person(again if asking else put)
            if value := self.cascade.reader.reply(reply, question) or self._free_choice(put, reply):
                self._note(name, Exchange(put, value))
                return value
        raise _unclear(reply)

    def _free_choice(self, question: Question, reply: str) -> str | None:
        kind = self.hear(Dialogue(self.request, Exchange(question, reply)))
        if kind == "withdrawn":
            raise RequestEndedError(Code.WITHDRAWN, "the request was called off")
        if kind != "any" or any(character.isdecimal() for character in reply):
            return None
        numbers = question.numbers
        return f"{numbers[len(numbers) // 2]}" if numbers else question.options[0]

    def _note(self, name: str, exchange: Exchange) -> None:
        self.exchanges[name] = exchange
        self.tell(self.conversation)


def _unclear(reply: str) -> RequestEndedError:
    message = f"it is still not clear after the reply '{reply}', and I ask no more"
    return RequestEndedError(Code.UNCLEAR, message)
