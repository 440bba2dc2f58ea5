"""Reads a rule's conditions against what a user has said, with the parts of three papers.

Discern (Gao et al., EMNLP 2020), the Explicit Memory Tracker (Gao et al., ACL 2020) and dialogue
graph modelling (Ouyang, Zhang and Zhao, 2021). A unit is a condition or another clause of the rule;
a turn is the question, a clause of the scenario or a follow-up question with its answer.
Given a rule's text in place of a case, the same encoder marks its conditions.
"""

from typing import Any, ClassVar

import paddle
from paddle import Tensor, nn
from paddle.nn import functional as F

from gaokao_models.networks.cutter import Cutter, cutting_loss
from gaokao_models.networks.encoder import MATCH_KINDS, Encoder, attention_mask
from gaokao_models.networks.soft_logic import safe_log, soft_logic
from gaokao_models.networks.tensors import hiding, labelled_loss, maximum, present, using

UNIT_HINTS, TURN_HINTS, PAIR_HINTS, CASE_HINTS, RELATIONS = 20, 6, 14, 36, 5


def _mlp(inputs: int, width: int, outputs: int) -> nn.Layer:
    return nn.Sequential(nn.Linear(inputs, width), nn.GELU(), nn.Linear(width, outputs))


def _hints(percentages: Tensor) -> Tensor:
    """Scaled up, so that a short run can lean on them."""
    return percentages.astype("float32") / 40


def _unit_length(vectors: Tensor) -> Tensor:
    return vectors * paddle.rsqrt((vectors * vectors).sum(-1, keepdim=True) + 1e-6)


class Memory(nn.Layer):
    """Each unit is a key whose value every turn, in order, overwrites as far as a gate opens."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.key, self.turn, self.both = (nn.Linear(width, width) for _ in range(3))
        self.hints, self.mix = nn.Linear(PAIR_HINTS + 3, width), nn.Linear(width, width)
        self.gate = nn.Linear(width, 1, bias_attr=nn.initializer.Constant(-2))
        self.signed, self.unsigned = nn.Linear(width, width), nn.Linear(width, width)

    def forward(
        self, keys: Tensor, turns: Tensor, hints: Tensor, signs: Tensor, said: Tensor
    ) -> Tensor:
        pairs = self.key(keys).unsqueeze(2) + self.turn(turns).unsqueeze(1)
        pairs = 0.3 * (pairs + self.both(keys.unsqueeze(2) * turns.unsqueeze(1)))
        pairs = F.gelu(
            self.mix(F.gelu(pairs + 2 * self.hints(hints)))
        )  # [batch, unit, turn, width]
        gates = F.sigmoid(3 * self.gate(pairs).squeeze(3) + 4) * said.unsqueeze(1)
        # value = (1 - gate) * value + gate * news, turn by turn, in closed form.
        kept = safe_log(1 - gates)
        shares = gates * paddle.exp(kept.sum(2, keepdim=True) - paddle.cumsum(kept, 2))
        # "No" turns round whatever the question would have meant for the condition.
        signed = (shares * signs.unsqueeze(1)).unsqueeze(2) @ paddle.tanh(self.signed(pairs))
        return (signed + shares.unsqueeze(2) @ self.unsigned(pairs)).squeeze(2)


class InterSentence(nn.Layer):
    """A transformer layer in which each unit attends to every unit and turn."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.before, self.after = nn.LayerNorm(width), nn.LayerNorm(width)
        self.attention, self.feed = nn.MultiHeadAttention(width, 4), _mlp(width, 2 * width, width)

    def forward(self, units: Tensor, turns: Tensor, mask: Tensor) -> Tensor:
        own = self.before(units)
        everything = paddle.concat([own, turns], 1)
        units = units + 0.5 * self.attention(own, everything, everything, mask)
        return units + 0.5 * self.feed(self.after(units))


