"""A teacher's notes, which outrank the shipped graph."""

import time
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from gaokao_qa.bank.graph_notes import NoteSource, sources
from gaokao_qa.messages import say
from gaokao_tui.dialogs.simple import Confirm, Notice
from gaokao_tui.flows import cause, flow, reporting
from gaokao_tui.places import dropped_path, files_at
from gaokao_tui.screens.page import Page
from gaokao_tui.typeset import Block
from gaokao_tui.widgets.table import Cell, Column, Table


async def enter(page: Page) -> None:
    page.app.push_screen(Notes())


def _cells(source: NoteSource) -> list[Cell]:
    day = time.strftime("%Y-%m-%d", time.localtime(source.added))
    return [source.name, str(source.entries), str(source.statements), day]


class Notes(Page):
    AREA = "app_notes"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", "open"),
        Binding("f2", "add", "add_notes"),
        Binding("delete", "remove", "delete"),
    ]

    def body(self) -> ComposeResult:
        counts = [
            Column(say(f"app_notes.{name}"), width, right=True)
            for name, width in (("entries", 7), ("statements", 7), ("added", 12))
        ]
        columns = [Column(say("app_notes.file")), *counts]
        self._table = Table(columns, _cells, empty=say("app_notes.introduction").strip())
        yield self._table

    def on_mount(self) -> None:
        with reporting(self.app):
            self._reload()

    def _reload(self) -> None:
        self._table.show(sources(self.bank))
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("open", "remove") or bool(self._table.items)

    @flow
    async def action_add(self) -> None:
        from gaokao_qa.knowledge.notes import SUFFIXES

        await self._add(await self.file_to_open(say("app_keys.add_notes"), SUFFIXES, folders=True))

    @flow
    async def on_paste(self, event: events.Paste) -> None:
        if path := dropped_path(event.text):
            await self._add(path)

    async def _add(self, path: Path) -> None:
        """A file that cannot be read does not hold up the rest of its folder."""
        from gaokao_qa.knowledge import notes, opening

        files, failures = files_at(path, notes.SUFFIXES), []

        def build() -> None:
            for file in files:
                try:
                    notes.build(self.bank, file)
                except Exception as error:
                    failures.append(Block(cause(error), label="· "))
            opening.open_graph(self.bank.path)

        await self.wait_for(say("app_import.reading", name=path.name), build)
        self._reload()
        if failures:
            self.app.push_screen(Notice(say("app_import.unread"), *failures, error=True))
        else:
            self.notify(say("app_notes.in_use"))

    @flow
    async def action_open(self) -> None:
        from gaokao_tui.screens.history.browser import open_notes

        if source := self._table.current:
            await open_notes(self, source.name)

    @flow
    async def action_remove(self) -> None:
        from gaokao_qa.knowledge import notes

        if source := self._table.current:
            delete = say("app_keys.delete")
            await self.ask(Confirm(delete, say("app_notes.remove", name=source.name), delete, True))
            notes.remove(self.bank, source.name)
            self._reload()
