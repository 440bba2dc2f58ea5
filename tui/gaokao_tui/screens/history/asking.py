"""Ask a history question. The entities that it touches stand beside the answer."""

import asyncio
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from gaokao_qa.exam import Answer, Question
from gaokao_qa.messages import say
from gaokao_tui.flows import flow, start
from gaokao_tui.screens.page import Page
from gaokao_tui.widgets.answer_log import LOG_BINDINGS, AnswerLog
from gaokao_tui.widgets.controls import Line
from gaokao_tui.widgets.table import Column, Table

if TYPE_CHECKING:
    from gaokao_qa.knowledge.browsing import Heading

_RELATED = 10


async def enter(page: Page) -> None:
    page.app.push_screen(HistoryAsk())


class HistoryAsk(Page):
    AREA = "app_history"
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "proceed", "ask"),
        *LOG_BINDINGS,
        Binding("f6", "browse", "entities"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._input = Line(say("app_keys.ask"), say("app_history.placeholder"))
        self._log = AnswerLog(say("app_history.introduction").strip(), "history.declined")
        self._related: Table[Heading] = Table(
            [Column()], lambda heading: [heading.name], clicks=1, id="related"
        )

    def body(self) -> ComposeResult:
        self._related.border_title = say("app_keys.entities")
        yield self._input
        yield Horizontal(self._log, self._related)

    def on_mount(self) -> None:
        self.set_status(say("app_graph.model_written"), "$text-warning")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "browse" or bool(self._related.items)

    def on_input_submitted(self) -> None:
        self.action_ask()

    def action_proceed(self) -> None:
        if self._related.has_focus and self._related.items:
            self.action_browse()
        else:
            self.action_ask()

    @flow
    async def action_ask(self) -> None:
        if text := self._input.text:
            thinking = say("app_history.thinking")
            self._log.add(*await self.wait_for_readers(thinking, lambda _: self._answer(text)))
            self._input.clear_if(text)
            start(self, self._relate, "related")
        self._input.focus()

    def _answer(self, text: str) -> tuple[Question, Answer]:
        from gaokao_qa.readers.history import question_in

        question = question_in(text)
        return question, self.app.readers.ask_history(question.stem, question.options)

    async def _relate(self) -> None:
        if asked := self._log.current:
            self._related.show(await asyncio.to_thread(self._entities, *asked), 0)
            self.refresh_bindings()

    def _entities(self, question: Question, answer: Answer) -> list["Heading"]:
        """None for a declined question: the nearest real thing would pass for an answer."""
        from gaokao_qa.knowledge import browsing, opening

        text = "，".join([question.stem, *question.options, answer.answer or ""])
        graph = opening.open_graph(self.bank.path)
        return browsing.entities_of(graph, Question("", text), _RELATED) if answer.answer else []

    def action_recall(self, step: int) -> None:
        self._log.step(step)
        start(self, self._relate, "related")

    def action_turn(self, pages: int) -> None:
        self._log.turn(pages)

    @flow
    async def action_browse(self) -> None:
        from gaokao_tui.screens.history.browser import open_entities

        await open_entities(self, self._related.items, self._related.cursor)
