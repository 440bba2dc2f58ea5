"""Word's automatic numbering, which is not in a paragraph's text."""

import re
from dataclasses import dataclass
from typing import Any

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
VALUE = f"{W}val"

_ALPHABETS = {
    "upperLetter": "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "lowerLetter": "abcdefghijklmnopqrstuvwxyz",
    "decimalEnclosedCircle": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
    "decimalEnclosedParen": "⑴⑵⑶⑷⑸⑹⑺⑻⑼⑽⑾⑿⒀⒁⒂⒃⒄⒅⒆⒇",
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
    "upperRoman": [
        "I",
        "II",
        "III",
        "IV",
        "V",
        "VI",
        "VII",
        "VIII",
        "IX",
        "X",
        "XI",
        "XII",
        "XIII",
        "XIV",
        "XV",
    ],
    "lowerRoman": [
        "i",
        "ii",
        "iii",
        "iv",
        "v",
        "vi",
        "vii",
        "viii",
        "ix",
        "x",
        "xi",
        "xii",
        "xiii",
        "xiv",
        "xv",
    ],
}


def setting(element: Any, path: str, default: str = "") -> str:
    """The `w:val` at a path of WordprocessingML names, such as "numPr/numId"."""
    found = None if element is None else element.find(W + path.replace("/", "/" + W))
    return default if found is None else found.get(VALUE, default)


def numeral(value: int, form: str) -> str:
    if form.startswith(("chinese", "japaneseCounting", "taiwanese")) and 0 < value < 100:
        tens, ones = divmod(value, 10)
        digits = ["", *"一二三四五六七八九"]
        return (digits[tens] if tens > 1 else "") + ("十" if tens else "") + digits[ones]
    if form == "decimalEnclosedFullstop":
        return f"{value}."
    alphabet = _ALPHABETS.get(form.removesuffix("Chinese"), "")
    return alphabet[value - 1] if 0 < value <= len(alphabet) else str(value)


@dataclass(frozen=True)
class _Level:
    start: int
    form: str
    template: str


def _levels(elements: Any) -> dict[int, _Level]:
    return {
        int(level.get(f"{W}ilvl", 0)): _Level(
            int(setting(level, "start", "0")), setting(level, "numFmt"), setting(level, "lvlText")
        )
        for level in elements
    }


class Numbering:
    """Counts the paragraphs of each list, in document order."""

    def __init__(self, root: Any) -> None:
        self._lists: dict[str, tuple[str, dict[int, _Level]]] = {}
        self._restarts: dict[tuple[str, int], int] = {}
        self._counts: dict[str, dict[int, int]] = {}
        if root is None:
            return
        definitions = {
            each.get(f"{W}abstractNumId"): _levels(each.iter(f"{W}lvl"))
            for each in root.iter(f"{W}abstractNum")
        }
        for each in root.iter(f"{W}num"):
            name, definition = each.get(f"{W}numId"), setting(each, "abstractNumId")
            levels = definitions.get(definition, {}) | _levels(each.iter(f"{W}lvl"))
            self._lists[name] = definition, levels
            for override in each.iter(f"{W}lvlOverride"):
                if start := setting(override, "startOverride"):
                    self._restarts[name, int(override.get(f"{W}ilvl", 0))] = int(start)

    def label(self, name: str, depth: int) -> str:
        """What Word prints before the next paragraph of the list `name`."""
        definition, levels = self._lists.get(name, ("", {}))
        if (level := levels.get(depth)) is None or level.form == "bullet":
            return ""
        # Lists that share a definition count on from one another, unless told to restart.
        counts = self._counts.setdefault(definition, {})
        following = counts.get(depth, level.start - 1) + 1
        counts[depth] = self._restarts.pop((name, depth), following)
        for deeper in [each for each in counts if each > depth]:
            del counts[deeper]

        def count_at(match: re.Match[str]) -> str:
            index = int(match[1]) - 1
            shown = levels.get(index, level)
            form = shown.form
            return "" if form == "none" else numeral(counts.get(index, shown.start), form)

        label = re.sub(r"%(\d)", count_at, level.template)
        # Word sets a bare number off with a tab, which would be lost.
        return f"{label}. " if label.isascii() and label.isalnum() else label
