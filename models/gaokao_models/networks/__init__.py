"""One published method a file.

A network is a `paddle.nn.Layer` named after its file, and built from an encoder and the settings
that its TOML file lists. `INPUTS` gives the int64 arrays that `forward` takes, each with its number
of axes after the batch's. `forward` returns a tuple, and `loss(batch)` a batch's summed loss.
"""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np
import paddle

from gaokao_models.errors import ModelError
from gaokao_models.networks.encoder import Encoder


def build_network(settings: dict[str, Any], encoder_folder: Path) -> paddle.nn.Layer:
    name = settings["name"]
    if not Path(__file__).with_name(f"{name}.toml").is_file():
        raise ModelError("weights_mismatch", {"name": name})
    network = resolve_name(f"{__name__}.{name}:{name.title().replace('_', '')}")
    return network(Encoder(encoder_folder, settings), settings)


def trained_parameters(network: paddle.nn.Layer) -> dict[str, paddle.Tensor]:
    """The adapters and the head: all that is not the pretrained encoder."""
    return {name: value for name, value in network.named_parameters() if not value.stop_gradient}


def load_trained(network: paddle.nn.Layer, tensors: dict[str, np.ndarray]) -> None:
    """Strict, so that no part is left with random weights."""
    parameters = trained_parameters(network)
    expected = {name: tuple(value.shape) for name, value in parameters.items()}
    given = {name: value.shape for name, value in tensors.items()}
    if mismatches := expected.items() ^ given.items():
        raise ModelError("weights_mismatch", {"name": min(mismatches)[0]})
    for name, parameter in parameters.items():
        parameter.set_value(tensors[name].astype(np.float32, copy=False))
