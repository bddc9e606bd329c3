"""Running passes on a converted model."""

import copy
import hashlib
import math
import mmap
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  (teaches numpy bfloat16)
import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from saycan_planner.core.cancellation import raise_if_canceled
from saycan_planner.language.adapter import GAIN, Adapter
from saycan_planner.language.int8 import files
from saycan_planner.language.int8.stored_prompts import StoredPrompts
from saycan_planner.language.runtime import Floats, Pass, attention_bias
from saycan_planner.language.tokens import Tokens

_SPARE_SLOTS = 64
_MOST_THREADS = 8  # each layer has its own, and more would only wait for memory


class Int8Runtime:
    precision = "int8"
    device = "cpu"

    def __init__(self, folder: Path, adapter: Adapter | None, threads: int) -> None:
        """Load a converted model. Raises InputError if the adapter does not fit it."""
        self.folder, self.manifest = folder, (folder / files.MANIFEST).read_bytes()
        self.model = model = files.ConvertedModel.model_validate_json(
            (folder / files.DESCRIPTION).read_bytes()
        )
        self.shape, layers = model.shape, range(model.shape.layers)
        self.tokens = Tokens(
            Tokenizer.from_file(str(folder / files.TOKENIZER)),
            model.end_of_text,
            model.chat_opening,
        )
        self._adapter = adapter and self._fitting(adapter)
        tables = {
            name: np.memmap(folder / name, dtype, "r").reshape(-1, model.shape.hidden_size)
            for name, dtype in model.embedding_dtypes.items()
        }
        self.embedding = tables[files.EMBEDDING]
        self._output_embedding = tables.get(files.OUTPUT_EMBEDDING, self.embedding)
        self._final_norm = np.array(model.final_norm, np.float32)
        self._head = open_session(folder / files.HEAD, threads)
        self.layers = [open_session(files.layer_file(folder, index), threads) for index in layers]

    def with_adapter(self, adapter: Adapter) -> "Int8Runtime":
        other = copy.copy(self)
        other._adapter = self._fitting(adapter)
        return other

    def _fitting(self, adapter: Adapter) -> Adapter:
        layers, sizes = range(self.shape.layers), self.model.linear_sizes.items()
        adapter.check_fit({_full_name(i, name): size for i in layers for name, size in sizes})
        return adapter

    def decoder(self, adapted: bool, depths: Sequence[int] = ()) -> "_Int8Decoder":
        return _Int8Decoder(self, self._adapter if adapted else None, depths)

    def logits(self, hidden: Floats, vocabulary: Sequence[int] | None) -> Floats:
        """A few logits are computed from the published weights, which is faster and exact."""
        power = np.square(hidden).mean(1, keepdims=True) + self.model.norm_epsilon
        normed = hidden / np.sqrt(power) * self._final_norm
        if vocabulary is None:
            return np.asarray(self._head.run(None, {"hidden": normed})[0])
        rows = self._output_embedding[[*vocabulary]].astype(np.float32)
        return np.asarray(np.einsum("tf,vf->tv", normed, rows))  # BLAS would wake its own threads

    def check_logits(self) -> Floats:
        """Return what transformers gave for the `check_tokens` when the model was converted."""
        logits = np.fromfile(self.folder / files.CHECK_LOGITS, np.float32)
        return logits.reshape(-1, len(self._output_embedding))