class RelationalConvolution(nn.Layer):
    """One gated R-GCN step over the units, each of which is also joined to the scenario."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm, self.gate = nn.LayerNorm(width), nn.Linear(width, 1)
        self.own, self.scenario = nn.Linear(width, width), nn.Linear(width, width)
        self.by_relation = nn.LayerList(nn.Linear(width, width) for _ in range(RELATIONS))

    def forward(self, units: Tensor, scenario: Tensor, edges: Tensor) -> Tensor:
        own = self.norm(units)
        sent = own * F.sigmoid(self.gate(own))
        heard = self.own(own) + self.scenario(scenario)
        for relation, weights in enumerate(self.by_relation):
            heard = heard + edges[:, relation] @ weights(sent)
        return units + 0.3 * F.relu(heard)


class RuleReader(nn.Layer):
    """The scenario is block 0. Every other clause is a block of its own; units see the scenario."""

    INPUTS: ClassVar = {
        **dict.fromkeys(("ids", "segments", "positions", "blocks", "matches"), 1),
        **dict.fromkeys(("unit_tokens", "turn_tokens", "unit_hints", "turn_hints"), 2),
        **{"pair_hints": 3, "case_hints": 1, "signs": 1, "relations": 3},
        **{"members": 2, "subgroups": 2, "anys": 1},
    }

    def __init__(self, encoder: Encoder, settings: dict[str, Any]) -> None:
        super().__init__()
        width, self.encoder = settings["head_width"], encoder
        self.matches = nn.Embedding(
            MATCH_KINDS, encoder.width, weight_attr=nn.initializer.Constant(0)
        )
        self.unit, self.turn = (
            nn.Sequential(nn.Linear(encoder.width, width), nn.LayerNorm(width)) for _ in range(2)
        )
        self.unit_hints, self.turn_hints = (
            _mlp(UNIT_HINTS, width, width),
            nn.Linear(TURN_HINTS, width),
        )
        self.memory = Memory(width) if settings["memory"] else None
        self.discern = nn.LayerList(InterSentence(width) for _ in range(2 * settings["discern"]))
        self.graph = nn.LayerList(
            RelationalConvolution(width) for _ in range(2 * settings["graph"])
        )
        self.norm, self.states = nn.LayerNorm(width), nn.Linear(width, 3)
        self.with_states, self.weigh = nn.Linear(3, width), nn.Linear(width, 1)
        self.case_hints = nn.Linear(CASE_HINTS + 1, width)
        self.summary, self.decide = nn.Linear(width, width), _mlp(width, width, 4)
        self.trust = nn.Linear(width, 1, weight_attr=nn.initializer.Constant(0))
        self.ask = _mlp(width, width, 1)
        self.cutter = Cutter(encoder.width, width)
        self.ends = nn.Linear(encoder.width, 2, weight_attr=nn.initializer.Constant(0))

    def forward(
        self,
        ids: Tensor,
        segments: Tensor,
        positions: Tensor,
        blocks: Tensor,
        matches: Tensor,
        unit_tokens: Tensor,
        turn_tokens: Tensor,
        unit_hints: Tensor,
        turn_hints: Tensor,
        pair_hints: Tensor,
        case_hints: Tensor,
        signs: Tensor,
        relations: Tensor,
        members: Tensor,
        subgroups: Tensor,
        anys: Tensor,
    ) -> tuple[Tensor, ...]:
        """Logits of the decision, each unit's state, the unit to ask about and a span's ends.

        The cutter's two outputs follow.
        """
        together = (blocks.unsqueeze(2) == blocks.unsqueeze(1)).astype("float32")
        reads = segments.astype("float32").unsqueeze(2) * (blocks == 0).astype("float32").unsqueeze(
            1
        )
        mask = attention_mask(ids) + hiding(together + reads).unsqueeze(1)
        # What is judged is segment 0, as in the choice reader, whose adapters this may start from.
        lower = self.encoder.lower(ids, 1 - segments, mask, positions)
        tokens = self.encoder.upper(lower + self.matches(matches), mask)  # [batch, token, width]

        in_unit, in_turn = unit_tokens.astype("float32"), turn_tokens.astype("float32")
        has_unit, has_turn = in_unit.max(2), in_turn.max(2)
        unit_mean = in_unit / (in_unit.sum(2, keepdim=True) + 1e-6)
        turn_mean = in_turn / (in_turn.sum(2, keepdim=True) + 1e-6)
        unit_vectors, turn_vectors = unit_mean @ tokens, turn_mean @ tokens
        cosines = paddle.matmul(
            _unit_length(unit_vectors), _unit_length(turn_vectors), transpose_y=True
        )
        keys = self.unit(unit_vectors)
        turns = self.turn(turn_vectors) + self.turn_hints(_hints(turn_hints))
        units = 0.5 * keys + self.unit_hints(_hints(unit_hints))  # [batch, unit, head width]

        if self.memory is not None:
            # How well each side's tokens find a like token on the other: a soft maximum of cosines.
            plain = _unit_length(lower)
            alike = paddle.exp(20 * (paddle.matmul(plain, plain, transpose_y=True) - 1))
            found = unit_mean @ paddle.log(paddle.matmul(alike, in_turn, transpose_y=True) + 1e-9)
            used = paddle.matmul(paddle.log(in_unit @ alike + 1e-9), turn_mean, transpose_y=True)
            dense = paddle.stack([found / 5 + 2, used / 5 + 2, 4 * cosines - 2], 3)
            hints = paddle.concat([_hints(pair_hints), dense], 3)
            sign = (signs == 1).astype("float32") - (signs == 2).astype("float32")
            units = units + self.memory(keys, turns, hints, sign, sign * sign)
        padding = hiding(paddle.concat([has_unit, has_turn], 1)).unsqueeze([1, 2])
        for layer in self.discern:
            units = layer(units, turns, padding)
        edges = relations.astype("float32")
        edges = edges / (edges.sum(3, keepdim=True) + 1e-6)
        told = (blocks == 0).astype("float32") * present(ids)
        scenario = self.turn((told / told.sum(1, keepdim=True)).unsqueeze(1) @ tokens)
        for layer in self.graph:
            units = layer(units, scenario, edges)

        units = self.norm(units)
        states = self.states(units)  # entailed, contradicted, unknown
        chances = F.softmax(states)
        if len(self.discern):
            units = units + 3 * self.with_states(chances)
        weights = F.softmax(self.weigh(units).squeeze(2) + hiding(has_unit))
        relevance = maximum(cosines[:, :, 0], 1, hiding(has_unit)).unsqueeze(1)
        case = self.case_hints(paddle.concat([_hints(case_hints), 5 * relevance - 2], 1))
        case = case + 0.3 * self.summary((weights.unsqueeze(1) @ units).squeeze(1))
        decision = self.decide(case)  # yes, no, ask, irrelevant
        if len(self.graph):
            verdict = safe_log(0.01 + soft_logic(chances, members, subgroups, anys))
            verdict = paddle.concat([verdict, 0 * verdict[:, :1]], 1)
            decision = decision + F.sigmoid(self.trust(case)) * verdict

        # The unit's "unknown" score multiplies the scores of the spans inside it.
        ask = self.ask(units).squeeze(2) + safe_log(chances[:, :, 2]) + hiding(has_unit)
        decision = using(decision, pair_hints, signs, relations, members, subgroups, anys)
        return decision, states, ask, self.ends(tokens), *self.cutter(tokens)

    def loss(self, batch: dict[str, Tensor]) -> Tensor:
        """Labels count from 1, and 0 is none. `span` has the first and last token to ask about."""
        decision, states, ask, ends, marks, pairs = self(*(batch[name] for name in self.INPUTS))
        asked = F.one_hot(batch["asked"], ask.shape[1] + 1)[:, 1:]
        inside = (asked.unsqueeze(1) @ batch["unit_tokens"].astype("float32")).transpose([0, 2, 1])
        ends = (ends + hiding(inside)).transpose([0, 2, 1])
        return (
            labelled_loss(decision, batch["decision"])
            + labelled_loss(states, batch["states"])
            + 0.3 * labelled_loss(ask, batch["asked"])
            + 0.1 * labelled_loss(ends, batch["span"])
            + cutting_loss(marks, pairs, batch)
        )
