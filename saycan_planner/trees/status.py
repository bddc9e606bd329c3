"""The status of each node of a running tree, and the result of the run."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from saycan_planner.core.outcomes import Result
from saycan_planner.trees.model import Node

IDLE, RUNNING, SUCCESS, FAILURE, HALTED = "idle", "running", "success", "failure", "halted"


@dataclass(frozen=True)
class NodeStatus:
    """The state of one node. A tree's statuses are listed in the order of `Node.walk`."""

    depth: int
    label: str
    status: str = IDLE
    successes: int = 0
    failures: int = 0
    message: str = ""  # why it last failed, or what SayCan did in its place


class TreeListener(Protocol):
    """Receives the progress of a tree, in the thread that ticks it."""

    def on_tick(self, statuses: Sequence[NodeStatus]) -> None:
        """Receive the status of every node: after changes, at most at 10 Hz, and at the end."""


@dataclass(frozen=True)
class TreeResult:
    """The result of a run, the label of the node that failed, and how often SayCan replanned."""

    result: Result
    failed_node: str = ""
    replans: int = 0

    def as_json(self) -> dict[str, Any]:
        return self.result.as_json() | tree_result_fields(self.failed_node, self.replans)


def tree_result_fields(failed_node: str, replans: int) -> dict[str, Any]:
    """Return the JSON fields that a tree run adds to an ordinary result."""
    return {"failed_node": failed_node or None, "replans": replans}


def idle_statuses(tree: Node) -> list[NodeStatus]:
    """Return the status of every node before the first tick."""
    return [NodeStatus(depth, node.label) for depth, node in tree.walk()]
