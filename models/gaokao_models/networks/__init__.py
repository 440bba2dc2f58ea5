"""One published method a file.

A network is a `paddle.nn.Layer` built from an encoder and its recipe's settings. `INPUTS` gives the
int64 arrays that `forward` takes, each with its number of axes after the batch's. `forward` returns
a tuple, and `loss(batch)` the loss summed over a batch.
"""

from pathlib import Path
from typing import Any

import numpy as np
import paddle

from gaokao_models.errors import ModelError
from gaokao_models.networks.encoder import Encoder
from gaokao_models.networks.fused_reader import FusedReader
from gaokao_models.networks.retro_reader import RetroReader
from gaokao_models.networks.sentence_filler import SentenceFiller

NETWORKS = {
    "retro_reader": RetroReader,
    "fused_reader": FusedReader,
    "sentence_filler": SentenceFiller,
}


def build_network(settings: dict[str, Any], encoder_folder: Path) -> paddle.nn.Layer:
    encoder = Encoder(encoder_folder, settings["adapter_rank"], settings["frozen_layers"])
    return NETWORKS[settings["name"]](encoder, settings)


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
