"""A model's keys and values for one prompt and for a tree of tokens that hangs from it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from inspect import signature
from typing import Any

import torch
from torch import Tensor
from transformers import PreTrainedModel
from transformers.cache_utils import Cache, DynamicLayer

from saycan_planner.core.cancellation import raise_if_canceled
from saycan_planner.language.adapter import without_adapter
from saycan_planner.language.architecture import attention_windows
from saycan_planner.language.token_tree import Node

_SPARE_SLOTS = 256
_LONGEST_PASS = 256  # bounds the memory that reading a long prompt takes

Run = Callable[[Mapping[str, Any], Tensor], Tensor]  # one pass: a row for each wanted position


class _InPlaceLayer(DynamicLayer):
    """Appends into spare room; the stock layer copies the whole prompt on every pass."""

    _key_storage: Tensor | None = None
    _value_storage: Tensor | None = None

    def update(
        self, key_states: Tensor, value_states: Tensor, *args: Any, **kwargs: Any
    ) -> tuple[Tensor, Tensor]:
        raise_if_canceled()  # in every layer, since a pass over a long prompt takes seconds
        start = self.get_seq_length()
        end = start + key_states.shape[-2]
        self._key_storage = _written(self._key_storage, start, key_states)
        self._value_storage = _written(self._value_storage, start, value_states)
        self.keys, self.values = self._key_storage[..., :end, :], self._value_storage[..., :end, :]
        self.is_initialized = True
        return self.keys, self.values


def _written(storage: Tensor | None, start: int, states: Tensor) -> Tensor:
    """The storage with the states at `start`, grown if they do not fit."""
    batch, heads, added, width = states.shape
    if storage is None or storage.shape[-2] < start + added:
        grown = states.new_empty(batch, heads, start + added + _SPARE_SLOTS, width)
        if storage is not None:
            grown[..., :start, :] = storage[..., :start, :]
        storage = grown
    storage[..., start : start + added, :] = states
    return storage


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
        """Also drops what an interrupted pass has left in some of the layers."""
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


def attention_bias(visible: Tensor, network: PreTrainedModel) -> Tensor | dict[str, Tensor]:
    """The mask for a pass, or one for each type of layer where their windows differ."""

    def bias(window: int | None) -> Tensor:
        seen = visible
        if window:  # a row sees its own sequence in order, so the window is the last that it sees
            seen = visible & (visible.sum(1, keepdim=True) - visible.cumsum(1) < window)
        values = torch.where(seen, 0.0, torch.finfo(network.dtype).min)
        return values[None, None].to(network.device, network.dtype)

    biases = {kind: bias(window) for kind, window in attention_windows(network).items()}
    return biases if len(biases) > 1 else next(iter(biases.values()))
