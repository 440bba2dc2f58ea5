"""Blocks of text laid out in rows at one width. Rows are painted only when asked for."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Literal, NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from textual.strip import Strip
from textual.style import Style

from gaokao_qa.exam import Mark
from gaokao_tui.typeset.cells import WIDTHS, shown
from gaokao_tui.typeset.wrap import wrap

_MARKED = {"emphasis": "bold $text-accent", "underline": "underline", "wavy": ""}
_INDENT = 4
_BELOW = "$text-accent"
_PINYIN = "$text-secondary"
_HIGHLIGHT = "$evidence-foreground on $evidence-background"
_TINT = "on $evidence-background 35%"
_BADGE = "bold $background on $accent"


@dataclass(frozen=True)
class Block:
    """Text that is never read as markup. `label` hangs to its left; styles are Textual's."""

    text: str = ""
    style: str = ""
    label: str = ""
    label_style: str = ""
    marks: Sequence[Mark] = ()
    highlights: Sequence[tuple[int, int]] = ()
    # Fainter than highlights.
    tints: Sequence[tuple[int, int]] = ()
    # Drawn before the character at each position.
    badges: Mapping[int, str] = field(default_factory=dict)
    # A syllable, or "", for each character.
    pinyin: Sequence[str] = ()
    # Whether paragraphs start two characters in.
    indented: bool = False

    @cached_property
    def indents(self) -> set[int]:
        starts = re.finditer(r"^\S", self.text, re.MULTILINE) if self.indented else ()
        return {match.start() for match in starts}

    @cached_property
    def widths(self) -> list[int]:
        widths = list(map(WIDTHS.__getitem__, self.text))
        for position, syllable in enumerate(self.pinyin):
            if syllable:
                widths[position] = max(cell_len(syllable) + 1, 4)
        return widths

    @cached_property
    def styles(self) -> dict[int, str]:
        """The extra style of each character that has one."""
        styles: dict[int, str] = {}
        spans = [(mark.start, mark.end, _MARKED[mark.style]) for mark in self.marks]
        spans += [(*span, _TINT) for span in self.tints]
        for start, end, style in spans + [(*span, _HIGHLIGHT) for span in self.highlights]:
            for position in range(start, end):
                styles[position] = f"{styles.get(position, '')} {style}"
        return styles

    @cached_property
    def below(self) -> dict[int, str]:
        """The mark drawn under each character that has one. Dots win over waves."""
        return {
            position: style
            for style in ("wavy", "emphasis")
            for mark in self.marks
            if mark.style == style
            for position in range(mark.start, mark.end)
        }


class Row(NamedTuple):
    block: Block
    # The block's place among the blocks.
    number: int
    start: int
    end: int
    part: Literal["pinyin", "text", "below"]


class Layout:
    def __init__(self, blocks: Sequence[Block], width: int) -> None:
        self.width = width
        self.rows = [row for pair in enumerate(blocks) for row in _rows(*pair, width)]

    def first_highlight(self) -> int | None:
        for y, row in enumerate(self.rows):
            if row.block.highlights and row.end > row.block.highlights[0][0]:
                return y
        return None

    def strip(self, y: int, base: Style) -> Strip:
        row = self.rows[y]
        block = row.block
        label = shown(block.label)
        if row.start or row.part != "text":
            label = " " * cell_len(label)
        body = _over(base, block.style)
        segments = [Segment(label, _over(body, block.label_style).rich_style)]
        for style, cells in groupby(_cells(row), key=lambda cell: cell[1]):
            text = "".join(cell[0] for cell in cells)
            segments.append(Segment(text, _over(body, style).rich_style))
        return Strip(segments).adjust_cell_length(self.width, body.rich_style)


def _over(base: Style, style: str) -> Style:
    return base + Style.parse(style) if style.strip() else base


def _rows(number: int, block: Block, width: int) -> Iterator[Row]:
    widths = block.widths.copy()
    for position in block.indents:
        widths[position] += _INDENT
    for position, badge in block.badges.items():
        widths[position] += cell_len(badge)
    for start, end in wrap(block.text, width - cell_len(shown(block.label)), widths):
        if any(block.pinyin[start:end]):
            yield Row(block, number, start, end, "pinyin")
        yield Row(block, number, start, end, "text")
        if block.below and not block.below.keys().isdisjoint(range(start, end)):
            yield Row(block, number, start, end, "below")


def _cells(row: Row) -> Iterator[tuple[str, str]]:
    """The text and style of each character's place in a row."""
    block = row.block
    if row.start in block.indents:
        yield " " * _INDENT, ""
    for position in range(row.start, row.end):
        character, width = block.text[position], block.widths[position]
        if badge := block.badges.get(position):
            yield (badge, _BADGE) if row.part == "text" else (" " * cell_len(badge), "")
        if row.part == "text":
            yield (
                _centred(shown(character), WIDTHS[character], width),
                block.styles.get(position, ""),
            )
        elif row.part == "pinyin":
            yield block.pinyin[position].ljust(width), _PINYIN
        elif block.below.get(position) == "wavy":
            yield "~" * width, _BELOW
        elif position in block.below and width and not character.isspace():
            yield _centred("・", 2, width) if width > 1 else "˙", _BELOW
        else:
            yield " " * width, _BELOW


def _centred(glyph: str, size: int, width: int) -> str:
    """Centred under a syllable, whose last cell is the gap before the next."""
    left = max(width - 1 - size, 0) // 2
    return " " * left + glyph + " " * (width - size - left)
