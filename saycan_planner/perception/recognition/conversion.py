"""Write SigLIP's two towers as int8 ONNX graphs, straight from the weights.

Activations have outliers, so each input is mixed by a Hadamard rotation (as in QuaRot) before
it is rounded, and where a few tokens dwarf the rest, each is scaled. That needs no sample data.
"""

from pathlib import Path

import numpy as np
from safetensors import safe_open
from scipy.linalg import hadamard

from saycan_planner.language.int8.graph_builder import CONTRIB, GraphBuilder
from saycan_planner.perception.cloud import Floats

CACHE_FOLDER = "siglip-v2"  # raise its number whenever a conversion would write anything else
SIDE, PATCH, TEXT_LENGTH = 224, 16, 64
IMAGE_GRAPH, TEXT_GRAPH = "image.onnx", "text.onnx"
TOKEN_TABLE = "tokens.npy"
_WIDTH, _HEADS, _LAYERS = 768, 12, 12
_BLOCK, _INT8_MAX = 32, 127
_SIGNS = np.random.default_rng(0).choice([-1, 1], (_BLOCK, 1))
_ROTATION = (_SIGNS * hadamard(_BLOCK) / _BLOCK**0.5).astype(np.float32)


def convert(source: Path, target: Path) -> None:
    """Write the graphs, and the table of token embeddings, into `target`."""
    image, text = _Tower(source, "vision_model"), _Tower(source, "text_model")
    np.save(target / TOKEN_TABLE, text.weight("embeddings.token_embedding").astype(np.float16))
    _image_graph(image, target / IMAGE_GRAPH)
    _text_graph(text, target / TEXT_GRAPH)


class _Tower(GraphBuilder):
    def __init__(self, source: Path, name: str) -> None:
        super().__init__()
        self._file, self._name = safe_open(source / "model.safetensors", "numpy"), name

    def tensor(self, name: str) -> Floats:
        return np.asarray(self._file.get_tensor(f"{self._name}.{name}"), np.float32)

    def weight(self, layer: str) -> Floats:
        return self.tensor(f"{layer}.weight")

    def pair(self, layer: str) -> tuple[Floats, Floats]:
        return self.weight(layer), self.tensor(f"{layer}.bias")

    def reshape(self, value: str, *shape: int) -> str:
        return self.op("Reshape", value, np.array(shape, np.int64))

    def norm(self, value: str, layer: str) -> str:
        return self.op("LayerNormalization", value, *self.pair(layer), epsilon=1e-6)

    def linear(self, value: str, weight: Floats, bias: Floats) -> str:
        return self.op("Add", self.op("MatMul", value, weight.T), bias)

    def int8_linear(self, value: str, *layers: str, per_token: bool = False) -> str:
        """Apply the layers side by side to one input (1, tokens, features)."""
        weight, bias = map(np.concatenate, zip(*map(self.pair, layers), strict=True))
        width = weight.shape[1]
        weight = (weight.reshape(-1, _BLOCK) @ _ROTATION).reshape(-1, width)
        # Without VNNI, x86 adds two neighbouring products in 16 bits. This bound keeps them in.
        pairs = np.abs(weight[:, 0::2] + weight[:, 1::2]).max(axis=1)
        steps = np.maximum(np.abs(weight).max(axis=1), pairs).clip(1e-20) / _INT8_MAX
        values = np.ascontiguousarray((weight.T / steps).round(), np.int8)
        rotated = self.op("MatMul", self.reshape(value, -1, _BLOCK), _ROTATION)
        rotated = self.reshape(rotated, 1, -1, width)
        if not per_token:
            return self.op(
                "DynamicQuantizeMatMul", rotated, values, steps, "", bias, domain=CONTRIB
            )
        largest = self.op("ReduceMax", rotated, np.array([2], np.int64))
        scaled = self.op("Div", rotated, largest)
        output = self.op("DynamicQuantizeMatMul", scaled, values, steps, domain=CONTRIB)
        return self.op("Add", self.op("Mul", output, largest), bias)

    def attend(self, *inputs: str | Floats) -> str:
        return self.op("MultiHeadAttention", *inputs, domain=CONTRIB, num_heads=_HEADS)

    def feed_forward(self, hidden: str, norm: str, mlp: str) -> str:
        wide = self.int8_linear(self.norm(hidden, norm), f"{mlp}.fc1")
        wide = self.op("FastGelu", wide, domain=CONTRIB)
        return self.op("Add", hidden, self.int8_linear(wide, f"{mlp}.fc2", per_token=True))

    def encode(self, hidden: str) -> str:
        for layer in (f"encoder.layers.{index}" for index in range(_LAYERS)):
            projections = (f"{layer}.self_attn.{kind}_proj" for kind in "qkv")
            packed = self.int8_linear(self.norm(hidden, f"{layer}.layer_norm1"), *projections)
            names = [self.new_name() for _ in "qkv"]
            self.op_with_outputs(names, "Split", packed, axis=2, num_outputs=3)
            change = self.int8_linear(self.attend(*names), f"{layer}.self_attn.out_proj")
            hidden = self.op("Add", hidden, change)
            hidden = self.feed_forward(hidden, f"{layer}.layer_norm2", f"{layer}.mlp")
        return hidden


def _image_graph(tower: _Tower, path: Path) -> None:
    weight, bias = tower.pair("embeddings.patch_embedding")
    patches = tower.input("patches", [1, (SIDE // PATCH) ** 2, 3 * PATCH**2])
    hidden = tower.linear(patches, weight.reshape(_WIDTH, -1), bias)
    hidden = tower.encode(tower.op("Add", hidden, tower.weight("embeddings.position_embedding")))
    hidden = tower.norm(hidden, "post_layernorm")
    weights, biases = (
        np.split(tower.tensor(f"head.attention.in_proj_{part}"), 3) for part in ("weight", "bias")
    )
    query = tower.tensor("head.probe") @ weights[0].T + biases[0]
    pooled = tower.attend(query, *(tower.linear(hidden, weights[n], biases[n]) for n in (1, 2)))
    pooled = tower.linear(pooled, *tower.pair("head.attention.out_proj"))
    tower.save(path, [tower.feed_forward(pooled, "head.layernorm", "head.mlp"), hidden])


def _text_graph(tower: _Tower, path: Path) -> None:
    tokens = tower.input("tokens", [1, TEXT_LENGTH, _WIDTH])
    hidden = tower.encode(tower.op("Add", tokens, tower.weight("embeddings.position_embedding")))
    last = tower.op("Gather", hidden, np.array([-1], np.int64), axis=1)
    tower.save(path, [tower.linear(tower.norm(last, "final_layer_norm"), *tower.pair("head"))])
