"""The readers go through a paper. Nothing they say becomes a key unless the teacher accepts it."""

from collections import Counter
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, HorizontalGroup
from textual.widgets import Static

from gaokao_qa.bank import suggestions
from gaokao_qa.bank.suggestions import Finding
from gaokao_qa.errors import GaokaoError
from gaokao_qa.messages import say
from gaokao_tui import blocks
from gaokao_tui.dialogs.simple import Confirm
from gaokao_tui.flows import flow, reporting
from gaokao_tui.screens.page import Page
from gaokao_tui.screens.questions import edit_question
from gaokao_tui.typeset import Block, Prose
from gaokao_tui.widgets.controls import Push
from gaokao_tui.widgets.meters import percent
from gaokao_tui.widgets.passage_view import PassageView
from gaokao_tui.widgets.scope_filters import paper_choices
from gaokao_tui.widgets.table import Cell, Column, Table
from gaokao_tui.widgets.text_pane import TextPane

# In the order of the list: those that need the teacher come first.
_STYLES = {
    "disagrees": "$text-error",
    "suggests": "$text-accent",
    "unsure": "$text-warning",
    "agrees": "$text-success",
    "skipped": blocks.MUTED,
}


async def enter(page: Page) -> None:
    if not (papers := paper_choices(page.bank)):
        raise GaokaoError("app.no_papers")
    paper_id = await page.choose(say("app_check.which"), papers)
    page.app.push_screen(Check(paper_id, next(row[1] for row in papers if row[0] == paper_id)))


def _verdict(finding: Finding) -> str:
    is_guess = finding.verdict == "unsure" and finding.answer.is_guess
    return say("app.guess" if is_guess else f"app_check.{finding.verdict}")


def _cells(finding: Finding) -> list[Cell]:
    question, answer = finding.entry.question, finding.answer
    return [
        question.number,
        (_verdict(finding), _STYLES[finding.verdict]),
        question.stem,
        question.answer or (say("app.none"), blocks.MUTED),
        (answer.answer or "", "$text-accent" if answer.answerable else blocks.MUTED),
        percent(answer.confidence) if answer.answer else "",
    ]


class Check(Page):
    AREA = "app_check"
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", "accept"),
        Binding("delete", "dismiss_finding", "dismiss"),
        Binding("f2", "edit", "edit"),
        Binding("left", "option(-1)", priority=True),
        Binding("right", "option(1)", "option_evidence", priority=True),
        Binding("f5", "run", "run_readers"),
    ]

    def __init__(self, paper_id: int, title: str) -> None:
        super().__init__()
        self._paper_id, self._paper_title = paper_id, title
        columns = [
            Column(say("app.number"), 5),
            Column(say("app_check.verdict"), 10),
            Column(say("app_edit.stem")),
            Column(say("app.key"), 12),
            Column(say("app.suggestion"), 12),
            Column(say("app.confidence"), 5, right=True),
        ]
        self._table = Table(columns, _cells, empty=say("app_check.introduction"))
        self._detail, self._view = TextPane(), PassageView()

    def body(self) -> ComposeResult:
        with HorizontalGroup(classes="tools"):
            yield Static(id="counts")
            yield Push(say("app_keys.run_readers"), "run", id="run", classes="primary")
        yield self._table
        yield Container(self._detail, self._view, id="evidence")

    def on_mount(self) -> None:
        self.set_subject(self._paper_title)
        with reporting(self.app):
            self._reload()

    def _reload(self, cursor: int | None = None) -> None:
        findings = suggestions.findings(self.bank, self._paper_id)
        findings.sort(key=lambda finding: list(_STYLES).index(finding.verdict))
        self._table.show(findings, cursor)
        counts = Counter(finding.verdict for finding in findings)
        summary = " · ".join(f"{say(f'app_check.{name}')} {n}" for name, n in counts.items())
        self.query_one("#counts", Static).update(Prose(summary))
        (self._table if findings else self.query_one("#run")).focus()

    def on_table_moved(self) -> None:
        finding = self._table.current
        self.query_one("#evidence").display = finding is not None
        if finding:
            question, answer = finding.entry.question, finding.answer
            asked = [blocks.stem_block(question), *blocks.weighed_options(question, answer)]
            declined = "app.not_found" if question.passage else "history.declined"
            told = [*blocks.answer_blocks(answer, declined), *blocks.key_blocks(question)]
            self._detail.border_title = _verdict(finding)
            self._detail.show(*asked, Block(), *told)
            self._view.display = question.passage is not None
            if question.passage:
                self._view.present(question.passage, answer.evidence)
        self.refresh_bindings()

    def on_text_pane_clicked(self, event: TextPane.Clicked) -> None:
        """The options follow the stem."""
        if event.pane is self._detail:
            self._view.choose_option(blocks.letter(event.block - 1) if event.block else "")

    def action_option(self, step: int) -> None:
        self._view.step_option(step)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        finding = self._table.current
        if action == "option":
            return bool(finding and self._view.options)
        if action == "accept":
            return bool(finding and finding.answer.answer and finding.verdict != "agrees")
        return finding is not None if action in ("dismiss_finding", "edit") else True

    @flow
    async def action_run(self) -> None:
        try:
            await self.wait_for_readers(
                say("app_check.running"),
                lambda job: suggestions.check_paper(
                    self.bank, self._paper_id, self.app.readers, job.count
                ),
            )
        finally:
            # What was answered before a failure or a cancellation is kept.
            if self.is_running:
                self._reload(0)

    @flow
    async def action_accept(self) -> None:
        if finding := self._table.current:
            key = finding.entry.question.answer
            wording = "app_check.replace_key" if key else "app_check.set_key"
            question = say(wording, old=key, new=finding.answer.answer)
            accept = say("app_keys.accept")
            await self.ask(Confirm(accept, question, accept, risky=bool(key)))
            regraded = suggestions.accept(self.bank, finding.entry.id)
            self.notify(
                say("app.regraded", count=regraded) if regraded else say("app.changes_saved")
            )
            self._reload()

    def action_dismiss_finding(self) -> None:
        if finding := self._table.current:
            suggestions.dismiss(self.bank, finding.entry.id)
            self._reload()

    @flow
    async def action_edit(self) -> None:
        if finding := self._table.current:
            await edit_question(self, finding.entry)
            self._reload()
