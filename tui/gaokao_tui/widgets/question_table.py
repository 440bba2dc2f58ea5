"""A question as a row of a table, and a search's results as rows that load a page at a time."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from gaokao_qa.bank.browse import Entry, Page
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Question
from gaokao_qa.messages import say
from gaokao_tui.blocks import MUTED, kind_name
from gaokao_tui.widgets.table import Cell, Column

PAGE_SIZE = 50


def question_columns() -> list[Column]:
    return [
        Column(say("app.number"), 5),
        Column(say("app.kind"), 6),
        Column(say("app_edit.stem")),
        Column(say("app.key"), 8),
    ]


def question_cells(question: Question) -> list[Cell]:
    key = (
        (question.answer, "$text-success")
        if question.answer
        else (say("app.none"), "$text-warning")
    )
    stem = question.stem or " / ".join(question.options)
    return [question.number, (kind_name(question), MUTED), stem, key]


class PagedEntries(Sequence[Entry | None]):
    """A row is None if it has gone from the bank since it was counted."""

    def __init__(self, fetch: Callable[[int, int], Page]) -> None:
        self._fetch = fetch
        self._pages: dict[int, Page] = {0: fetch(0, PAGE_SIZE)}
        self.total, self.exact = self._pages[0].total, self._pages[0].exact

    def __len__(self) -> int:
        return self.total

    def __getitem__(self, row: Any) -> Any:
        number, place = divmod(range(self.total)[row], PAGE_SIZE)
        with suppress(GaokaoError, IndexError):
            if number not in self._pages:
                self._pages[number] = page = self._fetch(number * PAGE_SIZE, PAGE_SIZE)
                if not self.exact:
                    self.total, self.exact = max(self.total, page.total), page.exact
            return self._pages[number].entries[place]
        return None
