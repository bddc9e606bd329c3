"""The goal that the model reads into a request, with its rivals and what the person has chosen."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from saycan_planner.core.belief import Belief
from saycan_planner.core.conversation import Exchange
from saycan_planner.core.domain import Clause, ClauseOdds, Reading
from saycan_planner.core.text import words_of
from saycan_planner.dialogue.conformal import LEAST_ODDS
from saycan_planner.dialogue.questions import option_named
from saycan_planner.language.goals import Goals

MOST_CLAUSES = 8  # that are looked at before the robot starts
WHOLE = -1

Slot = tuple[int, int]  # a clause's position in the goal, and an argument's in it, or WHOLE


@dataclass(frozen=True)
class Readings:
    """Asks the model only when something is wanted of it, and never twice."""

    goals: Goals
    request: str
    belief: Belief
    bar: float  # the least odds in a prediction set
    reading: Reading = field(default_factory=Reading)
    answered: Mapping[Slot, str | None] = field(default_factory=dict)  # None where any will do

    @cached_property
    def goal(self) -> tuple[Clause, ...]:
        """The likeliest clause at each position."""
        goal: tuple[Clause, ...] = ()
        while len(goal) < MOST_CLAUSES and (clause := next(iter(self.after(goal)))):
            goal += (clause,)
        return goal

    def after(self, reached: tuple[Clause, ...]) -> ClauseOdds:
        if not self.belief.domain.clauses:
            return {None: 1.0}
        return self.reading.after(
            reached, lambda: self.goals.odds(self.request, self.belief).after(reached, LEAST_ODDS)
        )

    def rivalry(self) -> float:
        every = (odds for p in range(len(self.goal)) for odds in self.rivals(p).values())
        return max((odds for odds in every if odds >= self.bar), default=0.0)

    def rivals(self, position: int) -> dict[Clause, float]:
        """Best first. A clause that the goal has elsewhere differs only in order: no rival."""
        return {
            clause: odds
            for clause, odds in self.after(self.goal[:position]).items()
            if clause and clause not in self.goal and not self.holds(clause)
        }

    def name_at(self, slot: Slot) -> str | None:
        position, argument = slot
        return _part(self.goal[position], argument) if position < len(self.goal) else None

    def odds_at(self, slot: Slot) -> dict[str, float]:
        """Of each name that the model thinks of there."""
        position, argument = slot
        ranked = [*self.after(self.goal[:position]).items()]
        return {name: odds for c, odds in reversed(ranked) if c and (name := _part(c, argument))}

    def admits(self, slot: Slot, name: str) -> bool:
        return self._changed(self.goal[slot[0]], slot[1], name) is not None

    def holds(self, clause: Clause) -> bool:
        domain, state = self.belief.domain, self.belief.state
        bindings = domain.bindings(domain.form(clause), clause.arguments, state)
        return all(domain.holds(clause, binding, state) for binding in bindings)

    def reworded(self, request: str) -> "Readings":
        return replace(self, request=request, reading=Reading(), answered={})

    def with_answer(
        self, slot: Slot, name: str | None, exchange: Exchange, reworded: "Readings"
    ) -> "Readings":
        """The reading of the request with its reply, unless that loses or invents something.

        Then the goal that was asked about stands, with the answer put in.
        """
        answered, options = {**self.answered, slot: name}, exchange.question.options
        chosen = {each: choice for each, choice in answered.items() if choice}
        alternatives = self._alternatives(slot)
        kept = [p for p in range(len(self.goal)) if alternatives.get(p) not in options]
        errands = {self.goal[position] for position in kept if position != slot[0]}
        certain = errands - {self.goal[position] for position in alternatives}
        faithful = certain <= set(reworded.goal) and all(
            reworded.name_at(each) == choice for each, choice in chosen.items()
        )
        if faithful and len(reworded.goal) > len(kept):
            added = (c for c in reworded.goal if c not in errands)
            faithful = all(_asked_for(_part(c, slot[1]), name, exchange) for c in added)
        if faithful:
            settled = {p: reworded.after(reworded.goal[:p]) for p, _ in chosen}
        else:
            settled = dict(enumerate(self.after(self.goal[:position]) for position in kept))
            settled |= {len(kept): {None: 1.0}} if len(self.goal) < MOST_CLAUSES else {}
        for (position, argument), choice in chosen.items():
            settled[position] = self._with_name(settled[position], argument, choice)
        reading = Reading(reworded.reading.scored, settled)
        return replace(reworded, reading=reading, answered=answered)

    def _alternatives(self, slot: Slot) -> dict[int, str]:
        """By position, the names in later clauses that may be more guesses at the same choice.

        The model may take "the pens" for all of them, or "the usual" for a whole meal.
        """
        first, argument = slot
        asked, last_asked = self.goal[first], max(p for p, _ in (slot, *self.answered))
        return {
            position: name
            for position, clause in enumerate(self.goal)
            if position > last_asked
            and (name := _part(clause, argument))
            and name.lower() not in self.request.lower()
            and asked != clause == self._changed(asked, argument, name)
        }

    def _with_name(self, odds: ClauseOdds, argument: int, name: str) -> ClauseOdds:
        """The same odds for the rest of the clause, and no substitute for the name."""
        changed: dict[Clause | None, float] = {}
        for clause, share in odds.items():
            if clause and (other := self._changed(clause, argument, name)):
                changed.setdefault(other, share)
        return {clause: share / max(changed.values()) for clause, share in changed.items()}

    def _changed(self, clause: Clause, argument: int, name: str) -> Clause | None:
        """The form may change too, as when the destination becomes a drawer."""
        clauses = self.belief.domain.clauses
        if argument == WHOLE:
            return next((other for other in clauses if other.text == name), None)
        arguments = (*clause.arguments[:argument], name, *clause.arguments[argument + 1 :])
        alike = (
            c for c in clauses if c.arguments == arguments and argument < len(clause.arguments)
        )
        return max(alike, key=lambda other: other.form == clause.form, default=None)


def _asked_for(added: str | None, chosen: str | None, exchange: Exchange) -> bool:
    """By its name, or as one of the options in a reply that names none, such as "both"."""
    if not (added and chosen):
        return False
    said = words_of(exchange.reply)
    if words_of(chosen) & said or option_named(exchange.question, exchange.reply):
        return added == chosen or bool((words_of(added) - words_of(chosen)) & said)
    return added in exchange.question.options


def _part(clause: Clause, argument: int) -> str | None:
    if argument == WHOLE:
        return clause.text
    return clause.arguments[argument] if argument < len(clause.arguments) else None
