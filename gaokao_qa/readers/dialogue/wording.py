"""How alike two utterances are worded."""

from gaokao_qa.text.fold import fold


def bare(text: str) -> str:
    """Folded, without spaces and punctuation."""
    return "".join(filter(str.isalnum, fold(text)))


def likeness(one: str, other: str) -> float:
    """From 0 to 1: Dice's coefficient over characters and pairs of them."""
    first, second = ({*text, *map(str.__add__, text, text[1:])} for text in map(bare, (one, other)))
    return 2 * len(first & second) / (len(first) + len(second)) if first or second else 1.0
