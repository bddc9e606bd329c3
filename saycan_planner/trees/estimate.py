"""The chance that a tree finishes without calling staff, where all attempts are independent."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from saycan_planner.core.errors import InputError
from saycan_planner.trees import model
from saycan_planner.trees.checking import scripts_of
from saycan_planner.trees.model import FOREVER, Node

_MAX_RATED = 500  # each costs a pass over the tree in the search for the weakest
_ENDLESS = 2**40

# For a node: the name under which it is rated, and its chance of success, if it has one.
Rating = Callable[[Node], tuple[str, float | None]]


class Ends(NamedTuple):
    """The rest of the probability calls staff, or never ends."""

    success: float
    failure: float

    def inverted(self) -> "Ends":
        return Ends(self.failure, self.success)


@dataclass(frozen=True)
class Estimate:
    success: float
    weakest: str | None  # the node that would raise `success` most if it never failed
    rates: Mapping[str, float]
    unrated: Sequence[str]


def estimate(tree: Node, rating: Rating, calls_staff: Callable[[Node], bool]) -> Estimate:
    names: dict[int, str] = {}
    rates: dict[str, float | None] = {}
    pending, fixed = [tree], dict[int, Ends]()
    while pending:
        node = pending.pop()
        if calls_staff(node):
            fixed[id(node)] = Ends(0.0, 0.0)
            continue
        if node.id == model.TIMEOUT:  # taken never to expire
            rates[node.id] = None
        name, rate = rating(node)
        if rate is None and _is_understood(node):
            pending += reversed(node.children)
        else:
            names[id(node)], rates[name] = name, rate
    known = {name: rate for name, rate in rates.items() if rate is not None}
    uncertain = [name for name, rate in known.items() if rate < 1]
    if len(uncertain) > _MAX_RATED:
        raise InputError(f"more than {_MAX_RATED} different nodes have a rate")

    def success(chances: Mapping[str, float]) -> float:
        by_node = ((key, chances.get(name, 1.0)) for key, name in names.items())
        leaves = fixed | {key: Ends(chance, 1 - chance) for key, chance in by_node}
        return min(_ends(tree, leaves, looped=False).success, 1.0)

    def weakness(name: str) -> tuple[float, float]:
        return round(success({**known, name: 1.0}), 12), -known[name]

    weakest = max(uncertain, key=weakness, default=None)
    return Estimate(success(known), weakest, known, [name for name in rates if name not in known])


def _is_understood(node: Node) -> bool:
    """False for a leaf that can be given a rate. Raises for logic that could be anything."""
    if node.id not in model.SUPPORTED and node.children:
        raise InputError(
            f"{node.where}: the logic of {node.id} is unknown; "
            f"give it one rate with --success {node.id}=P"
        )
    if scripts := scripts_of(node):
        raise InputError(f"{node.where}: the script '{scripts[0]}' cannot be estimated")
    if entry := node.references.get(model.NUMBER_PORTS.get(node.id, "")):
        raise InputError(f"{node.where}: nothing gives {{{entry}}} a value")
    return node.id in model.SUPPORTED and (node.id != model.SUBTREE or bool(node.children))


def _ends(node: Node, leaves: Mapping[int, Ends], looped: bool) -> Ends:
    """`looped` says that the node may be ticked again after it has failed."""
    if id(node) in leaves:
        return leaves[id(node)]
    if node.id == model.MEMORY_SEQUENCE and looped:
        raise InputError(
            f"{node.where}: in a loop, {node.id} is estimated only as the child of the outermost"
        )
    inner, first = looped or node.id in (model.RETRY, model.REPEAT), node.children[:1]
    if node.id == model.RETRY and not looped and first[0].id == model.MEMORY_SEQUENCE:
        steps = [_ends(child, leaves, inner) for child in first[0].children]
        return _resumed(steps, node.number)
    children = [_ends(child, leaves, inner) for child in node.children]
    if node.id in model.SEQUENCES:
        return _in_turn(children)
    if node.id in model.FALLBACKS:
        return _in_turn([child.inverted() for child in children]).inverted()
    if not children:
        return Ends(0.0, 1.0) if node.id == model.ALWAYS_FAILURE else Ends(1.0, 0.0)
    return _decorated(node, children[0])


def _decorated(node: Node, child: Ends) -> Ends:
    if node.id == model.REPEAT:
        return _repeated(child, node.number)
    if node.id == model.UNTIL_FAILURE:
        return _repeated(child, FOREVER)
    if node.id == model.RETRY:
        return _repeated(child.inverted(), node.number).inverted()
    return {
        model.INVERTER: child.inverted(),
        model.FORCE_SUCCESS: Ends(sum(child), 0.0),
        model.FORCE_FAILURE: Ends(0.0, sum(child)),
    }.get(node.id, child)


def _in_turn(children: Sequence[Ends]) -> Ends:
    success, failure = 1.0, 0.0
    for child in children:
        success, failure = success * child.success, failure + success * child.failure
    return Ends(success, failure)


def _repeated(child: Ends, cycles: int) -> Ends:
    if child.success >= 1 or math.isclose(child.success, 1, abs_tol=1e-15, rel_tol=0):
        return Ends(float(cycles != FOREVER), 0.0)
    throughout = 0.0 if cycles == FOREVER else child.success**cycles
    return Ends(throughout, (1 - throughout) * min(child.failure / (1 - child.success), 1.0))


def _resumed(steps: Sequence[Ends], attempts: int) -> Ends:
    """A chain whose states are the step at which an attempt starts, and success."""
    moves = np.eye(len(steps) + 1)
    for start in reversed(range(len(steps))):
        moves[start] = steps[start].success * moves[start + 1]
        moves[start, start] = steps[start].failure
    ends = np.linalg.matrix_power(moves, _ENDLESS if attempts == FOREVER else attempts)[0]
    return Ends(float(ends[-1]), 0.0 if attempts == FOREVER else float(ends[:-1].sum()))
