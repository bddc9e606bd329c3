"""An adapter's layers in a transformers model."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import Tensor, nn

from saycan_planner.language.adapter import GAIN, Adapter, AdapterConfig
from saycan_planner.language.pytorch.network import PackedLinear


class LowRankLinear(nn.Module):
    """Kept beside the weights: merged into bfloat16, most of the change would be rounded away."""

    def __init__(self, base: nn.Linear | PackedLinear, rank: int) -> None:
        super().__init__()
        self.base = base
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
def without_adapter(network: nn.Module) -> Iterator[None]:
    layers = [layer for layer in network.modules() if isinstance(layer, LowRankLinear)]
    try:
        for layer in layers:
            layer.is_on = False
        yield
    finally:
        for layer in layers:
            layer.is_on = True


def attach(network: nn.Module, config: AdapterConfig) -> dict[str, nn.Parameter]:
    """Wrap the named layers with an adapter that changes nothing yet; return its parameters."""
    device = next(network.parameters()).device
    parameters: dict[str, nn.Parameter] = {}
    for name in config.layers:
        base = network.get_submodule(name)
        assert isinstance(base, nn.Linear | PackedLinear)
        layer = LowRankLinear(base, config.rank).to(device)
        network.set_submodule(name, layer)
        parameters |= {f"{name}.down": layer.down, f"{name}.up": layer.up}
    return parameters


def apply_adapter(network: nn.Module, adapter: Adapter) -> None:
    """Raises InputError if the adapter was trained for another model."""
    adapter.check_fit(
        {
            name: (layer.in_features, layer.out_features)
            for name, layer in network.named_modules()
            if isinstance(layer, nn.Linear | PackedLinear)
        }
    )
    like = next(network.parameters())
    parameters = attach(network, adapter.config)
    for name, weights in adapter.weights.items():
        for part, weight in zip(("down", "up"), weights, strict=True):
            parameter = parameters[f"{name}.{part}"].requires_grad_(False)
            parameter.data = torch.from_numpy(weight).to(like)
