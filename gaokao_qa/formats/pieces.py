"""Cut a text into the pieces that a writer sets: evenly styled runs, and pictures."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gaokao_qa.exam import PICTURE, Mark, Picture, Question, Style

Piece = tuple[str, set[Style]] | Picture


def pieces(text: str, marks: Sequence[Mark], pictures: Iterator[Picture]) -> list[Piece]:
    """Each placeholder takes the next of `pictures`, and stays as text if there is none."""
    places = {found.start() for found in re.finditer(re.escape(PICTURE), text)}
    cuts = {0, len(text), *places, *(at + len(PICTURE) for at in places)}
    styles: list[set[Style]] = [set() for _ in text] if marks else []
    for mark in marks:
        cuts |= {at for at in (mark.start, mark.end) if at < len(text)}
        for each in styles[mark.start : mark.end]:
            each.add(mark.style)
    cuts -= {at + step for at in places for step in range(1, len(PICTURE))}
    return [
        (start in places and next(pictures, None))
        or (text[start:end], styles[start] if marks else set())
        for start, end in pairwise(sorted(cuts))
    ]


def question_pieces(question: Question) -> tuple[list[Piece], list[list[Piece]]]:
    """The stem and the options. A picture that has lost its placeholder follows the stem."""
    pictures = iter(question.pictures)
    stem = pieces(question.stem, question.stem_marks, pictures)
    marks = question.option_marks or [[] for _ in question.options]
    options = [pieces(*each, pictures) for each in zip(question.options, marks, strict=True)]
    return [*stem, *pictures], options


def paragraphs(parts: list[Piece]) -> list[list[Piece]]:
    """The pieces of each line."""
    lines: list[list[Piece]] = [[]]
    for part in parts:
        if isinstance(part, Picture):
            lines[-1].append(part)
            continue
        first, *others = (line.removesuffix("\r") for line in part[0].split("\n"))
        lines[-1] += [(first, part[1])] if first else []
        lines += [[(line, part[1])] if line else [] for line in others]
    return lines
