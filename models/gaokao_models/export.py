"""Merge a reader's adapters into the encoder and export it as an int8 ONNX graph.

Run as `python -m gaokao_models.export WEIGHTS ENCODER [fp32]` in the folder to fill. Paddle and its
converter get relative names only, as they mishandle non-ASCII paths on Windows.
"""

import json
import math
import shutil
import sys
from pathlib import Path

import onnx
import paddle
import paddle2onnx
from onnx import helper, numpy_helper

from gaokao_models.errors import ModelError
from gaokao_models.int8 import CONTRIB, OPSET, ProductBuilder, probe_model
from gaokao_models.networks import build_network, load_trained
from gaokao_models.networks.adapter import merge_adapters
from gaokao_models.prepared import FAILURE, MODEL, PROBE
from gaokao_models.sessions import onnxruntime, open_session
from gaokao_models.trained import Trained

# Narrower products are the heads' last steps, which are cheap and better left exact.
_NARROWEST_INT8 = 16
# Only the word embeddings are this large.
_SMALLEST_HALVED = 2**22


def export(trained: Trained, encoder: Path, int8: bool) -> None:
    network = build_network(trained.config["network"], encoder)
    load_trained(network, trained.tensors())
    merge_adapters(network)
    network.eval()
    work = Path("work")
    work.mkdir()
    model = _to_onnx(network, work)
    if int8:
        _quantise(model)
    onnx.save(model, MODEL)
    shutil.rmtree(work)
    shutil.copyfile(encoder / "vocab.txt", "vocab.txt")
    Path(PROBE).write_bytes(probe_model())


def _to_onnx(network: paddle.nn.Layer, work: Path) -> onnx.ModelProto:
    inputs = [
        paddle.static.InputSpec([None] * (1 + axes), "int64", name)
        for name, axes in network.INPUTS.items()
    ]
    paddle.jit.save(paddle.jit.to_static(network, inputs, full_graph=True), f"{work}/network")
    paddle2onnx.export(
        f"{work}/network.json",
        f"{work}/network.pdiparams",
        f"{work}/raw.onnx",
        opset_version=OPSET,
        optimize_tool="None",
    )
    # The raw graph hides its weights behind Constant and Identity nodes; this pass folds them.
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = f"{work}/folded.onnx"
    open_session(f"{work}/raw.onnx", options)
    return onnx.load(f"{work}/folded.onnx")


def _quantise(model: onnx.ModelProto) -> None:
    graph, builder = model.graph, ProductBuilder()
    constants = {constant.name: constant for constant in graph.initializer}
    for node in graph.node:
        weight = constants.get(node.input[1]) if node.op_type == "MatMul" else None
        table = constants.get(node.input[0]) if node.op_type == "Gather" else None
        if weight is not None and len(weight.dims) == 2 and min(weight.dims) >= _NARROWEST_INT8:
            builder.product(node.input[0], numpy_helper.to_array(weight), node.output[0])
        elif table is not None and math.prod(table.dims) >= _SMALLEST_HALVED:
            builder.look_up(node, numpy_helper.to_array(table))
        else:
            builder.nodes.append(node)
    used = {name for node in builder.nodes for name in node.input}
    kept = [
        constant for constant in (*constants.values(), *builder.constants) if constant.name in used
    ]
    graph.CopyFrom(helper.make_graph(builder.nodes, graph.name, graph.input, graph.output, kept))
    if all(opset.domain != CONTRIB for opset in model.opset_import):
        model.opset_import.append(helper.make_opsetid(CONTRIB, 1))


if __name__ == "__main__":
    try:
        export(Trained.open(Path(sys.argv[1])), Path(sys.argv[2]), int8="fp32" not in sys.argv[3:])
    except ModelError as error:
        Path(FAILURE).write_text(json.dumps(error.args, default=str), encoding="utf-8")
        sys.exit(1)
