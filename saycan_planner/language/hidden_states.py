"""What the lower layers of a local model make of a text, as the model was published."""

from collections.abc import Sequence

import torch
from torch import Tensor

from saycan_planner.language.local_scorer import LocalScorer
from saycan_planner.language.prompt_cache import PromptCache, checked_tokens
from saycan_planner.language.token_tree import TokenTree


class StateReader:
    """Keeps a prompt of its own cached, beside the scorer's. One caller of either at a time."""

    def __init__(self, scorer: LocalScorer, depths: Sequence[int]) -> None:
        self._runtime = scorer.runtime
        self._cache = PromptCache(scorer.runtime, adapted=False, depths=depths)

    def warm(self, opening: str) -> None:
        self._cache.warm(opening)

    def read(self, opening: str, texts: Sequence[str]) -> list[Tensor]:
        """For each text that may follow the opening: its tokens by depths by features."""
        checked_tokens(self._runtime, opening + max(texts, key=len))
        self._cache.set_prompt(opening, score_next=False)
        tree = TokenTree(self._runtime.tokens.of_candidates(texts))
        rows = {node: row for row, node in enumerate(tree.root.descendants())}
        states = self._cache.outputs(list(rows))
        return [torch.from_numpy(states[[rows[n] for n in leaf.path()]]) for leaf in tree.leaves]
