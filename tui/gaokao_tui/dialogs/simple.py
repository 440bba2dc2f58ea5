"""A notice, a yes-or-no question, and a request for one line of text."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Input, Static

from gaokao_tui.dialogs.base import Dialog
from gaokao_tui.typeset import Block, Prose
from gaokao_tui.widgets.controls import Push


class Notice(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "cancel")]

    def __init__(self, title: str, *text: Block | str, error: bool = False) -> None:
        super().__init__(title)
        self._text = text
        self.set_class(error, "error", update=False)

    def body(self) -> ComposeResult:
        yield VerticalScroll(Static(Prose(*self._text)))

    def buttons(self) -> list[Push]:
        return [self.cancel_button("app.understood").add_class("primary", update=False)]


class Confirm(Dialog[bool]):
    def __init__(self, title: str, question: str, accept: str, risky: bool = False) -> None:
        super().__init__(title, accept)
        self._question, self._risky = question, risky

    def body(self) -> ComposeResult:
        yield Static(Prose(self._question))

    def on_mount(self) -> None:
        self.query_one("#cancel" if self._risky else "#accept").focus()

    def action_accept(self) -> None:
        self.finish(True)


class Prompt(Dialog[str]):
    def __init__(self, title: str, request: str, value: str = "") -> None:
        super().__init__(title)
        self._request, self._value = request, value

    def body(self) -> ComposeResult:
        yield Static(Prose(self._request, ""))
        yield Input(self._value, compact=True)

    def on_input_submitted(self) -> None:
        self.action_accept()

    def action_accept(self) -> None:
        if text := self.query_one(Input).value.strip():
            self.finish(text)
