"""Named arrays in the user's cache, built when they are missing or damaged."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from gaokao_models.atomic import replacing
from gaokao_models.cache import cache_folder

Arrays = dict[str, np.ndarray]


def cached(name: str, version: str, build: Callable[[], Arrays]) -> Arrays:
    """A new version takes the place of the old. An unwritable cache only costs time."""
    path = cache_folder() / "indexes" / f"{name}-{version}.safetensors"
    with suppress(OSError, SafetensorError):
        return load_file(path)
    arrays = build()
    forget(name)
    with suppress(OSError, SafetensorError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as scratch:
            save_file(arrays, scratch)
    return arrays


def forget(name: str) -> None:
    with suppress(OSError):
        for path in (cache_folder() / "indexes").glob(f"{name}-*.safetensors"):
            path.unlink()


def packed(value: object) -> np.ndarray:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return np.frombuffer(text.encode("utf-8"), np.uint8)


def unpacked(array: np.ndarray) -> Any:
    return json.loads(array.tobytes())
