"""ONNX Runtime, set up the one way that the project uses it."""

import os
from functools import cache

import numpy as np

# It reports usage by default, and reads this on import.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

onnxruntime.disable_telemetry_events()

PROBE_SIZE = 64


def session_options(threads: int, probe: bytes) -> onnxruntime.SessionOptions:
    """`probe` is `int8.probe_model()`."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4
    # Lengths vary from batch to batch, so remembered allocation plans only hold memory.
    options.enable_mem_pattern = False
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    if _saturates(probe):
        options.add_session_config_entry("session.x64quantprecision", "1")
    return options


def open_session(
    model: str | bytes, options: onnxruntime.SessionOptions
) -> onnxruntime.InferenceSession:
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


@cache
def _saturates(probe: bytes) -> bool:
    """On x86 without VNNI, int8 products overflow. The cure halves the speed, so test for it."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = open_session(probe, options)
    (sums,) = session.run(None, {"x": np.ones((PROBE_SIZE, PROBE_SIZE), np.float32)})
    return not np.allclose(sums, PROBE_SIZE, rtol=0.01)
