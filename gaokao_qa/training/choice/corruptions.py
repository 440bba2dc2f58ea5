"""Statements cut from a text, some changed the way that exam writers change them."""

import random
import re

from gaokao_qa.text.lexicon import part_of_speech
from gaokao_qa.text.sentences import sentence_spans
from gaokao_qa.text.words import word_spans
from gaokao_qa.training.choice.statements import Judged

_LONGEST_TEXT = 130
_CHANGES = [
    (re.compile(pattern), changed)
    for pattern, changed in (
        (r"(?<![得是能要会])(?:并?不|没有)(?=[是能会再用需受像把被让])", ""),
        (r"(?<![不有的])可能(?!性)", "一定"),
        (r"有些|部分|大多数|许多", "所有"),
        (r"有时候?(?!间)|往往|偶尔", "总是"),
        (r"之一", ""),
        (r"(?:即将|将要|将会|正在|打算)", "已经"),
        (r"只有(.+?)才", r"只要\1就"),
        (r"^(?:因为|由于)?([^，但因]+)，(?:所以|因此|因而)([^，]+)$", r"因为\2，所以\1"),
        (r"^([^，]{2,8})比(?![较如赛例])([^，]{2,8})(?=更|还|要)", r"\2比\1"),
    )
]


def corrupted(text: str, draw: random.Random) -> Judged | None:
    """A few sentences of `text`, with up to two of them both as they stand and changed."""
    spans = sentence_spans(text)
    first = draw.randrange(len(spans)) if spans else 0
    near = [span for span in spans[first:] if span[1] - spans[first][0] <= _LONGEST_TEXT]
    sentences = [text[start:end].rstrip("。！") for start, end in near]
    supported: dict[str, bool] = {}
    for sentence in draw.sample(sentences, len(sentences)):
        plain = 10 <= len(sentence) <= 50 and not re.search("[?？“”：]", sentence)
        if plain and len(supported) < 4 and (wrong := _changed(sentence, draw)):
            supported |= {sentence: True, wrong: False}
    return Judged(text[near[0][0] : near[-1][1]], supported) if supported else None


def _changed(sentence: str, draw: random.Random) -> str | None:
    changes = {pattern.sub(changed, sentence, count=1) for pattern, changed in _CHANGES}
    if possible := sorted(changes - {sentence}):
        return draw.choice(possible)
    # Two nouns of a kind change places, unless they stand side by side in a list.
    nouns = [w for w in word_spans(sentence) if w[1] - w[0] > 1]
    tag = draw.choice(("n", "nr", "ns"))
    nouns = [w for w in nouns if part_of_speech(sentence[slice(*w)]) == tag]
    if len(nouns) < 2 or re.search("[、和与或及]", sentence):
        return None
    (a, b), (c, d) = sorted(draw.sample(nouns, 2))
    swapped = sentence[:a] + sentence[c:d] + sentence[b:c] + sentence[a:b] + sentence[d:]
    return swapped if swapped != sentence and c > b else None
