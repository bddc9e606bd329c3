"""The ONNX graphs of a Llama-style model: one for each layer, and one for the output head.

Separate graphs let a pass stop after any layer, for a probe or a cancel.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from torch import Tensor, nn

from saycan_planner.language.int8.graph_builder import CONTRIB, GraphBuilder
from saycan_planner.language.int8.quantisation import INT8_MAX, fit_transform, quantise

_ZERO_POINT = np.uint8(128)


def write_layer(
    path: Path, layer: Any, samples: Mapping[nn.Module, Tensor], rotary_size: int
) -> None:
    """Convert a transformers decoder layer. `samples` has inputs of each of its linear layers.

    The caller binds `new_keys` and `new_values` to the buffers of `keys` and `values`. Each linear
    layer takes an adapter's matrices as inputs, of rank 0 where there is none.
    """
    graph = _LayerGraph(layer, samples)
    hidden = graph.input("hidden", ["tokens", layer.input_layernorm.weight.numel()])
    attended = graph.attention(graph.norm(hidden, layer.input_layernorm), rotary_size)
    # The last layer that a pass runs needs to finish only the tokens whose output is wanted.
    rows = graph.input("rows", ["rows"], np.int64)
    hidden, attended = (graph.op("Gather", value, rows) for value in (hidden, attended))
    hidden = graph.op("Add", hidden, *graph.linears(attended, [layer.self_attn.o_proj]))
    change = graph.mlp(graph.norm(hidden, layer.post_attention_layernorm))
    graph.op_with_outputs(["output"], "Add", hidden, change)
    graph.save(path, ["output", "new_keys", "new_values"])


def write_linear(path: Path, layer: nn.Linear, sample: Tensor) -> None:
    """Convert a single linear layer, given sample inputs."""
    graph = _Int8Graph({layer: sample}, {})
    graph.save(path, graph.linears(graph.input("hidden", ["tokens", layer.in_features]), [layer]))


class _Int8Graph(GraphBuilder):
    def __init__(self, samples: Mapping[nn.Module, Tensor], names: Mapping[nn.Module, str]) -> None:
        super().__init__()
        self._samples = samples
        self._adaptable = names

    def norm(self, value: str, norm: Any) -> str:
        weight, epsilon = norm.weight.float().numpy(), norm.variance_epsilon
        return self.op("SimplifiedLayerNormalization", value, weight, axis=-1, epsilon=epsilon)

    def reshape(self, value: str, *shape: int) -> str:
        return self.op("Reshape", value, np.array(shape, np.int64))

    def linears(self, value: str, linears: Sequence[nn.Linear]) -> list[str]:
        """Apply each of the layers to one input, which is rounded once, with a scale per token."""
        transform = fit_transform(self._samples[linears[0]], [each.weight for each in linears])
        blocks = self.reshape(self.op("Mul", value, transform.scale), -1, len(transform.rotation))
        rotated = self.op("MatMul", blocks, transform.rotation)
        rotated = self.reshape(rotated, -1, len(transform.scale))
        largest = self.op("ReduceMax", self.op("Abs", rotated), np.array([1], np.int64))
        largest = self.op("Max", largest, np.float32(1e-30))
        step = np.float32(1 / INT8_MAX)
        rounded = self.op("QuantizeLinear", self.op("Div", rotated, largest), step, _ZERO_POINT)
        outliers = self.op("Gather", value, transform.outliers, axis=1)
        outputs = []
        for linear in linears:
            weights = quantise(linear.weight, transform)
            operands = rounded, weights.values, step, weights.scale, _ZERO_POINT
            output = self.op("MatMulIntegerToFloat", *operands, domain=CONTRIB)
            output = self.op("Mul", output, largest)
            output = self.op("Gemm", outliers, weights.outlier_weights, output)
            if linear.bias is not None:
                output = self.op("Add", output, linear.bias.float().numpy())
            if name := self._adaptable.get(linear):
                down = self.input(f"{name}.down", [f"{name}.rank", linear.in_features])
                up = self.input(f"{name}.up", [f"{name}.rank", linear.out_features])
                output = self.op("Gemm", self.op("Gemm", value, down, transB=1), up, output)
            outputs.append(output)
        return outputs

    def split(self, value: str, *sizes: int) -> list[str]:
        names = [self.new_name() for _ in sizes]
        return self.op_with_outputs(names, "Split", value, np.array(sizes, np.int64), axis=1)


class _LayerGraph(_Int8Graph):
    def __init__(self, layer: Any, samples: Mapping[nn.Module, Tensor]) -> None:
        super().__init__(samples, {module: name for name, module in layer.named_modules()})
        self._attention, self._mlp = layer.self_attn, layer.mlp

    def attention(self, value: str, rotary_size: int) -> str:
        source, head_size = self._attention, self._attention.head_dim
        heads, shared_heads = source.config.num_attention_heads, source.config.num_key_value_heads
        if hasattr(source, "qkv_proj"):
            sizes = (count * head_size for count in (heads, shared_heads, shared_heads))
            query, key, values = self.split(self.linears(value, [source.qkv_proj])[0], *sizes)
        else:
            query, key, values = self.linears(value, [source.q_proj, source.k_proj, source.v_proj])
        if hasattr(source, "q_norm"):
            query = self.norm(self.reshape(query, -1, head_size), source.q_norm)
            key = self.norm(self.reshape(key, -1, head_size), source.k_norm)
        query = self.reshape(query, 1, -1, heads * head_size)
        key, values = (self.reshape(x, 1, -1, shared_heads * head_size) for x in (key, values))
        angles = [self.input(name, ["tokens", rotary_size // 2]) for name in ("cos", "sin")]
        if getattr(source, "use_rope", True):
            query, key = (
                self.op(
                    "RotaryEmbedding",
                    projected,
                    np.zeros(1, np.int64),  # the angles are given for each token, from the first
                    *angles,
                    domain=CONTRIB,
                    num_heads=count,
                    rotary_embedding_dim=rotary_size,
                )
                for projected, count in ((query, heads), (key, shared_heads))
            )
        cache = [self.input(x, [1, shared_heads, "slots", head_size]) for x in ("keys", "values")]
        length = self.input("length", [1], np.int32)
        attended, *_ = self.op_with_outputs(
            [self.new_name(), "new_keys", "new_values"],
            "GroupQueryAttention",
            *(query, key, values, *cache, self.op("Sub", length, np.int32(1)), length, "", "", ""),
            self.input("bias", [1, 1, "tokens", "length"]),
            domain=CONTRIB,
            num_heads=heads,
            kv_num_heads=shared_heads,
            scale=float(source.scaling),
        )
        return self.reshape(attended, -1, heads * head_size)

    def mlp(self, value: str) -> str:
        source, size = self._mlp, self._mlp.down_proj.in_features
        if hasattr(source, "gate_up_proj"):
            gate, up = self.split(self.linears(value, [source.gate_up_proj])[0], size, size)
        else:
            gate, up = self.linears(value, [source.gate_proj, source.up_proj])
        silu = self.op("QuickGelu", gate, alpha=1.0, domain=CONTRIB)
        return self.linears(self.op("Mul", silu, up), [source.down_proj])[0]
