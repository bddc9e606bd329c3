"""Frozen linear layers that multiply in int8, both ways. On a CPU that halves a training step."""

import tempfile
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from saycan_planner.language.heap import release_memory
from saycan_planner.language.int8.graphs import write_linear
from saycan_planner.language.int8.runtime import open_session


class Int8Linear(nn.Module):
    """Each call uses one thread, so that several batches can run side by side."""

    def __init__(self, linear: nn.Linear, inputs: Tensor, needs_gradient: bool) -> None:
        super().__init__()
        self.in_features, self.out_features = linear.in_features, linear.out_features
        self.forwards, self.backwards = _session(linear, inputs), None
        if needs_gradient:
            transposed = nn.Linear(self.out_features, self.in_features, bias=False, device="meta")
            transposed.weight = nn.Parameter(linear.weight.T.contiguous(), requires_grad=False)
            self.backwards = _session(transposed, torch.ones(1, self.out_features))

    def forward(self, inputs: Tensor) -> Tensor:
        outputs: Tensor = _Product.apply(inputs, self)
        return outputs


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, inputs: Tensor, layer: Int8Linear) -> Tensor:
        context.layer = layer
        return _run(layer.forwards, inputs)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return _run(context.layer.backwards, gradients[0]), None


@torch.no_grad()
def convert_layers(
    network: nn.Module, run_sample: Callable[[], object], with_gradient: Collection[str]
) -> None:
    """Replace every linear layer. `run_sample` runs the network, to show its inputs' outliers."""
    names = {layer: name for name, layer in network.named_modules() if type(layer) is nn.Linear}
    samples: dict[nn.Module, Tensor] = {}
    for layer in names:
        layer.register_forward_pre_hook(lambda each, args: samples.update({each: args[0][0]}))
    run_sample()
    while names:
        layer, name = names.popitem()
        network.set_submodule(name, Int8Linear(layer, samples.pop(layer), name in with_gradient))
        release_memory()


def _session(linear: nn.Linear, sample: Tensor) -> Any:
    with tempfile.TemporaryDirectory(prefix="saycan-int8-") as folder:
        write_linear(Path(folder, "linear.onnx"), linear, sample)
        return open_session(Path(folder, "linear.onnx"), threads=1)


def _run(session: Any, inputs: Tensor) -> Tensor:
    rows = inputs.detach().flatten(0, -2).contiguous().numpy()
    return torch.from_numpy(session.run(None, {"hidden": rows})[0]).unflatten(0, inputs.shape[:-1])
