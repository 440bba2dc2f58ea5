"""The three views of a class report."""

from textual.app import ComposeResult
from textual.containers import Container

from gaokao_qa.bank import Bank, browse
from gaokao_qa.messages import say
from gaokao_qa.practice.reports import QuestionStats, Report, StudentScore
from gaokao_tui.blocks import GAP, HEADING, MUTED, labelled, option_blocks
from gaokao_tui.flows import reporting
from gaokao_tui.typeset import Block
from gaokao_tui.widgets.charts import Chart
from gaokao_tui.widgets.meters import accuracy_bar, bar, number, percent
from gaokao_tui.widgets.table import Cell, Column, Table
from gaokao_tui.widgets.tally_table import tally_table
from gaokao_tui.widgets.text_pane import TextPane

# The lowest percentage of each band, as schools count them.
_BANDS = {"<60": 0, "60+": 60, "70+": 70, "80+": 80, "90+": 90}


def _column(name: str, width: int | None = None, right: bool = True, needs: int = 0) -> Column:
    return Column(say(f"app_results.{name}"), width, right and width is not None, needs)


class View(Container):
    def present(self, report: Report) -> None:
        raise NotImplementedError


class ScoresView(View):
    def compose(self) -> ComposeResult:
        columns = [
            _column("rank", 4),
            _column("name", 16, right=False),
            _column("points", 9),
            Column(width=24, needs=64),
            _column("unmarked", 4),
        ]
        self._table = Table(columns, self._cells, empty=say("app_results.none"))
        yield self._table
        yield Chart(say("app_results.distribution"))

    def _cells(self, score: StudentScore) -> list[Cell]:
        points = f"{number(score.points)}/{number(score.possible)}"
        unmarked = (str(score.unmarked or ""), "$text-warning")
        return [str(score.rank), score.name, points, accuracy_bar(_share(score), 24), unmarked]

    def present(self, report: Report) -> None:
        self._table.show(report.students, 0)
        bands = [
            [band for band, lowest in _BANDS.items() if round(100 * _share(score), 6) >= lowest][-1]
            for score in report.students
        ]
        chart = self.query_one(Chart)
        chart.display = bool(bands)
        chart.counts(list(_BANDS), [bands.count(band) for band in _BANDS])


def _share(score: StudentScore) -> float:
    return score.points / score.possible if score.possible else 0


class QuestionsView(View):
    def __init__(self, bank: Bank, id: str) -> None:
        super().__init__(id=id)
        self._bank = bank

    def compose(self) -> ComposeResult:
        columns = [
            Column(say("app.number"), 5),
            Column(say("app_edit.stem")),
            Column(width=10, needs=70),
            _column("difficulty", 6),
            _column("discrimination", 6),
            _column("drawn", 6, needs=60),
        ]
        self._table = Table(columns, self._cells, empty=say("app_results.none"))
        self._detail = TextPane()
        yield self._table
        yield self._detail

    def _cells(self, stats: QuestionStats) -> list[Cell]:
        return [
            stats.number,
            stats.stem,
            accuracy_bar(stats.difficulty, 10),
            percent(stats.difficulty),
            "-" if stats.discrimination is None else f"{stats.discrimination:.2f}",
            (" ".join(stats.distractors[:2]), "$text-error"),
        ]

    def present(self, report: Report) -> None:
        self._table.show(report.questions if report.students else [], 0)

    def on_table_moved(self) -> None:
        stats = self._table.current
        self._detail.display = stats is not None
        if not stats:
            return
        shown = [Block(stats.stem)]
        with reporting(self.app):
            shown += option_blocks(browse.entry(self._bank, stats.question_id).question)
        shown += [labelled("app.key", stats.answer or say("app.none")), GAP]
        shown.append(Block(say("app_results.answered_by", count=stats.attempts), HEADING))
        for choice, count in stats.choices.items():
            style = "$text-error" if choice in stats.distractors else "$text-success"
            meter = f"{bar(count / max(stats.attempts, 1), 18)} {count}"
            shown.append(Block(meter, style if count else MUTED, label=f"{choice} "))
        self._detail.show(*shown)


class TagsView(View):
    def compose(self) -> ComposeResult:
        self._table = tally_table(say("app.tag"), say("app_results.no_tags"))
        yield self._table

    def present(self, report: Report) -> None:
        self._table.show(report.tags, 0)
