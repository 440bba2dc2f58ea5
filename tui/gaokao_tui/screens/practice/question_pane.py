"""The question being sat: its stem, its options to pick from, and the feedback."""

from dataclasses import dataclass, replace
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message

from gaokao_qa.exam import FALSE, TRUE, Picture
from gaokao_qa.messages import say
from gaokao_qa.practice.sessions import Item
from gaokao_tui import blocks
from gaokao_tui.screens.practice.feedback import feedback_blocks
from gaokao_tui.typeset import Block
from gaokao_tui.widgets.text_pane import TextPane


def responses(item: Item) -> list[str]:
    """What each option answers; empty for a question that is answered by typing."""
    if item.question.kind == "true_false":
        return [TRUE, FALSE]
    if item.question.kind in ("choice", "multiple"):
        return [blocks.letter(index) for index in range(len(item.question.options))]
    return []


def visible_pictures(item: Item) -> list[Picture]:
    return blocks.pictures_of(item.question, with_key=item.question.answer is not None)


class QuestionPane(TextPane):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("space", "pick"),
    ]

    @dataclass
    class Picked(Message):
        option: int

    def __init__(self) -> None:
        super().__init__(id="question")
        self.cursor: int | None = None
        self._options = range(0)
        self._open = False

    def present(self, item: Item, chosen: str, is_open: bool, pinyin: bool, same: bool) -> None:
        """`is_open`: it can still be answered. `same`: it is the question already shown."""
        self._item, self._chosen, self._open, self._pinyin = item, chosen, is_open, pinyin
        if not (same and is_open):
            self.cursor = None
        feedback = self._draw(keep_place=same)
        if same and item.grade:
            self.reveal(feedback)

    def _draw(self, keep_place: bool) -> range:
        item, question = self._item, self._item.question
        stem, options = blocks.stem_block(question), self._option_blocks()
        if self._pinyin:
            stem, *options = map(blocks.with_pinyin, [stem, *options])
        head = [blocks.caption(question), stem, *blocks.picture_notice(visible_pictures(item))]
        head.append(blocks.GAP)
        self._options = range(len(head), len(head) + len(options))
        tail = [] if self._open else feedback_blocks(item, typed=not options)
        if self._open and question.kind == "multiple":
            tail = [Block(say("app_practice.several"), blocks.MUTED)]
        shown = [*head, *options, *([blocks.GAP] if options else []), *tail]
        self.show(*shown, keep_place=keep_place)
        return range(len(shown) - len(tail), len(shown))

    def _option_blocks(self) -> list[Block]:
        question = self._item.question
        options = blocks.option_blocks(question)
        if question.kind == "true_false":
            names = ("app_practice.true", "app_practice.false")
            options = [
                Block(say(name), label=f"{blocks.letter(n)}. ") for n, name in enumerate(names)
            ]
        shown = []
        for index, (option, value) in enumerate(zip(options, responses(self._item), strict=False)):
            chosen = value in self._chosen
            if question.answer and value in question.answer:
                sign, style = "✓", "bold $text-success" if chosen else "$text-success"
            elif chosen:
                sign, style = (
                    ("✗", "$text-error") if question.answer else ("●", "bold $text-primary")
                )
            else:
                sign, style = "○" if self._open else " ", ""
            if index == self.cursor:
                style += " on $cursor-background"
            shown.append(replace(option, label=f"{sign} {option.label}", style=style))
        return shown

    def action_move(self, step: int) -> None:
        """Through the options; past either end, or with none to pick, the pane scrolls."""
        cursor = (-1 if self.cursor is None else self.cursor) + step
        if self._open and 0 <= cursor < len(self._options):
            self.cursor = cursor
            self._draw(keep_place=True)
            self.reveal(self._options[cursor : cursor + 1])
        else:
            self.scroll_to(y=self.scroll_y + step, animate=False)

    def action_pick(self) -> None:
        if self.cursor is not None:
            self.post_message(self.Picked(self.cursor))

    def on_click(self, event: events.Click) -> None:
        block = self.block_at(event)
        if self._open and block is not None and block in self._options:
            self.post_message(self.Picked(self._options.index(block)))
