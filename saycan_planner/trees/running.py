"""Ticking a tree until it ends, calls staff or is canceled."""

import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from py_trees import composites
from py_trees.behaviour import Behaviour
from py_trees.common import Status

from saycan_planner.core.errors import SayCanError
from saycan_planner.core.outcomes import Code, RequestEndedError, SkillResult
from saycan_planner.core.skills import Skill
from saycan_planner.trees import model, status
from saycan_planner.trees.builtin_nodes import built_in
from saycan_planner.trees.leaf_executor import HaltCheck, LeafExecutor
from saycan_planner.trees.leaf_types import CallStaff, Leaf, SkillAction
from saycan_planner.trees.leaves import ActionWorker, AsyncAction, ConditionBehaviour
from saycan_planner.trees.model import Node
from saycan_planner.trees.recovery import RecoverySegment, recovery_segments
from saycan_planner.trees.registry import NodeRegistry
from saycan_planner.trees.status import TreeListener, TreeResult

_TICK_S = 0.05
_IDLE_TICK_S = 0.001
_SECONDS_BETWEEN_NEWS = 0.1
_FRAMES_A_LEVEL = 15
_WORDS = {
    Status.RUNNING: status.RUNNING,
    Status.SUCCESS: status.SUCCESS,
    Status.FAILURE: status.FAILURE,
}


@dataclass(frozen=True)
class RunOptions:
    replan: bool = True
    waits: bool = True  # a rehearsal does not sleep


def leaves_of(tree: Node, registry: NodeRegistry) -> list[Leaf]:
    return [registry.meaning(node) for node in tree.nodes() if node.id not in model.SUPPORTED]


def skills_of(tree: Node, registry: NodeRegistry) -> list[Skill]:
    """As each action node binds its own."""
    skills, leaves = registry.domain.skill_set.skills, leaves_of(tree, registry)
    acts = (leaf for leaf in leaves if isinstance(leaf, SkillAction))
    return [act.bound(skills[act.call.skill]) for act in acts]


def servers_of(tree: Node, registry: NodeRegistry) -> set[str]:
    return {skill.server for skill in skills_of(tree, registry)}


