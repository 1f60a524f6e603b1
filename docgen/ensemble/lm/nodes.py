"""An ONNX graph under construction, whose matrix products are in 8-bit integers."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from docgen.ensemble.lm.weights import Array

_PAGE = 1 << 12  # weights that start on a page are mapped, not copied
_LEVELS = 127  # on either side of zero
_TINY = 1e-12  # keeps a step above zero
# A normed, rotated stream is close to a standard normal, so one fixed step serves every token.
_NORMAL_STEP = 4.5 / _LEVELS
_CONTRIBUTED = ("MatMulIntegerToFloat", "GroupQueryAttention", "QuickGelu")


class Rounded(NamedTuple):
    """Activations [tokens, channels] in 8 bits.

    No step depends on another token, or a method's comment would depend on its batch.
    """

    levels: str
    step: str  # one for all, or [tokens, 1]


class Graph:
    """Collects nodes, and streams their weights to a file."""

    def __init__(self, data: BinaryIO) -> None:
        """Start a graph. It must be saved in the folder of the open file `data`."""
        self._data = data
        self._nodes: list[onnx.NodeProto] = []
        self._constants: dict[str, TensorProto] = {}
        self._inputs: list[onnx.ValueInfoProto] = []
        self._outputs: list[onnx.ValueInfoProto] = []
        self._zero = self.literal(_LEVELS + 1, np.uint8)

    def input(self, name: str, kind: int, *shape: int | str) -> str:
        """Declare an input."""
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, *shape: int | str) -> str:
        """Declare an output of floats."""
        self._outputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, shape))
        return name

    def literal(self, value: float | list[int], kind: type[np.generic]) -> str:
        """Add a small constant, once."""
        name = f"{kind.__name__} {value}"
        self._constants[name] = numpy_helper.from_array(np.array(value, kind), name)
        return name

    def constant(self, array: Array) -> str:
        """Add a constant to the file of weights."""
        name, offset = f"w{len(self._constants)}", -(-self._data.tell() // _PAGE) * _PAGE
        self._data.seek(offset)
        self._data.write(np.ascontiguousarray(array).data)
        kind = helper.np_dtype_to_tensor_dtype(array.dtype)
        tensor = TensorProto(name=name, data_type=kind, dims=array.shape)
        tensor.data_location = TensorProto.EXTERNAL
        place = {"location": Path(self._data.name).name, "offset": offset, "length": array.nbytes}
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self._constants[name] = tensor
        return name

    def op(self, kind: str, inputs: list[str], more: Sequence[str] = (), **attributes: Any) -> str:
        """Add a node and return its first output; `more` names the others."""
        name = f"t{len(self._nodes)}"
        domain = "com.microsoft" if kind in _CONTRIBUTED else ""
        self._nodes.append(
            helper.make_node(kind, inputs, [name, *more], domain=domain, **attributes)
        )
        return name

    def normed(self, x: str, width: int, epsilon: float) -> Rounded:
        """Scale each token to unit root mean square, and round it."""
        ones, step = (
            self.constant(np.ones(width, np.float32)),
            self.literal(_NORMAL_STEP, np.float32),
        )
        unit = self.op("SimplifiedLayerNormalization", [x, ones], epsilon=epsilon, axis=-1)
        return Rounded(self.op("QuantizeLinear", [unit, step, self._zero]), step)

    def rounded(self, x: str) -> Rounded:
        """Round each token with a step that fits its largest channel."""
        largest = self.op("ReduceMax", [self.op("Abs", [x])], axes=[1], keepdims=0)
        largest = self.op("Max", [largest, self.literal(_TINY, np.float32)])
        steps = self.op("Div", [largest, self.literal(_LEVELS, np.float32)])
        zeros = self.op("Expand", [self._zero, self.op("Shape", [steps])])
        levels = self.op("QuantizeLinear", [x, steps, zeros], axis=0)
        return Rounded(levels, self.op("Unsqueeze", [steps, self.literal([1], np.int64)]))

    def mixed(self, x: str, width: int, mixer: Array) -> str:
        """Multiply each block of channels by a small square matrix, in floats."""
        blocks = self.op("Reshape", [x, self.literal([-1, len(mixer)], np.int64)])
        product = self.op("MatMul", [blocks, self.constant(mixer)])
        return self.op("Reshape", [product, self.literal([-1, width], np.int64)])

    def linear(self, x: Rounded, weight: Array) -> str:
        """Multiply by `weight` [out, in], which is overwritten, with a step for each output."""
        steps = np.maximum(np.maximum(weight.max(1), -weight.min(1)), _TINY) / _LEVELS
        weight /= steps[:, None]
        levels = self.constant(np.rint(weight, out=weight).astype(np.int8).T)
        # Without a zero for the weights, ONNX Runtime 1.23 aborts where it cures an overflow.
        zeros = self._zero, self.constant(np.array(0, np.int8))
        inputs = [x.levels, levels, x.step, self.constant(steps), *zeros]
        return self.op("MatMulIntegerToFloat", inputs)

    def save(self, file: Path, result: str, *shape: int | str) -> None:
        """Write the graph, with the output of its last node declared as `result`."""
        self._nodes[-1].output[0] = self.output(result, *shape)
        constants = list(self._constants.values())
        whole = helper.make_graph(self._nodes, file.stem, self._inputs, self._outputs, constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(whole, opset_imports=versions, ir_version=10)
        file.write_bytes(model.SerializeToString())
