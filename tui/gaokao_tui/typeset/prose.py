"""Blocks as a Textual visual, for any widget that takes one."""

from rich.cells import cell_len
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual

from gaokao_tui.typeset.cells import shown
from gaokao_tui.typeset.layout import Block, Layout


class Prose(Visual):
    def __init__(self, *blocks: Block | str) -> None:
        self._blocks = [Block(block) if isinstance(block, str) else block for block in blocks]
        self._layout = Layout((), -1)

    def _at(self, width: int) -> Layout:
        if self._layout.width != width:
            self._layout = Layout(self._blocks, width)
        return self._layout

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        layout = self._at(width)
        return [layout.strip(y, style) for y in range(len(layout.rows))[:height]]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        lines = (block.label + line for block in self._blocks for line in block.text.split("\n"))
        return min(max((cell_len(shown(line)) for line in lines), default=0), container_width)

    def get_height(self, rules: RulesMap, width: int) -> int:
        return len(self._at(width).rows)
