"""Line breaking by the rules of Chinese typesetting, keeping Latin words and numbers whole."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from gaokao_tui.typeset.cells import WIDTHS

CLOSING = frozenset("，。、；：？！．）］｝〕〉》」』】〗”’…·～％℃,.;:?!)]}%")
OPENING = frozenset("（［｛〔〈《「『【〖“‘([{")
_FIRST_WIDE = "⺀"


def wrap(text: str, width: int, widths: Sequence[int] | None = None) -> Iterator[tuple[int, int]]:
    """The (start, end) of each line. Only spaces at the end of a line may overrun `width`."""
    edges = [0, *accumulate(map(WIDTHS.__getitem__, text) if widths is None else widths)]
    start = 0
    for paragraph in text.split("\n"):
        stop = start + len(paragraph)
        while True:
            fits = max(bisect_right(edges, edges[start] + width, start, stop + 1) - 1, start + 1)
            while fits < stop and text[fits].isspace():
                fits += 1
            end = stop if fits >= stop else _last_break(text, start, fits)
            yield start, end
            if end == stop:
                break
            start = end
        start = stop + 1


def _last_break(text: str, start: int, fits: int) -> int:
    inside_word = None
    for position in range(fits, start, -1):
        before, after = text[position - 1], text[position]
        if after in CLOSING or after.isspace() or before in OPENING or not WIDTHS[after]:
            continue
        if max(before, after) >= _FIRST_WIDE or before.isspace() or before in "-/":
            return position
        inside_word = inside_word or position
    return inside_word or fits
