"""A stage's state on disk, enough to go on exactly where it stopped."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from gaokao_models.atomic import replacing
from gaokao_models.errors import ModelError
from gaokao_models.trained import Tensors


@dataclass
class Checkpoint:
    tensors: Tensors
    moments: Tensors = field(default_factory=dict)
    step: int = 0

    def save(self, path: Path) -> None:
        arrays = {"step/": np.array([self.step])}
        arrays |= {f"tensors/{name}": value for name, value in self.tensors.items()}
        arrays |= {f"moments/{name}": value for name, value in self.moments.items()}
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as scratch:
            save_file(arrays, scratch)

    @classmethod
    def load(cls, path: Path) -> "Checkpoint":
        groups: dict[str, Tensors] = {"tensors": {}, "moments": {}, "step": {}}
        try:
            for key, value in load_file(path).items():
                group, name = key.split("/", 1)
                groups[group][name] = value
        except SafetensorError:
            raise ModelError("checkpoint_damaged", {"path": path}) from None
        return cls(groups["tensors"], groups["moments"], int(groups["step"][""][0]))
