"""DCMN+ (Zhang et al., AAAI 2020): sentence selection, option interaction, bidirectional matching.

docs/methods.md lists the departures. In the shapes, b is the batch, n the options, t the tokens, s
the sentences, l an option's or the question's tokens and w the head's width.
"""

from typing import Any, ClassVar

import paddle
from paddle import nn
from paddle.nn import functional

from gaokao_models.networks.encoder import MATCH_KINDS, Encoder, block_mask
from gaokao_models.networks.tensors import hiding, maximum, present, take, using

# A sentence's best match is a soft maximum of this sharpness, which one matrix product gives.
_SHARPNESS = 40


def _mean(values: paddle.Tensor, kept: paddle.Tensor) -> paddle.Tensor:
    """[b, n, l, w] and [b, n, l] give [b, n, w]."""
    return ((kept / kept.sum(2, keepdim=True).clip(min=1)).unsqueeze(2) @ values).squeeze(2)


class Selection(nn.Layer):
    """Scores each sentence against an option, or against the question."""

    def __init__(self, encoder_width: int, width: int, bilinear: bool) -> None:
        super().__init__()
        self.bilinear = bilinear
        if bilinear:
            self.attend = nn.Linear(encoder_width, 1)
            self.asked = nn.Linear(encoder_width, width)
            self.offered = nn.Linear(encoder_width, width)

    def forward(
        self, states: paddle.Tensor, tokens: paddle.Tensor, members: paddle.Tensor
    ) -> paddle.Tensor:
        """`tokens` is [b, n, l] and `members` [b, t, s]. Returns [b, n, s]."""
        kept = present(tokens)
        if self.bilinear:
            own = take(states, tokens)
            weights = functional.softmax(self.attend(own).squeeze(3) + hiding(kept))
            asked, states = self.asked(weights.unsqueeze(2) @ own), self.offered(states)
            states, asked = (
                functional.normalize(states, axis=2),
                functional.normalize(asked, axis=3),
            )
            kept = kept[:, :, :1]
        else:
            states = functional.normalize(states, axis=2)
            asked = take(states, tokens)
        similar = paddle.matmul(asked.flatten(1, 2), states, transpose_y=True)  # [b, n * l, t]
        best = (paddle.exp(_SHARPNESS * similar) @ members + 1e-18).log() / _SHARPNESS
        return _mean(best.reshape([0, paddle.shape(kept)[1], paddle.shape(kept)[2], -1]), kept)


class OptionInteraction(nn.Layer):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.bilinear = nn.Linear(width, width, bias_attr=False)
        self.compare = nn.Linear(width, width)
        self.gate = nn.Linear(2 * width, width, bias_attr=nn.initializer.Constant(-1))
        self.gate_question = nn.Linear(width, width)
        self.scale = width**-0.5

    def forward(
        self,
        options: paddle.Tensor,
        kept: paddle.Tensor,
        rivals: paddle.Tensor,
        question: paddle.Tensor,
    ) -> paddle.Tensor:
        """`options` is [b, n, l, w], `rivals` [b, n, n] and `question` [b, 1, w]."""
        others = options.unsqueeze(1)
        asking = (self.bilinear(options) * self.scale).unsqueeze(2)
        scores = paddle.matmul(asking, others, transpose_y=True)  # [b, n, n, l, l]
        share = rivals / rivals.sum(2, keepdim=True).clip(min=1)
        weights = functional.softmax(scores + hiding(kept).unsqueeze([1, 3]))
        found = self.compare(functional.relu(((weights * share.unsqueeze([3, 4])) @ others).sum(2)))
        gate = self.gate(paddle.concat([options, found], axis=3))
        gate = functional.sigmoid(gate + self.gate_question(question).unsqueeze(2))
        return options + gate * share.sum(2).unsqueeze([2, 3]) * (found - options)


