"""The goals of a tree's conditions: whether they hold, and the way to them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from saycan_planner.core.belief import Belief
from saycan_planner.core.domain import DONE, Clause, GroundedSkill, Step, objects_of
from saycan_planner.core.expressions import Binding
from saycan_planner.core.outcomes import SkillResult
from saycan_planner.core.search import shortest_plan
from saycan_planner.core.state import State, location
from saycan_planner.trees.leaf_types import CanRun, Goal, GoalReached


@dataclass
class GoalTracker:
    """Remembers which things have met a clause, for as long as they do. That makes counts work."""

    belief: Belief
    counted: list[tuple[Clause, Binding]] = field(default_factory=list)

    def met_by(self, goal: Goal, state: State | None = None) -> Binding | None:
        state = self.belief.state if state is None else state
        return next((b for b in self._bindings(goal) if self._holds(goal, b, state)), None)

    def count(self, goal: Goal) -> bool:
        binding = self.met_by(goal)
        if isinstance(goal, GoalReached) and binding and (goal.clause, binding) not in self.counted:
            self.counted.append((goal.clause, binding))
        return binding is not None

    def forget_undone(self) -> None:
        domain, state = self.belief.domain, self.belief.state
        self.counted = [entry for entry in self.counted if domain.holds(*entry, state)]

    def way_to(self, goal: Goal) -> list[Step] | None:
        belief, is_reached = self.belief, partial(self._holds, goal)
        bindings = self._bindings(goal)
        return shortest_plan(belief.domain, belief.state, bindings, is_reached, belief.ruled_out)

    def _bindings(self, goal: Goal) -> list[Binding]:
        domain, state = self.belief.domain, self.belief.state
        if isinstance(goal, CanRun):
            skill = domain.skill_set.skills[goal.call.skill]
            return list(domain.bindings(skill, goal.call.arguments, state))
        every = domain.bindings(domain.form(goal.clause), goal.clause.arguments, state)
        return [b for b in every if not (goal.once and (goal.clause, b) in self.counted)]

    def _holds(self, goal: Goal, binding: Binding, state: State) -> bool:
        belief, objects = self.belief, objects_of(binding)
        if isinstance(goal, GoalReached):
            vouched = all(belief.is_confirmed(item, state) for item in objects)
            return vouched and belief.domain.holds(goal.clause, binding, state)
        needs = belief.domain.skill_set.skills[goal.call.skill].preconditions
        return all(location(state, item) for item in objects) and all(
            condition.holds(state, binding) for condition in needs
        )


class StatedGoals:
    """For the decision loop: any one of the goals will do, each half as well as the one before."""

    def __init__(self, goals: Sequence[Goal], tracker: GoalTracker) -> None:
        self.note = " or ".join(goal.text for goal in goals)
        self._goals, self._tracker = goals, tracker

    def probabilities(
        self, affordances: Mapping[GroundedSkill, float]
    ) -> Mapping[GroundedSkill, float]:
        if any(self._tracker.met_by(goal) is not None for goal in self._goals):
            return {DONE: 1.0}
        odds: dict[GroundedSkill, float] = {}
        for rank, goal in enumerate(self._goals):
            if way := self._tracker.way_to(goal):
                odds[way[0].call] = odds.get(way[0].call, 0.0) + 0.5**rank
        return {call: share / sum(odds.values()) for call, share in odds.items()}

    def prefetch(self, step: Step) -> None:
        """No model is asked."""

    def record(self, step: Step, result: SkillResult) -> None:
        self._tracker.forget_undone()
