"""Load a hub BERT checkpoint into PaddleNLP's BertModel, strictly.

PaddleNLP's own conversion leaves every LayerNorm named `gamma` and `beta` uninitialised.
"""

import json
from pathlib import Path

import numpy as np
import paddle
from paddlenlp.transformers import BertConfig, BertModel
from safetensors import safe_open

from gaokao_models.errors import ModelError

_BERT_EPSILON = 1e-12
_SIZES = (
    "vocab_size",
    "hidden_size",
    "num_hidden_layers",
    "num_attention_heads",
    "intermediate_size",
    "max_position_embeddings",
    "type_vocab_size",
    "hidden_act",
)
_RENAMES = {
    "bert.": "",
    "cls.predictions.": "head.",
    "transform.": "",
    ".gamma": ".weight",
    ".beta": ".bias",
    "encoder.layer.": "encoder.layers.",
    "attention.self.query": "self_attn.q_proj",
    "attention.self.key": "self_attn.k_proj",
    "attention.self.value": "self_attn.v_proj",
    "attention.output.dense": "self_attn.out_proj",
    "attention.output.LayerNorm": "norm1",
    "intermediate.dense": "linear1",
    "output.dense": "linear2",
    "output.LayerNorm": "norm2",
    "LayerNorm": "layer_norm",
}


def load_bert(folder: Path, layers: int | None = None) -> BertModel:
    """Frozen, and without dropout, which costs a third of a training step.

    `layers` keeps only that many of the lowest.
    """
    config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    sizes = {name: config[name] for name in _SIZES}
    if layers:
        sizes["num_hidden_layers"] = min(layers, sizes["num_hidden_layers"])
    # Lazy, since drawing random weights only to overwrite them takes seconds.
    with paddle.LazyGuard():
        bert = BertModel(BertConfig(**sizes, hidden_dropout_prob=0, attention_probs_dropout_prob=0))
    del bert.pooler
    load_frozen(bert, folder)
    return bert


def load_frozen(layer: paddle.nn.Layer, folder: Path, prefix: str = "") -> None:
    """Fill every parameter of `layer` from the checkpoint, or fail."""
    with safe_open(folder / "model.safetensors", "np") as checkpoint:
        stored = {_our_name(name): name for name in checkpoint.keys()}  # noqa: SIM118
        for name, parameter in layer.named_parameters(prefix.rstrip(".")):
            value = checkpoint.get_tensor(stored[name]) if name in stored else np.empty(0)
            if not name.startswith("embeddings."):
                value = value.T  # Paddle stores a linear layer as [inputs, outputs].
            if list(value.shape) != list(parameter.shape):
                raise ModelError("encoder_incomplete", {"folder": folder, "name": name})
            place = paddle.framework._current_expected_place()
            parameter.get_tensor().set(np.ascontiguousarray(value, np.float32), place)
            parameter.stop_gradient = True
    for each in layer.sublayers():
        if isinstance(each, paddle.nn.LayerNorm):
            each._epsilon = _BERT_EPSILON


def _our_name(name: str) -> str:
    for theirs, ours in _RENAMES.items():
        name = name.replace(theirs, ours)
    return name
