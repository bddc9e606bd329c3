"""Which choice in a goal to ask about, and with which options."""

from collections.abc import Iterator
from dataclasses import dataclass

from saycan_planner.core.conversation import Question
from saycan_planner.core.domain import Clause
from saycan_planner.core.text import words_of
from saycan_planner.dialogue.questions import question_about
from saycan_planner.dialogue.readings import WHOLE, Readings, Slot

_NEAR_TIE = 0.5  # a rival with these odds is offered although its name is not like the others


@dataclass(frozen=True)
class Doubt:
    slot: Slot | None  # None for a question that is about no one part of the goal
    question: Question


@dataclass(frozen=True)
class _Choice:
    """An argument of one of the goal's clauses."""

    slot: Slot
    kind: str
    favourite: str
    rivals: dict[str, float]  # best first
    possible: list[str]  # every other name that could stand there
    named: bool  # the request has a word of the favourite's name
    namesakes: list[str]  # two or more that the request's words fit equally, or none

    @property
    def rivalry(self) -> float:
        return max(self.rivals.values(), default=0.0)

    def doubt(self, names: list[str]) -> Doubt:
        odds = self.rivals | {self.favourite: 2.0}
        ranked = sorted(dict.fromkeys(names), key=lambda name: -odds.get(name, 0.0))
        return Doubt(self.slot, question_about(self.kind, ranked))

    def rivals_from(self, least: float) -> list[str]:
        return [name for name, odds in self.rivals.items() if odds >= least]


def evident_doubt(readings: Readings) -> Doubt | None:
    """Words that fit several names, or else a prediction set with several readings."""
    choices = sorted(_choices(readings), key=lambda choice: -choice.rivalry)
    for choice in choices:
        if choice.namesakes:
            return choice.doubt(choice.namesakes + choice.rivals_from(_NEAR_TIE))
    for choice in choices:
        if in_set := choice.rivals_from(readings.bar):
            return choice.doubt([choice.favourite, *in_set])
    asked = {position for position, _ in readings.answered}
    for position, clause in enumerate(readings.goal):
        if position in asked:
            continue
        if others := [
            c.text for c, odds in readings.rivals(position).items() if odds >= readings.bar
        ]:
            return Doubt((position, WHOLE), question_about("goal", [clause.text, *others]))
    return None


def faint_doubt(readings: Readings) -> Doubt | None:
    """For a request that is ambiguous although each set has one reading: the closest call."""
    choice = max(_choices(readings), key=lambda choice: choice.rivalry, default=None)
    return choice.doubt([choice.favourite, *choice.rivals]) if choice and choice.rivals else None


def unnamed_doubt(readings: Readings) -> Doubt | None:
    """Where the model sees no rival at all: the first thing that the request does not name."""
    unnamed = (choice for choice in _choices(readings) if choice.possible and not choice.named)
    return next((choice.doubt([choice.favourite, *choice.possible]) for choice in unnamed), None)


def _choices(readings: Readings) -> Iterator[_Choice]:
    domain = readings.belief.domain

    def kinds(clause: Clause) -> list[str]:
        return list(domain.form(clause).arguments.values())

    for position, clause in enumerate(readings.goal):
        rivals = {
            c: odds for c, odds in readings.rivals(position).items() if kinds(c) == kinds(clause)
        }
        # Before any reply, the model may have taken "the pens" for all of them.
        taken = readings.goal if readings.answered else ()
        alike = [c for c in domain.clauses if kinds(c) == kinds(clause) and c not in taken]
        for argument, (kind, name) in enumerate(zip(kinds(clause), clause.arguments, strict=True)):
            if (position, argument) in readings.answered or (position, WHOLE) in readings.answered:
                continue
            odds: dict[str, float] = {}
            for rival, share in rivals.items():
                if rival.arguments[argument] != name and readings.admits(
                    (position, argument), rival.arguments[argument]
                ):
                    odds.setdefault(rival.arguments[argument], share)
            possible = (
                c.arguments[argument]
                for c in alike
                if _differs_only_in(argument, c, clause) and not readings.holds(c)
            )
            others, said = [*dict.fromkeys(possible)], words_of(readings.request)
            named = not said.isdisjoint(words_of(name))
            # A goal that is true already is a misreading, and the request may point elsewhere.
            anchors = others if readings.holds(clause) and not named else [name]
            groups = (_namesakes(anchor, [name, *others], said) for anchor in anchors)
            namesakes = next(filter(None, groups), [])
            yield _Choice((position, argument), kind, name, odds, others, named, namesakes)


def _namesakes(name: str, names: list[str], said: set[str]) -> list[str]:
    """The names that have all the words which the request has of this one, where it lacks some."""
    shared, words = said & words_of(name), name.split()
    # Words inside a name are mostly like "of".
    if shared == words_of(name) or shared.isdisjoint(words_of(f"{words[0]} {words[-1]}")):
        return []
    group = [other for other in names if shared <= words_of(other)]
    return group if len(group) > 1 else []


def _differs_only_in(argument: int, one: Clause, other: Clause) -> bool:
    pairs = zip(one.arguments, other.arguments, strict=True)
    return all((a != b) == (index == argument) for index, (a, b) in enumerate(pairs))
