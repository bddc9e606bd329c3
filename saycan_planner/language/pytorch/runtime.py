"""Running passes on a transformers model."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from inspect import signature
from typing import Any

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel
from transformers.cache_utils import Cache, DynamicLayer

from saycan_planner.core.cancellation import raise_if_canceled
from saycan_planner.language.adapter import GOALS, Adapter, Purpose
from saycan_planner.language.pytorch.architecture import attention_windows, model_shape
from saycan_planner.language.pytorch.lora import apply_adapter, only_adapter
from saycan_planner.language.runtime import Floats, Mask, Pass, attention_bias
from saycan_planner.language.tokens import Tokens

_SPARE_SLOTS = 256


class TorchRuntime:
    def __init__(self, network: PreTrainedModel, tokens: Tokens, purpose: Purpose = GOALS) -> None:
        self.network, self.purpose = network, purpose
        self.tokens = tokens
        self.shape = model_shape(network)
        self.precision = str(network.dtype).removeprefix("torch.")
        self.device = network.device.type

    def with_adapter(self, adapter: Adapter) -> "TorchRuntime":
        apply_adapter(self.network, adapter)
        return TorchRuntime(self.network, self.tokens, adapter.config.purpose)

    def decoder(self, adapted: bool, depths: Sequence[int] = ()) -> "_TorchDecoder":
        return _TorchDecoder(self, adapted, depths)

    @torch.inference_mode()
    def plain_logits(self, tokens: Sequence[int]) -> Floats:
        """Return the logits after each token, without an adapter, a cache or a mask of ours."""
        inputs = torch.tensor([tokens], device=self.network.device)
        with only_adapter(self.network, None):
            return _floats(self.network(input_ids=inputs, use_cache=False).logits[0])


class _DeepEnoughError(Exception):
    pass


class _TorchDecoder:
    def __init__(self, runtime: TorchRuntime, adapted: bool, depths: Sequence[int]) -> None:
        self._network = runtime.network
        self._purpose = runtime.purpose if adapted else None
        self._cache = Cache(layer_class_to_replicate=_InPlaceLayer)
        lists = [m for m in self._network.get_decoder().modules() if isinstance(m, nn.ModuleList)]
        stacks = [modules for modules in lists if len(modules) == runtime.shape.layers]
        self._tapped = [stacks[0][depth - 1] for depth in depths]

    @torch.inference_mode()
    def run(self, inputs: Pass) -> Floats:
        network, device = self._network, self._network.device
        for layer in self._cache.layers:  # an interrupted pass leaves some layers longer
            assert isinstance(layer, _InPlaceLayer)
            layer.crop(inputs.cached - layer.get_seq_length())
        arguments = {
            "input_ids": torch.tensor([inputs.tokens], device=device),
            "position_ids": torch.tensor([inputs.positions], device=device),
            "attention_mask": attention_masks(inputs.visible, network),
            cache_keyword(network): self._cache,
            "use_cache": True,
        }
        wanted = torch.tensor(inputs.wanted, device=device)
        with only_adapter(network, self._purpose):
            if self._tapped:
                return _floats(self._hidden_states(arguments, wanted))
            logits = network(**arguments, logits_to_keep=wanted).logits[0]
        return _floats(logits if inputs.vocabulary is None else logits[:, [*inputs.vocabulary]])

    def store(self, tokens: Sequence[int]) -> None:
        """The reference keeps nothing between starts."""

    def restore(self, tokens: Sequence[int]) -> int:
        return 0

    def _hidden_states(self, arguments: Mapping[str, Any], wanted: Tensor) -> Tensor:
        states: list[Tensor] = []

        def tap(layer: nn.Module, _: object, output: Tensor | tuple[Tensor, ...]) -> None:
            states.append((output[0] if isinstance(output, tuple) else output)[0, wanted])
            if len(states) == len(self._tapped):
                raise _DeepEnoughError

        with ExitStack() as stack:
            for layer in self._tapped:
                stack.enter_context(layer.register_forward_hook(tap))
            with suppress(_DeepEnoughError):
                self._network(**arguments)
        return torch.stack(states, 1)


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


def cache_keyword(network: PreTrainedModel) -> str:
    """transformers renamed it, and a model silently ignores a keyword that it does not know."""
    return "cache" if "cache" in signature(network.forward).parameters else "past_key_values"


def attention_masks(visible: Mask, network: PreTrainedModel) -> Tensor | dict[str, Tensor]:
    """The mask for a pass, or one for each type of layer where their windows differ."""
    masks = {
        kind: torch.from_numpy(attention_bias(visible, window)).to(network.device, network.dtype)
        for kind, window in attention_windows(network).items()
    }
    return masks if len(masks) > 1 else next(iter(masks.values()))


def _floats(values: Tensor) -> Floats:
    return values.float().cpu().numpy()
