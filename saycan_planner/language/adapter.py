"""A low-rank adapter that teaches one model to state goals."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor, nn

from saycan_planner.core.errors import InputError
from saycan_planner.core.files import VersionedFile, write_atomically
from saycan_planner.language.network import PackedLinear

_GAIN = 2.0
# In use the change is scaled down: at full strength it overrides what the model knows of names
# that training never showed it.
_STRENGTH = 0.75


class AdapterConfig(VersionedFile):
    """The version also fixes the prompt that an adapter was trained on."""

    model: str
    rank: int
    layers: tuple[str, ...]
    goal_texts: tuple[str, ...]  # the forms of clause that it has learnt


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
        low_rank = nn.functional.linear(inputs, self.down.to(inputs.dtype)) * _GAIN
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


def save_adapter(path: Path, config: AdapterConfig, parameters: dict[str, nn.Parameter]) -> None:
    tensors = {name: value.detach().to("cpu", torch.bfloat16) for name, value in parameters.items()}
    write_atomically(path, save(tensors, {"saycan_adapter": config.model_dump_json()}))


def load_adapter(network: nn.Module, path: Path) -> AdapterConfig:
    dtype = next(network.parameters()).dtype
    try:
        with safe_open(path, "pt") as file:
            config = AdapterConfig.model_validate_json(file.metadata()["saycan_adapter"])
            for name, parameter in attach(network, config).items():
                parameter.requires_grad_(False).copy_(file.get_tensor(name))
                scale = _STRENGTH if name.endswith(".up") else 1.0
                parameter.data = (parameter.data * scale).to(dtype)
    except (OSError, SafetensorError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path} is not an adapter that this release reads") from error
    except (AttributeError, RuntimeError) as error:
        raise InputError(f"{path} does not fit: it was trained for {config.model}") from error
    return config