class TreeRun:
    """For a tree that `require_runnable` has passed."""

    def __init__(
        self, tree: Node, registry: NodeRegistry, executor: LeafExecutor, options: RunOptions
    ) -> None:
        self._registry, self._executor, self._options = registry, executor, options
        self._turn = ActionWorker(ThreadPoolExecutor(max_workers=1))
        self._nodes, self._rows = list(tree.nodes()), status.idle_statuses(tree)
        self._row_of: dict[Behaviour, int] = {}
        self._running: dict[Behaviour, int] = {}
        self._built = self._replans = 0
        self._failed: list[int] = []  # the nodes whose failure nothing has made good
        self._ends: dict[int, int] = {}  # of each node's descendants
        levels = max(row.depth for row in self._rows)
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _FRAMES_A_LEVEL * levels))
        self._root = self._build(tree)

    def run(
        self, listeners: Sequence[TreeListener] = (), canceled: Callable[[], bool] = lambda: False
    ) -> TreeResult:
        code, message = Code.NONE, ""
        try:
            self._executor.look()
            if self._tick_to_the_end(listeners, canceled) == Status.FAILURE:
                code, message = Code.FAILED, self._blame()
        except RequestEndedError as error:
            code, message = error.code, str(error)
        except SayCanError as error:
            code, message = Code.UNAVAILABLE, str(error)
        finally:
            with suppress(RequestEndedError, SayCanError):  # the first cause is the one to tell
                self._root.stop(Status.INVALID)
            self._turn.worker.shutdown()
            for index in self._running.values():
                self._update(index, status=status.HALTED)
            for listener in listeners:
                listener.ticked(tuple(self._rows))
        blamed = "" if code in (Code.NONE, Code.CANCELED) else self._blamed_name()
        return TreeResult(self._executor.progress.ended(code, message), blamed, self._replans)

    def _tick_to_the_end(
        self, listeners: Sequence[TreeListener], canceled: Callable[[], bool]
    ) -> Status:
        told, told_at = list[status.NodeStatus](), 0.0
        while not canceled():
            self._tick()
            if self._root.status != Status.RUNNING:
                return self._root.status
            if time.monotonic() - told_at > _SECONDS_BETWEEN_NEWS and self._rows != told:
                told, told_at = list(self._rows), time.monotonic()
                for listener in listeners:
                    listener.ticked(tuple(told))
            if self._turn.job:
                wait([self._turn.job], _TICK_S)
            else:
                time.sleep(_IDLE_TICK_S)
        raise RequestEndedError(Code.CANCELED, "the tree was canceled")

    def _tick(self) -> None:
        for behaviour in self._root.tick():
            if (index := self._row_of.get(behaviour)) is None:
                continue
            row = self._update(index, status=_WORDS[behaviour.status])
            self._running.pop(behaviour, None)
            if behaviour.status == Status.RUNNING:
                self._running[behaviour] = index
            elif behaviour.status == Status.SUCCESS:
                self._update(index, successes=row.successes + 1)
                self._failed = [n for n in self._failed if not index <= n < self._ends[index]]
            else:
                self._update(index, failures=row.failures + 1)
                if all(child.status != Status.FAILURE for child in behaviour.children):
                    self._accuse(index)
                    self._update(index, message=behaviour.feedback_message)
        for behaviour in [each for each in self._running if each.status != Status.RUNNING]:
            self._update(self._running.pop(behaviour), status=status.HALTED)

    def _update(self, index: int, **news: object) -> status.NodeStatus:
        self._rows[index] = replace(self._rows[index], **news)  # type: ignore[arg-type]
        return self._rows[index]

    def _accuse(self, index: int) -> None:
        self._failed = [*(other for other in self._failed if other != index), index]

    def _blamed_name(self) -> str:
        return self._rows[self._failed[-1]].label if self._failed else ""

    def _blame(self) -> str:
        if not self._failed:
            return "no node had failed"
        row, part = self._rows[self._failed[-1]], ""
        depth = row.depth
        for index in reversed(range(self._failed[-1])):
            if self._rows[index].depth < depth:
                depth, part = self._rows[index].depth, part or self._nodes[index].name
        where, why = f" in '{part}'" if part else "", f": {row.message}" if row.message else ""
        return f"{row.label} failed{where}{why}"

    def _build(self, node: Node, guarded: bool = False) -> Behaviour:
        """`guarded` says that staff are called next if the node fails."""
        index, self._built = self._built, self._built + 1
        if guarded and node.id == model.SEQUENCE:
            behaviour = built_in(node, self._recovering(node.children, index))
        elif node.id in model.SUPPORTED:
            children = [self._child(node, position) for position in range(len(node.children))]
            behaviour = built_in(node, children, self._options.waits)
        else:
            behaviour = self._leaf(self._registry.meaning(node), index)
        self._row_of[behaviour], self._ends[index] = index, self._built
        return behaviour

    def _child(self, parent: Node, position: int) -> Behaviour:
        child, following = parent.children[position], parent.children[position + 1 : position + 2]
        if not (
            self._options.replan
            and parent.id in model.FALLBACKS
            and any(map(self._registry.calls_staff, following))
        ):
            return self._build(child)
        if child.id == model.SEQUENCE:
            return self._build(child, guarded=True)
        return self._recovering([child], self._built)[0]

    def _recovering(self, children: Sequence[Node], row: int) -> list[Behaviour]:
        built: list[Behaviour] = []
        for stretch in recovery_segments(children, self._registry):
            planned = [self._build(node) for node in stretch.nodes]
            if stretch.goals:
                as_written = composites.Sequence("as written", True, planned)
                saycan = AsyncAction(self._turn, partial(self._replan, stretch, row))
                planned = [composites.Selector("recovery", True, [as_written, saycan])]
            built += planned
        return built

    def _leaf(self, meaning: Leaf, index: int) -> Behaviour:
        if isinstance(meaning, CallStaff):
            return ConditionBehaviour(partial(self._call_staff, meaning, index))
        if isinstance(meaning, SkillAction):
            return AsyncAction(self._turn, partial(self._act, meaning, index))
        return ConditionBehaviour(partial(self._executor.check, meaning))

    def _act(self, act: SkillAction, index: int, halted: HaltCheck) -> SkillResult:
        result = self._executor.act(act, halted)
        if result.code.ends_request and not halted():
            self._accuse(index)
            return replace(result, message=f"{act.call.text}: {result.message}")
        return result

    def _replan(self, stretch: RecoverySegment, row: int, halted: HaltCheck) -> SkillResult:
        self._replans += 1
        result = self._executor.replan(stretch.goals, stretch.acts, halted)
        self._update(row, message=f"SayCan took over: {result.message or 'done'}")
        return result

    def _call_staff(self, staff: CallStaff, index: int) -> str:
        self._update(index, status=status.FAILURE, message="staff were called")
        about = f" about '{staff.message}'" if staff.message else ""
        raise RequestEndedError(Code.STAFF_CALLED, f"staff were called{about}: {self._blame()}")