class Matching(nn.Layer):
    """Attention in both directions, max-pooling, and a gate between the two results."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.bilinear = nn.Linear(width, width, bias_attr=False)
        self.left = nn.Linear(width, width)
        self.right = nn.Linear(width, width)
        self.gate = nn.Linear(2 * width, width)
        self.scale = width**-0.5

    def forward(
        self,
        left: paddle.Tensor,
        left_bias: paddle.Tensor,
        right: paddle.Tensor,
        right_bias: paddle.Tensor,
    ) -> paddle.Tensor:
        """States are [b, n, tokens, w], and their biases hide tokens. Returns [b, n, w]."""
        scores = paddle.matmul(left, self.bilinear(right) * self.scale, transpose_y=True)
        forward = functional.softmax(scores + right_bias.unsqueeze(2)) @ self.left(right)
        backward = functional.softmax(scores.transpose([0, 1, 3, 2]) + left_bias.unsqueeze(2))
        pooled = [
            functional.relu(maximum(found, 2, bias.unsqueeze(3)))
            for found, bias in ((forward, left_bias), (backward @ self.right(left), right_bias))
        ]
        gate = functional.sigmoid(self.gate(paddle.concat(pooled, axis=2)))
        return gate * pooled[0] + (1 - gate) * pooled[1]


class Dcmn(nn.Layer):
    """Reads [CLS] question [SEP] passage [SEP], then each option behind a [CLS] of its own.

    An option sees the question, the passage and itself. All have the `positions` that follow the
    question, so their order cannot matter.

    blocks     [t]      0, or the option's number from 1
    matches    [t]      how far a token's surroundings recur on the other side
    members    [t, s]   1 where the token is in the sentence
    question   [1, l]   the places of its tokens
    options    [n, l]   the places of each one's tokens, its [CLS] first
    rivals     [n, n]   1 for two options of which at most one is right
    """

    INPUTS: ClassVar = {
        **dict.fromkeys(("ids", "segments", "positions", "blocks", "matches"), 1),
        **dict.fromkeys(("members", "question", "options", "rivals"), 2),
    }

    def __init__(self, encoder: Encoder, settings: dict[str, Any]) -> None:
        super().__init__()
        width, small = settings["head_width"], nn.initializer.Normal(0, 0.01)
        self.encoder, self.settings = encoder, settings
        self.matches = nn.Embedding(
            MATCH_KINDS, encoder.width, weight_attr=nn.initializer.Constant(0)
        )
        self.selection = Selection(encoder.width, width, settings["selection"] == "bilinear")
        self.verify = nn.Linear(encoder.width, 1, weight_attr=small)
        self.verify_tokens = nn.Linear(encoder.width, 1, weight_attr=nn.initializer.Constant(0))
        if settings["matching"]:
            self.narrow = nn.Linear(encoder.width, width)
            self.pairs = nn.LayerList([Matching(width) for _ in range(3)])
            self.judge = nn.Linear(3 * width, 1, weight_attr=small)
        if settings["interaction"]:
            self.interaction = OptionInteraction(width)

    def forward(
        self,
        ids: paddle.Tensor,
        segments: paddle.Tensor,
        positions: paddle.Tensor,
        blocks: paddle.Tensor,
        matches: paddle.Tensor,
        members: paddle.Tensor,
        question: paddle.Tensor,
        options: paddle.Tensor,
        rivals: paddle.Tensor,
    ) -> tuple[paddle.Tensor, paddle.Tensor]:
        """The log-odds that each option is right, [b, n], and its sentences' scores, [b, n, s]."""
        mask = block_mask(ids, blocks)
        lower = self.encoder.lower(ids, segments, mask, positions)
        states = self.encoder.upper(lower + self.matches(matches), mask)
        members = members.astype("float32")
        relevance = sum(self.selection(lower, own, members) for own in (options, question))

        scores = take(self.verify(states), options[:, :, 0])
        scores = scores + _mean(take(self.verify_tokens(states), options), present(options))
        if self.settings["matching"]:
            passage = self._passage_bias(relevance, members)
            scores = scores + self._match(self.narrow(states), passage, question, options, rivals)
        return using(scores.squeeze(2), rivals), relevance

    def _passage_bias(self, relevance: paddle.Tensor, members: paddle.Tensor) -> paddle.Tensor:
        """[b, n, t]: hides all but each option's best sentences."""
        ahead = (relevance.unsqueeze(2) > relevance.unsqueeze(3)).astype("float32").sum(3)
        most = 1e4 if self.settings["selection"] == "none" else self.settings["kept_sentences"]
        spread = members.transpose([0, 2, 1])
        bias = hiding((ahead < most).astype("float32") @ spread)
        # The bilinear scores learn through the weight that they give to their sentences.
        return bias + relevance @ spread if self.selection.bilinear else bias

    def _match(
        self,
        states: paddle.Tensor,
        passage_bias: paddle.Tensor,
        question: paddle.Tensor,
        options: paddle.Tensor,
        rivals: paddle.Tensor,
    ) -> paddle.Tensor:
        asked, offered, kept = take(states, question), take(states, options), present(options)
        if self.settings["interaction"]:
            summary = _mean(asked, present(question))
            offered = self.interaction(offered, kept, rivals.astype("float32"), summary)
        # Paddle is much quicker on copies for each option than when it broadcasts.
        copies = [1, paddle.shape(options)[1], 1, 1]
        p = states.unsqueeze(1).tile(copies), passage_bias
        q, a = (asked.tile(copies), hiding(present(question))), (offered, hiding(kept))
        matched = [self.pairs[0](*p, *q), self.pairs[1](*p, *a), self.pairs[2](*q, *a)]
        return self.judge(paddle.concat(matched, axis=2))

    def loss(self, batch: dict[str, paddle.Tensor]) -> paddle.Tensor:
        """`truth` is 2 for a right option and 1 for a wrong one.

        With one right option, or one wrong one, the first term is a softmax over the options. The
        second makes a score mean something alone, for statements that have no rivals.
        """
        scores, _ = self(*(batch[name] for name in self.INPUTS))
        right, wrong = ((batch["truth"] == value).astype("float32") for value in (2, 1))
        margin = (scores + hiding(wrong)).logsumexp(1) + (hiding(right) - scores).logsumexp(1)
        alone = right * functional.softplus(-scores) + wrong * functional.softplus(scores)
        weight = 0.6 - 0.4 * batch["rivals"].astype("float32").max(2)
        return functional.softplus(margin).sum() + (weight * alone).sum()
