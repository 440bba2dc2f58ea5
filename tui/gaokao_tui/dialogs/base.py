"""The frame that every dialog has."""

from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from gaokao_qa.messages import say
from gaokao_tui.typeset import Prose
from gaokao_tui.typeset.cells import shown
from gaokao_tui.widgets.controls import Push

Result = TypeVar("Result")


class Dialog(ModalScreen[Result | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel"),
        Binding("up,left", "app.focus_previous"),
        Binding("down,right", "app.focus_next"),
    ]

    def __init__(self, title: str, accept: str = "") -> None:
        super().__init__()
        self._heading = title
        self._accept = accept or say("app.ok")

    def compose(self) -> ComposeResult:
        with Vertical(id="frame") as frame:
            frame.border_title = Content(shown(self._heading))
            yield from self.body()
            yield Static(id="complaint")
            yield HorizontalGroup(*self.buttons(), id="buttons")

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def buttons(self) -> list[Push]:
        return [Push(self._accept, "accept", id="accept", classes="primary"), self.cancel_button()]

    def cancel_button(self, key: str = "app.cancel") -> Push:
        return Push(say(key), "cancel", id="cancel")

    def complain(self, message: str) -> None:
        """Say what is wrong with the user's entry, which stays for them to correct."""
        complaint = self.query_one("#complaint", Static)
        complaint.update(Prose(message))
        complaint.display = bool(message)

    def finish(self, result: Result | None) -> None:
        """Dismiss once, however many clicks or keys were queued."""
        if self.is_active:
            self.dismiss(result)

    def action_cancel(self) -> None:
        self.finish(None)
