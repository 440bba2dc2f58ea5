"""The first screen: menus for students, teachers and questions, and the likeliest next step."""

import asyncio
from importlib import import_module
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import OptionList, Static

from gaokao_qa.bank import browse, students
from gaokao_qa.messages import say
from gaokao_qa.practice import selection, sessions
from gaokao_tui.flows import flow, reporting, start
from gaokao_tui.screens import MENUS
from gaokao_tui.screens.page import Page
from gaokao_tui.typeset.cells import fitted
from gaokao_tui.widgets.controls import Push
from gaokao_tui.widgets.menu import Menu

# NumPy comes with the graph, and would hold up a key for too long.
_LEFT_UNTIL_CHOSEN = ("history.browser",)
_IMPORT_EVERY_SECONDS = 0.05


class Home(Page):
    AREA = "app_home"
    AUTO_FOCUS = "#next"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "across(-1)"),
        Binding("right", "across(1)"),
        Binding("down", "app.focus('student')"),
        Binding("f2", "go('profiles:manage')", "students"),
        Binding("f9", "app.switch_theme", "theme"),
        Binding("ctrl+q", "app.quit", "quit"),
    ]

    def body(self) -> ComposeResult:
        with VerticalGroup(id="hall"):
            with VerticalGroup(id="welcome"):
                yield Static(id="greeting")
                yield Static(id="summary")
                yield Push("", "", id="next", classes="primary")
            with HorizontalGroup(id="menus"):
                for audience, entries in MENUS.items():
                    yield Menu(audience, list(entries))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back"

    def action_across(self, step: int) -> None:
        """The button above the menus counts as part of the first."""
        names = list(MENUS)
        place = names.index(self.focused.id or "") if isinstance(self.focused, Menu) else 0
        self.set_focus(self.query_one(f"#{names[max(min(place + step, len(names) - 1), 0)]}"))

    def on_mount(self) -> None:
        modules = [target.split(":")[0] for menu in MENUS.values() for target in menu.values()]
        screens = [f"screens.{name}" for name in modules if name not in _LEFT_UNTIL_CHOSEN]
        waiting = [*dict.fromkeys(screens), "dialogs.files", "dialogs.editors"]
        self.set_timer(0.3, lambda: self._import_ahead(waiting))

    def _import_ahead(self, modules: list[str]) -> None:
        """One at a time while the user reads the menu, so that a screen opens without delay."""
        if modules:
            with reporting(self.app):
                import_module(f"gaokao_tui.{modules[0]}")
            self.set_timer(_IMPORT_EVERY_SECONDS, lambda: self._import_ahead(modules[1:]))

    def on_resize(self) -> None:
        for menu in self.query(Menu):
            menu.fill()

    def on_screen_resume(self) -> None:
        with reporting(self.app):
            self._welcome()

    def _welcome(self) -> None:
        papers = browse.papers(self.bank)
        student = next(iter(students.profiles(self.bank)), None)
        session = student and sessions.unfinished(self.bank, student.id)
        greeting = say("app_home.hello", name=student.name) if student else say("app_home.welcome")
        summary = say("app_home.holds", papers=len(papers))
        if not papers:
            summary = say("app_home.empty")
            step = say("app_home.try_samples"), "samples:enter"
        elif session:
            title = fitted(session.title, 30).rstrip()
            place = f"{session.position + 1}/{len(session)}"
            step = say("app_home.resume", title=title, place=place), "practice.setup:resume"
        else:
            step = say("app_home.begin"), "practice.setup:practise"
        self.query_one("#greeting", Static).update(Content(greeting), layout=False)
        self.query_one("#summary", Static).update(Content(summary), layout=False)
        self.query_one("#next", Push).become(step[0], f"go({step[1]!r})")
        self.set_status(say("app_home.student_is", name=student.name) if student else "")
        start(self, lambda: self._badges(student.id if student else None), "badges")

    async def _badges(self, student_id: int | None) -> None:
        badges = {}
        if student_id:
            counts = await asyncio.to_thread(selection.counts, self.bank, student_id)
            badges = {"mistakes": counts.mistakes, "due": counts.due}
        self.query_one("#student", Menu).fill(badges)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_go(MENUS[event.option_list.id or ""][event.option.id or ""])

    @flow
    async def action_go(self, target: str) -> None:
        module, function = target.split(":")
        await getattr(import_module(f"gaokao_tui.screens.{module}"), function)(self)

    @flow
    async def on_paste(self, event: events.Paste) -> None:
        from gaokao_tui.places import dropped_path
        from gaokao_tui.screens.importing.sources import import_path

        if path := dropped_path(event.text):
            await import_path(self, path)
