"""Find the lettered options in a question's lines."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from gaokao_qa.exam import PICTURE
from gaokao_qa.formats.lines import Line, join
from gaokao_qa.formats.recognise.materials import runs_on
from gaokao_qa.formats.recognise.vocabulary import NAMED_BY_LETTER, narrow

_MARKER = re.compile(
    rf"\(([A-K])\)|([A-Z])(?: {{0,3}}([.、:)])|(?!{NAMED_BY_LETTER})(?=[ \t\[\d]|[^\x00-\x7f]|$))",
    re.M,
)
_SMALL_LETTER = re.compile(r"(?<!\S)[a-h](?=[.、)])")
_TRIM = " \t\n|\u3000\u00a0"
_BORDERS = re.compile(r"\A(?:\s|\|(?!\S))+|(?<![^\s])\|[\s|]*\Z")
# How surely a letter starts an option.
_SET_OFF, _SPACED, _DOTTED, _GLUED, _BARE = range(5)
_MAX_MARKERS = 400


@dataclass
class Options:
    before: Line
    options: list[Line] = field(default_factory=list)
    after: Line = field(default_factory=Line)
    # The letters as printed, if they are not A, B, C… once each.
    irregular: str = ""
    # The letters of those that colour or bold type sets apart from the rest.
    accented: str = ""


@dataclass(frozen=True)
class _Marker:
    letter: str
    start: int
    end: int
    rank: int
    style: str


def split_options(body: Line) -> Options:
    text = narrow(body.text)
    if re.search(r"\( *[A-H]* *\)[。.]?\na[.、)]", text) and not re.search(r"\sB[.、)]", text):
        text = _SMALL_LETTER.sub(lambda letter: letter[0].upper(), text)
    markers = _markers(text)
    chains = [_chain(markers, at) for at, each in enumerate(markers) if each.letter == "A"]
    chains = [chain for chain in chains if _is_credible(chain, text)]
    if not chains:
        return Options(body)
    chain = max(chains, key=lambda each: (len(each), -sum(m.rank for m in each), each[0].start))
    chain, irregular = _with_strays(chain, markers)
    end = _end_of_last(text, chain[-1])
    ends = [*(marker.start for marker in chain[1:]), end]
    options = [_unwrapped(body.cut(m.end, e)) for m, e in zip(chain, ends, strict=True)]
    if len({marker.letter for marker in chain}) == len(chain):
        # Read down the columns, and keep a place for a missing letter so that keys still fit.
        by_letter = {ord(m.letter) - ord("A"): each for m, each in zip(chain, options, strict=True)}
        options = [by_letter.get(index, Line()) for index in range(max(by_letter) + 1)]
    before = _trimmed(body.cut(0, chain[0].start))
    accented = _accented(body, chain, ends) if body.accents else ""
    return _with_pictures(Options(before, options, body.cut(end).strip(), irregular, accented))


def _markers(text: str) -> list[_Marker]:
    markers = []
    for match in _MARKER.finditer(text):
        start = match.start()
        before = text[max(start - 2, 0) : start]
        set_off = not before or before[-1] in "\n\t" or before in ("  ", "| ")
        style = "()" if match[1] else {"、": "."}.get(match[3], match[3] or "")
        if not style:
            rank = _BARE if set_off or before[-1] == " " else None
        elif set_off:
            rank = _SET_OFF
        elif before[-1] == " ":
            rank = _SPACED
        elif before[-1].isascii() and before[-1].isalnum():
            rank = _GLUED
        else:
            rank = None if before[-1] == "(" and style == ")" else _DOTTED
        if rank is not None:
            markers.append(_Marker(match[1] or match[2], start, match.end(), rank, style))
    return markers[-_MAX_MARKERS:]


def _chain(markers: list[_Marker], at: int) -> list[_Marker]:
    """A, and then the surest marker of each next letter."""
    chain = [markers[at]]
    later = markers[at + 1 :]
    later = later[: next((i for i, m in enumerate(later) if m.letter == "A" and not m.rank), None)]
    while True:
        letter = chr(ord(chain[-1].letter) + 1)
        found = [m for m in later if m.letter == letter and m.start >= chain[-1].end]
        # Past D, a stray capital inside the last option must not start another.
        if letter > "D":
            found = [m for m in found if m.rank <= max(each.rank for each in chain[1:])]
        if not found:
            return chain
        chain.append(min(found, key=lambda m: (m.rank, m.style != chain[0].style)))


def _with_strays(chain: list[_Marker], markers: list[_Marker]) -> tuple[list[_Marker], str]:
    """Take in letters that are out of order, skipped to or repeated; name them if misprinted."""
    first = chain[0]
    alike = [
        m for m in markers if m.start >= first.start and m.style == first.style and m.letter <= "H"
    ]
    for rank in (_SET_OFF, _SPACED):
        found = [marker for marker in alike if marker.rank <= rank]
        printed = "".join(marker.letter for marker in found)
        if len(found) <= len(chain) or printed.count("A") != 1 or printed[0] != "A":
            continue
        if sorted(printed) == list("ABCDEFGH"[: len(printed)]):
            return found, ""
        in_a_row = any(marker.rank == _SPACED for marker in chain)
        if rank == _SET_OFF or (in_a_row and len(found) < 6 and list(printed) == sorted(printed)):
            return found, printed
    return chain, ""


def _is_credible(chain: list[_Marker], text: str) -> bool:
    if len(chain) < 2:
        return False
    contents = [text[a.end : b.start].strip() for a, b in pairwise(chain)]
    starts_line = text[max(chain[0].start - 1, 0)] == "\n" or not chain[0].start
    if chain[0].style == ":":
        return len(chain) > 2 and starts_line
    if not all(contents):
        # Options that were pictures leave bare letters; "A、B、C三点" is prose.
        return (
            starts_line
            and len(chain) > 2
            and all(text[m.end : m.end + 1].strip() == "" for m in chain)
        )
    if sum(marker.rank == _BARE for marker in chain) > 1:
        return starts_line and (len(chain) > 2 or len(contents[0]) < 5)
    if starts_line or chain[0].rank == _SET_OFF:
        return True
    # "装置A、装置B、装置C" is prose too.
    listed = chain[0].rank != _SPACED and text[chain[0].end - 1] == "、"
    return (len(chain) > 2 and not listed) or bool(
        re.search(r"[)?。:_]\s*$", text[max(chain[0].start - 9, 0) : chain[0].start])
    )


def _end_of_last(text: str, last: _Marker) -> int:
    start = text.rfind("\n", 0, last.start) + 1
    lines = text[start:].split("\n")
    count = 1
    if len(lines) > 1 and not text[last.end : start + len(lines[0])].strip():
        count = 2
    while count < len(lines) and runs_on(lines[count - 1], lines[count]):
        count += 1
    return start + len("\n".join(lines[:count]))


def _trimmed(line: Line) -> Line:
    """Without a table's borders, though not the bars of |AB|."""
    return (join(line.split_at(_BORDERS), "") if "|" in line.text else line).strip()


