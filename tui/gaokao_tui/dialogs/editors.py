"""Editing a question, or a long text."""

from collections.abc import Sequence
from typing import Any, ClassVar, TypeVar, get_args

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup, VerticalScroll
from textual.widgets import Input, Static, TextArea

from gaokao_qa.bank import revising
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Kind, Passage, Question
from gaokao_qa.messages import say
from gaokao_tui.blocks import MUTED, letter, passage_name
from gaokao_tui.dialogs.base import Dialog
from gaokao_tui.dialogs.simple import Confirm
from gaokao_tui.flows import ask, flow
from gaokao_tui.typeset import Block, Prose
from gaokao_tui.widgets.controls import BREAK, Changed, Dropdown, Segments, field

Result = TypeVar("Result")


class Area(TextArea):
    """Up and Down leave it from its first and last lines, as they leave an input."""

    def __init__(self, text: str, id: str, placeholder: str = "") -> None:
        super().__init__(
            text, id=id, compact=True, highlight_cursor_line=False, placeholder=placeholder
        )

    def action_cursor_up(self, select: bool = False) -> None:
        if not select and self.navigator.is_first_wrapped_line(self.cursor_location):
            self.screen.focus_previous()
        else:
            super().action_cursor_up(select)

    def action_cursor_down(self, select: bool = False) -> None:
        if not select and self.navigator.is_last_wrapped_line(self.cursor_location):
            self.screen.focus_next()
        else:
            super().action_cursor_down(select)


class _Editor(Dialog[Result]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "accept")]

    def __init__(self, title: str, accept: str = "") -> None:
        super().__init__(title, f"{accept or say('app.save')} Ctrl+S")
        self.add_class("large", update=False)
        self._opened_with: Any = None

    def entries(self) -> object:
        raise NotImplementedError

    def on_mount(self) -> None:
        self._opened_with = self.entries()

    @property
    def has_unsaved(self) -> bool:
        return bool(self.entries() != self._opened_with)

    @flow
    async def action_cancel(self) -> None:
        discard = Confirm(say("app.cancel"), say("app_edit.discard"), say("app.discard"), True)
        if self.has_unsaved:
            await ask(self.app, discard)
        self.finish(None)


class TextEditor(_Editor[str]):
    def __init__(self, title: str, text: str = "", hint: str = "", accept: str = "") -> None:
        super().__init__(title, accept)
        self._area = Area(text, "text", hint)

    def body(self) -> ComposeResult:
        yield self._area

    def entries(self) -> str:
        return self._area.text

    def action_accept(self) -> None:
        if self.entries().strip():
            self.finish(self.entries())
        else:
            self.complain(say("app_edit.no_text"))


class QuestionEditor(_Editor[Question]):
    AUTO_FOCUS = "#stem"

    def __init__(self, question: Question, passages: Sequence[Passage]) -> None:
        super().__init__(say("app_edit.title"))
        self._question = question
        kinds = [(kind, say(f"bank.kind_{kind}")) for kind in get_args(Kind)]
        self._kind: Segments[Kind] = Segments(kinds, question.kind)
        self._passage: Dropdown[Passage | None] = Dropdown(
            say("app_edit.passage"),
            lambda: [(each, passage_name(each), "") for each in (None, *passages)],
            question.passage,
            passage_name(question.passage),
            id="grouping",
        )
        self._options = [_option(text) for text in (*question.options, "")]

    def body(self) -> ComposeResult:
        question = self._question
        points = "" if question.points is None else f"{question.points:g}"
        with VerticalScroll(can_focus=False):
            yield field(say("app.kind"), self._kind)
            yield field(say("app_edit.stem"), Area(question.stem, "stem"))
            rows = (field(letter(index), entry) for index, entry in enumerate(self._options))
            yield VerticalGroup(*rows, id="options")
            yield field(say("app.key"), Area(question.answer or "", "answer"))
            yield field("", Static(id="hint"))
            yield field(say("app.explanation"), Area(question.explanation, "explanation"))
            yield field(say("app_edit.passage"), self._passage)
            yield field(say("app.tag"), Input("、".join(question.tags), id="tags", compact=True))
            yield field(
                say("app.number"),
                Input(question.number, id="number", compact=True),
                Static(say("app_edit.points"), classes="name"),
                Input(points, id="points", compact=True),
            )

    def on_mount(self) -> None:
        self._fit_kind()

    def on_changed(self, event: Changed) -> None:
        self._fit_kind()

    @property
    def _has_options(self) -> bool:
        return self._kind.value in ("choice", "multiple")

    def _fit_kind(self) -> None:
        self.query_one("#options").display = self._has_options
        hint = Block(say(f"app_edit.key_of_{self._kind.value}"), MUTED)
        self.query_one("#hint", Static).update(Prose(hint))

    def on_input_changed(self) -> None:
        if self._options[-1].value:
            self._options.append(_option(""))
            row = field(letter(len(self._options) - 1), self._options[-1])
            self.query_one("#options").mount(row)

    def on_input_submitted(self) -> None:
        self.focus_next()

    def entries(self) -> dict[str, Any]:
        options = [entry.value.replace(BREAK, "\n") for entry in self._options]
        return {
            **{area.id or "": area.text for area in self.query(Area)},
            **{
                name: self.query_one(f"#{name}", Input).value
                for name in ("tags", "number", "points")
            },
            "options": options if self._has_options else [],
            "kind": self._kind.value,
            "passage": self._passage.value,
        }

    def action_accept(self) -> None:
        before = self._opened_with
        changes = {name: value for name, value in self.entries().items() if value != before[name]}
        if "tags" in changes:
            changes["tags"] = revising.split_tags(changes["tags"])
        try:
            self.finish(revising.revise(self._question, **changes))
        except GaokaoError as error:
            self.complain(str(error))


def _option(text: str) -> Input:
    return Input(text.replace("\n", BREAK), say("app_edit.option"), compact=True)
