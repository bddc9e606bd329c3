"""Finds a value for each unknown of a handbook task. `Interview` asks the questions."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from saycan_planner.core.conversation import (
    AMBIGUOUS,
    CLEAR,
    HUMAN,
    Conversation,
    Exchange,
    Question,
)
from saycan_planner.core.handbook import ATTEMPTS, Expert, Task, TaskPart, variable_names
from saycan_planner.core.protocols import Person
from saycan_planner.dialogue.cascade import Cascade
from saycan_planner.dialogue.interview import Interview, withdrawn
from saycan_planner.dialogue.questions import either
from saycan_planner.dialogue.reading.reader import UtteranceReader
from saycan_planner.dialogue.support import as_notes

Values = Mapping[str, str]
_REASON = "the task leaves things open"
_ALL_RIGHT = Question("Is all right?", ("yes", "no"))


def open_unknowns(task: Task, values: Values) -> list[str]:
    """Return the unknowns to ask next: a part's conditions one by one, and then its details."""
    needed = {ATTEMPTS, *variable_names(task.count)}
    for part in task.parts:
        undecided = [name for name in part.when if name not in values]
        if may_apply(part, values):
            needed.update(undecided[:1] or variable_names(f"{part.text} {part.count}"))
    return [name for name in task.unknowns if name in needed and name not in values]


def may_apply(part: TaskPart, values: Values) -> bool:
    """Return whether the values so far agree with the part's `when`."""
    return all(values[name] in wanted for name, wanted in part.when.items() if name in values)


@dataclass
class Unknowns:
    """Takes each value from the request, or else from the experts, or else from the person."""

    request: str
    cascade: Cascade
    experts: Sequence[Expert]
    reader: UtteranceReader
    person: Person
    on_conversation: Callable[[Conversation], None]
    max_questions: int  # for each unknown
    confirms: bool
    exchanges: dict[str, Exchange] = field(default_factory=dict)  # by unknown
    rounds: int = 0

    @property
    def conversation(self) -> Conversation:
        if not self.exchanges:
            return Conversation(CLEAR)
        return Conversation(AMBIGUOUS, _REASON, tuple(self.exchanges.values()))

    @property
    def from_experts(self) -> list[str]:
        """The unknowns whose values the person did not give."""
        return [name for name, each in self.exchanges.items() if each.answered_by != HUMAN]

    def fill(self, task: Task) -> dict[str, str]:
        """Return a value for each needed unknown. Raises RequestEndedError if there is none."""
        values: dict[str, str] = {}
        shown: set[str] = set()
        while names := open_unknowns(task, values):
            self.rounds += 1
            values |= self._round({name: task.unknowns[name].question for name in names})
            new = [name for name in self.from_experts if name not in shown]
            if self.confirms and new and not open_unknowns(task, values):
                shown.update(new)
                for index in self.rejected([self.exchanges[name] for name in new]):
                    values[new[index]] = self._ask(new[index], task.unknowns[new[index]].question)
        return values

    def rejected(self, answers: Sequence[Exchange]) -> Sequence[int]:
        """Ask the person to confirm the experts' answers. Return the indices of wrong ones."""
        listed = (f"({n}) {e.question.text} {e.reply}." for n, e in enumerate(answers, start=1))
        question = Question(
            f"The experts say: {' '.join(listed)} Reply yes, or the numbers to change."
        )
        every = range(len(answers))

        def wrong(reply: str) -> Sequence[int] | None:
            if indices := {int(number) - 1 for number in re.findall(r"\b[0-9]{1,4}\b", reply)}:
                return sorted(indices) if indices <= {*every} else None
            word = self.cascade.reader.reply(reply, _ALL_RIGHT) or self._verb(_ALL_RIGHT, reply)
            return {"yes": range(0), "no": every}.get(word)

        return Interview(self.person, lambda _: None, self.max_questions).settle(question, wrong)

    def _round(self, questions: dict[str, Question]) -> dict[str, str]:
        notes, support = as_notes(self.request), self.cascade.support
        chances = support.chances(notes, self.request, [q.text for q in questions.values()])
        mentioned = [n for n, p in zip(questions, chances, strict=True) if p >= support.bar]
        stated = {name: self.cascade.reader.wish(notes, questions[name]) for name in mentioned}
        values = {name: value for name, value in stated.items() if value}
        # If the request mentions a value that is unclear or impossible, skip the experts.
        unmentioned = {name: q for name, q in questions.items() if name not in mentioned}
        answers = self.cascade.consult(self.experts, self.request, [*unmentioned.values()])
        for name, answer in zip(unmentioned, answers, strict=True):
            if answer.reply:
                values[name] = self._ask(name, questions[name], answer)
        return values | {n: self._ask(n, q) for n, q in questions.items() if n not in values}

    def _ask(self, name: str, question: Question, expert_answer: Exchange | None = None) -> str:
        """Of all the tries, one exchange is kept: the question and its value."""
        numbers = question.numbers
        hint = f"{numbers[0]} to {numbers[-1]}" if numbers else either(question.options)
        asked = replace(question, text=f"{question.text} ({hint})")
        self.exchanges.pop(name, None)
        interview = Interview(
            self.person,
            lambda tries: self._record(name, tries[0]),
            self.max_questions,
            lambda _: expert_answer or Exchange(asked),
        )
        value = interview.settle(asked, partial(self._value, question, asked))
        first, last = interview.exchanges[0], interview.exchanges[-1]
        self._record(name, Exchange(first.question, value, last.answered_by))
        return value

    def _value(self, question: Question, asked: Question, reply: str) -> str | None:
        """A reply that leaves the choice to the robot gives the first option or the middle."""
        if value := self.cascade.reader.reply(reply, question):
            return value
        if self._verb(asked, reply) != "any" or any(map(str.isdecimal, reply)):
            return None
        numbers = question.numbers
        return f"{numbers[len(numbers) // 2]}" if numbers else question.options[0]

    def _verb(self, question: Question, reply: str) -> str:
        """Return the reply's first verb. Raises RequestEndedError if it withdraws the request."""
        meaning = self.reader.read(reply, question.text).meaning
        verb = meaning.statements[0].verb if meaning else ""
        if verb == "cancel":
            raise withdrawn()
        return verb

    def _record(self, name: str, exchange: Exchange) -> None:
        self.exchanges[name] = exchange
        self.on_conversation(self.conversation)
