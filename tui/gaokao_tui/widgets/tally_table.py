"""Accuracy by tag or by kind, as a bar a row."""

from gaokao_qa.messages import say
from gaokao_qa.practice.progress import Tally
from gaokao_tui.widgets.meters import accuracy_bar, percent
from gaokao_tui.widgets.table import Cell, Column, Table

_BAR = 30


def _cells(tally: Tally) -> list[Cell]:
    meter = accuracy_bar(tally.accuracy, _BAR)
    return [tally.label, meter, percent(tally.accuracy), str(tally.attempts)]


def tally_table(title: str, empty: str) -> Table[Tally]:
    columns = [
        Column(title, 26),
        Column(width=_BAR),
        Column(say("app.accuracy"), 6, right=True),
        Column(say("app.attempts"), 6, right=True),
    ]
    return Table(columns, _cells, empty=empty)
