"""Setting Chinese text in terminal cells: line breaks, marks under characters, pinyin above."""

from gaokao_tui.typeset.layout import Block, Layout
from gaokao_tui.typeset.prose import Prose

__all__ = ["Block", "Layout", "Prose"]
