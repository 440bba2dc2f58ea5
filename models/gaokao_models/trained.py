"""A folder of trained weights: adapter.safetensors, reader.json and a model card."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from gaokao_models.atomic import replacing
from gaokao_models.errors import ModelError

Tensors = dict[str, np.ndarray]

FORMAT = 1
SHIPPED = Path(__file__).with_name("weights")
_ADAPTER, _CONFIG = "adapter.safetensors", "reader.json"
_FIELDS = {
    "format",
    "reader",
    "kind",
    "encoder",
    "encoder_digest",
    "network",
    "reading",
    "calibration",
}


@dataclass
class Trained:
    folder: Path
    config: dict[str, Any]

    @classmethod
    def open(cls, folder: Path) -> "Trained":
        if not ((folder / _CONFIG).is_file() and (folder / _ADAPTER).is_file()):
            raise ModelError("no_weights", {"folder": folder})
        try:
            config = json.loads((folder / _CONFIG).read_bytes())
            newer, complete = config["format"] > FORMAT, config.keys() >= _FIELDS
        except (ValueError, KeyError, TypeError):
            newer = complete = False
        if newer:
            raise ModelError("weights_newer", {"folder": folder})
        if not complete:
            raise ModelError("weights_damaged", {"path": folder / _CONFIG})
        return cls(folder, config)

    @classmethod
    def create(cls, folder: Path, config: dict[str, Any], tensors: Tensors) -> "Trained":
        folder.mkdir(parents=True, exist_ok=True)
        with replacing(folder / _ADAPTER) as scratch:
            save_file({name: value.astype(np.float16) for name, value in tensors.items()}, scratch)
        trained = cls(folder, {"format": FORMAT, **config})
        trained.save_config()
        return trained

    def save_config(self) -> None:
        with replacing(self.folder / _CONFIG) as scratch:
            text = json.dumps(self.config, ensure_ascii=False, indent=2)
            scratch.write_text(text + "\n", encoding="utf-8")

    def tensors(self) -> Tensors:
        try:
            stored = load_file(self.folder / _ADAPTER)
        except SafetensorError:
            raise ModelError("weights_damaged", {"path": self.folder / _ADAPTER}) from None
        return {name: value.astype(np.float32) for name, value in stored.items()}

    @property
    def name(self) -> str:
        return f"{self.config['reader']}@{self.digest}"

    @cached_property
    def digest(self) -> str:
        """Of all that the exported network depends on, which leaves out the calibration."""
        shape = json.dumps([self.config["encoder_digest"], self.config["network"]], sort_keys=True)
        data = (self.folder / _ADAPTER).read_bytes() + shape.encode()
        return hashlib.sha256(data).hexdigest()[:12]
