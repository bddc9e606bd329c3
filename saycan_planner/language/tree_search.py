"""Best-first search for the likeliest candidates of a token tree, in few model passes."""

import heapq
import math
from collections.abc import Callable, Mapping, Sequence
from itertools import count

from saycan_planner.language.token_tree import Node, TokenTree

# Gives the log-probability of each child of each node, in one pass through the model.
Expand = Callable[[Sequence[Node]], Mapping[Node, float]]

# A pass costs as much as about five more tokens in it, so likely needs are fetched early.
# These three change the cost of a search, never its result.
LOOKAHEAD_NATS = 1.0
BRANCHING_PENALTY = 0.7
MAX_NODES_A_PASS = 48


class TreeSearch:
    """Exact, because no candidate is likelier than its beginning. Remembers what it has learnt."""

    def __init__(
        self, tree: TokenTree, expand: Expand, constrained: bool, guess: Sequence[Node] = ()
    ) -> None:
        """`guess` is a path from the root. It joins the first pass, and so may save a second."""
        self._tree = tree
        self._expand = expand
        self._constrained = constrained
        self._guess = [node for node in guess if not self._is_forced(node)]
        self._frontier: set[Node] = set()
        self._log_probability: dict[Node, float] = {}
        self._scores: dict[int, float] = {}
        self._reach(tree.root, 0.0, {})

    def run(self, weights: Sequence[float], within: float) -> dict[int, float]:
        log_weights = {i: math.log(weight) for i, weight in enumerate(weights) if weight > 0}
        heaviest = self._heaviest_below(log_weights)
        while True:
            products = (self._scores[i] + log_weights[i] for i in self._scores if i in log_weights)
            bar = max(products, default=-math.inf) + (math.log(within) if within else -math.inf)
            bounds = {
                node: bound
                for node in self._frontier
                if node in heaviest
                and (bound := self._log_probability[node] + heaviest[node]) >= bar
            }
            if not bounds:
                return dict(self._scores)
            nodes = dict.fromkeys([*self._next_pass(bounds, heaviest, bar, within), *self._guess])
            steps, self._guess = self._expand([*nodes]), []
            for node in bounds:
                if next(iter(node.children.values())) in steps:
                    self._frontier.remove(node)
                    self._reach(node, self._log_probability[node], steps)

    def _heaviest_below(self, log_weights: Mapping[int, float]) -> dict[Node, float]:
        heaviest: dict[Node, float] = {}
        for index in sorted(log_weights, key=log_weights.__getitem__, reverse=True):
            node: Node | None = self._tree.leaves[index]
            while node is not None and node not in heaviest:
                heaviest[node] = log_weights[index]
                node = node.parent
        return heaviest

    def _is_forced(self, node: Node) -> bool:
        return self._constrained and len(node.children) == 1

    def _reach(self, node: Node, log_probability: float, steps: Mapping[Node, float]) -> None:
        self._log_probability[node] = log_probability
        self._scores.update(dict.fromkeys(node.ends, log_probability))
        for child in node.children.values():
            if child in steps or self._is_forced(node):
                self._reach(child, log_probability + steps.get(child, 0.0), steps)
            else:
                self._frontier.add(node)

    def _next_pass(
        self,
        bounds: Mapping[Node, float],
        heaviest: Mapping[Node, float],
        bar: float,
        within: float,
    ) -> list[Node]:
        """The most promising open nodes, and those below them that will probably be needed."""
        top = max(bounds.values())
        lowest = max(bar, top + math.log(within) - LOOKAHEAD_NATS) if within else -math.inf
        most_doubt = LOOKAHEAD_NATS if within else math.inf
        order = count()
        queue = [(-bound, node.token, next(order), 0.0, node) for node, bound in bounds.items()]
        heapq.heapify(queue)
        chosen: list[Node] = []
        while queue and len(chosen) < MAX_NODES_A_PASS and -queue[0][0] >= lowest:
            cost, _, _, doubt, node = heapq.heappop(queue)
            if not self._is_forced(node):
                chosen.append(node)
            live = [child for child in node.children.values() if child in heaviest]
            for child in live:
                penalty = BRANCHING_PENALTY * math.log(len(live))
                if child.children and (deeper := doubt + penalty) <= most_doubt:
                    estimate = cost + penalty + heaviest[node] - heaviest[child]
                    heapq.heappush(queue, (estimate, child.token, next(order), deeper, child))
        return chosen
