"""Which goal clauses are reached, and which skill advances those still pursued."""

from collections.abc import Mapping
from functools import partial

from saycan_planner.core.belief import Belief
from saycan_planner.core.domain import Clause, GroundedSkill, Step, objects_of
from saycan_planner.core.expressions import Binding
from saycan_planner.core.search import shortest_plan
from saycan_planner.core.state import MOVED, Entity, State, held


class Agenda:
    """Works on one clause at a time, for which there may be several acceptable options."""

    def __init__(self, belief: Belief) -> None:
        self.reached: list[Clause] = []
        self.pursued: list[Clause] = []  # the options that agree with the steps so far
        self._belief = belief
        self._options: dict[Clause, tuple[float, list[Binding]]] = {}
        self._first_steps: dict[Clause, GroundedSkill] = {}
        self._used: set[Entity] = set()

    def bindings(self, clause: Clause) -> list[Binding]:
        """The things that could serve the clause. Each serves it once, which makes counts work."""
        domain, state = self._belief.domain, self._belief.state
        every = list(domain.bindings(domain.form(clause), clause.arguments, state))
        met = [binding for binding in every if self._holds(clause, binding)]
        if met and self.reached.count(clause) >= len(every):
            return []
        if in_hand := [binding for binding in met if held(state) in binding.values()]:
            return [] if self.reached[-1:] == [clause] else in_hand
        used = self._used - {held(state)}
        unused = [binding for binding in every if used.isdisjoint(objects_of(binding))] or every
        return [binding for binding in unused if binding not in met] or unused

    def pursue(self, options: Mapping[Clause, float]) -> None:
        """Options that are true already count only where nothing else is about as likely."""
        every = {clause: (share, self.bindings(clause)) for clause, share in options.items()}
        best = max(options.values())
        unmet = {
            clause: (share, bindings)
            for clause, (share, bindings) in every.items()
            if not any(self._holds(clause, binding) for binding in bindings)
        }
        close = any(2 * share >= best for share, _ in unmet.values())
        self._options = unmet if close else every
        self.pursued = list(self._options)

    def settle(self) -> bool:
        """Tick off the current clause if it holds. True where a next one is needed."""
        for clause in self.pursued:
            for binding in self._options[clause][1]:
                if self._is_reached(clause, binding, self._belief.state):
                    self.reached.append(clause)
                    state = self._belief.state
                    self._used.update(o for o in objects_of(binding) if (o, MOVED) in state)
                    self.pursued = []
                    return True
        return not self.pursued

    def first_steps(self) -> dict[GroundedSkill, float]:
        """Each skill with the summed probability of the options that it advances."""
        for clauses in (self.pursued, self._options):
            plans = {clause: plan for clause in clauses if (plan := self._plan(clause))}
            if plans:
                break
        self.pursued = list(plans) or self.pursued
        self._first_steps = {clause: plan[0].call for clause, plan in plans.items()}
        total = sum(self._options[clause][0] for clause in plans)
        shares = dict.fromkeys(self._first_steps.values(), 0.0)
        for clause, call in self._first_steps.items():
            shares[call] += self._options[clause][0] / total
        return shares

    def likeliest_served_by(self, call: GroundedSkill) -> Clause:
        return next(clause for clause, first in self._first_steps.items() if first == call)

    def commit_to(self, call: GroundedSkill) -> None:
        """Drop the options that the step did not advance; they return if the rest fall through."""
        self.pursued = [clause for clause, first in self._first_steps.items() if first == call]

    def _plan(self, clause: Clause) -> list[Step] | None:
        belief, bindings = self._belief, self._options[clause][1]
        if not bindings:
            belief.failure_reasons.append(f"nothing is left for another '{clause.text}'")
            return None
        is_reached = partial(self._is_reached, clause)
        return shortest_plan(belief.domain, belief.state, bindings, is_reached, belief.ruled_out)

    def _is_reached(self, clause: Clause, binding: Binding, state: State) -> bool:
        """Hearsay is not enough: the robot must have put the objects there, or have looked."""
        return self._belief.domain.holds(clause, binding, state) and all(
            self._belief.is_confirmed(item, state) for item in objects_of(binding)
        )

    def _holds(self, clause: Clause, binding: Binding) -> bool:
        return self._belief.domain.holds(clause, binding, self._belief.state)