class _Int8Decoder:
    def __init__(
        self, runtime: Int8Runtime, adapter: Adapter | None, depths: Sequence[int]
    ) -> None:
        self._runtime, self._model, self._depths = runtime, runtime.model, depths
        count = max(depths, default=runtime.shape.layers)
        self._layers = [
            _Layer(session, self._model, _adapter_inputs(self._model, adapter, index))
            for index, session in enumerate(runtime.layers[:count])
        ]
        self._frequencies = np.array(self._model.rotary_frequencies, np.float32)
        self._stored = StoredPrompts(
            runtime.folder / "prompts", f"{count}-{_identity(runtime, adapter)}"
        )

    def run(self, inputs: Pass) -> Floats:
        model, length = self._model, inputs.visible.shape[1]
        angles = np.outer(np.array(inputs.positions, np.float32), self._frequencies)
        shared = {
            "cos": np.cos(angles) * model.rotary_scale,
            "sin": np.sin(angles) * model.rotary_scale,
            "length": np.array([length], np.int32),
        }
        biases = {window: attention_bias(inputs.visible, window) for window in {*model.windows}}
        every, wanted = np.arange(len(inputs.tokens)), np.array(inputs.wanted, np.int64)
        hidden = self._runtime.embedding[list(inputs.tokens)].astype(np.float32)
        states = {}
        for depth, layer in enumerate(self._layers, start=1):
            raise_if_canceled()
            is_last = depth == len(self._layers)
            layer.reserve(length, kept=inputs.cached)
            own = {"bias": biases[model.windows[depth - 1]], "rows": wanted if is_last else every}
            hidden = layer.run(shared | own | {"hidden": hidden})
            if depth in self._depths:
                states[depth] = hidden if is_last else hidden[wanted]
        if self._depths:
            return np.stack([states[depth] for depth in self._depths], 1)
        return self._runtime.logits(hidden, inputs.vocabulary)

    def store(self, tokens: Sequence[int]) -> None:
        self._stored.save(tokens, [layer.cache[:, :, :, : len(tokens)] for layer in self._layers])

    def restore(self, tokens: Sequence[int]) -> int:
        def fill(length: int, arrays: Iterable[Floats]) -> None:
            for layer, stored in zip(self._layers, arrays, strict=True):
                layer.reserve(len(tokens), kept=0)
                layer.cache[:, :, :, :length] = stored[:, :, :, :length]

        return self._stored.load(tokens, fill)


class _Layer:
    """A layer's graph with one cache, into which the graph writes new keys and values."""

    def __init__(
        self, session: Any, model: files.ConvertedModel, adapter: Mapping[str, Floats]
    ) -> None:
        self._session, self._binding = session, session.io_binding()
        self._adapter = adapter  # a binding does not keep its arrays alive
        self.cache = np.zeros((2, 1, model.key_value_heads, 0, model.head_size), np.float32)
        for name, matrix in adapter.items():
            self._binding.bind_cpu_input(name, matrix)

    def reserve(self, length: int, kept: int) -> None:
        """Make room for that many tokens, keeping the first `kept`."""
        old = self.cache
        if length <= old.shape[3]:
            return
        shape = (*old.shape[:3], length + _SPARE_SLOTS, old.shape[4])
        # A mapping goes back to the system when it is outgrown; the heap would keep it.
        pages = mmap.mmap(-1, math.prod(shape) * old.itemsize, flags=mmap.MAP_PRIVATE)
        self.cache = np.frombuffer(pages, np.float32).reshape(shape)
        self.cache[:, :, :, :kept] = old[:, :, :, :kept]
        self._buffers = [onnxruntime.OrtValue.ortvalue_from_numpy(half) for half in self.cache]
        for name, buffer in zip(("keys", "values"), self._buffers, strict=True):
            self._binding.bind_ortvalue_input(name, buffer)
            self._binding.bind_ortvalue_output(f"new_{name}", buffer)

    def run(self, inputs: Mapping[str, Any]) -> Floats:
        for name, values in inputs.items():
            self._binding.bind_cpu_input(name, values)
        output = np.empty((len(inputs["rows"]), inputs["hidden"].shape[1]), np.float32)
        self._binding.bind_output("output", "cpu", 0, np.float32, output.shape, output.ctypes.data)
        self._session.run_with_iobinding(self._binding)
        return output


def open_session(path: Path, threads: int) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(threads, _MOST_THREADS)
    # Each layer would keep a pool of memory, and its threads would spin while the next one runs.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.add_session_config_entry("session.force_spinning_stop", "1")
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def _full_name(index: int, name: str) -> str:
    return f"model.layers.{index}.{name}"


def _adapter_inputs(
    model: files.ConvertedModel, adapter: Adapter | None, index: int
) -> dict[str, Floats]:
    inputs: dict[str, Floats] = {}
    for name, (size_in, size_out) in model.linear_sizes.items():
        none = np.zeros((0, size_in), np.float32), np.zeros((size_out, 0), np.float32)
        down, up = adapter.weights.get(_full_name(index, name), none) if adapter else none
        inputs |= {f"{name}.down": down, f"{name}.up": np.ascontiguousarray(up.T * GAIN)}
    return inputs


def _identity(runtime: Int8Runtime, adapter: Adapter | None) -> str:
    """Covers the weights too, since another process may convert new ones into the same folder."""
    digest = hashlib.sha256(runtime.manifest)
    for name, (down, up) in adapter.weights.items() if adapter else ():
        digest.update(name.encode() + down.tobytes() + up.tobytes())
    return digest.hexdigest()[:16]
