"""The bank's questions: search, edit, tag, delete, and assemble a new paper."""

import asyncio
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, HorizontalGroup
from textual.widgets import Input

from gaokao_qa.bank import browse, editing, revising, search, trash
from gaokao_qa.bank.browse import Entry
from gaokao_qa.messages import say
from gaokao_tui import blocks
from gaokao_tui.dialogs.simple import Confirm, Prompt
from gaokao_tui.flows import flow, start
from gaokao_tui.screens.page import Page
from gaokao_tui.screens.papers import export_paper
from gaokao_tui.screens.undoing import UndoingPage
from gaokao_tui.widgets.question_table import PagedEntries, question_cells, question_columns
from gaokao_tui.widgets.scope_filters import ScopeFilters
from gaokao_tui.widgets.table import Cell, Column, Table
from gaokao_tui.widgets.text_pane import TextPane

_TYPING_PAUSE_SECONDS = 0.08


async def enter(page: Page) -> None:
    page.app.push_screen(Questions())


async def edit_question(page: Page, entry: Entry) -> None:
    from gaokao_tui.dialogs.editors import QuestionEditor

    passages = browse.passages(page.bank, entry.paper_id) if entry.paper_id else []
    question = await page.ask(QuestionEditor(entry.question, passages))
    regraded = editing.update_question(page.bank, entry.id, question, entry.paper_id)
    page.notify(say("app.regraded", count=regraded) if regraded else say("app.changes_saved"))


