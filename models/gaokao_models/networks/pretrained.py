"""Load a hub BERT checkpoint into PaddleNLP's BertModel, strictly.

PaddleNLP's own conversion leaves every LayerNorm named `gamma` and `beta` uninitialised.
"""

import json
from pathlib import Path

import numpy as np
import paddle
from paddlenlp.transformers import BertConfig, BertModel
from safetensors.numpy import load_file

from gaokao_models.errors import ModelError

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


def load_bert(folder: Path) -> BertModel:
    """Frozen, and without dropout, which costs a third of a training step."""
    config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    sizes = {name: config[name] for name in _SIZES}
    # Lazy, since drawing random weights only to overwrite them takes seconds.
    with paddle.LazyGuard():
        bert = BertModel(BertConfig(**sizes, hidden_dropout_prob=0, attention_probs_dropout_prob=0))
    del bert.pooler
    checkpoint = dict(map(_converted, load_file(folder / "model.safetensors").items()))
    for name, parameter in bert.named_parameters():
        value = checkpoint.pop(name, None)
        if value is None or list(value.shape) != list(parameter.shape):
            raise ModelError("encoder_incomplete", {"folder": folder, "name": name})
        parameter.get_tensor().set(
            np.ascontiguousarray(value, np.float32), paddle.framework._current_expected_place()
        )
        parameter.stop_gradient = True
    for layer in bert.sublayers():
        if isinstance(layer, paddle.nn.LayerNorm):
            layer._epsilon = config.get("layer_norm_eps", 1e-12)
    return bert


def _converted(item: tuple[str, np.ndarray]) -> tuple[str, np.ndarray]:
    name, value = item
    for theirs, ours in _RENAMES.items():
        name = name.replace(theirs, ours)
    # Paddle stores a linear layer as [inputs, outputs].
    return name, value.T if name.startswith("encoder.") else value
