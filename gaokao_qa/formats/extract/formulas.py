"""Formulas, raised and lowered text, and symbol fonts, as plain text."""

import re
from typing import Any

from gaokao_qa.formats.lines import Line, styled

MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"

_RAISED = dict(zip("0123456789+-−－＋=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁺⁼⁽⁾ⁿ", strict=True))
_LOWERED = dict(zip("0123456789+-−=()nxm", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙₓₘ", strict=True))
_SYMBOL_FONT = {
    **dict(zip(b"abcdefghiklmnpqrstuwxyz", "αβχδεφγηικλμνπθρστυωξψζ", strict=True)),
    **dict(zip(b"DFGLPQSW^@\\", "ΔΦΓΛΠΘΣΩ⊥≅∴", strict=True)),
    **dict(zip(b"\xa2\xa3\xa5\xac\xad\xae\xaf\xb0\xb1\xb3\xb4", "′≤∞←↑→↓°±≥×", strict=True)),
    **dict(zip(b"\xb7\xb8\xb9\xbb\xc7\xc8\xce\xd0\xd6\xd7\xde", "•÷≠≈∩∪∈∠√·⇒", strict=True)),
    **{code: chr(code) for code in b" !#%&()+,-./0123456789:;<=>?[]_{|}"},
}
_WINGDINGS = {0xFC: "√", 0xFB: "×", 0xA8: "□", 0x6F: "□", 0xFE: "☑", 0xE0: "→"}
_WINGDINGS |= dict(enumerate("①②③④⑤⑥⑦⑧⑨⑩", 0x81))


def shifted(text: str, raised: bool) -> str:
    """H₂O and x², where Unicode has the characters; otherwise the text as it is."""
    table = _RAISED if raised else _LOWERED
    if all(character in table or character.isspace() for character in text):
        return "".join(table.get(character, character) for character in text)
    return text


def symbol(code: int, font: str = "Symbol") -> str:
    """The character that a symbol font draws for `code`, which may be moved to U+F0xx."""
    table = {"Symbol": _SYMBOL_FONT, "Wingdings": _WINGDINGS}.get(font, {})
    return table.get(code & 0xFF, chr(code)) if code >> 8 in (0, 0xF0) else chr(code)


def _grouped(text: str) -> str:
    return text if text.isalnum() or len(text) < 2 else f"({text})"


def _script(text: str, raised: bool) -> str:
    moved = shifted(text, raised)
    return moved if moved != text or not text else ("^" if raised else "_") + _grouped(text)


def math_text(element: Any) -> str:
    """An Office Math element, on one line."""
    name = element.tag.rpartition("}")[2]
    if name == "t":
        return element.text or ""
    parts = [(child.tag.rpartition("}")[2], math_text(child)) for child in element]
    part = dict(parts)

    def sign(tag: str, default: str) -> str:
        found = element.find(f"{MATH}{name}Pr/{MATH}{tag}")
        return default if found is None else found.get(f"{MATH}val", default)

    body = part.get("e", "")
    scripts = _script(part.get("sub", ""), False) + _script(part.get("sup", ""), True)
    match name:
        case "f":
            return f"{_grouped(part.get('num', ''))}/{_grouped(part.get('den', ''))}"
        case "rad":
            return f"{shifted(part.get('deg', ''), True)}√{_grouped(body)}"
        case "sSup" | "sSub" | "sSubSup":
            return body + scripts
        case "sPre":
            return scripts + body
        case "nary":
            return sign("chr", "∫") + scripts + body
        case "acc":
            return body + sign("chr", "\u0302")
        case "d":
            inside = sign("sepChr", "|").join(text for tag, text in parts if tag == "e")
            return sign("begChr", "(") + inside + sign("endChr", ")")
        case "eqArr" | "m" | "mr":
            return ("; " if name != "mr" else ", ").join(text for _, text in parts if text)
    return "".join(text for _, text in parts)


def field_text(instruction: str) -> Line:
    """What an EQ field shows: older papers write pinyin, 加点字 and fractions with them."""
    field = re.match(r"\s*eq\s+(.*)", instruction, re.I | re.S)
    if not field:
        return Line()
    text = field[1].strip()
    if pinyin := re.search(r"\\o\s*\\a\w\s*\(\\s\\up ?\d+\(([^()]*)\)[,;]([^()]*)\)", text):
        return Line(f"{pinyin[2]}（{pinyin[1]}）")
    if dotted := re.match(r"\\o[^(]*\((?:\\s\\up ?\d+\()?(\w)\)?,[^.·．•]*[.·．•]\)+$", text):
        return styled(dotted[1], ["emphasis"])
    text = re.sub(r"\\f\(([^,]*),([^()]*)\)", lambda m: f"{_grouped(m[1])}/{_grouped(m[2])}", text)
    text = re.sub(r"\\r\(,?", "√(", text)
    return Line(re.sub(r"\\[a-z]+ ?\d*", "", text))
