"""A table whose columns fit the width and whose rows are fetched only when they come into sight."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style

from gaokao_tui.typeset import Block, Layout
from gaokao_tui.typeset.cells import fitted

Item = TypeVar("Item")
# Text, or text and its style.
Cell = str | tuple[str, str]


@dataclass(frozen=True)
class Column:
    title: str = ""
    # None: an equal share of what the other columns leave.
    width: int | None = None
    right: bool = False
    # Left out when the table is narrower than this.
    needs: int = 0


class Table(ScrollView, Generic[Item], can_focus=True):
    """Enter is left to the screen; `clicks` clicks on a row press it."""

    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {"table--cursor", "table--header"}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("pageup", "turn(-1)"),
        Binding("pagedown", "turn(1)"),
        Binding("home", "jump(0)"),
        Binding("end", "jump(-1)"),
    ]

    @dataclass
    class _Event(Message):
        table: "Table"

        @property
        def control(self) -> "Table":
            return self.table

    class Moved(_Event):
        """The cursor is on another row, or the rows have changed."""

    class Ticked(_Event):
        """A click at the very start of a row, where a tick box stands."""

    def __init__(
        self,
        columns: Sequence[Column],
        cells: Callable[[Item], Sequence[Cell]],
        *,
        empty: str = "",
        ticks: bool = False,
        clicks: int = 2,
        id: str | None = None,
    ) -> None:
        super().__init__(id=id, classes="pane")
        self._columns = columns
        self._cells = cells
        self._ticks = ticks
        self._clicks = clicks
        self._top = int(any(column.title for column in columns))
        self.empty = empty
        self.items: Sequence[Item] = ()
        self.cursor = 0

    @property
    def current(self) -> Item | None:
        return self.items[self.cursor] if self.items else None

    def show(self, items: Sequence[Item], cursor: int | None = None) -> None:
        """Replace the rows. The cursor stays where it was unless told."""
        self.items = items
        self.refresh()
        self.move_to(self.cursor if cursor is None else cursor)

    def move_to(self, row: int) -> None:
        self.virtual_size = Size(0, len(self.items) + self._top)
        before, self.cursor = self.cursor, max(min(row, len(self.items) - 1), 0)
        self._reveal_cursor()
        for changed in (before, self.cursor):
            self.refresh_line(changed + self._top)
        self.post_message(self.Moved(self))

    def on_resize(self) -> None:
        self._reveal_cursor()

    def _reveal_cursor(self) -> None:
        lowest = self.cursor - max(self.size.height - self._top, 1) + 1
        top = min(max(self.scroll_y, lowest), self.cursor) if self.size.height else 0
        self.scroll_to(y=top, animate=False, force=True)

    def action_move(self, rows: int) -> None:
        self.move_to(self.cursor + rows)

    def action_turn(self, pages: int) -> None:
        self.action_move(pages * (self.size.height - self._top))

    def action_jump(self, row: int) -> None:
        self.move_to(row % max(len(self.items), 1))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or offset.y < self._top:
            return
        row = offset.y - self._top + self.scroll_offset.y
        if row < len(self.items):
            self.move_to(row)
            if self._ticks and offset.x <= 3:
                self.post_message(self.Ticked(self))
            elif event.chain == self._clicks:
                self.app.simulate_key("enter")

    def render_line(self, y: int) -> Strip:
        width = self.scrollable_content_region.width
        base = self.visual_style
        row = y - self._top + self.scroll_offset.y
        if not self.items:
            note = Layout([Block("\n" + self.empty, "$foreground-muted", label=" ")], width)
            if y < len(note.rows):
                return note.strip(y, base)
        elif y < self._top:
            titles = [column.title for column in self._columns]
            return self._paint(titles, self.get_visual_style("table--header"), width)
        elif row < len(self.items):
            style = self.get_visual_style("table--cursor") if row == self.cursor else base
            return self._paint(self._cells(self.items[row]), style, width)
        return Strip.blank(width, base.rich_style)

    def _paint(self, cells: Sequence[Cell], base: Style, width: int) -> Strip:
        kept = [pair for pair in zip(self._columns, cells, strict=True) if pair[0].needs <= width]
        sizes = [column.width and max(column.width, cell_len(column.title)) for column, _ in kept]
        spare = width - sum((size or 0) + 1 for size in sizes)
        share = max(spare // max(sizes.count(None), 1), 2)
        segments = []
        for (column, cell), size in zip(kept, sizes, strict=True):
            text, extra = (cell, "") if isinstance(cell, str) else cell
            style = base + Style.parse(extra) if extra else base
            segments.append(
                Segment(" " + fitted(text, size or share, column.right), style.rich_style)
            )
        return Strip(segments).adjust_cell_length(width, base.rich_style)
