"""A conversation with its right and wrong replies, as an example for every loss."""

import random
import re
from collections.abc import Sequence

import numpy as np

from gaokao_models.batches import Example
from gaokao_qa.exam import Turn
from gaokao_qa.readers.dialogue.inputs import Context, ReadTurn
from gaokao_qa.training.dialogue.backbone import triples

_PUNCTUATION = re.compile(r"[^\w\s]")


def unpunctuated(text: str) -> str:
    """As chat logs come."""
    plain = _PUNCTUATION.sub(" ", text)
    return plain if plain.strip() else text


def untidy_speakers(turns: Sequence[Turn], draw: random.Random) -> list[Turn]:
    """Nameless, and one turn sent as two messages, so that the speakers no longer alternate."""
    texts = [turn.text for turn in turns]
    at = draw.randrange(max(0, len(texts) - 4), len(texts))
    texts[at : at + 1] = filter(str.strip, re.split(r"(?<=[，。！？,])", texts[at], maxsplit=1))
    return [Turn("", text) for text in texts]


def labelled_example(
    context: Context,
    turns: Sequence[Turn],
    right: Sequence[str],
    wrong: Sequence[str],
    shuffle: float,
    draw: random.Random,
) -> Example:
    """`shuffle` is the chance that its turns are put out of order."""
    order = _shuffled(len(context.read), shuffle, draw)
    read = [context.read[age] for age in order]
    example = context.example([context.encode_reply(text) for text in (*right, *wrong)], read)
    owned = [np.flatnonzero(example["turns"][:, 1] == at + 1) for at in range(len(read))]
    ends = [places[-1] + 1 for places in owned]
    shuffled = [(ends[at], age) for at, age in enumerate(order) if at and order != sorted(order)]
    backbones = [
        triple
        for turn, places in zip(read, owned, strict=True)
        for triple in _backbones(turn, turns[turn.index].text, places)
    ]
    return example | {
        "gold": np.array([1] * len(right) + [0] * len(wrong)),
        "shuffled": np.array(shuffled or [(0, 0)]),
        "triples": np.array(backbones or [[0, 0, 0]]),
    }


def _shuffled(count: int, chance: float, draw: random.Random) -> list[int]:
    """Turns by age. The last stays, since the same example also teaches the choice of reply."""
    older = draw.sample(range(1, count), count - 1)
    return [0, *(older if draw.random() < chance else sorted(older))]


def _backbones(turn: ReadTurn, text: str, places: np.ndarray) -> list[list[int]]:
    """Each word stands for its first token."""
    tokens = dict(zip(turn.starts, places.tolist(), strict=False))
    return [[tokens[at] for at in triple] for triple in triples(text) if tokens.keys() >= {*triple}]
