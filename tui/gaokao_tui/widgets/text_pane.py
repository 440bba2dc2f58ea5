"""A scrolling pane of typeset text. Only the rows in sight are painted."""

from dataclasses import dataclass

from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from gaokao_tui.typeset import Block, Layout


class TextPane(ScrollView, can_focus=True):
    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        pane: "TextPane"
        # Its place among the blocks shown.
        block: int

    def __init__(self, *blocks: Block, id: str | None = None, classes: str = "pane") -> None:
        super().__init__(id=id, classes=classes)
        self._blocks = blocks
        self._typeset = Layout((), 0)
        self._wanted: range | None = None

    def show(self, *blocks: Block, keep_place: bool = False) -> None:
        """Replace the text, and go to its first highlight, or else its top."""
        self._blocks = blocks
        self._wanted = None
        self._lay_out(keep_place)

    def reveal(self, blocks: range) -> None:
        """Scroll as little as will show these blocks, or their start if they are too tall."""
        self._wanted = blocks
        rows = [y for y, row in enumerate(self._typeset.rows) if row.number in blocks]
        if rows:
            top = min(max(self.scroll_y, rows[-1] + 1 - self.size.height), rows[0])
            self.scroll_to(y=top, animate=False, force=True)

    def turn(self, pages: int) -> None:
        self.scroll_to(y=self.scroll_y + pages * (self.size.height - 2), animate=False)

    def on_click(self, event: events.Click) -> None:
        offset, rows = event.get_content_offset(self), self._typeset.rows
        if offset is not None and (y := offset.y + self.scroll_offset.y) < len(rows):
            self.post_message(self.Clicked(self, rows[y].number))

    def on_resize(self) -> None:
        if self.scrollable_content_region.width != self._typeset.width:
            self._lay_out(keep_place=True)
        if self._wanted is not None:
            self.reveal(self._wanted)

    def _lay_out(self, keep_place: bool) -> None:
        place = self.scroll_y / max(len(self._typeset.rows), 1) if keep_place else 0
        width = self.scrollable_content_region.width
        self._typeset = Layout(self._blocks if width > 0 else (), width)
        self.virtual_size = Size(0, len(self._typeset.rows))
        top = round(place * len(self._typeset.rows))
        if (highlight := self._typeset.first_highlight()) is not None:
            top = highlight - self.size.height // 3
        self.scroll_to(y=max(top, 0), animate=False, force=True)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        if y >= len(self._typeset.rows):
            return Strip.blank(self.size.width, self.visual_style.rich_style)
        return self._typeset.strip(y, self.visual_style)
