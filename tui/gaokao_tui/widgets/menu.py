"""One of the home screen's menus."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from gaokao_qa.messages import say


class Menu(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pageup", "first"),
        Binding("pagedown", "last"),
    ]

    def __init__(self, audience: str, names: list[str]) -> None:
        super().__init__(id=audience)
        self.border_title = say(f"app_home.{audience}")
        self._names = names
        self._badges: dict[str, int] = {}
        self.fill()

    def fill(self, badges: dict[str, int] | None = None) -> None:
        """`badges` counts the questions behind entries. Rules part the entries if there is room."""
        self._badges = self._badges if badges is None else badges
        rule = [None] if self.app.has_class("tall") else []
        rows = [row for name in self._names for row in (*rule, Option(self._entry(name), name))]
        highlighted = self.highlighted or 0
        self.set_options(rows[len(rule) :])
        self.highlighted = highlighted

    def _entry(self, name: str) -> Content:
        count = self._badges.get(name)
        return Content.assemble(
            (say(f"app_home.{name}"), "bold"),
            (f"  {say('app.questions', count=count)}" if count else "", "$text-accent"),
            ("\n" + say(f"app_home.{name}_note"), "$foreground-muted"),
        )

    def action_cursor_up(self) -> None:
        if self.highlighted:
            super().action_cursor_up()
        else:
            self.screen.query_one("#next").focus()
