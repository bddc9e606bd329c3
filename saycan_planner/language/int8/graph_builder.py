"""Writing an ONNX graph operation by operation."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper

CONTRIB = "com.microsoft"  # the domain of ONNX Runtime's own operators
_OPSETS = {"": 21, CONTRIB: 1}
_IR_VERSION = 10

Operand = str | NDArray[Any] | np.generic  # a value's name, or a constant


class GraphBuilder:
    def __init__(self) -> None:
        self._graph = helper.make_graph([], "graph", [], [])
        self._numbers = count()
        self._weights: list[tuple[TensorProto, NDArray[np.int8]]] = []

    def input(self, name: str, shape: Sequence[int | str], dtype: type = np.float32) -> str:
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._graph.input.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def op(self, kind: str, *operands: Operand, **attributes: Any) -> str:
        """Add an operation with one output, and return that output's name."""
        return self.op_with_outputs([self.new_name()], kind, *operands, **attributes)[0]

    def op_with_outputs(
        self, outputs: list[str], kind: str, *operands: Operand, **attributes: Any
    ) -> list[str]:
        inputs = [x if isinstance(x, str) else self._constant(np.asarray(x)) for x in operands]
        self._graph.node.append(helper.make_node(kind, inputs, outputs, **attributes))
        return outputs

    def new_name(self) -> str:
        return f"value{next(self._numbers)}"

    def save(self, path: Path, outputs: Sequence[str]) -> None:
        """The int8 matrices go to a file of their own, which ONNX Runtime maps while it loads."""
        weights_path = path.with_suffix(".weights")
        with weights_path.open("wb") as file:
            for tensor, values in self._weights:
                where = {
                    "location": weights_path.name,
                    "offset": file.tell(),
                    "length": values.size,
                }
                tensor.data_location = TensorProto.EXTERNAL
                for key, value in where.items():
                    tensor.external_data.add(key=key, value=str(value))
                file.write(values.data)
        self._graph.output.extend(
            helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs
        )
        opsets = [helper.make_opsetid(*entry) for entry in _OPSETS.items()]
        model = helper.make_model(self._graph, opset_imports=opsets, ir_version=_IR_VERSION)
        path.write_bytes(model.SerializeToString())

    def _constant(self, values: NDArray[Any]) -> str:
        kind = helper.np_dtype_to_tensor_dtype(values.dtype)
        tensor = self._graph.initializer.add(
            name=self.new_name(), data_type=kind, dims=values.shape
        )
        if values.dtype == np.int8:
            self._weights.append((tensor, values))
        else:
            tensor.raw_data = values.tobytes()
        return str(tensor.name)
