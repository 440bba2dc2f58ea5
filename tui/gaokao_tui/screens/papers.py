"""The bank's papers: open, rename, export and delete."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from gaokao_qa.bank import browse, editing, exporting, trash
from gaokao_qa.bank.browse import PaperInfo
from gaokao_qa.messages import say
from gaokao_tui.dialogs.simple import Confirm, Notice, Prompt
from gaokao_tui.flows import flow, reporting
from gaokao_tui.screens.page import Page
from gaokao_tui.screens.undoing import UndoingPage
from gaokao_tui.typeset import Block
from gaokao_tui.widgets.table import Cell, Column, Table


async def enter(page: Page) -> None:
    page.app.push_screen(Papers())


async def export_paper(page: Page, paper_id: int, title: str) -> None:
    formats = [(name, each.label, each.suffix) for name, each in exporting.FORMATS.items()]
    name = await page.choose(say("app_papers.export_as"), formats)
    path = await page.file_to_save(say("app_keys.export"), exporting.file_name(title, name))
    notes = await page.wait_for(
        say("app.working"), lambda: exporting.export(page.bank, paper_id, name, path)
    )
    keyless = sum(paper.keyless for paper in browse.papers(page.bank) if paper.id == paper_id)
    if keyless and name != "student":
        notes.append(say("app_papers.still_keyless", count=keyless))
    if notes:
        points = [Block(note, "$text-warning", label="· ") for note in notes]
        page.app.push_screen(Notice(say("app_keys.export"), say("app.saved", path=path), *points))
    else:
        page.notify(say("app.saved", path=path))


def _cells(paper: PaperInfo) -> list[Cell]:
    keyless = (str(paper.keyless or ""), "$text-warning")
    return [paper.title, str(paper.questions), str(paper.passages or ""), keyless]


class Papers(UndoingPage):
    AREA = "app_papers"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", "open"),
        Binding("f2", "rename", "rename"),
        Binding("f6", "export", "export"),
        Binding("delete", "delete", "delete"),
    ]

    def body(self) -> ComposeResult:
        counts = [
            Column(say(f"app_papers.{name}"), 7, right=True)
            for name in ("questions", "passages", "keyless")
        ]
        self._table = Table([Column(say("app.paper")), *counts], _cells, empty=say("app.no_papers"))
        yield self._table

    def on_screen_resume(self) -> None:
        with reporting(self.app):
            self.reload()

    def reload(self) -> None:
        self._table.show(browse.papers(self.bank))
        self.set_status(say("app_papers.count", count=len(self._table.items)))

    def action_open(self) -> None:
        from gaokao_tui.screens.ask import Ask
        from gaokao_tui.screens.questions import Questions

        if not (paper := self._table.current):
            return
        if paper.passages and not paper.questions:
            self.app.push_screen(Ask(browse.passages(self.bank, paper.id)[0]))
        else:
            self.app.push_screen(Questions((paper.id, paper.title)))

    @flow
    async def action_rename(self) -> None:
        if paper := self._table.current:
            prompt = Prompt(say("app_keys.rename"), say("app.paper_title"), paper.title)
            editing.rename_paper(self.bank, paper.id, await self.ask(prompt))
            self.reload()

    @flow
    async def action_export(self) -> None:
        if paper := self._table.current:
            await export_paper(self, paper.id, paper.title)

    @flow
    async def action_delete(self) -> None:
        if paper := self._table.current:
            question = say("app_papers.delete", title=paper.title)
            await self.ask(Confirm(say("app_keys.delete"), question, say("app_keys.delete"), True))
            await self.delete(lambda: trash.delete_paper(self.bank, paper.id))
