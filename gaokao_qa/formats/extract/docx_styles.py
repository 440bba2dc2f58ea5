"""What a Word style says about a paragraph or a run."""

import re
from functools import lru_cache
from typing import Any

from gaokao_qa.exam import Style
from gaokao_qa.formats.extract.numbering import VALUE, W, setting
from gaokao_qa.formats.lines import Accent, Role

# Our own Word export names its paragraphs with these styles.
_ROLES: dict[str, Role] = {
    "title": "title",
    "试卷大题": "section",
    "试卷材料标题": "passage_title",
    "试卷材料": "passage",
    "试卷续段": "paragraph",
    "试卷题目": "whole",
    "试卷选项行": "option_row",
}
_LAYOUT_ONLY = "试卷版式"
_EFFECTS = {
    f"{W}{name}": name
    for name in ("u", "em", "vertAlign", "vanish", "rStyle", "b", "color", "highlight")
}


def _effects(properties: Any) -> dict[str, str]:
    if properties is None:
        return {}
    return {_EFFECTS[each.tag]: each.get(VALUE, "1") for each in properties.iterchildren(*_EFFECTS)}


def marked_as(effects: dict[str, str]) -> list[Style]:
    styles: list[Style] = []
    if effects.get("em", "none") != "none":
        styles.append("emphasis")
    # Word takes an underline element that names no kind for no underline.
    if (underline := effects.get("u", "none")) not in ("none", "1"):
        styles.append("wavy" if underline.startswith("wav") else "underline")
    return styles


def accent_of(effects: dict[str, str]) -> Accent | None:
    highlighted = effects.get("highlight", "none") not in ("none", "white")
    if highlighted or _is_vivid(effects.get("color", "")):
        return "colour"
    return "bold" if effects.get("b") in ("1", "true", "on") else None


@lru_cache(maxsize=64)
def _is_vivid(colour: str) -> bool:
    """Text pasted from the web comes in many greys, which mean nothing."""
    channels = bytes.fromhex(colour) if re.fullmatch("[0-9A-Fa-f]{6}", colour) else b"\0"
    return max(channels) - min(channels) > 80


class Styles:
    def __init__(self, root: Any) -> None:
        styles = () if root is None else root.iter(f"{W}style")
        self._styles = {style.get(f"{W}styleId"): style for style in styles}
        self._names = {key: setting(style, "name").lower() for key, style in self._styles.items()}

    def role(self, style: str) -> Role:
        name = self._names.get(style, "")
        return "heading" if name.startswith("heading") else _ROLES.get(name, "")

    def is_layout(self, style: str) -> bool:
        return self._names.get(style) == _LAYOUT_ONLY

    def numbering(self, style: str, name: str) -> str:
        """A numbering setting of the style, or of one that it is based on."""
        for _ in range(10):
            if (element := self._styles.get(style)) is None:
                break
            if value := setting(element, f"pPr/numPr/{name}"):
                return value
            style = setting(element, "basedOn")
        return ""

    def effects(self, properties: Any) -> dict[str, str]:
        """A run's underline, colour, raising and so on, with those of its character style."""
        own = _effects(properties)
        style = self._styles.get(own.get("rStyle")) if own else None
        return own if style is None else _effects(style.find(f"{W}rPr")) | own
