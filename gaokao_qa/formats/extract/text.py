"""Plain text and Markdown to lines."""

import re
from html import escape
from pathlib import Path
from urllib.parse import unquote

from gaokao_qa.files import read_bytes
from gaokao_qa.formats.extract.pictures import MEDIA_TYPES, embedded_picture, stored_picture
from gaokao_qa.formats.lines import CELL_BORDER, Line

_HEADING = re.compile(r"(#{1,6})\s+")
_RULE = re.compile(r"([-*] ?){3,}|={3,}|```\w*|\|?( ?:?-+:? ?\|)+( ?:?-+:? ?)?")
_BULLETS = re.compile(r"(> ?)*([-*+]\s+)?")
_BOLD = re.compile(r"\*\*(?=[^\s*])([^*]+)\*\*|(?<![\w*\\])\*(?=[^\s*])([^*]+)(?<=\S)\*(?![\w*])")
_IMAGE = re.compile(r"!\[[^\[\]]*\]\(<?([^()<>\"]*?)>?(?: \"[^\"]*\")?\)")
_TAG = re.compile(
    r"(</?(?:u|em|ins|sub|sup|br|img|strong|span|div|center|font|table|thead|tbody|tr|td|th)"
    r"(?:\s[^<>]*)?/?>|&#?\w{1,8};)"
)


def text_lines(text: str) -> list[Line]:
    return [Line(line) for line in text.splitlines()]


def looks_like_markdown(text: str) -> bool:
    return bool(re.search(r"^(#{1,6} \S|\*\*\S[^*\n]*\*\*|\|? ?:?-{3,}:? ?\|)", text, re.M))


def markdown_lines(text: str, folder: Path | None = None) -> list[Line]:
    """Line by line: a Markdown parser would renumber questions and take blanks for emphasis."""
    lines = []
    for source in re.sub(r"(?s)\A---\r?\n\w+:.*?\n---", "", text).splitlines():
        source = source.strip()
        if _RULE.fullmatch(source):
            continue
        heading = _HEADING.match(source)
        prefix = heading or _BULLETS.match(source)
        source = source[prefix.end() :] if prefix else source
        if source.startswith("|") and source.endswith("|"):
            source = CELL_BORDER.join(cell.strip() for cell in re.split(r"(?<!\\)\|", source)[1:-1])
        source = re.sub(r"\\([.()\[\]_*#|<>+~-])|\\$", r"\1", _BOLD.sub(r"\1\2", source))
        for line in _inline(_IMAGE.sub(r'<img src="\1">', source), folder):
            lines.append(line.with_role("heading") if heading else line)
    return lines


def _inline(source: str, folder: Path | None) -> list[Line]:
    parts = _TAG.split(source)
    if len(parts) == 1:
        return [Line(source)]
    from gaokao_qa.formats.extract.html import html_lines

    parts[::2] = [escape(part) for part in parts[::2]]
    return html_lines("".join(parts), lambda address: _picture(address, folder))


def _picture(address: str, folder: Path | None) -> Line:
    """Only pictures in the paper's own folder are read, so a paper cannot pull in other files."""
    address = unquote(address)
    relative = not re.search(r"^[/\\]|[:\0]", address) and len(address) < 250
    if folder and relative and address.rpartition(".")[2].lower() in MEDIA_TYPES:
        path = (folder / address).resolve()
        if path.is_relative_to(folder.resolve()) and path.is_file():
            return stored_picture(path.name, read_bytes(path))
    return embedded_picture(address)
