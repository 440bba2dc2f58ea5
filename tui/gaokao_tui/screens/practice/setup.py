"""Choosing what to practise."""

import asyncio
from typing import Any

from textual.app import ComposeResult
from textual.widgets import Input, Static

from gaokao_qa.bank import Bank, browse
from gaokao_qa.errors import GaokaoError
from gaokao_qa.messages import say
from gaokao_qa.practice import selection, sessions
from gaokao_qa.practice.selection import Pick
from gaokao_qa.practice.sessions import Mode, Session
from gaokao_tui.blocks import MUTED
from gaokao_tui.dialogs.base import Dialog
from gaokao_tui.dialogs.busy import Job, in_thread
from gaokao_tui.flows import flow, start
from gaokao_tui.screens.page import Page
from gaokao_tui.screens.practice.screen import Practice
from gaokao_tui.screens.profiles import current_student
from gaokao_tui.typeset import Block, Prose
from gaokao_tui.widgets.controls import Segments, field
from gaokao_tui.widgets.scope_filters import ScopeFilters


async def practise(page: Page, tag: str | None = None) -> None:
    await _begin(page, "practise", "practice", "unseen", tag)


async def mistakes(page: Page) -> None:
    await _begin(page, "mistakes", "practice", "mistakes")


async def due(page: Page) -> None:
    await _begin(page, "due", "practice", "due")


async def exam(page: Page) -> None:
    await _begin(page, "exam", "exam", "all")


async def recite(page: Page) -> None:
    await _begin(page, "recite", "recite", "all")


async def resume(page: Page) -> None:
    if session := sessions.unfinished(page.bank, (await current_student(page)).id):
        page.app.push_screen(Practice(session))


async def _begin(page: Page, name: str, mode: Mode, pick: Pick, tag: str | None = None) -> None:
    if not (papers := [paper for paper in browse.papers(page.bank) if paper.questions]):
        raise GaokaoError("app.no_papers")
    student = await current_student(page)
    if name in ("mistakes", "due") and not getattr(selection.counts(page.bank, student.id), name):
        return page.notify(say(f"app_setup.no_{name}"))
    filters = ScopeFilters(page.bank, (papers[0].id, papers[0].title) if pick == "all" else None)
    if tag:
        filters.tag.value = filters.tag.label = tag
    setup = Setup(say(f"app_home.{name}"), page.bank, student.id, filters, mode, pick)
    page.app.push_screen(Practice(await page.ask(setup)))


class Setup(Dialog[Session]):
    AUTO_FOCUS = "#accept"

    def __init__(
        self, title: str, bank: Bank, student_id: int, filters: ScopeFilters, mode: Mode, pick: Pick
    ) -> None:
        super().__init__(title, say("app_setup.start"))
        self._bank, self._student_id, self._filters, self._mode = bank, student_id, filters, mode
        picks: list[Pick] = ["unseen", "all", "mistakes", "due"]
        self._pick = Segments([(each, say(f"app_setup.{each}")) for each in picks], pick)
        counts = [
            (count, str(count or say("app_setup.every"))) for count in (10, 20, 50, 100, None)
        ]
        self._count = Segments(counts, None if pick == "all" else 20)
        self._shuffle = Segments(
            [(False, say("app_setup.keep")), (True, say("app_setup.mix"))], False
        )
        self._minutes = Input("45", id="minutes", compact=True)
        self._counts = Static(id="available")

    def body(self) -> ComposeResult:
        yield field(say("app.paper"), self._filters.paper)
        yield field(say("app.tag"), self._filters.tag)
        yield field(say("app.kind"), self._filters.kind)
        yield field(say("app_setup.pick"), self._pick)
        yield field(say("app_setup.count"), self._count)
        if self._mode != "recite":
            yield field(say("app_setup.options"), self._shuffle)
        if self._mode == "exam":
            yield field(say("app_setup.limit"), self._minutes, Static(say("app_setup.minutes")))
        yield field("", self._counts)

    def on_mount(self) -> None:
        self.on_changed()

    def on_changed(self) -> None:
        self.complain("")
        start(self, self._recount, "count")

    async def _recount(self) -> None:
        scope = self._filters.scope
        counts = await asyncio.to_thread(selection.counts, self._bank, self._student_id, scope)
        self._counts.update(Prose(Block(say("app_setup.available", counts=counts), MUTED)))

    def on_input_submitted(self) -> None:
        self.action_accept()

    @flow
    async def action_accept(self) -> None:
        minutes = self._minutes.value.strip()
        if not minutes.isdecimal() or not 1 <= int(minutes[:9]) <= 600:
            return self.complain(say("app_setup.bad_minutes"))
        choices: dict[str, Any] = {
            "scope": self._filters.scope,
            "pick": self._pick.value,
            "mode": self._mode,
            "count": self._count.value,
            "shuffle": self._shuffle.value,
            "minutes": int(minutes) if self._mode == "exam" else None,
        }

        def begin() -> Session:
            return sessions.start(self._bank, self._student_id, **choices)

        try:
            self.finish(await in_thread(self.app, Job(say("app.working")), begin))
        except GaokaoError as error:
            self.complain(str(error))
