"""One-line form controls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from rich.cells import cell_len
from textual import events
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, Static

from gaokao_tui.typeset.cells import fitted

Value = TypeVar("Value")
# An input has one line; this stands for a line break in it.
BREAK = "↵"


@dataclass
class Changed(Message):
    """The user has given a control another value."""

    widget: Widget

    @property
    def control(self) -> Widget:
        return self.widget


class Push(Widget, can_focus=True):
    """A button that runs one of its screen's actions."""

    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,space", "press")]

    def __init__(
        self, label: str, action: str, *, id: str | None = None, classes: str = ""
    ) -> None:
        super().__init__(id=id, classes=classes)
        self._label, self._action = label, action

    def become(self, label: str, action: str) -> None:
        if (label, action) != (self._label, self._action):
            self._label, self._action = label, action
            self.refresh(layout=True)

    def render(self) -> Content:
        return Content(self._label)

    def on_click(self) -> None:
        self.action_press()

    def action_press(self) -> None:
        self.screen.call_later(self.app.run_action, self._action, self.screen)


class Segments(Widget, Generic[Value], can_focus=True):
    """A few values side by side, of which one is chosen."""

    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)"),
        Binding("right,space", "step(1)"),
    ]
    COMPONENT_CLASSES: ClassVar[set[str]] = {"segments--chosen"}

    def __init__(self, choices: Sequence[tuple[Value, str]], value: Value) -> None:
        super().__init__()
        self._values = [choice for choice, _ in choices]
        self._labels = [f" {label} " for _, label in choices]
        self.value = value

    def render(self) -> Content:
        chosen = self.get_visual_style("segments--chosen")
        return Content.assemble(
            *(
                (label, chosen if value == self.value else "")
                for value, label in zip(self._values, self._labels, strict=True)
            )
        )

    def action_step(self, step: int) -> None:
        self._choose((self._values.index(self.value) + step) % len(self._values))

    def on_click(self, event: events.Click) -> None:
        edge = 0
        for index, label in enumerate(self._labels):
            edge += cell_len(label)
            if event.x < edge:
                return self._choose(index)

    def _choose(self, index: int) -> None:
        self.value = self._values[index]
        self.refresh()
        self.post_message(Changed(self))


class Dropdown(Widget, Generic[Value], can_focus=True):
    """One value out of a list that may be long, and is fetched when it is opened."""

    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,space", "open")]

    def __init__(
        self,
        title: str,
        choices: Callable[[], Sequence[tuple[Value, str, str]]],
        value: Value,
        label: str,
        *,
        id: str | None = None,
    ) -> None:
        super().__init__(id=id)
        self._title, self._choices = title, choices
        self.value, self.label = value, label

    def set(self, value: Value, label: str) -> None:
        self.value, self.label = value, label
        self.refresh()
        self.post_message(Changed(self))

    def render(self) -> Content:
        return Content(fitted(self.label, self.size.width - 2) + " ▾")

    async def on_click(self) -> None:
        await self.run_action("open")

    def action_open(self) -> None:
        from gaokao_tui.dialogs.choose import Choose

        def chosen(choice: tuple[Value, str, str] | None) -> None:
            if choice:
                self.set(*choice[:2])

        self.app.push_screen(Choose(self._title, self._choices(), self.value), chosen)


class Line(Input):
    """A framed input. Textual's own keeps only the first line of what is pasted."""

    def __init__(self, title: str, placeholder: str) -> None:
        super().__init__(placeholder=placeholder, select_on_focus=False)
        self.border_title = title

    def on_paste(self, event: events.Paste) -> None:
        event.text = BREAK.join(event.text.strip().splitlines())

    @property
    def text(self) -> str:
        return self.value.replace(BREAK, "\n").strip()

    @text.setter
    def text(self, text: str) -> None:
        self.value = text.replace("\n", BREAK)

    def clear_if(self, text: str) -> None:
        """What was typed while `text` was being answered stays."""
        if self.text == text:
            self.clear()


def field(label: str, *controls: Widget, id: str | None = None) -> HorizontalGroup:
    """A row of a form."""
    return HorizontalGroup(
        Static(Content(label), classes="name"), *controls, id=id, classes="field"
    )
