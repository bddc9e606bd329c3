"""What the lower layers of a local model make of a text, as the model was published."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from typing import Any

import torch
from torch import Tensor, nn

from saycan_planner.language.local_scorer import LocalScorer
from saycan_planner.language.prompt_cache import PromptCache
from saycan_planner.language.token_tree import TokenTree


class _DeepEnoughError(Exception):
    pass


class StateReader:
    """Keeps a prompt of its own cached, beside the scorer's. One caller of either at a time."""

    def __init__(self, scorer: LocalScorer, depths: Sequence[int]) -> None:
        self._scorer = scorer
        count = scorer.network.config.get_text_config().num_hidden_layers
        lists = (m for m in scorer.network.get_decoder().modules() if isinstance(m, nn.ModuleList))
        layers = next(modules for modules in lists if len(modules) == count)
        self._tapped = [layers[depth - 1] for depth in depths]
        self._cache = PromptCache(scorer.network, self._run, adapted=False)

    def warm(self, opening: str) -> None:
        self._cache.set_prompt(self._scorer.checked_tokens(opening))
        self._cache.read_prompt()

    def read(self, opening: str, texts: Sequence[str]) -> list[Tensor]:
        """For each text that may follow the opening: its tokens by depths by features."""
        self._scorer.checked_tokens(opening + max(texts, key=len))
        self._cache.set_prompt(self._scorer.checked_tokens(opening))
        tree = TokenTree(self._scorer.tokens.of_candidates(texts))
        rows = {node: row for row, node in enumerate(tree.root.descendants())}
        states = self._cache.outputs(list(rows))
        return [states[[rows[node] for node in leaf.path()]] for leaf in tree.leaves]

    def _run(self, inputs: Mapping[str, Any], wanted: Tensor) -> Tensor:
        states: list[Tensor] = []

        def tap(layer: nn.Module, _: object, output: Tensor | tuple[Tensor, ...]) -> None:
            states.append((output[0] if isinstance(output, tuple) else output)[0, wanted])
            if len(states) == len(self._tapped):
                raise _DeepEnoughError

        with ExitStack() as stack:
            for layer in self._tapped:
                stack.enter_context(layer.register_forward_hook(tap))
            with suppress(_DeepEnoughError):
                self._scorer.network(**inputs)
        return torch.stack(states, 1)
