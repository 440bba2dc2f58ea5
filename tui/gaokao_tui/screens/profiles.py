"""Who is practising: each student has their own mistakes, reviews and progress."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from gaokao_qa.bank import students, trash
from gaokao_qa.bank.students import Student
from gaokao_qa.messages import say
from gaokao_tui.dialogs.simple import Confirm, Prompt
from gaokao_tui.flows import flow
from gaokao_tui.screens.page import Page
from gaokao_tui.screens.undoing import UndoingPage
from gaokao_tui.widgets.table import Cell, Column, Table


async def current_student(page: Page) -> Student:
    known = students.profiles(page.bank)
    return known[0] if known else await _add(page, say("app_students.default_name"))


async def _add(page: Page, name: str = "") -> Student:
    name = await page.ask(Prompt(say("app_students.new"), say("app_students.your_name"), name))
    student = students.add(page.bank, name)
    students.use(page.bank, student.id)
    return student


async def manage(page: Page) -> None:
    page.app.push_screen(Profiles())


class Profiles(UndoingPage):
    AREA = "app_students"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "use", "choose"),
        Binding("f2", "rename", "rename"),
        Binding("delete", "delete", "delete"),
    ]

    def body(self) -> ComposeResult:
        self._table: Table[Student | None] = Table([Column(), Column(width=10)], self._cells)
        yield self._table

    def _cells(self, student: Student | None) -> list[Cell]:
        if student is None:
            return [(f"+ {say('app_students.new')}", "$text-primary"), ""]
        current = say("app_students.current") if student is self._table.items[0] else ""
        return [student.name, (current, "$text-success")]

    def reload(self) -> None:
        self._table.show([*students.profiles(self.bank), None])

    @flow
    async def action_use(self) -> None:
        students.use(self.bank, (self._table.current or await _add(self)).id)
        self.action_back()

    @flow
    async def action_rename(self) -> None:
        if student := self._table.current:
            prompt = Prompt(say("app_keys.rename"), say("app_students.your_name"), student.name)
            students.rename(self.bank, student.id, await self.ask(prompt))
            self.reload()

    @flow
    async def action_delete(self) -> None:
        if student := self._table.current:
            question = say("app_students.delete", name=student.name)
            await self.ask(Confirm(say("app_keys.delete"), question, say("app_keys.delete"), True))
            await self.delete(lambda: trash.delete_student(self.bank, student.id))
