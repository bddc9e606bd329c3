"""Plain errands whose words name no object outright, such as "something to drink".

The goal model sees the whole room, so it weighs its objects against each other, and triage judges
whether the request is clear. Both know only names and places.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from saycan_planner.core.agenda import Agenda
from saycan_planner.core.belief import Belief
from saycan_planner.core.domain import Clause, ClauseOdds, Reading
from saycan_planner.core.protocols import Turn
from saycan_planner.core.state import Entity, properties_of
from saycan_planner.core.stated import Reach, StatedIntent
from saycan_planner.dialogue.conformal import LEAST_ODDS
from saycan_planner.dialogue.grounding.references import (
    ANYTHING,
    OBJECTS,
    TARGETS,
    Resolution,
    Resolver,
)
from saycan_planner.dialogue.tasks.choices import Chooser
from saycan_planner.language.goals import Goals
from saycan_planner.meaning import statements as words
from saycan_planner.meaning.statements import ALL, Reference, Statement

MOST_CLAUSES = 8  # that are looked at before the robot starts
_SUBJECT_KINDS = {"move": OBJECTS, "hold": OBJECTS, "go": ANYTHING, "find": ANYTHING}
_NEED_CONTEXT = (*words.PRONOUNS, words.BACK, words.OWNER, words.PERSON)


def plain_references(
    statements: Sequence[Statement], resolver: Resolver
) -> list[tuple[Reference, Resolution]] | None:
    """Return each argument with its resolution, or None if the goal model would miss something."""
    arguments = []
    for statement in statements:
        if statement.verb not in _SUBJECT_KINDS or not statement.subject:
            return None
        for part in statement.references():
            if part.head in _NEED_CONTEXT or words.OTHER in part.qualities:
                return None
        arguments.append((statement.subject, _SUBJECT_KINDS[statement.verb]))
        arguments += [(statement.to, TARGETS)] if statement.to else []
    found = [(each, resolver.resolve(each, kinds, may_treat=True)) for each, kinds in arguments]
    return found if all(_is_plain(*entry, resolver) for entry in found) else None


def _is_plain(reference: Reference, found: Resolution, resolver: Resolver) -> bool:
    state = resolver.belief.state
    if found.is_room or any(
        e.kind == "person" or c.treatments for e, c in found.candidates.items()
    ):
        return False
    is_selective = reference.qualities or reference.owner or reference.rank
    return not (is_selective and any(properties_of(state, e) for e in resolver.belief.objects))


@dataclass(frozen=True)
class ScoredGoal:
    """The goal that the model reads into a request. It scores a clause only when that is needed."""

    goals: Goals
    request: str
    belief: Belief
    threshold: float  # the least odds in a prediction set
    reading: Reading = field(default_factory=Reading)

    @cached_property
    def clauses(self) -> tuple[Clause, ...]:
        """The likeliest at each position."""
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
        every = (odds for p in range(len(self.clauses)) for odds in self.rivals(p).values())
        return max((odds for odds in every if odds >= self.threshold), default=0.0)

    def rivals(self, position: int) -> dict[Clause, float]:
        """Best first. A clause that the goal has elsewhere differs only in order: no rival."""
        domain, state = self.belief.domain, self.belief.state

        def holds(clause: Clause) -> bool:
            bindings = domain.bindings(domain.form(clause), clause.arguments, state)
            return all(domain.holds(clause, binding, state) for binding in bindings)

        ranked = self.after(self.clauses[:position]).items()
        return {c: odds for c, odds in ranked if c and c not in self.clauses and not holds(c)}

    def agrees_with(
        self,
        arguments: Sequence[tuple[Reference, Resolution]],
        fits: Callable[[Reference, str], bool],
    ) -> bool:
        """Read the goal back: each argument of the request must be in it, and nothing else."""
        names = {name for clause in self.clauses for name in clause.arguments}
        meant = [
            {n for n in names if fits(reference, n) or any(e.name == n for e in found.candidates)}
            for reference, found in arguments
        ]
        return all(meant) and set().union(*meant) == names


def ask_and_pursue(goal: ScoredGoal, turn: Turn, chooser: Chooser) -> None:
    """Ask about each argument whose prediction set has several names, or else the closest call."""
    domain, clauses = turn.belief.domain, list(goal.clauses)
    rivals = {
        (position, index): {
            rival.arguments[index]: odds
            for rival, odds in reversed(goal.rivals(position).items())
            if domain.form(rival).arguments == domain.form(clause).arguments
            and rival.arguments[index] != name
        }
        for position, clause in enumerate(clauses)
        for index, name in enumerate(clause.arguments)
    }
    closest = {slot: max(odds.values(), default=0.0) for slot, odds in rivals.items()}
    in_doubt = [slot for slot in closest if closest[slot] >= goal.threshold]
    options = [{clause: 1.0} for clause in clauses]
    for position, index in in_doubt or sorted(closest, key=lambda slot: -closest[slot])[:1]:
        clause, odds = next(iter(options[position])), rivals[position, index]
        kind = [*domain.form(clause).arguments.values()][index]
        names = [
            n
            for n in sorted(odds, key=lambda n: -odds[n])
            if odds[n] >= goal.threshold or not in_doubt
        ]
        offered = [
            e for n in (clause.arguments[index], *names) for e in _called(n, kind, turn.belief)
        ]
        opening = "Which thing do you mean?" if kind == "object" else "Where to?"
        choice = chooser.choose(offered if names else [], (kind,), opening)
        changed = [
            c for e in choice.entities for c in _with_name(clause, index, e.name, turn.belief)
        ]
        changed = [*dict.fromkeys(changed)] or [clause]
        options[position] = dict.fromkeys(changed[:1] if choice.quantity == ALL else changed, 1.0)
        options += [{each: 1.0} for each in changed[1:] if choice.quantity == ALL]
    turn.observe()
    turn.pursue(StatedIntent(map(Reach, options), Agenda(turn.belief), turn.belief))


def _called(name: str, kind: str, belief: Belief) -> list[Entity]:
    return [e for e in belief.domain.entities if (e.kind, e.name) == (kind, name)]


def _with_name(clause: Clause, index: int, name: str, belief: Belief) -> list[Clause]:
    """The form may change too, as when the destination becomes a drawer."""
    arguments = (*clause.arguments[:index], name, *clause.arguments[index + 1 :])
    alike = [each for each in belief.domain.clauses if each.arguments == arguments]
    return sorted(alike, key=lambda each: each.form != clause.form)[:1]
