"""Exhaustive scoring without a token tree: the reference for its results and its speed."""

from collections.abc import Sequence
from copy import copy

import torch
from torch import Tensor
from transformers import DynamicCache, DynamicLayer, PreTrainedModel

from saycan_planner.language.prompt_cache import cache_keyword


@torch.inference_mode()
def score_uncached(
    network: PreTrainedModel, prompt: Sequence[int], candidate: Sequence[int]
) -> float:
    """Return the candidate's log-probability, from one uncached pass that includes the prompt."""
    tokens = torch.tensor([[*prompt, *candidate[:-1]]], device=network.device)
    logits = network(input_ids=tokens, use_cache=False, logits_to_keep=len(candidate)).logits
    return _log_probability(logits[0], candidate)


class BatchedScorer:
    """Keeps the start of the prompt cached, and scores candidates in padded batches."""

    @torch.inference_mode()
    def __init__(self, network: PreTrainedModel, opening: Sequence[int], batch_size: int) -> None:
        self._network = network
        self._opening = list(opening)
        self._batch_size = batch_size
        self._cache = DynamicCache()
        self._forward([self._opening], self._cache, keep=1)

    @torch.inference_mode()
    def score(self, prompt: Sequence[int], candidates: Sequence[Sequence[int]]) -> list[float]:
        rest = list(prompt[len(self._opening) :])
        first = self._forward([rest], self._cache, keep=1)[0]
        scores: list[float] = []
        for start in range(0, len(candidates), self._batch_size):
            batch = candidates[start : start + self._batch_size]
            width = max(map(len, batch))
            # Padding on the right needs no mask, since no earlier token sees it.
            padded = [[*tokens, *[0] * width][: max(width - 1, 1)] for tokens in batch]
            logits = self._forward(padded, self._expanded_cache(len(batch)), keep=0)
            scores += [
                _log_probability(torch.cat([first, row]), c)
                for row, c in zip(logits, batch, strict=True)
            ]
        self._cache.crop(-len(rest))
        return scores

    def _expanded_cache(self, rows: int) -> DynamicCache:
        cache = DynamicCache()
        cache.layers = [copy(layer) for layer in self._cache.layers]
        for layer in cache.layers:
            assert isinstance(layer, DynamicLayer)
            assert layer.keys is not None and layer.values is not None
            layer.keys = layer.keys.expand(rows, -1, -1, -1)
            layer.values = layer.values.expand(rows, -1, -1, -1)
        return cache

    def _forward(self, rows: list[list[int]], cache: DynamicCache, keep: int) -> Tensor:
        tokens = torch.tensor(rows, device=self._network.device)
        inputs = {"input_ids": tokens, cache_keyword(self._network): cache}
        logits: Tensor = self._network(**inputs, logits_to_keep=keep).logits
        return logits


def _log_probability(logits: Tensor, tokens: Sequence[int]) -> float:
    rows = logits[: len(tokens)].float().log_softmax(-1)
    return float(rows[range(len(tokens)), list(tokens)].sum())