class Questions(UndoingPage):
    AREA = "app_questions"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+f,slash", "app.focus('search')"),
        Binding("down", "app.focus('list')"),
        Binding("enter", "edit", "edit"),
        Binding("space", "tick", "tick"),
        Binding("ctrl+a", "tick_all", "tick_all"),
        Binding("f2", "edit_passage", "edit_passage"),
        Binding("f3", "tag", "tag"),
        Binding("f4", "pictures", "pictures"),
        Binding("f5", "assemble", "assemble"),
        Binding("f6", "export", "export"),
        Binding("delete", "delete", "delete"),
    ]

    def __init__(self, paper: tuple[int, str] | None = None) -> None:
        super().__init__()
        self._filters = ScopeFilters(self.bank, paper)
        self._search = Input(placeholder=say("app_questions.search"), id="search", compact=True)
        columns = [Column(width=3), *question_columns(), Column(say("app.paper"), 20, needs=90)]
        self._table: Table[Entry | None] = Table(columns, self._cells, ticks=True, id="list")
        self._detail = TextPane()
        # In the order of ticking, each with the paper that was being looked at.
        self._ticked: dict[int, int | None] = {}

    def body(self) -> ComposeResult:
        filters = self._filters
        yield HorizontalGroup(
            self._search, filters.paper, filters.kind, filters.tag, classes="tools"
        )
        yield Container(self._table, self._detail, classes="split")

    def on_mount(self) -> None:
        (self._table if self._filters.paper.value else self._search).focus()

    def _cells(self, entry: Entry | None) -> list[Cell]:
        if entry is None:
            return [""] * 6
        tick = ("[✓]", "bold $text-accent") if entry.id in self._ticked else ("[ ]", blocks.MUTED)
        return [tick, *question_cells(entry.question), (entry.paper_title, blocks.MUTED)]

    def reload(self, cursor: int | None = None, after: float = 0) -> None:
        start(self, lambda: self._find(cursor, after), "find")

    async def _find(self, cursor: int | None, after: float) -> None:
        await asyncio.sleep(after)
        query, scope = self._search.value, self._filters.scope

        def fetch(offset: int, limit: int) -> browse.Page:
            return search.questions(self.bank, query, scope, offset, limit)

        entries = await asyncio.to_thread(PagedEntries, fetch)
        narrowed = query or scope != browse.Scope()
        self._table.empty = say("app.nothing_found" if narrowed else "app.no_papers")
        self._table.show(entries, cursor)

    def on_input_changed(self) -> None:
        self.reload(0, after=_TYPING_PAUSE_SECONDS)

    def on_input_submitted(self) -> None:
        self._table.focus()

    def on_changed(self) -> None:
        self.reload(0)

    def on_table_moved(self) -> None:
        entry, entries = self._table.current, self._table.items
        self._detail.show(*(blocks.question_blocks(entry.question) if entry else ()))
        total = f"{len(entries)}{'' if getattr(entries, 'exact', True) else '+'}"
        key = "app_questions.ticked" if self._ticked else "app.questions"
        self.set_status(say(key, count=total, ticked=len(self._ticked)))
        self.set_subject(entry.paper_title if entry else "")
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        entry = self._table.current
        if action == "pictures":
            return bool(entry and blocks.pictures_of(entry.question))
        if action == "edit_passage":
            return bool(entry and entry.question.passage)
        return self._filters.paper.value is not None if action == "export" else True

    def _targets(self) -> dict[int, int | None]:
        """The ticked questions, or else the one under the cursor."""
        entry = self._table.current
        return self._ticked or ({entry.id: self._filters.paper.value} if entry else {})

    def on_table_ticked(self) -> None:
        self.action_tick(then_move=0)

    def action_tick(self, then_move: int = 1) -> None:
        if entry := self._table.current:
            if entry.id in self._ticked:
                del self._ticked[entry.id]
            else:
                self._ticked[entry.id] = self._filters.paper.value
            self._table.action_move(then_move)

    @flow
    async def action_back(self) -> None:
        if self._ticked:
            question = say("app_questions.leave", count=len(self._ticked))
            await self.ask(Confirm(self.heading(), question, say("app_keys.back")))
        super().action_back()

    @flow
    async def action_tick_all(self) -> None:
        query, scope = self._search.value, self._filters.scope
        ids = await self.wait_for(
            say("app.working"), lambda: search.question_ids(self.bank, query, scope)
        )
        if self._ticked.keys() >= set(ids):
            self._ticked.clear()
        else:
            self._ticked |= dict.fromkeys(ids, scope.paper_id)
        self._table.show(self._table.items)

    @flow
    async def action_edit(self) -> None:
        if entry := self._table.current:
            await edit_question(self, entry)
            self.reload()

    @flow
    async def action_edit_passage(self) -> None:
        from gaokao_tui.dialogs.editors import TextEditor

        if (entry := self._table.current) and (passage := entry.question.passage):
            text = await self.ask(TextEditor(say("app_edit.edit_passage"), passage.text))
            editing.update_passage(self.bank, passage.id, text)
            self.notify(say("app.changes_saved"))
            self.reload()

    @flow
    async def action_pictures(self) -> None:
        if entry := self._table.current:
            await self.open_pictures(blocks.pictures_of(entry.question))

    @flow
    async def action_tag(self) -> None:
        if not (ids := list(self._targets())):
            return
        title = say("app_questions.tag_title", count=len(ids))
        ways = [(way, say(f"app_questions.{way}_tags"), "") for way in ("add", "remove")]
        way = await self.choose(title, ways)
        tags = revising.split_tags(await self.ask(Prompt(title, say("app_questions.which_tags"))))
        await self.wait_for(say("app.working"), lambda: editing.tag(self.bank, ids, **{way: tags}))
        self.notify(say("app.changes_saved"))
        self.reload()

    @flow
    async def action_assemble(self) -> None:
        if not (ids := list(self._ticked)):
            return self.notify(say("app_questions.tick_first"))
        request = say("app_questions.new_title", count=len(ids))
        title = await self.ask(Prompt(say("app_keys.assemble"), request))
        paper_id = await self.wait_for(
            say("app.working"), lambda: editing.assemble(self.bank, title, ids)
        )
        self._ticked.clear()
        self._search.clear()
        self._filters.only(paper_id, title)
        self._table.focus()
        self.notify(say("app_questions.assembled", title=title))

    @flow
    async def action_export(self) -> None:
        if (paper := self._filters.paper).value:
            await export_paper(self, paper.value, paper.label)

    @flow
    async def action_delete(self) -> None:
        if not (targets := self._targets()):
            return
        ids, papers = list(targets), set(targets.values())
        paper_id = papers.pop() if len(papers) == 1 else None
        key = "app_questions.delete_from_paper" if paper_id else "app_questions.delete"
        delete = say("app_keys.delete")
        await self.ask(Confirm(delete, say(key, count=len(ids)), delete, risky=True))
        self._ticked.clear()
        await self.delete(lambda: trash.delete_questions(self.bank, ids, paper_id))
