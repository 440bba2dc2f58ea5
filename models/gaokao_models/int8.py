"""The int8 matrix product that both serving and training use, as ONNX nodes.

Weights have a scale a column and activations a scale a token. A scale shared by the batch would be
coarser, and would make an answer depend on which questions were read beside it.
"""

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from gaokao_models.sessions import PROBE_SIZE

OPSET = 17
CONTRIB = "com.microsoft"


class ProductBuilder:
    """Collects nodes and constants. Products that share an input share its quantisation."""

    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []
        self._quantised: set[str] = set()
        self._constant("int8.step", np.array(1 / 127, np.float32))
        self._constant("int8.zero", np.array(128, np.uint8))
        self._constant("int8.tiny", np.array(1e-20, np.float32))

    def product(self, source: str, weight: np.ndarray, target: str) -> None:
        """target = source @ weight"""
        self._quantise(source)
        scale = np.maximum(np.abs(weight).max(axis=0), 1e-20).astype(np.float32) / 127
        self._constant(f"{target}.weight", np.rint(weight / scale).astype(np.int8))
        self._constant(f"{target}.scale", scale)
        inputs = [f"{source}.int8", f"{target}.weight", "int8.step", f"{target}.scale", "int8.zero"]
        self._node("MatMulIntegerToFloat", inputs, f"{target}.unit", domain=CONTRIB)
        self._node("Mul", [f"{target}.unit", f"{source}.peak"], target)

    def look_up(self, gather: NodeProto, table: np.ndarray) -> None:
        """`gather`, from a table stored in float16."""
        name, rows = f"{gather.input[0]}.half", f"{gather.output[0]}.half"
        if all(constant.name != name for constant in self.constants):
            self._constant(name, table.astype(np.float16))
        axes = {attribute.name: attribute.i for attribute in gather.attribute}
        self._node("Gather", [name, gather.input[1]], rows, **axes)
        self._node("Cast", [rows], gather.output[0], to=TensorProto.FLOAT)

    def _quantise(self, source: str) -> None:
        if source in self._quantised:
            return
        self._quantised.add(source)
        self._node("Abs", [source], f"{source}.abs")
        self._node("ReduceMax", [f"{source}.abs"], f"{source}.max", axes=[-1])
        self._node("Add", [f"{source}.max", "int8.tiny"], f"{source}.peak")
        self._node("Div", [source, f"{source}.peak"], f"{source}.scaled")
        self._node(
            "QuantizeLinear", [f"{source}.scaled", "int8.step", "int8.zero"], f"{source}.int8"
        )

    def _node(self, operator: str, inputs: list[str], output: str, **attributes: object) -> None:
        self.nodes.append(helper.make_node(operator, inputs, [output], output, **attributes))  # type: ignore[arg-type]

    def _constant(self, name: str, value: np.ndarray) -> None:
        self.constants.append(numpy_helper.from_array(value, name))


def product_model(weight: np.ndarray) -> bytes:
    """A whole model for y = x @ weight."""
    builder = ProductBuilder()
    builder.product("x", weight, "y")
    x, y = (helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in "xy")
    graph = helper.make_graph(builder.nodes, "product", [x], [y], builder.constants)
    opsets = [helper.make_opsetid("", OPSET), helper.make_opsetid(CONTRIB, 1)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString()


def probe_model() -> bytes:
    """A product of the largest int8 values, to find out whether this processor overflows."""
    return product_model(np.ones((PROBE_SIZE, PROBE_SIZE), np.float32))
