"""What in a tree this robot cannot run."""

from collections.abc import Iterator
from dataclasses import dataclass

from saycan_planner.core.errors import InputError
from saycan_planner.trees.model import (
    NUMBER_PORTS,
    REACTIVE_SEQUENCE,
    SUBTREE,
    SUPPORTED,
    UNSUPPORTED,
    Node,
)
from saycan_planner.trees.registry import NodeRegistry

UNBOUND, NOT_SUPPORTED = "unbound", "unsupported"
_HARMLESS = ("_description", "_autoremap")
_PROBLEMS_NAMED = 5


@dataclass(frozen=True)
class Problem:
    kind: str
    id: str
    where: str
    reason: str

    def __str__(self) -> str:
        return f"{self.where + ': ' if self.where else ''}{self.id} is {self.kind}: {self.reason}"


def problems_in(tree: Node, registry: NodeRegistry) -> list[Problem]:
    found = (
        Problem(kind, node.ports.get("id", "") if node.id == SUBTREE else node.id, node.where, why)
        for node in tree.nodes()
        for kind, why in _problems_of(node, registry)
    )
    return list(dict.fromkeys(found))


def require_runnable(tree: Node, registry: NodeRegistry, bound: bool = True) -> None:
    """Without `bound`, only what no scene could run is refused."""
    if problems := [p for p in problems_in(tree, registry) if bound or p.kind != UNBOUND]:
        more = len(problems) - _PROBLEMS_NAMED
        listed = "; ".join(map(str, problems[:_PROBLEMS_NAMED]))
        raise InputError(listed + (f"; and {more} more" if more > 0 else ""))


def scripts_of(node: Node) -> list[str]:
    ports = (*node.ports, *node.references)
    return [port for port in ports if port.startswith("_") and port not in _HARMLESS]


def _problems_of(node: Node, registry: NodeRegistry) -> Iterator[tuple[str, str]]:
    for port in scripts_of(node):
        yield NOT_SUPPORTED, f"'{port}' is a script"
    if node.id == REACTIVE_SEQUENCE:
        moving = [child for child in node.children if registry.has_action(child)]
        if any(not child.children for child in moving[:-1]):
            yield NOT_SUPPORTED, "it would start one action anew whenever a later one runs"
    if node.id in UNSUPPORTED:
        yield NOT_SUPPORTED, "it is built into BehaviorTree.CPP, and not run here"
    elif node.id == SUBTREE and not node.children:
        yield UNBOUND, "no file defines this subtree"
    elif entry := node.references.get(NUMBER_PORTS.get(node.id, "")):
        yield NOT_SUPPORTED, f"nothing gives {{{entry}}} a value"
    elif node.id not in SUPPORTED:
        try:
            registry.meaning(node)
        except InputError as error:
            yield UNBOUND, str(error)
