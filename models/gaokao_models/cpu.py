"""What this processor allows, and the settings that make Paddle fast on it."""

import os
from typing import Any, cast

import numpy as np


def core_count() -> int:
    """Physical cores that this process may use; a second thread on a core slows matrix products."""
    import psutil

    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(allowed or 1, psutil.cpu_count(logical=False) or allowed or 1)


def paddle_environment(threads: int) -> dict[str, str]:
    """Variables that must be set before a Paddle process starts. The user's own values win."""
    settings = {
        # Without these, glibc hands each large tensor back to the system and faults it in again.
        "MALLOC_MMAP_THRESHOLD_": str(2**31 - 1),
        "MALLOC_TRIM_THRESHOLD_": str(2**31 - 1),
        "MALLOC_TOP_PAD_": str(2**28),
        "FLAGS_use_stride_kernel": "0",
        "OMP_NUM_THREADS": str(threads),
        "MKL_NUM_THREADS": str(threads),
        "GLOG_minloglevel": "2",
        "PYTHONWARNINGS": "ignore",
    }
    # Paddle's MKL takes a slow path on AMD unless told which instructions to use.
    # NumPy 1.26's type stub for this function is out of date.
    features = cast(Any, np).show_config(mode="dicts")["SIMD Extensions"].get("found", [])
    if "AVX512_SKX" in features:
        settings["MKL_DEBUG_CPU_TYPE"] = "7"
    elif "AVX2" in features:
        settings["MKL_DEBUG_CPU_TYPE"] = "5"
    return {name: os.environ.get(name, value) for name, value in settings.items()}
