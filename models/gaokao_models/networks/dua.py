"""Deep Utterance Aggregation (Zhang, Li, Zhu, Zhao and Liu, COLING 2018), as a head.

docs/methods.md lists the departures from the paper.
"""

import paddle
from paddle import nn
from paddle.nn import functional

from gaokao_models.networks.tensors import hiding, take

# The recurrence is unrolled this far, so that it exports.
TURNS = 10
_FILTERS = 8
_MATCH_WIDTH = 32
_SHARPNESS = 4.0


def membership(tokens: paddle.Tensor, numbers: paddle.Tensor) -> paddle.Tensor:
    """[batch, utterances, tokens], from each token's place and the number of its utterance."""
    return (tokens[:, :, 1].unsqueeze(1) == numbers.unsqueeze(2)).astype("float32")


def means(members: paddle.Tensor, values: paddle.Tensor) -> paddle.Tensor:
    return members @ values / members.sum(2, keepdim=True).clip(min=1)


class SelfMatching(nn.Layer):
    """Fuses each utterance with the last turn, then lets it attend over itself, through a gate."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.fuse = nn.Linear(2 * width, width)
        self.query = nn.Linear(width, width)
        self.gate = nn.Linear(2 * width, 2 * width)
        self.update = nn.Linear(2 * width, width)
        self.scale = width**-0.5

    def forward(
        self, words: paddle.Tensor, members: paddle.Tensor, last: paddle.Tensor
    ) -> paddle.Tensor:
        """`words` is [batch, tokens, width], and `last` [batch, 1, width]."""
        fused = words + self.fuse(paddle.concat([words, last + paddle.zeros_like(words)], axis=2))
        scores = paddle.matmul(self.query(fused) * self.scale, fused, transpose_y=True)
        together = paddle.matmul(members, members, transpose_x=True)
        both = paddle.concat([fused, functional.softmax(scores + hiding(together)) @ fused], 2)
        flow = fused + self.update(both * functional.sigmoid(self.gate(both)))
        return paddle.tanh(flow) * members.sum(1).unsqueeze(2)


class Aggregation(nn.Layer):
    """A GRU over the turns' matching vectors, oldest first, and attention over its states."""

    def __init__(self, turn_width: int, width: int) -> None:
        super().__init__()
        self.given = nn.Linear(width, 3 * width)
        self.kept = nn.Linear(width, 3 * width)
        self.turn = nn.Linear(turn_width, width)
        self.state = nn.Linear(width, width)
        self.attend = nn.Linear(width, 1, weight_attr=nn.initializer.Constant(0))
        self.judge = nn.Linear(width, 1, weight_attr=nn.initializer.Normal(0, 0.05))

    def forward(
        self, matches: paddle.Tensor, turns: paddle.Tensor, present: paddle.Tensor
    ) -> tuple[paddle.Tensor, paddle.Tensor]:
        """`matches` is [batch, replies, TURNS, width], with the last turn first."""
        given, state, states = self.given(matches), paddle.zeros_like(matches[:, :, 0]), []
        for turn in range(TURNS - 1, -1, -1):
            reset, update, fresh = paddle.split(given[:, :, turn], 3, axis=2)
            old_reset, old_update, old = paddle.split(self.kept(state), 3, axis=2)
            fresh = paddle.tanh(fresh + functional.sigmoid(reset + old_reset) * old)
            step = functional.sigmoid(update + old_update) * present[:, turn].reshape([-1, 1, 1])
            state = state + step * (fresh - state)
            states.append(state)
        # A turn's own match is added, so that its weight is about that turn and not its past.
        flow = paddle.stack(states[::-1], axis=2) + matches
        scores = self.attend(paddle.tanh(self.state(flow) + self.turn(turns).unsqueeze(1)))
        weights = functional.softmax(4 * scores.squeeze(3) + hiding(present.unsqueeze(1)))
        return 3 * (self.judge(flow).squeeze(3) * weights).sum(2), weights


class Dua(nn.Layer):
    """Utterances lie end to end and are not padded, which would take most of a step's time.

    The tokens between them belong to none and are zeros, so the CNN never reads across.
    """

    def __init__(self, encoder_width: int, width: int) -> None:
        super().__init__()
        self.narrow = nn.Linear(encoder_width, width, weight_attr=nn.initializer.Normal(0, 0.02))
        self.self_matching = SelfMatching(width)
        self.bilinear = nn.Linear(width, width, bias_attr=False)
        self.convolve = nn.Conv2D(2, _FILTERS, 3, padding=1)
        self.match = nn.Linear(2 * _FILTERS, _MATCH_WIDTH)
        self.aggregation = Aggregation(width, _MATCH_WIDTH)
        self.scale = width**-0.5

    def forward(
        self,
        states: paddle.Tensor,
        embeddings: paddle.Tensor,
        turns: paddle.Tensor,
        in_turn: paddle.Tensor,
        replies: paddle.Tensor,
        in_reply: paddle.Tensor,
    ) -> tuple[paddle.Tensor, paddle.Tensor]:
        """Each reply's score, [batch, replies], and its weight on each turn.

        `turns` and `replies` hold places in the sequence; `in_turn` and `in_reply` say whose.
        """
        states = self.narrow(states)
        context = take(states, turns)
        last = means(in_turn[:, :1], context)
        context = self.self_matching(context, in_turn, last)
        answers = self.self_matching(take(states, replies), in_reply, last)

        by_word = paddle.matmul(
            _unit(take(embeddings, replies), in_reply),
            _unit(take(embeddings, turns), in_turn),
            transpose_y=True,
        )
        by_utterance = paddle.matmul(self.bilinear(answers) * self.scale, context, transpose_y=True)
        maps = self.convolve(paddle.stack([by_word, by_utterance], axis=1))
        matches = paddle.tanh(self.match(_pooled(maps, in_turn, in_reply)))
        return self.aggregation(matches, means(in_turn, context), in_turn.max(2))


def _unit(words: paddle.Tensor, members: paddle.Tensor) -> paddle.Tensor:
    lengths = (words * words).sum(2) + 1e-9
    return words * (paddle.rsqrt(lengths) * members.sum(1)).unsqueeze(2)


def _pooled(maps: paddle.Tensor, in_turn: paddle.Tensor, in_reply: paddle.Tensor) -> paddle.Tensor:
    """[batch, replies, turns, 2 x filters]: a pair's best match, and its reply tokens' mean best.

    The maximum is a smooth one, the logarithm of a sum, so that products can do the pooling.
    """
    strengths = paddle.exp((_SHARPNESS * maps - 2).clip(max=20))  # [batch, filters, reply, turn]
    by_token = paddle.matmul(strengths, in_turn.unsqueeze(1), transpose_y=True)
    shares = in_reply / in_reply.sum(2, keepdim=True).clip(min=1)
    best = paddle.log(1 + in_reply.unsqueeze(1) @ by_token)
    usual = shares.unsqueeze(1) @ paddle.log(1 + by_token)
    return paddle.concat([best, usual], axis=1).transpose([0, 2, 3, 1]) / _SHARPNESS
