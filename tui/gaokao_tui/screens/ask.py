"""Read a passage and ask it anything, with options or without."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from gaokao_qa.exam import Answer, Passage, Question
from gaokao_qa.messages import say
from gaokao_tui.flows import flow
from gaokao_tui.screens.page import Page
from gaokao_tui.screens.passage_source import choose_passage
from gaokao_tui.widgets.answer_log import LOG_BINDINGS, AnswerLog
from gaokao_tui.widgets.controls import Line
from gaokao_tui.widgets.passage_view import PassageView


async def enter(page: Page) -> None:
    page.app.push_screen(Ask(await choose_passage(page, say("app_ask.which"))))


class Ask(Page):
    AREA = "app_ask"
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "ask", "ask"),
        *LOG_BINDINGS,
        Binding("f2", "change", "other_passage"),
        Binding("f3", "pinyin", "pinyin"),
        Binding("f5", "option", "option_evidence"),
    ]

    def __init__(self, passage: Passage) -> None:
        super().__init__()
        self._passage = passage
        self._view = PassageView()
        self._input = Line(say("app_keys.ask"), say("app_ask.placeholder"))
        self._log = AnswerLog(say("app_ask.introduction").strip())
        self._pinyin = False

    def body(self) -> ComposeResult:
        yield Horizontal(self._view, Vertical(self._input, self._log, id="side"))

    def on_mount(self) -> None:
        self._show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "option" or bool(self._view.options)

    def _show(self) -> None:
        asked = self._log.current
        evidence = asked[1].evidence if asked and asked[1].answerable else ()
        self._view.present(self._passage, evidence, self._pinyin)
        self.refresh_bindings()

    def on_input_submitted(self) -> None:
        self.action_ask()

    @flow
    async def action_ask(self) -> None:
        if text := self._input.text:
            reading = say("app_ask.reading")
            self._log.add(*await self.wait_for_readers(reading, lambda _: self._answer(text)))
            self._input.clear_if(text)
            self._show()
        self._input.focus()

    def _answer(self, text: str) -> tuple[Question, Answer]:
        from gaokao_qa.readers.history import question_in

        question = question_in(text)
        return question, self.app.readers.ask(self._passage.text, question.stem, question.options)

    def action_recall(self, step: int) -> None:
        self._log.step(step)
        self._show()

    def action_option(self) -> None:
        self._view.step_option(1)

    def action_turn(self, pages: int) -> None:
        self._view.turn(pages)

    def action_pinyin(self) -> None:
        self._pinyin = not self._pinyin
        self._show()

    @flow
    async def action_change(self) -> None:
        self._passage = await choose_passage(self, say("app_ask.which"))
        self._log.clear()
        self._show()
