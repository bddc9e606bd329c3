"""Putting a tree together part by part, each rehearsed in the symbolic world."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from saycan_planner.core.belief import Belief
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

_LONGEST_REHEARSAL_TICKS = 20_000


@dataclass(frozen=True)
class TreeStyle:
    attempts: int = 3
    judge: str = leaf_types.STATE

    def __post_init__(self) -> None:
        object.__setattr__(self, "judge", one_of(leaf_types.JUDGES, "judge", self.judge))
        if not 1 <= self.attempts <= MAX_ATTEMPTS:
            raise InputError(f"attempts must be from 1 to {MAX_ATTEMPTS}")


class Rehearsal:
    def __init__(self, scene: Scene, registry: NodeRegistry) -> None:
        skill_set, self._registry = registry.domain.skill_set, registry
        world = SymbolicRobot(scene, skill_set)
        self.executor = LeafExecutor(
            Belief(scene, skill_set), lambda _: world, checker=AlwaysPassChecker()
        )
        self.executor.look()

    def run(self, tree: Node) -> TreeResult:
        ticks = iter(range(_LONGEST_REHEARSAL_TICKS))
        run = TreeRun(tree, self._registry, self.executor, RunOptions(False, False))
        return run.run(canceled=lambda: next(ticks, None) is None)


class TreeBuilder:
    def __init__(self, scene: Scene, registry: NodeRegistry, style: TreeStyle) -> None:
        self._scene, self._registry, self._style = scene, registry, style
        self._rehearsal = Rehearsal(scene, registry)
        self._parts: list[Node] = []

    def tree(self, name: str) -> Node:
        return Node(model.SEQUENCE, {}, (*self._parts,) or (Node(model.ALWAYS_SUCCESS),), name)

    def follow(self, calls: Sequence[GroundedSkill], goals: Sequence[Goal]) -> None:
        """A part with the given steps, for which any of the goals will do."""
        checks = [self._registry.node(goal) for goal in goals]
        either = [Node(model.FALLBACK, {}, (*checks,))] if len(checks) > 1 else checks
        title = goals[0].text if goals else calls[-1].text
        self._add(title, [*self._stock(goals), *map(self._checked, calls), *either])

    def reach(self, goal: Goal) -> None:
        self.follow(self._way_to(goal), [goal])

    def do(self, call: GroundedSkill, apart: bool = False) -> None:
        """`apart` makes getting ready a part of its own, which a repetition can do without."""
        ready = CanRun(call)
        way = self._way_to(ready)
        if way and apart:
            self.follow(way, [ready])
            way = []
        steps = [*map(self._checked, way), self._registry.node(ready), self._checked(call)]
        self._add(call.text, steps)

    def wait(self, seconds: float) -> None:
        self._parts.append(Node(model.SLEEP, {"msec": f"{round(seconds * 1000)}"}))

    def repeat(self, count: int, add_cycle: Callable[[], None]) -> None:
        """Becomes a Repeat wherever the rehearsal shows that one body serves the cycles."""
        before, cycles = list(self._parts), []
        for _ in range(count):
            start = len(self._parts)
            add_cycle()
            cycles.append(self._parts[start:])
        for parts in _foldings(cycles) if count > 1 and all(cycles) else ():
            rehearsal = Rehearsal(self._scene, self._registry)
            if rehearsal.run(_in_turn([*before, *parts])).result.code is Code.NONE:
                self._parts, self._rehearsal = [*before, *parts], rehearsal
                return

    def _way_to(self, goal: Goal) -> list[GroundedSkill]:
        way = self._rehearsal.executor.tracker.way_to(goal)
        if way is None:
            why = "nothing is left, or no skill leads there"
            raise RequestEndedError(Code.INFEASIBLE, f"cannot finish ({goal.text}): {why}")
        return [step.call for step in way]

    def _stock(self, goals: Sequence[Goal]) -> list[Node]:
        """The check that a counted object is left, without which the last would be taken again."""
        goal = goals[0] if goals else None
        if not (isinstance(goal, GoalReached) and goal.once):
            return []
        names = filter(self._rehearsal.executor.unmoved, goal.clause.arguments[:1])
        return [Node(AVAILABLE, {"object": name}) for name in names]

    def _checked(self, call: GroundedSkill) -> Node:
        skill, judge = self._registry.domain.skill_set.skills[call.skill], self._style.judge
        if skill.affordance == "distance" or (
            judge == leaf_types.DETECTOR and skill.server != PICK_SERVER
        ):
            judge = leaf_types.STATE
        node = self._registry.node
        attempt = _in_turn([node(SkillAction(call)), node(SkillWorked(call, judge))])
        return Node(model.RETRY, {"num_attempts": f"{self._style.attempts}"}, (attempt,))

    def _add(self, title: str, nodes: Sequence[Node]) -> None:
        body, staff = Node(model.SEQUENCE, {}, (*nodes,)), Node(self._registry.escalation)
        self._parts.append(Node(model.FALLBACK, {}, (body, staff), title))
        self._rehearsal.run(self._parts[-1])


def _in_turn(nodes: Sequence[Node]) -> Node:
    return nodes[0] if len(nodes) == 1 else Node(model.SEQUENCE, {}, (*nodes,))


def _foldings(cycles: Sequence[list[Node]]) -> Iterator[list[Node]]:
    """The first cycle often differs, since the robot starts somewhere else or with empty hands."""

    def repeated(count: int, body: list[Node]) -> Node:
        return Node(model.REPEAT, {"num_cycles": f"{count}"}, (_in_turn(body),))

    first, second, count = cycles[0], cycles[1], len(cycles)
    yield [repeated(count, second)]
    yield [repeated(count, first)]
    if first[-len(second) :] == second:
        yield [*first[: -len(second)], repeated(count, second)]
    if count > 2:
        yield [*first, repeated(count - 1, second)]
