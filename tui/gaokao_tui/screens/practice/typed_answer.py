"""Where a student types: a line for each blank, or a box for an open answer."""

from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.message import Message
from textual.widgets import Input, TextArea

from gaokao_qa.messages import say

_SIDEWAYS = ("cursor_left", "cursor_right")


class _Blank(Input):
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # With nothing typed, Left and Right go on turning the questions.
        return bool(self.value) or action not in _SIDEWAYS


class _Essay(TextArea):
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.text) or action not in _SIDEWAYS

    def on_key(self, event: events.Key) -> None:
        if event.key in ("enter", "ctrl+j"):
            event.prevent_default()
            event.stop()
            if event.key == "enter":
                self.post_message(TypedAnswer.Submitted())
            else:
                self.insert("\n")


class TypedAnswer(VerticalScroll, can_focus=False, inherit_bindings=False):
    class Submitted(Message):
        pass

    def __init__(self) -> None:
        super().__init__(id="typed")
        self.border_title = say("app_practice.yours")
        hint = say("app_practice.type_here")
        self._essay = _Essay(compact=True, highlight_cursor_line=False, placeholder=hint)
        self._blanks = [_Blank(compact=True)]
        self._used = 0

    def compose(self) -> ComposeResult:
        yield self._essay
        yield from self._blanks

    @property
    def text(self) -> str:
        """The answer, a line a blank."""
        if not self._used:
            return self._essay.text
        return "\n".join(blank.value for blank in self._blanks[: self._used])

    def present(self, blanks: int, text: str) -> None:
        """With no blanks, the box for an open answer."""
        self._used = blanks
        self._essay.display = not blanks
        while len(self._blanks) < blanks:
            self._blanks.append(_Blank(compact=True))
            self.mount(self._blanks[-1])
        pieces = text.split("\n") + [""] * blanks
        for index, blank in enumerate(self._blanks):
            blank.display = index < blanks
            if index < blanks:
                blank.value = pieces[index]
                key = "app_practice.nth_blank" if blanks > 1 else "app_practice.type_here"
                blank.placeholder = say(key, number=index + 1)
        if not blanks:
            self._essay.text = text
            self._essay.move_cursor(self._essay.document.end)
        self.screen.set_focus(self._blanks[0] if blanks else self._essay)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        following = self._blanks.index(event.input) + 1  # type: ignore[arg-type]
        if following < self._used:
            self.screen.set_focus(self._blanks[following])
        else:
            self.post_message(self.Submitted())
