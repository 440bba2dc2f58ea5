"""Put each part of a question on a line of its own, and drop the page's furniture."""

import re
from collections.abc import Iterable, Iterator

from gaokao_qa.formats.lines import CELL_BORDER, Line, join
from gaokao_qa.formats.recognise.vocabulary import SECTION_NUMBER, THROUGH, narrow

_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff\u00ad\x00-\x08\x0e-\x1f]")
_FURNITURE = re.compile(
    r"(?:(?:答|解)?:? ?[_—\-=* ]{4,}。?"
    r"|.{0,20}第 ?\d+ ?页[ ,/(]*共 ?\d+ ?页\)?|第 ?\d+ ?页"
    r"|[…\-. ○]*[密装][…\-. ○]*[封订][…\-. ○]*线.{0,60}"
    r"|(?:(?:得 ?分|评卷人|阅卷人)[ |]*)+|题 ?号[ |]+一.*|答 ?案(?: *\|)+ *"
    r"|(?:(?:学校|班级|姓名|考号|学号|座位?号|准考证号|得分|成绩|分数|年级|考场|日期"
    r"|Class|Name|No\.|Score)[ :_]*){2,}"
    r"|(?:题号[ |\t]+答案[ |\t]*)+|声明:试题解析著作权.*)"
)
_LATE_LABEL = re.compile(
    r"【(?:(?:正确|参考|标准)?答案|(?:答案|试题)?解析|详解|知识点|考点|难度)】|\[(?:答案|解析)\]"
    r"|(?:(?<=[\s)。?;])|(?<=[A-H√×]))\(?(?:(?:正确|参考|标准)?答案|(?:答案|试题)?解析) ?:"
    r"|(?:正确|参考|标准)答案:(?= ?[A-H]+$)|(?<!正确|参考|标准|我的)答案:(?= ?[A-H]+$)"
)
_NUMBER_FIRST = re.compile(r"(?:\( *\) *)?(\d{1,4})[.、]")
_NUMBER_LATER = re.compile(r"(?:(?<=\s\s)|(?<=\t)|(?<=[)。] ))(?:\( *\) *)?(\d{1,4})[.、](?!\d)")
_NUMBER_AND_SUB = re.compile(r"(\d{1,4})(\((\d{1,2})\))[.、] ?")
_SECTION_AND_NUMBER = re.compile(
    rf"(?:{SECTION_NUMBER}) *"
    rf"(?=\d{{1,3}}(?:[.、](?!\d)|{THROUGH}\d{{1,3}}[ .:、]*[A-KT√×]))"
)
_CELL_LABEL = re.compile(r"([A-H])[.、]|\d+[.、](?!\d)|题号")
_LETTER_ROW = re.compile(r"A[.、]?(?: \| [B-H][.、]?)+")


def tidy(lines: Iterable[Line]) -> list[Line]:
    parts = [part for line in lines for part in _parts(_visible(line).strip())]
    kept = [part for part in _without_empty_grids(parts) if not _is_furniture(part)]
    return list(_with_cells_below(_options_from_tables(kept)))


def _visible(line: Line) -> Line:
    if not _INVISIBLE.search(line.text):
        return line
    return join(line.split_at(_INVISIBLE), "").with_role(line.role)


def _is_furniture(line: Line) -> bool:
    return len(line.text) < 400 and bool(_FURNITURE.fullmatch(narrow(line.text)))


def _parts(line: Line) -> Iterator[Line]:
    text = narrow(line.text)
    if section := _SECTION_AND_NUMBER.match(text):
        yield line.cut(0, section.end()).strip()
        line, text = line.cut(section.end()), text[section.end() :]
    if both := _NUMBER_AND_SUB.match(text):
        if both[3] == "1":
            yield Line(f"{both[1]}.")
        line = line.splice(0, both.end(), both[2])
        text = narrow(line.text)
    cuts = [match.start() for match in _LATE_LABEL.finditer(text, 1)]
    # Only a row of short questions; keys in a row are parted by the key reader.
    first = _NUMBER_FIRST.match(text)
    if first and not cuts and re.search(r"\( *\S? *\)|__|[ \t]B[.、]", text):
        number = int(first[1])
        for match in _NUMBER_LATER.finditer(text, first.end()):
            if int(match[1]) == number + 1:
                cuts.append(match.start())
                number += 1
    for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True):
        if start and text[start] == "(" and text[start + 1] in "答正参标解试":
            start, end = start + 1, start + len(text[start:end].rstrip(" )。"))
        if (part := line.cut(start, end).strip() if cuts else line).text:
            yield part


def _without_empty_grids(lines: list[Line]) -> Iterator[Line]:
    """Drop the 题号 row of a grid that is left empty for the student."""
    for line, following in zip(lines, [*lines[1:], Line()], strict=False):
        if not (
            re.match(r"题 ?号", line.text) and re.fullmatch(r"(答 ?案|选项)[ |]*", following.text)
        ):
            yield line


def _with_cells_below(lines: Iterable[Line]) -> Iterator[Line]:
    """Join each option in a table's row to the cell under it, which continues it."""
    above: list[Line] = []
    for line in lines:
        cells = line.split(CELL_BORDER) if CELL_BORDER in line.text else []
        labels = [_CELL_LABEL.match(narrow(cell.text)) for cell in cells]
        if above and len(cells) == len(above) and not any(labels) and not line.pictures:
            above = [join(pair, " ") for pair in zip(above, cells, strict=True)]
            continue
        if above:
            yield join(above, CELL_BORDER)
        above = cells if all(label and label[1] for label in labels) else []
        if not above:
            yield line
    if above:
        yield join(above, CELL_BORDER)


def _options_from_tables(lines: list[Line]) -> Iterator[Line]:
    """Pair a row of bare letters with the row of pictures above it, or the row below it."""
    taken: set[int] = set()
    for index, line in enumerate(lines):
        if line.text[0] not in "AＡ" or not _LETTER_ROW.fullmatch(narrow(line.text)):
            continue
        names = re.findall("[A-H]", narrow(line.text))
        above = [index - 1] if index and lines[index - 1].pictures else []
        for other in [*above, index + 1]:
            cells = lines[other].split(CELL_BORDER) if other < len(lines) else []
            if len(cells) == len(names) and other not in taken:
                pairs = zip(names, cells, strict=True)
                lines[index] = join((cell.splice(0, 0, f"{name}. ") for name, cell in pairs), "\t")
                taken.add(other)
                break
    return (line for index, line in enumerate(lines) if index not in taken)
