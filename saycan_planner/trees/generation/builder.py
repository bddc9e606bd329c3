"""Builds a tree part by part, and rehearses each part in the symbolic world."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from functools import partial

from saycan_planner.core.belief import Belief, Constraint
from saycan_planner.core.domain import GroundedSkill
from saycan_planner.core.errors import InputError
from saycan_planner.core.handbook import MAX_ATTEMPTS
from saycan_planner.core.outcomes import Code, RequestEndedError
from saycan_planner.core.scene import Scene
from saycan_planner.core.skills import PICK_SERVER
from saycan_planner.core.text import one_of
from saycan_planner.skills.symbolic import SymbolicRobot
from saycan_planner.trees import leaf_types, model
from saycan_planner.trees.leaf_executor import LeafExecutor
from saycan_planner.trees.leaf_types import CanRun, Goal, GoalReached, SkillAction, SkillWorked
from saycan_planner.trees.model import Node
from saycan_planner.trees.registry import AVAILABLE, NodeRegistry
from saycan_planner.trees.running import RunOptions, TreeRun
from saycan_planner.trees.status import TreeResult
from saycan_planner.trees.visual_conditions import AlwaysPassChecker

_MAX_REHEARSAL_TICKS = 20_000


@dataclass(frozen=True)
class TreeStyle:
    """The number of attempts and the judge for each action. Raises InputError if invalid."""

    attempts: int = 3
    judge: str = leaf_types.STATE

    def __post_init__(self) -> None:
        object.__setattr__(self, "judge", one_of(leaf_types.JUDGES, "judge", self.judge))
        if not 1 <= self.attempts <= MAX_ATTEMPTS:
            raise InputError(f"attempts must be from 1 to {MAX_ATTEMPTS}")


class Rehearsal:
    """Runs trees in a symbolic world, whose state carries over from one run to the next.

    It keeps the given `rules`, and does not read those of the scene.
    """

    def __init__(
        self, scene: Scene, registry: NodeRegistry, rules: Sequence[Constraint] = ()
    ) -> None:
        skill_set, self._registry = registry.domain.skill_set, registry
        self._world, belief = SymbolicRobot(scene, skill_set), Belief(scene, skill_set)
        belief.unread_rules, belief.constraints = [], [*rules]
        self.leaf_executor = LeafExecutor(
            belief, lambda _: self._world, checker=AlwaysPassChecker()
        )
        self.leaf_executor.observe()

    def snapshot(self) -> tuple[Belief, SymbolicRobot]:
        """Return copies of the belief and the world, which share the rules."""
        belief = self.leaf_executor.belief
        shared = {id(rule): rule for rule in belief.constraints}
        return deepcopy((belief, self._world), shared)

    def run(self, tree: Node) -> TreeResult:
        ticks = iter(range(_MAX_REHEARSAL_TICKS))
        options = RunOptions(replan=False, waits=False, needs_rules=False)
        run = TreeRun(tree, self._registry, self.leaf_executor, options)
        return run.run(canceled=lambda: next(ticks, None) is None)


class TreeBuilder:
    """Builds a sequence of parts. Each retries and checks its actions, then calls staff."""

    def __init__(
        self,
        scene: Scene,
        registry: NodeRegistry,
        style: TreeStyle,
        rules: Sequence[Constraint] = (),
    ) -> None:
        self._registry, self._style, self.domain = registry, style, registry.domain
        self._new_rehearsal = partial(Rehearsal, scene, registry, rules)
        self.rehearsal = self._new_rehearsal()  # it has run the parts so far
        self._parts: list[Node] = []

    def tree(self, name: str) -> Node:
        return Node(model.SEQUENCE, {}, (*self._parts,) or (Node(model.ALWAYS_SUCCESS),), name)

    def follow(self, calls: Sequence[GroundedSkill], goals: Sequence[Goal]) -> None:
        """Add a part that runs the given skills and then checks that any one goal holds."""
        checks = [self._registry.node(goal) for goal in goals]
        final_checks = [Node(model.FALLBACK, {}, (*checks,))] if len(checks) > 1 else checks
        title = goals[0].text if goals else calls[-1].text
        self._add_part(
            title,
            [*self._availability_checks(goals), *map(self._checked_action, calls), *final_checks],
        )

    def reach(self, goal: Goal) -> None:
        """Add a part with the shortest plan to the goal. Raises RequestEndedError if none."""
        self.follow(self._plan_to(goal), [goal])

    def do(self, call: GroundedSkill, apart: bool = False) -> None:
        """Add a part that runs a skill, after the steps that make its preconditions hold.

        With `apart`, those steps form their own part, so that a Repeat can leave them out.
        """
        plan = self._plan_to(CanRun(call))
        if plan and apart:
            self.follow(plan, [CanRun(call)])
            plan = []
        self.do_after(plan, call)

    def do_after(self, plan: Sequence[GroundedSkill], call: GroundedSkill) -> None:
        """Add a part that runs the plan, checks the skill's preconditions, and runs the skill."""
        steps = [
            *map(self._checked_action, plan),
            self._registry.node(CanRun(call)),
            self._checked_action(call),
        ]
        self._add_part(call.text, steps)

    def wait(self, seconds: float) -> None:
        self._parts.append(Node(model.SLEEP, {"msec": f"{round(seconds * 1000)}"}))

    def repeat(self, count: int, add_cycle: Callable[[], None]) -> None:
        """Call `add_cycle` `count` times, and fold them into a Repeat if its rehearsal passes."""
        before, cycles = list(self._parts), []
        for _ in range(count):
            start = len(self._parts)
            add_cycle()
            cycles.append(self._parts[start:])
        for parts in _repeat_candidates(cycles) if count > 1 and all(cycles) else ():
            rehearsal = self._new_rehearsal()
            if rehearsal.run(_sequence([*before, *parts])).result.code is Code.NONE:
                self._parts, self.rehearsal = [*before, *parts], rehearsal
                return

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Take back the parts that were added within, if that raises RequestEndedError."""
        before = list(self._parts)
        try:
            yield
        except RequestEndedError:
            self._parts, self.rehearsal = before, self._new_rehearsal()
            self.rehearsal.run(self.tree(""))
            raise

    def _plan_to(self, goal: Goal) -> list[GroundedSkill]:
        executor = self.rehearsal.leaf_executor
        executor.belief.failure_reasons.clear()
        if (plan := executor.tracker.plan_to(goal)) is None:
            reasons = executor.belief.failure_reasons
            why = "; ".join(reasons) or "nothing is left, or no skill leads there"
            raise RequestEndedError(Code.INFEASIBLE, f"cannot finish ({goal.text}): {why}")
        return [step.call for step in plan]

    def _availability_checks(self, goals: Sequence[Goal]) -> list[Node]:
        """Check that a counted object is left. Otherwise the last one would be taken again."""
        goal = goals[0] if goals else None
        if not (isinstance(goal, GoalReached) and goal.once):
            return []
        names = filter(self.rehearsal.leaf_executor.count_unmoved, goal.clause.arguments[:1])
        return [Node(AVAILABLE, {"object": name}) for name in names]

    def _checked_action(self, call: GroundedSkill) -> Node:
        """Return the action followed by its check, inside a retry."""
        skill, judge = self._registry.domain.skill_set.skills[call.skill], self._style.judge
        if skill.affordance == "distance" or (
            judge == leaf_types.DETECTOR and skill.server != PICK_SERVER
        ):
            judge = leaf_types.STATE
        node = self._registry.node
        attempt = _sequence([node(SkillAction(call)), node(SkillWorked(call, judge))])
        return Node(model.RETRY, {"num_attempts": f"{self._style.attempts}"}, (attempt,))

    def _add_part(self, title: str, nodes: Sequence[Node]) -> None:
        body, staff = Node(model.SEQUENCE, {}, (*nodes,)), Node(self._registry.escalation)
        self._parts.append(Node(model.FALLBACK, {}, (body, staff), title))
        self.rehearsal.run(self._parts[-1])
        if objection := self.rehearsal.leaf_executor.objection:
            raise RequestEndedError(Code.REFUSED, f"cannot finish ({title}): {objection}")


def _sequence(nodes: Sequence[Node]) -> Node:
    return nodes[0] if len(nodes) == 1 else Node(model.SEQUENCE, {}, (*nodes,))


def _repeat_candidates(cycles: Sequence[list[Node]]) -> Iterator[list[Node]]:
    """Yield candidate ways to write the cycles as a Repeat.

    The first cycle often differs, since the robot starts somewhere else or with an empty gripper.
    """

    def repeated(count: int, body: list[Node]) -> Node:
        return Node(model.REPEAT, {"num_cycles": f"{count}"}, (_sequence(body),))

    first, second, count = cycles[0], cycles[1], len(cycles)
    yield [repeated(count, second)]
    yield [repeated(count, first)]
    if first[-len(second) :] == second:
        yield [*first[: -len(second)], repeated(count, second)]
    if count > 2:
        yield [*first, repeated(count - 1, second)]
