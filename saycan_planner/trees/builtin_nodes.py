"""BehaviorTree.CPP's built-in nodes, implemented as py_trees behaviours."""

import math
import time
from collections.abc import Callable, Iterator, Sequence

from py_trees import behaviours, composites, decorators
from py_trees.behaviour import Behaviour
from py_trees.common import Status

from saycan_planner.trees import model
from saycan_planner.trees.model import FOREVER, Node


class _Sleep(Behaviour):
    def __init__(self, seconds: float) -> None:
        super().__init__(model.SLEEP)
        self._seconds, self._until = seconds, 0.0

    def initialise(self) -> None:
        self._until = time.monotonic() + self._seconds

    def update(self) -> Status:
        return Status.SUCCESS if time.monotonic() >= self._until else Status.RUNNING


class _MemorySequence(composites.Sequence):
    """Resumes at the child that failed. py_trees remembers a child only while it is running."""

    _resume_at: Behaviour | None = None

    def tick(self) -> Iterator[Behaviour]:
        if self._resume_at:
            self.status, self.current_child = Status.RUNNING, self._resume_at
        for node in super().tick():
            if node is self:
                self._resume_at = None if self.status == Status.SUCCESS else self.current_child
            yield node


def built_in(node: Node, children: Sequence[Behaviour], waits: bool = True) -> Behaviour:
    """Return the behaviour for a built-in node. Without `waits`, Sleep and Delay take no time."""
    name = node.id
    if name == model.MEMORY_SEQUENCE:
        return _MemorySequence(name, True, children)
    if name in model.SEQUENCES:
        return composites.Sequence(name, name == model.SEQUENCE, children)
    if name in model.FALLBACKS:
        return composites.Selector(name, name == model.FALLBACK, children)
    if name in (model.SLEEP, model.DELAY):
        sleep = _Sleep(node.number / 1000 if waits else 0.0)
        return composites.Sequence(name, True, [sleep, *children])
    if name == model.ALWAYS_SUCCESS or (name == model.REPEAT and not node.number):
        return behaviours.Success(name)
    if name == model.ALWAYS_FAILURE or (name == model.RETRY and not node.number):
        return behaviours.Failure(name)
    return _decorator(node)(name, children[0])


def _decorator(node: Node) -> Callable[[str, Behaviour], Behaviour]:
    if node.id in (model.REPEAT, model.UNTIL_FAILURE):
        cycles = node.number if node.id == model.REPEAT else FOREVER
        return lambda name, child: decorators.Repeat(name, child, cycles)
    if node.id == model.RETRY:
        attempts = 2**63 if node.number == FOREVER else node.number
        return lambda name, child: decorators.Retry(name, child, attempts)
    if node.id == model.TIMEOUT:  # as in BehaviorTree.CPP, 0 sets no limit
        return lambda name, child: decorators.Timeout(name, child, node.number / 1000 or math.inf)
    return {
        model.INVERTER: decorators.Inverter,
        model.FORCE_SUCCESS: decorators.FailureIsSuccess,
        model.FORCE_FAILURE: decorators.SuccessIsFailure,
    }.get(node.id, decorators.PassThrough)
