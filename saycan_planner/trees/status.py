"""How each node of a tree is doing, for whoever draws it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from saycan_planner.core.outcomes import Result
from saycan_planner.trees.model import Node

IDLE, RUNNING, SUCCESS, FAILURE, HALTED = "idle", "running", "success", "failure", "halted"


@dataclass(frozen=True)
class NodeStatus:
    depth: int
    label: str
    status: str = IDLE
    successes: int = 0
    failures: int = 0
    message: str = ""  # why it last failed, or what SayCan did in its place


class TreeListener(Protocol):
    def ticked(self, rows: Sequence[NodeStatus]) -> None: ...


@dataclass(frozen=True)
class TreeResult:
    result: Result
    failed_node: str = ""
    replans: int = 0

    def as_json(self) -> dict[str, Any]:
        return self.result.as_json() | tree_keys(self.failed_node, self.replans)


def tree_keys(failed_node: str, replans: int) -> dict[str, Any]:
    return {"failed_node": failed_node or None, "replans": replans}


def idle_statuses(tree: Node) -> list[NodeStatus]:
    return [NodeStatus(depth, node.label) for depth, node in tree.walk()]
