"""Scoring with a model in this process."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from saycan_planner.language.adapter import Adapter
from saycan_planner.language.prompt_cache import PromptCache
from saycan_planner.language.runtime import Floats, Runtime
from saycan_planner.language.scorer import Completion, Query, cut_at_stop
from saycan_planner.language.token_tree import Node
from saycan_planner.language.tree_search import TreeSearch

_GUESSED_TOKENS = 2  # in a pass of generation; a wrong one costs a fifth of a pass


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

    def complete(
        self, prompt: str, stop: Sequence[str], max_tokens: int, hint: str = ""
    ) -> Completion:
        self._latest = None
        self._cache.set_prompt(prompt)
        quoted, previous = self.tokens.of_candidates([hint])[0], self.tokens.of_prompt(prompt)[-1]
        node, text, log_probability, entropies = Node(), "", 0.0, []
        rows: dict[Node, Floats] = {}
        while node.depth < max_tokens and cut_at_stop(text, stop) == text:
            if node not in rows:
                guess = _guessed_path(node, quoted, node.token if node.parent else previous)
                rows = dict(zip(guess, self._cache.outputs(guess), strict=True))
            following = _log_softmax(rows[node])
            token = int(following.argmax())
            node = node.children.get(token) or Node(token, node, node.depth + 1)
            log_probability += float(following[node.token])
            entropies.append(-float((np.exp(following) * following).sum()))
            if node.token == self.tokens.end_of_text:
                break
            text = self.tokens.text([step.token for step in node.path()])
        return Completion(cut_at_stop(text, stop), log_probability, tuple(entropies))

    def with_adapter(self, adapter: Adapter) -> "LocalScorer":
        """Return a scorer of the same weights with another adapter. Raises InputError."""
        return LocalScorer(self.runtime.with_adapter(adapter))


def _guessed_path(node: Node, quoted: Sequence[int], last: int) -> list[Node]:
    """Return the node, and below it the tokens that follow `last` in the quoted text."""
    path = [node]
    for token in quoted[quoted.index(last) + 1 :][:_GUESSED_TOKENS] if last in quoted else ():
        path.append(path[-1].children.setdefault(token, Node(token, path[-1], path[-1].depth + 1)))
    return path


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
