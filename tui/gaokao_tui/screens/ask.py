"""Read a passage and ask it anything."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Input

from gaokao_qa.exam import Answer, Passage
from gaokao_qa.messages import say
from gaokao_tui.blocks import GAP, HEADING, MUTED, answer_blocks
from gaokao_tui.flows import flow
from gaokao_tui.screens.page import Page
from gaokao_tui.screens.passage_source import choose_passage
from gaokao_tui.typeset import Block
from gaokao_tui.widgets.passage_view import PassageView
from gaokao_tui.widgets.text_pane import TextPane


async def enter(page: Page) -> None:
    page.app.push_screen(Ask(await choose_passage(page, say("app_ask.which"))))


class Ask(Page):
    AREA = "app_ask"
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "ask", "ask"),
        Binding("up", "recall(-1)"),
        Binding("down", "recall(1)"),
        Binding("pageup", "turn(-1)"),
        Binding("pagedown", "turn(1)"),
        Binding("f2", "change", "other_passage"),
        Binding("f3", "pinyin", "pinyin"),
    ]

    def __init__(self, passage: Passage) -> None:
        super().__init__()
        self._passage = passage
        self._view = PassageView()
        self._input = Input(placeholder=say("app_ask.placeholder"))
        self._answers = TextPane()
        self._asked: list[tuple[str, Answer]] = []
        # Which question's evidence is highlighted.
        self._current = 0
        self._pinyin = False

    def body(self) -> ComposeResult:
        self._input.border_title = say("app_keys.ask")
        self._answers.border_title = say("app_ask.answers")
        yield Horizontal(self._view, Vertical(self._input, self._answers, id="side"))

    def on_mount(self) -> None:
        self._show()

    def _show(self) -> None:
        shown = [] if self._asked else [Block(say("app_ask.introduction"), MUTED)]
        current = range(0)
        for index, (question, answer) in reversed(list(enumerate(self._asked))):
            style = HEADING if index == self._current else MUTED
            pair = [Block(question, style, label="▸ "), *answer_blocks(answer), GAP]
            if index == self._current:
                current = range(len(shown), len(shown) + len(pair))
            shown += pair
        self._answers.show(*shown)
        self._answers.reveal(current)
        found = self._asked[self._current][1] if self._asked else None
        evidence = found.evidence if found and found.answerable else ()
        self._view.present(self._passage, evidence, self._pinyin)

    def on_input_submitted(self) -> None:
        self.action_ask()

    @flow
    async def action_ask(self) -> None:
        if question := self._input.value.strip():
            answer = await self.wait_for_readers(
                say("app_ask.reading"), lambda _: self.app.readers.ask(self._passage.text, question)
            )
            self._asked.append((question, answer))
            self._current = len(self._asked) - 1
            if self._input.value.strip() == question:
                self._input.clear()
            self._show()
        self._input.focus()

    def action_recall(self, step: int) -> None:
        self._current = max(min(self._current - step, len(self._asked) - 1), 0)
        self._show()

    def action_turn(self, pages: int) -> None:
        self._view.turn(pages)

    def action_pinyin(self) -> None:
        self._pinyin = not self._pinyin
        self._show()

    @flow
    async def action_change(self) -> None:
        self._passage = await choose_passage(self, say("app_ask.which"))
        self._asked, self._current = [], 0
        self._show()
