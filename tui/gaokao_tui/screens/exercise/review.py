"""A generated exercise beside its passage, to correct before it is saved."""

from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, HorizontalGroup
from textual.widgets import Static

from gaokao_qa.exam import Evidence, Passage, Question
from gaokao_qa.exercises import keeping, making, sources
from gaokao_qa.exercises.exercise import Exercise, Gap
from gaokao_qa.exercises.levels import Settings
from gaokao_qa.messages import say
from gaokao_qa.text.blanks import find_blanks
from gaokao_tui.blocks import MUTED, letter
from gaokao_tui.dialogs.simple import Confirm, Prompt
from gaokao_tui.flows import flow
from gaokao_tui.screens.exercise.dialogs import GapEditor, SettingsDialog
from gaokao_tui.screens.page import Page
from gaokao_tui.screens.passage_source import choose_passage
from gaokao_tui.typeset import Block, Prose
from gaokao_tui.widgets.controls import Push
from gaokao_tui.widgets.passage_view import PassageView
from gaokao_tui.widgets.table import Cell, Column, Table

Row = tuple[Gap, Question]


async def enter(page: Page) -> None:
    passage = await choose_passage(page, say("app_exercise.which"), sources.passages_in)
    making.check_passage(passage.text)
    page.app.push_screen(Review(*await _make(page, passage, Settings())))


async def _make(page: Page, passage: Passage, offered: Settings) -> tuple[Exercise, Settings]:
    settings = await page.ask(SettingsDialog(offered))
    exercise = await page.wait_for_readers(
        say("app_exercise.making"),
        lambda job: making.generate(passage, page.app.readers, settings, job.count),
    )
    return exercise, settings


def _cells(row: Row) -> list[Cell]:
    gap, question = row
    options = [
        (f"{letter(at)}.{word}✓", "bold $text-success") if at == gap.key else f"{letter(at)}.{word}"
        for at, word in enumerate(gap.options)
    ]
    return [question.number, *options]


class Review(Page):
    AREA = "app_exercise"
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

    def __init__(self, exercise: Exercise, settings: Settings) -> None:
        super().__init__()
        self._versions, self._settings = [exercise], settings
        columns = [Column(width=3, right=True), *[Column()] * len(exercise.gaps[0].options)]
        self._table: Table[Row] = Table(columns, _cells)
        self._view = PassageView()

    @property
    def _exercise(self) -> Exercise:
        return self._versions[-1]

    def body(self) -> ComposeResult:
        with HorizontalGroup(classes="tools"):
            yield Static(id="counts")
            yield Push(say("app_import.save"), "save", id="save", classes="primary")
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

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "undo" or len(self._versions) > 1

    @flow
    async def action_edit(self) -> None:
        if row := self._table.current:
            gap, question = row
            editor = GapEditor(gap, question.number, self._exercise.sentence(gap, "______"))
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
        exercise, self._settings = await _make(self, self._exercise.source, offered)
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
