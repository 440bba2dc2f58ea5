"""A class's results on one paper: scores, questions and weak tags."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widgets import ContentSwitcher

from gaokao_qa.bank import exporting
from gaokao_qa.errors import GaokaoError
from gaokao_qa.messages import say
from gaokao_qa.practice import reports, results, sheets
from gaokao_tui.dialogs.simple import Notice
from gaokao_tui.flows import cause, flow
from gaokao_tui.places import files_at
from gaokao_tui.screens.page import Page
from gaokao_tui.typeset import Block
from gaokao_tui.widgets.controls import Changed, Dropdown, Segments
from gaokao_tui.widgets.meters import number
from gaokao_tui.widgets.report_views import QuestionsView, ScoresView, TagsView
from gaokao_tui.widgets.scope_filters import paper_choices


async def enter(page: Page) -> None:
    if not (papers := paper_choices(page.bank)):
        raise GaokaoError("app.no_papers")
    sat = reports.papers_with_results(page.bank)
    page.app.push_screen(Results(*((sat[0].id, sat[0].title) if sat else papers[0][:2])))


class Results(Page):
    AREA = "app_results"
    AUTO_FOCUS = "#scores Table"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "view(-1)", priority=True),
        Binding("right", "view(1)", "next_view", priority=True),
        Binding("f2", "collect", "collect"),
        Binding("f3", "blank_sheet", "blank_sheet"),
        Binding("f5", "choose_paper", "other_paper"),
        Binding("f6", "export", "export_report"),
    ]

    def __init__(self, paper_id: int, title: str) -> None:
        super().__init__()
        self._paper = Dropdown(say("app.paper"), self._choices, paper_id, title, id="paper")
        self._views = [
            ScoresView(id="scores"),
            QuestionsView(self.bank, id="items"),
            TagsView(id="tags"),
        ]
        self._tabs = Segments([(v.id, say(f"app_results.{v.id}")) for v in self._views], "scores")
        self._report: reports.Report | None = None

    def _choices(self) -> list[tuple[int, str, str]]:
        sat = {paper.id for paper in reports.papers_with_results(self.bank)}
        note = say("app_results.has_results")
        return [(id, title, note if id in sat else "") for id, title, _ in paper_choices(self.bank)]

    def body(self) -> ComposeResult:
        yield HorizontalGroup(self._tabs, self._paper, classes="tools")
        yield ContentSwitcher(*self._views, initial="scores")

    def on_mount(self) -> None:
        self._reload()

    @flow
    async def _reload(self) -> None:
        await self._build()

    async def _build(self) -> None:
        paper_id = self._paper.value
        report = await self.wait_for(say("app.working"), lambda: reports.build(self.bank, paper_id))
        self._report = report
        for view in self._views:
            view.present(report)
        summary = say(
            "app_results.summary",
            count=len(report.students),
            mean=number(report.mean or 0),
            possible=number(report.possible),
        )
        self.set_status(summary if report.students else "")

    def on_changed(self, event: Changed) -> None:
        if event.control is self._paper:
            self._reload()
        self.query_one(ContentSwitcher).current = self._tabs.value
        self.query_one(f"#{self._tabs.value} Table").focus()

    def action_view(self, step: int) -> None:
        self._tabs.action_step(step)

    def action_choose_paper(self) -> None:
        self._paper.action_open()

    @flow
    async def action_collect(self) -> None:
        title = say("app_keys.collect")
        path = await self.file_to_open(title, results.SUFFIXES, folders=True)
        files, paper_id = files_at(path, results.SUFFIXES), self._paper.value
        lines: list[Block] = []
        papers: list[int] = []

        def collect() -> None:
            for file in files:
                try:
                    collected = results.collect(self.bank, file, paper_id)
                except Exception as error:
                    lines.append(Block(cause(error), "$text-error", label="✗ "))
                    continue
                papers.extend(collected.paper_ids)
                lines.append(Block(f"{file.name}  {collected.summary()}", label="✓ "))
                for problem in collected.problems:
                    doubt = f"{problem.where} {problem.message}"
                    lines.append(Block(doubt, "$text-warning", label="  ! "))

        await self.wait_for(say("app.working"), collect)
        if paper_id not in papers:
            for choice in self._choices():
                if choice[0] in papers[:1]:
                    self._paper.value, self._paper.label = choice[:2]
                    self._paper.refresh()
        await self._build()
        self.app.push_screen(Notice(title, *lines))

    def _file_name(self, key: str, suffix: str) -> str:
        return say(key, title=exporting.safe_name(self._paper.label)) + suffix

    @flow
    async def action_blank_sheet(self) -> None:
        name = self._file_name("app_results.sheet_name", ".xlsx")
        path = await self.file_to_save(say("app_keys.blank_sheet"), name)
        paper_id = self._paper.value
        await self.wait_for(
            say("app.working"), lambda: sheets.write_blank(self.bank, paper_id, path)
        )
        self.notify(say("app.saved", path=path))

    @flow
    async def action_export(self) -> None:
        report = self._report
        if not report or not report.students:
            return self.notify(say("app_results.none"))
        title = say("app_keys.export_report")
        suffix = await self.choose(title, [(".xlsx", "Excel", ".xlsx"), (".json", "JSON", ".json")])
        path = await self.file_to_save(title, self._file_name("app_results.report_name", suffix))
        await self.wait_for(say("app.working"), lambda: reports.write(report, path))
        self.notify(say("app.saved", path=path))
