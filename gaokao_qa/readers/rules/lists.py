"""One word joins all of a list's items, so the network's scores for pairs of them are pooled."""

import re
from itertools import groupby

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
_STATED = 5.0


def pool_lists(text: str, conditions: list[Leaf], alternatives: np.ndarray) -> None:
    """Changes `alternatives` in place. Where the text says "one of", that stands."""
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


def _style(line: str) -> int | None:
    found = _MARKERS.match(line)
    return found.lastindex if found else None
