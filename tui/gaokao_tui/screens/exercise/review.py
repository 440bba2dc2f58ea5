"""A generated exercise beside its passage, to correct before it is saved."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal, HorizontalGroup, Vertical
from textual.widgets import Static

from gaokao_qa.exam import Evidence, Passage, Question
from gaokao_qa.exercises import keeping, making, sources
from gaokao_qa.exercises.exercise import Exercise, Gap
from gaokao_qa.exercises.levels import Settings
from gaokao_qa.messages import say
from gaokao_qa.text.blanks import find_blanks
from gaokao_tui.blocks import MUTED, letter, option_blocks
from gaokao_tui.dialogs.simple import Confirm, Prompt
from gaokao_tui.flows import flow
from gaokao_tui.screens.exercise.dialogs import GapEditor, SettingsDialog
from gaokao_tui.screens.page import Page
from gaokao_tui.screens.passage_source import choose_passage
from gaokao_tui.typeset import Block, Prose
from gaokao_tui.widgets.controls import Push
from gaokao_tui.widgets.passage_view import PassageView
from gaokao_tui.widgets.table import Cell, Column, Table
from gaokao_tui.widgets.text_pane import TextPane

Row = tuple[Gap, Question]


@dataclass(frozen=True)
class Maker:
    # The catalogue of the words that differ from one kind of exercise to another.
    area: str
    generate: Callable[..., Exercise]
    # Whether options are whole sentences, too long to stand side by side.
    stacked: bool = False


async def enter(page: Page) -> None:
    passage = await choose_passage(page, say("app_exercise.which"), sources.passages_in)
    making.check_passage(passage.text)
    maker = Maker("app_exercise", making.generate)
    page.app.push_screen(Review(maker, *await _make(page, maker, passage, Settings())))


async def enter_dialogue(page: Page) -> None:
    passage = await choose_passage(page, say("app_complete.which"), hint=say("app_complete.hint"))
    from gaokao_qa.exercises import dialogues

    dialogues.check_dialogue(passage.text)
    maker = Maker("app_complete", dialogues.generate, stacked=True)
    page.app.push_screen(Review(maker, *await _make(page, maker, passage, Settings())))


async def _make(
    page: Page, maker: Maker, passage: Passage, offered: Settings
) -> tuple[Exercise, Settings]:
    settings = await page.ask(SettingsDialog(maker.area, offered))
    exercise = await page.wait_for_readers(
        say(f"{maker.area}.making"),
        lambda job: maker.generate(passage, page.app.readers, settings, job.count),
    )
    return exercise, settings


def _cells(row: Row) -> list[Cell]:
    gap, question = row
    options = [
        (f"{letter(at)}.{word}✓", "bold $text-success") if at == gap.key else f"{letter(at)}.{word}"
        for at, word in enumerate(gap.options)
    ]
    return [question.number, *options]


def _key_cells(row: Row) -> list[Cell]:
    gap, question = row
    return [question.number, gap.word]


def _stacked_options(row: Row) -> list[Block]:
    gap, question = row
    return [
        replace(option, text=f"{option.text} ✓", style="bold $text-success")
        if at == gap.key
        else option
        for at, option in enumerate(option_blocks(question))
    ]


class Review(Page):
    AUTO_FOCUS = "Table"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "edit", "edit_options"),
        Binding("delete", "drop", "drop_blank"),
        Binding("f2", "rename", "rename"),
        Binding("f5", "again", "again"),
        Binding("ctrl+z", "undo", "undo"),
        Binding("ctrl+s", "save"),
    ]
    has_unsaved = True

    def __init__(self, maker: Maker, exercise: Exercise, settings: Settings) -> None:
        super().__init__(classes="stacked" if maker.stacked else "")
        self.AREA, self._maker = maker.area, maker
        self._versions, self._settings = [exercise], settings
        across = 1 if maker.stacked else len(exercise.gaps[0].options)
        columns = [Column(width=3, right=True), *[Column()] * across]
        self._table: Table[Row] = Table(columns, _key_cells if maker.stacked else _cells)
        self._view, self._options = PassageView(), TextPane()

    @property
    def _exercise(self) -> Exercise:
        return self._versions[-1]

    def body(self) -> ComposeResult:
        with HorizontalGroup(classes="tools"):
            yield Static(id="counts")
            yield Push(say("app_import.save"), "save", id="save", classes="primary")
        if self._maker.stacked:
            yield Horizontal(self._view, Vertical(self._table, self._options, id="side"))
        else:
            yield Container(self._view, self._table, classes="split")

    def on_mount(self) -> None:
        self._reload()
        self._tell_problems()

    def _tell_problems(self) -> None:
        if problems := self._exercise.problems:
            self.notify(" · ".join(problem.message for problem in problems))

    def _change(self, exercise: Exercise) -> None:
        if exercise != self._exercise:
            self._versions.append(exercise)
            self._reload()

    def _reload(self) -> None:
        exercise = self._exercise
        self.set_subject(exercise.title)
        advice = Block(say("app_exercise.advice", count=len(exercise.gaps)), MUTED)
        self.query_one("#counts", Static).update(Prose(advice))
        self._table.show(list(zip(exercise.gaps, exercise.paper().questions, strict=True)))
        self.refresh_bindings()

    def on_table_moved(self) -> None:
        if (row := self._table.current) and (passage := row[1].passage):
            own = (blank for blank in find_blanks(passage.text) if blank.label == row[1].number)
            places = [Evidence(passage.text[b.start : b.end], b.start, b.end) for b in own]
            self._view.present(passage, places)
            if self._maker.stacked:
                self._options.border_title = say("app_practice.nth_blank", number=row[1].number)
                self._options.show(*_stacked_options(row))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "undo" or len(self._versions) > 1

    @flow
    async def action_edit(self) -> None:
        if row := self._table.current:
            gap, question = row
            context = self._exercise.sentence(gap, "______")
            editor = GapEditor(
                gap, question.number, gap.explanation if self._maker.stacked else context
            )
            self._change(self._exercise.put(gap, await self.ask(editor)))

    def action_drop(self) -> None:
        if row := self._table.current:
            self._change(self._exercise.put(row[0], None))
            self.notify(say("app_exercise.dropped", word=row[0].word))

    def action_undo(self) -> None:
        self._versions.pop()
        self.message.hide()
        self._reload()

    @flow
    async def action_rename(self) -> None:
        prompt = Prompt(say("app_keys.rename"), say("app.paper_title"), self._exercise.title)
        self._change(replace(self._exercise, title=await self.ask(prompt)))

    @flow
    async def action_again(self) -> None:
        offered = replace(self._settings, seed=self._settings.seed + 1)
        exercise, self._settings = await _make(self, self._maker, self._exercise.source, offered)
        self._change(replace(exercise, title=self._exercise.title))
        self._table.move_to(0)
        self._tell_problems()

    @flow
    async def action_save(self) -> None:
        paper = self._exercise.paper()
        saving = say("app_import.saving")
        saved = await self.wait_for(saving, lambda: keeping.save(self.bank, paper))
        self.notify(say("app_exercise.saved", title=saved.title))
        super().action_back()

    @flow
    async def action_back(self) -> None:
        await self.ask(Confirm(self.heading(), say("app_import.leave"), say("app.discard"), True))
        super().action_back()
