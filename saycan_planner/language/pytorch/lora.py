"""An adapter's layers in a transformers model."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn

from saycan_planner.language.adapter import GAIN, Adapter, AdapterConfig, Purpose
from saycan_planner.language.pytorch.network import PackedLinear


class LowRankLinear(nn.Module):
    """Kept beside the weights: merged into bfloat16, most of the change would be rounded away."""

    def __init__(self, base: Any, rank: int, purpose: Purpose) -> None:
        super().__init__()
        self.base, self.purpose = base, purpose
        self.in_features, self.out_features = base.in_features, base.out_features
        self.is_on = True
        self.down = nn.Parameter(torch.randn(rank, base.in_features) * base.in_features**-0.5)
        self.up = nn.Parameter(torch.zeros(base.out_features, rank))

    def forward(self, inputs: Tensor) -> Tensor:
        outputs: Tensor = self.base(inputs)
        if not self.is_on:
            return outputs
        low_rank = nn.functional.linear(inputs, self.down.to(inputs.dtype)) * GAIN
        return outputs + nn.functional.linear(low_rank, self.up.to(inputs.dtype))


@contextmanager
def only_adapter(network: nn.Module, purpose: Purpose | None) -> Iterator[None]:
    """Switch off the adapters for any other purpose."""
    layers = [layer for layer in network.modules() if isinstance(layer, LowRankLinear)]
    try:
        for layer in layers:
            layer.is_on = layer.purpose == purpose
        yield
    finally:
        for layer in layers:
            layer.is_on = True


def attach(network: nn.Module, config: AdapterConfig) -> dict[str, nn.Parameter]:
    """Wrap the named layers with an adapter that changes nothing yet; return its parameters."""
    device = next(network.parameters()).device
    parameters: dict[str, nn.Parameter] = {}
    for name in config.layers:
        layer = LowRankLinear(network.get_submodule(name), config.rank, config.purpose).to(device)
        network.set_submodule(name, layer)
        parameters |= {f"{name}.down": layer.down, f"{name}.up": layer.up}
    return parameters


def apply_adapter(network: nn.Module, adapter: Adapter) -> None:
    """Raises InputError if the adapter was trained for another model."""
    adapter.check_fit(_sizes(network))
    parameters = attach(network, adapter.config)
    set_weights(network, parameters, adapter)
    for parameter in parameters.values():
        parameter.requires_grad_(False)


def set_weights(
    network: nn.Module, parameters: Mapping[str, nn.Parameter], adapter: Adapter
) -> None:
    """Copy the adapter into attached layers. Raises InputError if it is for another model."""
    adapter.check_fit(_sizes(network))
    like = next(network.parameters())
    for name, weights in adapter.weights.items():
        for part, weight in zip(("down", "up"), weights, strict=True):
            parameters[f"{name}.{part}"].data = torch.from_numpy(weight).to(like)


def _sizes(network: nn.Module) -> dict[str, tuple[int, int]]:
    return {
        name: (layer.in_features, layer.out_features)
        for name, layer in network.named_modules()
        if isinstance(layer, nn.Linear | PackedLinear | LowRankLinear)
    }
