"""The question being sat: its stem, its options to pick from, and the feedback."""

from dataclasses import dataclass, replace
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.message import Message

from gaokao_qa.messages import say
from gaokao_tui import blocks
from gaokao_tui.screens.practice.feedback import feedback_blocks
from gaokao_tui.screens.practice.sitting import Sitting
from gaokao_tui.typeset import Block
from gaokao_tui.widgets.text_pane import TextPane


class QuestionPane(TextPane):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("space", "pick"),
    ]

    @dataclass
    class Picked(Message):
        option: int

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(id="question")
        self._sitting = sitting
        self._cursor: int | None = None
        self._options = range(0)
        self._pinyin = False
        # The option that Enter would pick: only one that the cursor has just been moved to.
        self.pointed_at: int | None = None

    def present(self, pinyin: bool, same: bool) -> None:
        """`same`: it is the question that is already shown."""
        item = self._sitting.item
        self.border_title = f"{item.position + 1} / {len(self._sitting.session)}"
        self._pinyin, self.pointed_at = pinyin, None
        if not (same and self._sitting.is_open):
            self._cursor = None
        feedback = self._draw(keep_place=same)
        if same and item.grade:
            self.reveal(feedback)

    def _draw(self, keep_place: bool) -> range:
        sitting, question = self._sitting, self._sitting.item.question
        stem, options = blocks.stem_block(question), self._option_blocks()
        if self._pinyin:
            stem, *options = map(blocks.with_pinyin, [stem, *options])
        head = [
            blocks.caption(question),
            stem,
            *blocks.picture_notice(sitting.pictures),
            blocks.GAP,
        ]
        self._options = range(len(head), len(head) + len(options))
        tail = [] if sitting.is_open else feedback_blocks(sitting.item, typed=not options)
        tail += sitting.leads.blocks()
        if sitting.is_open and options:
            hint = "app_practice.several" if sitting.is_multiple else "app_practice.one"
            tail = [Block(say(hint), blocks.MUTED)]
        shown = [*head, *options, *([blocks.GAP] if options else []), *tail]
        self.show(*shown, keep_place=keep_place)
        return range(len(shown) - len(tail), len(shown))

    def _option_blocks(self) -> list[Block]:
        sitting, question = self._sitting, self._sitting.item.question
        if question.kind == "true_false":
            names = [say("app_practice.true"), say("app_practice.false")]
            question = replace(question, options=names)
        shown = []
        pairs = zip(blocks.option_blocks(question), sitting.responses, strict=False)
        for index, (option, response) in enumerate(pairs):
            chosen, key = response in sitting.draft, question.answer
            if key and response in key:
                sign, style = "✓", "bold $text-success" if chosen else "$text-success"
            elif chosen:
                sign, style = ("✗", "$text-error") if key else ("●", "bold $text-primary")
            else:
                sign, style = "○" if sitting.is_open else " ", ""
            if index == self._cursor:
                style += " on $cursor-background"
            shown.append(replace(option, label=f"{sign} {option.label}", style=style))
        return shown

    def reveal_option(self, letter: str) -> None:
        pairs = zip(self._options, self._sitting.responses, strict=False)
        for block in (block for block, response in pairs if response == letter):
            self.reveal(range(block, block + 1))

    def action_move(self, step: int) -> None:
        """Through the options; past either end, or with none to pick, the pane scrolls."""
        cursor = (-1 if self._cursor is None else self._cursor) + step
        if self._sitting.is_open and 0 <= cursor < len(self._options):
            self._cursor = self.pointed_at = cursor
            self._draw(keep_place=True)
            self.reveal(self._options[cursor : cursor + 1])
        else:
            self.scroll_to(y=self.scroll_y + step, animate=False)

    def action_pick(self) -> None:
        if self._cursor is not None:
            self.post_message(self.Picked(self._cursor))

    def on_text_pane_clicked(self, event: TextPane.Clicked) -> None:
        if event.block in self._options:
            self.post_message(self.Picked(self._options.index(event.block)))
