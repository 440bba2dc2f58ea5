"""A case as the network's arrays."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from gaokao_models.batches import Example
from gaokao_models.tokenizer import Tokenizer
from gaokao_qa.readers.rules.case import Case
from gaokao_qa.readers.rules.hints import Hints
from gaokao_qa.readers.rules.logic import Group, Leaf, Logic, leaves
from gaokao_qa.readers.rules.rule import Rule
from gaokao_qa.readers.selection import claim_marks, match_lengths
from gaokao_qa.text.sentences import Span

DECISIONS = ("yes", "no", "ask", "irrelevant")
_AND, _OR, _UNLESS, _LIST_ITEM, _CONTEXT = range(5)
_SCENARIO_TOKENS = 400


@dataclass(frozen=True)
class RulesSettings:
    # The most tokens read of a condition or a question, and of any other clause.
    clause: int
    context: int
    # Whether the rule's logic, applied to the conditions' states, has the last word.
    checked: bool


@dataclass(frozen=True)
class Encoded:
    example: Example
    hints: Hints
    # For each unit, its first token's place, and each token's offsets in the unit's text.
    tokens: list[tuple[int, list[Span]]]


def encode(case: Case, tokenizer: Tokenizer, settings: RulesSettings) -> Encoded:
    hints = Hints(case)
    scenario = tokenizer.encode(case.said)
    told = scenario.ids[:_SCENARIO_TOKENS]
    blocks = [[tokenizer.cls, *told, tokenizer.sep]]
    unit_places = []
    for text, is_condition in zip(hints.units, hints.is_condition, strict=True):
        tokens = tokenizer.encode(text)
        most = settings.clause if is_condition else settings.context
        unit_places.append((sum(map(len, blocks)), tokens.offsets[:most] or [(0, 0)]))
        blocks.append(tokens.ids[:most] or [tokenizer.unk])
    read = [token for block in blocks[1:] for token in block]
    matches = [match_lengths(blocks[0], read), *(claim_marks(own, told) for own in blocks[1:])]
    positions = [
        np.arange(len(blocks[0])),
        *(np.arange(len(own)) + len(blocks[0]) for own in blocks[1:]),
    ]

    asked_places = []
    for text in [hints.turns[0], *hints.turns[1 + len(case.told) :]]:
        own = [tokenizer.cls, *tokenizer.encode(text).ids[: settings.clause]]
        asked_places.append(slice(start := sum(map(len, blocks)), start + len(own)))
        blocks.append(own)
        matches.append(claim_marks(own, read))
        positions.append(np.arange(len(own)))
    starts = [start for start, _ in scenario.offsets[: len(told)]]
    told_places = [slice(*np.searchsorted(starts, [own.start, own.end]) + 1) for own in case.told]

    numbers = np.repeat(np.arange(len(blocks)), list(map(len, blocks)))
    turn_tokens = np.zeros((len(hints.turns), len(numbers)), np.int8)
    for row, place in enumerate([asked_places[0], *told_places, *asked_places[1:]]):
        turn_tokens[row, place] = 1
    example = {
        "ids": np.concatenate(blocks),
        "segments": (numbers > 0) & (numbers <= len(case.units)),
        "positions": np.concatenate(positions),
        "blocks": numbers,
        "matches": np.concatenate(matches),
        "unit_tokens": numbers == np.arange(1, len(case.units) + 1)[:, None],
        "turn_tokens": turn_tokens,
        "signs": hints.signs % 3 * turn_tokens.max(1),
    }
    return Encoded(example | _described(hints), hints, unit_places)


def text_example(tokenizer: Tokenizer, question: list[int], text: list[int]) -> Example:
    """A rule's text, to be cut into conditions. What the network makes of the case is not used."""
    ids = np.array([tokenizer.cls, *question, tokenizer.sep, *text, tokenizer.sep])
    everything = np.ones((1, len(ids)), np.int8)
    return _no_case() | {
        "ids": ids,
        "segments": np.arange(len(ids)) <= len(question),
        "positions": np.arange(len(ids)),
        "blocks": np.zeros_like(ids),
        "matches": np.pad(match_lengths(text, question), (len(question) + 2, 1)),
        "unit_tokens": everything,
        "turn_tokens": everything,
        "signs": np.zeros(1, np.int8),
    }


@cache
def _no_case() -> Example:
    described = _described(Hints(Case(Rule("", None), "")))
    return {name: np.zeros_like(values) for name, values in described.items()}


def _described(hints: Hints) -> Example:
    return _structure(hints.case) | {
        "unit_hints": _percentages(hints.of_units()),
        "turn_hints": _percentages(hints.of_turns()),
        "pair_hints": _percentages(hints.of_pairs()),
        "case_hints": _percentages(hints.of_case()),
    }


def _percentages(values: np.ndarray) -> np.ndarray:
    return np.rint(100 * values.astype(float)).astype(np.int16)


def _structure(case: Case) -> Example:
    """The logic's groups, outermost first, and the relations that they set between units."""
    index = {unit: place for place, unit in enumerate(case.units)}
    logic: Logic = case.logic or Group(len(index), tuple(map(Leaf, index)))
    groups = [logic if isinstance(logic, Group) else Group(1, (logic,))]
    for group in groups:
        groups += [part for part in group.parts if isinstance(part, Group)]
    members = np.zeros((len(groups), len(index)), np.int8)
    subgroups = np.zeros((len(groups), len(groups)), np.int8)
    relations = np.zeros((5, len(index), len(index)), np.int8)
    for row, group in enumerate(groups):
        for place, part in enumerate(group.parts):
            if isinstance(part, Leaf):
                members[row, index[part.clause]] = 1 + part.negated
            else:
                subgroups[row, groups.index(part, row + 1)] = 1
            others = [
                leaf
                for other in (*group.parts[:place], *group.parts[place + 1 :])
                for leaf in leaves(other)
            ]
            for leaf in leaves(part):
                for other in others:
                    joint = (
                        _UNLESS
                        if leaf.negated != other.negated
                        else _AND
                        if group.needs_all
                        else _OR
                    )
                    relations[joint, index[leaf.clause], index[other.clause]] = 1
    listed = np.array([unit in case.rule.listed for unit in index])
    conditions = np.array([unit in case.rule.conditions for unit in index])
    relations[_LIST_ITEM] = listed[:, None] & listed & ~np.eye(len(index), dtype=bool)
    relations[_CONTEXT] = conditions[:, None] != conditions
    anys = np.array([not group.needs_all for group in groups])
    return {"members": members, "subgroups": subgroups, "anys": anys, "relations": relations}
