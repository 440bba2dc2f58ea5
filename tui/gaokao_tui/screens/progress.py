"""A student's accuracy over time and by tag, and the result file for their teacher."""

from datetime import date
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from gaokao_qa.bank import exporting, students
from gaokao_qa.bank.students import Student
from gaokao_qa.messages import say
from gaokao_qa.practice import progress, results, selection
from gaokao_tui.dialogs.simple import Prompt
from gaokao_tui.flows import flow, reporting
from gaokao_tui.screens.page import Page
from gaokao_tui.screens.profiles import current_student
from gaokao_tui.widgets.charts import Chart
from gaokao_tui.widgets.tally_table import tally_table


async def enter(page: Page) -> None:
    page.app.push_screen(Progress(await current_student(page)))


class Progress(Page):
    AREA = "app_progress"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "practise", "practise_tag"),
        Binding("f6", "export", "hand_in"),
    ]

    def __init__(self, student: Student) -> None:
        super().__init__()
        self._student = student
        self._chart = Chart(say("app_progress.by_day"))
        self._tags = tally_table(say("app.tag"), say("app_progress.no_tags"))

    def body(self) -> ComposeResult:
        self._tags.border_title = say("app_progress.by_tag")
        yield self._chart
        yield self._tags

    def on_screen_resume(self) -> None:
        with reporting(self.app):
            student = self._student
            counts = selection.counts(self.bank, student.id)
            self.set_subject(student.name)
            seen = counts.total - counts.unseen
            self.set_status(say("app_progress.counts", seen=seen, mistakes=counts.mistakes))
            days = [day for day in progress.by_day(self.bank, student.id) if day.attempts]
            self._chart.display = bool(days)
            if days:
                self._chart.daily({date.fromisoformat(day.label): day.accuracy for day in days})
            self._tags.empty = say("app_progress.no_tags" if days else "app_progress.none")
            self._tags.show(progress.by_tag(self.bank, student.id))

    @flow
    async def action_practise(self) -> None:
        from gaokao_tui.screens.practice.setup import practise

        if tally := self._tags.current:
            await practise(self, tally.label)

    @flow
    async def action_export(self) -> None:
        student = self._student
        if student.name == say("app_students.default_name"):
            name = await self.ask(Prompt(say("app_keys.hand_in"), say("app_progress.real_name")))
            students.rename(self.bank, student.id, name)
            student = self._student = Student(student.id, name)
        name = exporting.safe_name(student.name) + results.SUFFIX
        path = await self.file_to_save(say("app_keys.hand_in"), name)
        await self.wait_for(
            say("app.working"), lambda: results.export_results(self.bank, student.id, path)
        )
        self.notify(say("app_progress.exported", path=path))
