"""The answer card: every question's status at a glance, and the way to any of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style

from gaokao_qa.messages import say
from gaokao_tui.dialogs.base import Dialog
from gaokao_tui.screens.practice.feedback import STATUSES


class AnswerCard(ScrollView, can_focus=False):
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "move(-1, 0)"),
        Binding("right", "move(1, 0)"),
        Binding("up", "move(0, -1)"),
        Binding("down", "move(0, 1)"),
    ]

    @dataclass
    class Clicked(Message):
        position: int

    def __init__(self, statuses: Sequence[str] = (), cursor: int = 0) -> None:
        super().__init__()
        self._statuses, self.cursor = statuses, cursor

    @property
    def _cell(self) -> int:
        return max(len(str(len(self._statuses))), 2) + 4

    @property
    def _columns(self) -> int:
        return max(self.scrollable_content_region.width // self._cell, 1)

    def show(self, statuses: Sequence[str], cursor: int) -> None:
        self._statuses, self.cursor = statuses, cursor
        self.on_resize()

    def on_resize(self) -> None:
        self.virtual_size = Size(0, -(-len(self._statuses) // self._columns))
        top = self.cursor // self._columns - self.size.height // 2
        self.scroll_to(y=max(top, 0), animate=False, force=True)
        self.refresh()

    def action_move(self, columns: int, rows: int) -> None:
        cursor = self.cursor + columns + rows * self._columns
        self.show(self._statuses, max(min(cursor, len(self._statuses) - 1), 0))

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is not None:
            column = offset.x // self._cell
            position = (offset.y + self.scroll_offset.y) * self._columns + column
            if column < self._columns and position < len(self._statuses):
                self.post_message(self.Clicked(position))

    def render_line(self, y: int) -> Strip:
        base, columns, cell = self.visual_style, self._columns, self._cell
        first = (y + self.scroll_offset.y) * columns
        segments = []
        for position, status in enumerate(self._statuses[first : first + columns], first):
            sign, colour = STATUSES.get(status, (" ", ""))
            style = (
                f"$text-{colour} on ${colour}-muted" if colour else "$foreground-muted on $surface"
            )
            if position == self.cursor:
                style = "bold $background on $primary"
            label = f"{position + 1}{sign} ".rjust(cell - 1)
            segments.append(Segment(label, (base + Style.parse(style)).rich_style))
            segments.append(Segment(" ", base.rich_style))
        return Strip(segments).adjust_cell_length(self.size.width, base.rich_style)


class CardDialog(Dialog[int]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "accept"), Binding("f2", "cancel")]

    def __init__(self, statuses: Sequence[str], position: int) -> None:
        super().__init__(say("app_keys.card"), say("app_practice.go_there"))
        self._card = AnswerCard(statuses, position)
        self._card.can_focus = True

    def body(self) -> ComposeResult:
        yield self._card

    def on_answer_card_clicked(self, event: AnswerCard.Clicked) -> None:
        self.finish(event.position)

    def action_accept(self) -> None:
        self.finish(self._card.cursor)
