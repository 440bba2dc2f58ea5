"""Correct the network's scores for pairs of conditions by how a rule's lists are worded."""

import re
from itertools import groupby, pairwise

import numpy as np

from gaokao_qa.readers.rules.logic import Leaf
from gaokao_qa.text.fold import fold

# Each group is a style of marker. A chapter's or an article's number marks no item.
_MARKERS = re.compile(r"(\d+[.、])|(\(?\d+\))|(\([一二三四五六七八九十]+\))|([①-⑳])|([-*·●])")
_ONE_OF = r"(?<!分)之一|任[何意]?一|其中?一|\b(?:one|any) of\b"
_LEAD_SAYS_ONE = re.compile(rf"(?:{_ONE_OF})[^。;且并]{{0,30}}[:。]$")
_NOTE_SAYS_ONE = re.compile(
    rf"^[^。]{{0,6}}(?:以上|上述)[^。且并还]{{0,12}}(?:{_ONE_OF})[^。,]{{0,4}}即可"
)
_OR = re.compile(r"[的, ]*(?:或者?[是为]?|or) *")
_STATED = 5.0


def pool_lists(text: str, conditions: list[Leaf], alternatives: np.ndarray) -> None:
    """One word joins all of a list's items, and a stated "one of" stands. Works in place."""
    lines = list(re.finditer(r"\S.*", text))
    said = ["", *(fold(line[0]).rstrip() for line in lines), ""]
    starts = [leaf.clause.start for leaf in conditions]
    for style, run in groupby(range(len(lines)), lambda at: _style(said[at + 1])):
        own = list(run)
        edges = [*(lines[at].start() for at in own), lines[own[-1]].end()]
        # Which item each condition is in, from 1; 0 outside the list.
        items = np.searchsorted(edges, starts, "right") % len(edges)
        apart = (items[:, None] > 0) & (items[:, None] < items) & (alternatives != 0)
        if not (style and apart.any()):
            continue
        alternatives[apart] = alternatives[apart].mean()
        says_one = _LEAD_SAYS_ONE.search(said[own[0]]) or _NOTE_SAYS_ONE.search(said[own[-1] + 2])
        if says_one and not any(conditions[at].negated for at in np.flatnonzero(items)):
            alternatives[apart] = alternatives[apart].clip(min=_STATED)


def keep_stated_or(text: str, conditions: list[Leaf], alternatives: np.ndarray) -> None:
    """甲或乙 are alternatives; where both are ruled out, each must be absent. Works in place."""
    for at, (first, second) in enumerate(pairwise(conditions)):
        between = fold(text[first.clause.end : second.clause.start])
        if _OR.fullmatch(between) and first.negated == second.negated:
            alternatives[at, at + 1] = -_STATED if first.negated else _STATED


def _style(line: str) -> int | None:
    found = _MARKERS.match(line)
    return found.lastindex if found else None