def _accented(body: Line, chain: list[_Marker], ends: list[int]) -> str:
    for look in ("colour", "bold"):
        inked = {at for a, b, each in body.accents if each == look for at in range(a, b)}
        chosen = [
            marker.letter
            for marker, end in zip(chain, ends, strict=True)
            if marker.start in inked or _is_covered(body.text, range(marker.end, end), inked)
        ]
        # Colour may pick out every option, if the stem is plain; bold letters may be a style.
        picks_all = look == "colour" and not _is_covered(body.text, range(chain[0].start), inked)
        if chosen and (len(chosen) < len(chain) or picks_all):
            return "".join(sorted(chosen))
    return ""


def _is_covered(text: str, span: range, inked: set[int]) -> bool:
    words = [at for at in span if text[at].isalnum()]
    return bool(words) and inked.issuperset(words)


def _unwrapped(option: Line) -> Line:
    lines = [line.strip() for line in _trimmed(option).split("\n")]
    return lines[0] if len(lines) == 1 else join(lines, " " if option.text.isascii() else "")


def _with_pictures(found: Options) -> Options:
    """Give empty options the row of pictures that is printed over their letters."""
    if any(option.text for option in found.options):
        return found
    pictures = found.before.pictures[-len(found.options) :]
    if len(pictures) == len(found.options):
        start = pictures[0][0]
        if not found.before.text[start:].replace(PICTURE, "").strip(_TRIM):
            found.options = [found.before.cut(at, at + len(PICTURE)) for at, _ in pictures]
            found.before = found.before.cut(0, start).strip()
    return found
