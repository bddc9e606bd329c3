"""Scoring with a model in this process."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from saycan_planner.language.prompt_cache import PromptCache
from saycan_planner.language.runtime import Floats, Runtime
from saycan_planner.language.scorer import Completion, Query, cut_at_stop
from saycan_planner.language.token_tree import Node
from saycan_planner.language.tree_search import TreeSearch


class LocalScorer:
    """One caller at a time."""

    def __init__(self, runtime: Runtime, adapted: bool = True, opening: Sequence[int] = ()) -> None:
        """`opening` is a chat template's tokens, which go before every prompt."""
        self.opening = opening
        self.runtime = runtime
        self.tokens = runtime.tokens
        self._cache = PromptCache(runtime, adapted, opening=opening)
        self._latest: tuple[object, TreeSearch] | None = None

    def fork(self) -> "LocalScorer":
        return LocalScorer(self.runtime, adapted=False, opening=self.opening)

    def warm(self, prompt: str) -> None:
        self._latest = None
        self._cache.warm(prompt)

    def score(self, query: Query) -> dict[int, float]:
        key = (query.prompt, query.candidates, query.constrained)
        latest, self._latest = self._latest, None  # an interrupted search cannot be continued
        if latest and latest[0] == key:
            search = latest[1]
        else:
            self._cache.set_prompt(query.prompt)
            expand = partial(_expand, self._cache, constrained=query.constrained)
            tree, (hint,) = (
                self.tokens.tree(query.candidates),
                self.tokens.of_candidates([f" {query.hint.lower()}"]),
            )
            search = TreeSearch(tree, expand, query.constrained, tree.path_quoting(hint))
        scores = search.run(query.weights, query.within)
        self._latest = key, search
        return scores

    def complete(self, prompt: str, stop: Sequence[str], max_tokens: int) -> Completion:
        self._latest = None
        self._cache.set_prompt(prompt)
        node, text, log_probability, entropies = Node(), "", 0.0, []
        while node.depth < max_tokens and cut_at_stop(text, stop) == text:
            following = _log_softmax(self._cache.outputs([node])[0])
            node = Node(int(following.argmax()), node, node.depth + 1)
            log_probability += float(following[node.token])
            entropies.append(-float((np.exp(following) * following).sum()))
            if node.token == self.tokens.end_of_text:
                break
            text = self.tokens.text([step.token for step in node.path()])
        return Completion(cut_at_stop(text, stop), log_probability, tuple(entropies))


def _expand(cache: PromptCache, nodes: Sequence[Node], constrained: bool) -> dict[Node, float]:
    """Not a method: a search that held its scorer would keep a dropped fork's cache alive."""
    steps: dict[Node, float] = {}
    following = sorted({token for node in nodes for token in node.children})
    rows = cache.outputs(nodes, following if constrained else None)
    for node, logits in zip(nodes, rows, strict=True):
        if constrained:
            scores = _log_softmax(logits[np.searchsorted(following, [*node.children])])
        else:
            scores = _log_softmax(logits)[[*node.children]]
        steps.update(zip(node.children.values(), scores.tolist(), strict=True))
    return steps


def _log_softmax(logits: Floats) -> Floats:
    shifted: Floats = logits - logits.max()
    return shifted - np.log(np.exp(shifted).sum())
