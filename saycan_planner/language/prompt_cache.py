"""A model's keys and values for one prompt and for a tree of tokens that hangs from it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from inspect import signature
from typing import Any

import torch
from torch import Tensor
from transformers import PreTrainedModel
from transformers.cache_utils import Cache, DynamicLayer

from saycan_planner.language.adapter import without_adapter
from saycan_planner.language.token_tree import Node

_SPARE_SLOTS = 256
_LONGEST_PASS = 256  # bounds the memory that reading a long prompt takes

Run = Callable[[Mapping[str, Any], Tensor], Tensor]  # one pass: a row for each wanted position


class _InPlaceLayer(DynamicLayer):
    """Appends into spare room; the stock layer copies the whole prompt on every pass."""

    _storage: Tensor | None = None

    def update(
        self, key_states: Tensor, value_states: Tensor, *args: Any, **kwargs: Any
    ) -> tuple[Tensor, Tensor]:
        start = self.get_seq_length()
        batch, heads, added, width = key_states.shape
        end = start + added
        if self._storage is None or self._storage.shape[-2] < end:
            grown = key_states.new_empty(2, batch, heads, end + _SPARE_SLOTS, width)
            if self._storage is not None:
                grown[..., :start, :] = self._storage[..., :start, :]
            self._storage, self.is_initialized = grown, True
        self._storage[0, ..., start:end, :] = key_states
        self._storage[1, ..., start:end, :] = value_states
        self.keys, self.values = self._storage[0, ..., :end, :], self._storage[1, ..., :end, :]
        return self.keys, self.values


class PromptCache:
    """Reads only those tokens of a prompt that differ from the prompt before it."""

    def __init__(
        self, network: PreTrainedModel, run: Run | None = None, adapted: bool = True
    ) -> None:
        self._network = network
        self._adapted = adapted
        self._run = run or self._logits
        self._cache = Cache(layer_class_to_replicate=_InPlaceLayer)
        self._read: list[int] = []
        self._unread: list[int] = []
        self._slots: dict[Node, int] = {}

    def set_prompt(self, tokens: Sequence[int]) -> None:
        kept = 0
        limit = min(len(self._read), len(tokens) - 1)  # the last token's output is always needed
        while kept < limit and self._read[kept] == tokens[kept]:
            kept += 1
        for layer in self._cache.layers:
            assert isinstance(layer, _InPlaceLayer)
            layer.crop(kept - layer.get_seq_length())
        self._read, self._unread, self._slots = list(tokens[:kept]), list(tokens[kept:]), {}

    def read_prompt(self, leave: int = 0) -> None:
        while (count := min(len(self._unread) - leave, _LONGEST_PASS)) > 0:
            self._forward(count, [], [count - 1])

    def outputs(self, nodes: Sequence[Node]) -> Tensor:
        """By default the logits after each node. Each may be asked for once for a prompt."""
        self.read_prompt(leave=_LONGEST_PASS)
        fed = list(dict.fromkeys(n for node in nodes for n in node.path() if n not in self._slots))
        unread = len(self._unread)
        rows = {node: unread + index for index, node in enumerate(fed)}
        wanted = [rows[node] if node.parent else unread - 1 for node in nodes]
        return self._forward(unread, fed, wanted)

    @torch.inference_mode()
    def _forward(self, unread: int, fed: Sequence[Node], wanted: Sequence[int]) -> Tensor:
        prompt_tokens = self._unread[:unread]
        cached = len(self._read) + len(self._slots)
        prompt_end = len(self._read) + unread
        slots = self._slots | {node: cached + unread + index for index, node in enumerate(fed)}
        visible = torch.ones(unread + len(fed), cached + unread + len(fed), dtype=torch.bool)
        visible.tril_(cached)
        visible[unread:, prompt_end:] = ancestry(fed, slots, visible.shape[1])[:, prompt_end:]
        positions = [*range(len(self._read), prompt_end), *(prompt_end + n.depth - 1 for n in fed)]
        device = self._network.device
        tokens = prompt_tokens + [node.token for node in fed]
        inputs = {
            "input_ids": torch.tensor([tokens], device=device),
            "position_ids": torch.tensor([positions], device=device),
            "attention_mask": attention_bias(visible, self._network),
            cache_keyword(self._network): self._cache,
            "use_cache": True,
        }
        with nullcontext() if self._adapted else without_adapter(self._network):
            rows = self._run(inputs, torch.tensor(wanted, device=device))
        self._read += prompt_tokens
        self._unread, self._slots = self._unread[unread:], slots
        return rows.float().cpu()

    def _logits(self, inputs: Mapping[str, Any], wanted: Tensor) -> Tensor:
        logits: Tensor = self._network(**inputs, logits_to_keep=wanted).logits
        return logits[0]


def cache_keyword(network: PreTrainedModel) -> str:
    """transformers renamed it, and a model silently ignores a keyword that it does not know."""
    return "cache" if "cache" in signature(network.forward).parameters else "past_key_values"


def ancestry(nodes: Sequence[Node], slots: Mapping[Node, int], width: int) -> Tensor:
    """A row for each node, true at its own slot and those of its ancestors."""
    visible = torch.zeros(len(nodes), width, dtype=torch.bool)
    for row, node in enumerate(nodes):
        visible[row, [slots[ancestor] for ancestor in node.path()]] = True
    return visible


def attention_bias(visible: Tensor, network: PreTrainedModel) -> Tensor:
    bias = torch.where(visible, 0.0, torch.finfo(network.dtype).min)
    return bias[None, None].to(network.device, network.dtype)
