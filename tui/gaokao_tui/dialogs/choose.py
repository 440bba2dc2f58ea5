"""Choose one thing from a list. A long list can be narrowed by typing."""

from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input

from gaokao_qa.messages import say
from gaokao_tui.dialogs.base import Dialog
from gaokao_tui.widgets.controls import Push
from gaokao_tui.widgets.table import Column, Table

Value = TypeVar("Value")
_SHORT = 10


class Choose(Dialog[tuple[Value, str, str]], Generic[Value]):
    """A choice is its value, its name and a note."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept"),
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
    ]

    def __init__(
        self, title: str, choices: Sequence[tuple[Value, str, str]], current: Value | None = None
    ) -> None:
        super().__init__(title)
        self._choices, self._current = choices, current
        notes = max((cell_len(note) for _, _, note in choices), default=0)
        self._table: Table[tuple[Value, str, str]] = Table(
            [Column(), Column(width=min(notes + 1, 40))],
            lambda choice: [choice[1], (choice[2], "$foreground-muted")],
            empty=say("app.nothing_found"),
            clicks=1,
        )
        self._table.styles.height = max(min(len(choices), 14), 2)

    def body(self) -> ComposeResult:
        if len(self._choices) > _SHORT:
            yield Input(placeholder=say("app.narrow_list"), compact=True)
        yield self._table

    def buttons(self) -> list[Push]:
        return [self.cancel_button()]

    def on_mount(self) -> None:
        values = [value for value, _, _ in self._choices]
        self._table.show(
            self._choices, values.index(self._current) if self._current in values else 0
        )

    def on_input_changed(self, event: Input.Changed) -> None:
        wanted = event.value.strip().casefold()
        self._table.show([choice for choice in self._choices if wanted in choice[1].casefold()], 0)

    def on_input_submitted(self) -> None:
        self.action_accept()

    def action_move(self, rows: int) -> None:
        self._table.action_move(rows)

    def action_accept(self) -> None:
        if self._table.current:
            self.finish(self._table.current)
