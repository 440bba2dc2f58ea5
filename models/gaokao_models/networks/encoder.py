"""The pretrained encoder in two halves: frozen lower layers, and upper layers with adapters."""

from pathlib import Path
from typing import Any

import paddle
from paddle import nn

from gaokao_models.networks.adapter import Adapted
from gaokao_models.networks.pretrained import load_bert

# The values that tell a token how far its surroundings recur on the other side.
MATCH_KINDS = 12


def attention_mask(ids: paddle.Tensor) -> paddle.Tensor:
    """[batch, 1, 1, tokens], added to attention scores to hide padding."""
    return ((ids == 0).astype("float32") * -1e4).unsqueeze([1, 2])


def block_mask(ids: paddle.Tensor, blocks: paddle.Tensor) -> paddle.Tensor:
    """[batch, 1, tokens, tokens]. Every token sees block 0 and its own block, and no other."""
    apart = (blocks.unsqueeze(2) != blocks.unsqueeze(1)).astype("float32")
    hidden = apart * (blocks > 0).astype("float32").unsqueeze(1)
    return attention_mask(ids) - 1e4 * hidden.unsqueeze(1)


class Encoder(nn.Layer):
    def __init__(self, folder: Path, settings: dict[str, Any]) -> None:
        super().__init__()
        rank, frozen_layers = settings["adapter_rank"], settings["frozen_layers"]
        self.bert = load_bert(folder, settings.get("layers"))
        self.folder, self.vocabulary = folder, self.bert.config.vocab_size
        self.width = self.bert.config.hidden_size
        self.frozen_layers = min(frozen_layers, self.bert.config.num_hidden_layers - 1)
        for layer in list(self.bert.encoder.layers)[self.frozen_layers :]:
            for name in ("q_proj", "v_proj", "out_proj"):
                setattr(layer.self_attn, name, Adapted(getattr(layer.self_attn, name), rank))
            layer.linear1 = Adapted(layer.linear1, rank)
            layer.linear2 = Adapted(layer.linear2, rank)

    def lower(
        self,
        ids: paddle.Tensor,
        segments: paddle.Tensor,
        mask: paddle.Tensor,
        positions: paddle.Tensor | None = None,
    ) -> paddle.Tensor:
        states = self.bert.embeddings(ids, segments, positions)  # [batch, tokens, width]
        return self._run(slice(self.frozen_layers), states, mask)

    def upper(self, states: paddle.Tensor, mask: paddle.Tensor) -> paddle.Tensor:
        return self._run(slice(self.frozen_layers, None), states, mask)

    def _run(self, layers: slice, states: paddle.Tensor, mask: paddle.Tensor) -> paddle.Tensor:
        if self.training:
            # Paddle adds with broadcasting several times slower than without.
            batch, tokens, _ = states.shape
            mask = mask.expand([batch, self.bert.config.num_attention_heads, tokens, tokens])
        for layer in list(self.bert.encoder.layers)[layers]:
            states = layer(states, mask)
        return states
