"""What the terminal is sent for each character of a user's text, and how many cells that takes."""

import unicodedata

from rich.cells import cell_len, get_character_cell_size, set_cell_size


class _Glyphs(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = glyph = _glyph(chr(code))
        return glyph


class _Widths(dict[str, int]):
    def __missing__(self, character: str) -> int:
        # The emoji selector widens the character before it.
        width = 1 if character == "\ufe0f" else sum(map(get_character_cell_size, shown(character)))
        self[character] = width
        return width


def _glyph(character: str) -> str:
    if character == "\r":
        return ""
    if character == "\t":
        return "  "
    # A control character would be obeyed by the terminal, not shown.
    if unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp"):
        return " "
    # Terminals give ① one cell and draw it over two.
    return character + " " if "①" <= character <= "⓿" else character


_GLYPHS = _Glyphs()
WIDTHS = _Widths()


def shown(text: str) -> str:
    return text.translate(_GLYPHS)


def fitted(text: str, width: int, right: bool = False) -> str:
    """`text` on one line of exactly `width` cells, ending in an ellipsis if it was cut."""
    line = shown(text[: 2 * width + 2])
    spare = width - cell_len(line)
    if spare < 0:
        return set_cell_size(line, width - 1) + "…" if width > 0 else ""
    return " " * spare + line if right else line + " " * spare
