"""The questions asked so far and their answers, the newest first."""

from textual.binding import Binding

from gaokao_qa.exam import Answer, Question
from gaokao_qa.messages import say
from gaokao_tui.blocks import GAP, HEADING, MUTED, answer_blocks, weighed_options
from gaokao_tui.typeset import Block
from gaokao_tui.widgets.text_pane import TextPane

# For a screen that keeps the focus in its input, and so answers these keys itself.
LOG_BINDINGS = [
    Binding("up", "recall(-1)"),
    Binding("down", "recall(1)"),
    Binding("pageup", "turn(-1)"),
    Binding("pagedown", "turn(1)"),
]


class AnswerLog(TextPane):
    def __init__(self, introduction: str, declined: str = "app.not_found") -> None:
        self._introduction, self._declined = Block(introduction, MUTED), declined
        super().__init__(self._introduction)
        self.border_title = say("app_ask.answers")
        self._asked: list[tuple[Question, Answer]] = []
        self._place = 0

    @property
    def current(self) -> tuple[Question, Answer] | None:
        return self._asked[self._place] if self._asked else None

    def add(self, question: Question, answer: Answer) -> None:
        self._asked.insert(0, (question, answer))
        self.step(-len(self._asked))

    def clear(self) -> None:
        self._asked = []
        self.show(self._introduction)

    def step(self, step: int) -> None:
        self._place = max(min(self._place + step, len(self._asked) - 1), 0)
        shown = [] if self._asked else [self._introduction]
        current = range(0)
        for index, (question, answer) in enumerate(self._asked):
            own = [
                Block(question.stem, HEADING if index == self._place else MUTED, label="▸ "),
                *weighed_options(question, answer),
                *answer_blocks(answer, self._declined),
                GAP,
            ]
            if index == self._place:
                current = range(len(shown), len(shown) + len(own))
            shown += own
        self.show(*shown)
        self.reveal(current)
