"""The goal that the model reads into a request, with its rivals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from saycan_planner.core.belief import Belief
from saycan_planner.core.domain import Clause, Odds, Reading
from saycan_planner.dialogue.conformal import LEAST_ODDS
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
    chosen: Mapping[Slot, str] = field(default_factory=dict)
    scored: dict[tuple[Clause, ...], Odds] = field(default_factory=dict)

    def reworded(self, request: str) -> "Readings":
        return replace(self, request=request, scored={})

    def settled(self, slot: Slot, name: str) -> "Readings":
        """With that name at the slot, and no substitute for it."""
        return replace(self, chosen={**self.chosen, slot: name})

    @property
    def found(self) -> Reading:
        return {reached: self.after(reached) for reached in self.scored}

    @cached_property
    def goal(self) -> tuple[Clause, ...]:
        """The likeliest clause at each position."""
        goal: tuple[Clause, ...] = ()
        while len(goal) < MOST_CLAUSES and (clause := next(iter(self.after(goal)))):
            goal += (clause,)
        return goal

    def after(self, reached: tuple[Clause, ...]) -> Odds:
        if not self.belief.domain.clauses:
            return {None: 1.0}
        if reached not in self.scored:
            model = self.goals.odds(self.request, self.belief)
            self.scored[reached] = model.after(reached, LEAST_ODDS)
        odds = self.scored[reached]
        for (position, argument), name in self.chosen.items():
            if position == len(reached):
                odds = self._narrowed(odds, argument, name)
        return odds

    def rivalry(self) -> float:
        rivals = (self.rivals(position) for position in range(len(self.goal)))
        return max(
            (odds for each in rivals for odds in each.values() if odds >= self.bar), default=0.0
        )

    def rivals(self, position: int) -> dict[Clause, float]:
        """Best first. A clause that the goal has elsewhere differs only in order: no rival."""
        return {
            clause: odds
            for clause, odds in self.after(self.goal[:position]).items()
            if clause and clause not in self.goal and not self.holds(clause)
        }

    def name_at(self, slot: Slot) -> str | None:
        position, argument = slot
        return part(self.goal[position], argument) if position < len(self.goal) else None

    def odds_at(self, slot: Slot) -> dict[str, float]:
        """Of each name that the model thinks of there."""
        position, argument = slot
        odds = self.after(self.goal[:position]).items()
        return {name: share for c, share in reversed([*odds]) if c and (name := part(c, argument))}

    def holds(self, clause: Clause) -> bool:
        domain, state = self.belief.domain, self.belief.state
        bindings = domain.bindings(domain.form(clause), clause.arguments, state)
        return all(domain.holds(clause, binding, state) for binding in bindings)

    def _narrowed(self, odds: Odds, argument: int, name: str) -> Odds:
        """Only what the person has chosen, even where the model would not think of it."""
        kept = {c: share for c, share in odds.items() if c and part(c, argument) == name}
        if not kept:
            best = next(filter(None, odds), None)
            fitting = [c for c in self.belief.domain.clauses if part(c, argument) == name]
            return {max(fitting, key=lambda clause: _likeness(clause, best)): 1.0}
        return {clause: share / max(kept.values()) for clause, share in kept.items()}


def part(clause: Clause, argument: int) -> str | None:
    parts: Sequence[str] = clause.arguments
    return clause.text if argument == WHOLE else parts[argument] if argument < len(parts) else None


def _likeness(clause: Clause, other: Clause | None) -> int:
    return len({clause.form, *clause.arguments} & {other.form, *other.arguments}) if other else 0
