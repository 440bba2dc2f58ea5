"""The headings, paragraphs and nested list items of a rule text, as offsets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from gaokao_qa.text.sentences import Span

_DEEPEST = 8
_NUMERAL = "[一二三四五六七八九十]{1,3}"
_STYLES = {
    "chapter": rf"第{_NUMERAL}[章节]",
    "article": rf"第(?:{_NUMERAL}|\d+)条",
    "hanzi": rf"{_NUMERAL}[、.]",
    "(hanzi)": rf"\({_NUMERAL}\)[、.]?",
    "firstly": rf"(?:{_NUMERAL}是|第{_NUMERAL}[,、]|其{_NUMERAL},|条件(?:{_NUMERAL}|\d):)",
    "decimal": r"\d{1,2}\.\d{1,2}(?= )",
    "digit": r"(?:\d{1,2}(?:、|\.(?!\d)|\.(?=\d{4}年|\d\d周?岁))|[⒈-⒛])",
    "(digit)": r"(?:\(?\d{1,2}\)[、.]?|[⑴-⒇])",
    "circled": r"[①-⑳][、.]?",
    "letter": r"(?:\(?[a-h]\)|[a-h][.、](?![a-z]\.))",
    "heading": r"#+",
    "stars": r"\*{2,}(?= )",
    "bullet": r"(?:\*(?!\*)|[-+·●○■□◆◇▪►➢√✓])",
}
_MARKERS = {style: re.compile(rf"{pattern} *") for style, pattern in _STYLES.items()}
_NUMBERED = "|".join(
    _STYLES[s] for s in ("hanzi", "(hanzi)", "firstly", "digit", "(digit)", "letter")
)
_INLINE = re.compile(
    r"(?<=。)(?=[^。;:]{0,40}(?:下列|以下|如下)[^。:]{0,40}:)"
    rf"|(?<=[:;。]) *(?={_NUMBERED})|(?<=[, ])(?=\(\d\)|[二三四五]是)"
    r"|(?<![第和或与、件])(?=[①-⑳])"
)
_TOPICS = "条件|对象|范围|要求|资格|材料|程序|流程|时间|标准|方式"
_BARE_HEADING = re.compile(rf"【?(?:\w{{2,4}}(?:{_TOPICS})|\w{{2,16}}(?:条件|要求))】?")
_OPENS_LIST = re.compile(r":\W*$|(下列|以下|如下|following)[^。]*。?$")
# A line this long that stops without punctuation was wrapped by the page, not by its author.
_WRAPPED = 28


@dataclass
class Node:
    span: Span
    style: str = ""
    children: list["Node"] = field(default_factory=list)


def outline(text: str, folded: str) -> list[Node]:
    root = Node((0, 0), "root")
    path = [root]
    for node in _nodes(text, folded):
        styles = [each.style for each in path]
        if not node.style and _BARE_HEADING.fullmatch(folded, *node.span):
            node.style = "" if _continues_bare_list(path, node, folded) else "heading-"
        if node.style.startswith(("heading", "chapter")) and node.style not in styles:
            del path[1 + sum(style.startswith(("heading", "chapter")) for style in styles) :]
        elif node.style and node.style in styles:
            del path[styles.index(node.style) :]
        elif node.style.startswith(("hanzi", "article")) and not _opens_list(path[-1], folded):
            _leave_paragraphs(path)
        elif node.style:
            if not (path[-1].style or _opens_list(path[-1], folded) or _is_title(path[-1], folded)):
                path.pop()
        elif _continues_bare_list(path, node, folded):
            node.style = "bare"
            del path[styles.index("bare") if "bare" in styles else len(path) :]
        else:
            _leave_list(path, folded)
        del path[_DEEPEST:]
        path[-1].children.append(node)
        path.append(node)
    return root.children


def _opens_list(node: Node, folded: str) -> bool:
    return bool(_OPENS_LIST.search(folded[slice(*node.span)][-80:]))


def _is_title(node: Node, folded: str) -> bool:
    own = folded[slice(*node.span)]
    return len(own) < 40 and not re.search("[。;,.]", own)


def _leave_paragraphs(path: list[Node]) -> None:
    while len(path) > 1 and not path[-1].style.startswith(("heading", "chapter")):
        path.pop()


def _leave_list(path: list[Node], folded: str) -> None:
    """A paragraph belongs to the nearest section, not to the list item before it."""
    while len(path) > 1:
        last = path[-1]
        section = last.style.startswith(("heading", "chapter", "article", "hanzi"))
        headed = last.style.startswith(("(hanzi)", "digit")) and _is_title(last, folded)
        if section or (headed and (last.children or _names_topic(last, folded))):
            return
        path.pop()


def _names_topic(node: Node, folded: str) -> bool:
    own = folded[slice(*node.span)]
    return bool(re.search(f"({_TOPICS}|金|贷款|补助|计划)$", own))


def _continues_bare_list(path: list[Node], node: Node, folded: str) -> bool:
    """Items without markers: the lines after a colon, up to the one that ends the sentence."""
    before = folded[slice(*path[-1].span)]
    if path[-1].style == "bare":
        return not before.endswith(("。", "."))
    return before.endswith(":") and node.span[1] - node.span[0] < 80


def _nodes(text: str, folded: str) -> Iterator[Node]:
    for line_start, line_end in _lines(text, folded):
        indent = len(line := folded[line_start:line_end]) - len(line.lstrip())
        cuts = [
            match.end() for match in _INLINE.finditer(folded, line_start + indent + 1, line_end)
        ]
        for start, end in zip([line_start, *cuts], [*cuts, line_end], strict=True):
            start += len(own := folded[start:end]) - len(own.lstrip(" \ufeff"))
            style, start = _marker(folded, start, end)
            start += len(own := folded[start:end]) - len(own.lstrip(" *"))
            end = start + len(folded[start:end].rstrip(" *"))
            if any(map(str.isalnum, folded[start:end])):
                yield Node((start, end), style + " " * (indent // 2 if style == "bullet" else 0))


def _marker(folded: str, start: int, end: int) -> tuple[str, int]:
    for style, pattern in _MARKERS.items():
        if match := pattern.match(folded, start, end):
            return style + (match[0].strip() if style == "heading" else ""), match.end()
    return "", start


def _lines(text: str, folded: str) -> list[Span]:
    lines: list[Span] = []
    wrapped = False
    width = max(_WRAPPED, 0.8 * max(map(len, text.splitlines())))
    for match in re.finditer(r"(?<![^\r\n])[^\r\n]*\S", text):
        start, end = match.span()
        opening = end - len(match[0].lstrip())
        adjacent = lines and text.count("\n", lines[-1][1], start) < 2
        fresh = _marker(folded, opening, end)[0] or re.match("[A-Z]|但|注[：:]", text[opening:end])
        if wrapped and adjacent and not fresh:
            lines[-1] = lines[-1][0], end
        else:
            lines.append((start, end))
        titled = re.search(r"(通知|办法|公告|细则|规定|简章|须知|示例.*\))$|^#", folded[start:end])
        stops = folded[end - 1] in "。;:.!?"
        wrapped = end - start >= width and not (stops or titled)
    return lines
