"""Styled lines: what extraction makes of a file, and what recognition makes a paper of."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from gaokao_qa.exam import PICTURE, Mark, Picture, Style

# What the file itself says a paragraph is. "paragraph" continues a passage, and "whole" is one
# part of a question, line breaks and all.
Role = Literal[
    "",
    "title",
    "heading",
    "section",
    "passage_title",
    "passage",
    "paragraph",
    "whole",
    "option_row",
]

Accent = Literal["colour", "bold"]

CELL_BORDER = " | "


@dataclass(frozen=True, slots=True)
class Line:
    """A text whose marks and pictures follow it through slicing and joining."""

    text: str = ""
    marks: tuple[Mark, ...] = ()
    # Each with the offset of its placeholder.
    pictures: tuple[tuple[int, Picture], ...] = ()
    role: Role = ""
    # Start, end and look. They may give a key away, so a paper does not keep them.
    accents: tuple[tuple[int, int, Accent], ...] = ()

    def cut(self, start: int, end: int | None = None) -> "Line":
        end = len(self.text) if end is None else end
        if not (self.marks or self.pictures or self.accents):
            return Line(self.text[start:end], role=self.role)
        marks = tuple(
            Mark(max(mark.start, start) - start, min(mark.end, end) - start, mark.style)
            for mark in self.marks
            if max(mark.start, start) < min(mark.end, end)
        )
        pictures = tuple((at - start, each) for at, each in self.pictures if start <= at < end)
        accents = tuple(
            (max(a, start) - start, min(b, end) - start, look)
            for a, b, look in self.accents
            if max(a, start) < min(b, end)
        )
        return Line(self.text[start:end], marks, pictures, self.role, accents)

    def strip(self, characters: str | None = None) -> "Line":
        kept = self.text.strip(characters)
        if len(kept) == len(self.text):
            return self
        start = len(self.text) - len(self.text.lstrip(characters))
        return self.cut(start, start + len(kept))

    def splice(self, start: int, end: int, text: str) -> "Line":
        return join([self.cut(0, start), Line(text), self.cut(end)], "").with_role(self.role)

    def split(self, separator: str) -> list["Line"]:
        parts, start = [], 0
        for part in self.text.split(separator):
            parts.append(self.cut(start, start + len(part)))
            start += len(part) + len(separator)
        return parts

    def split_at(self, pattern: re.Pattern[str]) -> list["Line"]:
        edges = [0, *(edge for match in pattern.finditer(self.text) for edge in match.span())]
        return [self.cut(a, b) for a, b in zip(edges[::2], [*edges[1::2], None], strict=True)]

    def with_role(self, role: Role) -> "Line":
        return self if role == self.role else replace(self, role=role)

    def picture_list(self) -> list[Picture]:
        return [picture for _, picture in self.pictures]


def join(lines: Iterable[Line], separator: str = "\n") -> Line:
    texts: list[str] = []
    marks: list[Mark] = []
    pictures: list[tuple[int, Picture]] = []
    accents: list[tuple[int, int, Accent]] = []
    offset = 0
    for line in lines:
        texts.append(line.text)
        if line.marks:
            marks += [Mark(m.start + offset, m.end + offset, m.style) for m in line.marks]
        if line.pictures:
            pictures += [(at + offset, picture) for at, picture in line.pictures]
        for start, end, look in line.accents:
            continued = accents and accents[-1][1:] == (start + offset, look)
            accents.append((accents.pop()[0] if continued else start + offset, end + offset, look))
        offset += len(line.text) + len(separator)
    return Line(separator.join(texts), _merged(marks), tuple(pictures), accents=tuple(accents))


def styled(text: str, styles: Iterable[Style], accent: Accent | None = None) -> Line:
    if not text:
        return Line()
    marks = tuple(Mark(0, len(text), style) for style in styles)
    return Line(text, marks, accents=((0, len(text), accent),) if accent else ())


def picture_line(picture: Picture) -> Line:
    return Line(PICTURE, pictures=((0, picture),))


def _merged(marks: list[Mark]) -> tuple[Mark, ...]:
    merged: list[Mark] = []
    latest: dict[Style, int] = {}
    for mark in marks:
        index = latest.get(mark.style)
        if index is not None and merged[index].end == mark.start:
            merged[index] = Mark(merged[index].start, mark.end, mark.style)
        else:
            latest[mark.style] = len(merged)
            merged.append(mark)
    return tuple(merged)


_EMPTY_UNDERLINE = re.compile(r"[\s_]*(?:[▲△]|(\d{1,3})|[①-⑳])?[\s_]*")


def show_blanks(line: Line) -> Line:
    """Write underlined spaces, and the number that may stand among them, as underscores."""
    pieces, done = [], 0
    for mark in line.marks:
        text = line.text[mark.start : mark.end]
        if mark.style == "emphasis" or mark.start < done or not _EMPTY_UNDERLINE.fullmatch(text):
            continue
        label = text.replace("_", " ").strip()
        if label == text:
            continue
        blank = text if "__" in text else f"___{label}___" if label else "______"
        # Questions tell a wavy blank from the straight ones.
        pieces += [
            line.cut(done, mark.start),
            styled(blank, ["wavy"] if mark.style == "wavy" else []),
        ]
        done = mark.end
    return join([*pieces, line.cut(done)], "").with_role(line.role) if pieces else line


def table_lines(rows: list[list[list[Line]]]) -> list[Line]:
    """A line a row or, where the table only lays out the page, the lines of its cells."""
    cells = [cell for row in rows for cell in row]
    if all(len(row) == 1 for row in rows) or any(_holds_questions(cell) for cell in cells):
        return [line for cell in cells for line in cell]
    if _is_matching(rows):
        captions = int(not any(re.search(r"\d", line.text) for line in rows[0][0]))
        columns = [line for side in (0, 1) for row in rows[captions:] for line in row[side]]
        return [*table_lines(rows[:captions]), *columns]
    lines = []
    for row in rows:
        texts = [join((line.strip() for line in cell if line.text.strip()), " ") for cell in row]
        if any(text.text for text in texts):
            lines.append(join(texts, CELL_BORDER))
    return lines


def _is_matching(rows: list[list[list[Line]]]) -> bool:
    """Whether numbered items on the left are to be paired with lettered ones on the right."""
    if any(len(row) != 2 for row in rows):
        return False
    left, right = (join(line.strip() for row in rows for line in row[side]).text for side in (0, 1))
    numbers = re.findall(r"^(?:[(（]\s*[)）]|_+)? ?\d{1,3}(?:[.．、]|__)|__\d{1,3}_+$", left, re.M)
    return len(numbers) > 1 and re.findall(r"^([A-K])[.．、]", right, re.M)[:3] == list("ABC")


def _holds_questions(cell: list[Line]) -> bool:
    text = "\n".join(line.text.strip() for line in cell)
    return bool(
        re.search(r"^\d{1,4}[.．、]", text, re.M) and re.search(r"^(A[.．、]|【?答案)", text, re.M)
    )
