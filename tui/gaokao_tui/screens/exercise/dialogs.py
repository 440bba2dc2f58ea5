"""An exercise's settings, and one blank's options."""

from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, Static

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exercises.exercise import Gap
from gaokao_qa.exercises.levels import LEVELS, Settings
from gaokao_qa.messages import say
from gaokao_tui.blocks import MUTED, letter
from gaokao_tui.dialogs.base import Dialog
from gaokao_tui.typeset import Block, Prose
from gaokao_tui.widgets.controls import Push, Segments, field


class SettingsDialog(Dialog[Settings]):
    AUTO_FOCUS = "#accept"

    def __init__(self, area: str, settings: Settings) -> None:
        super().__init__(say(f"{area}.settings"), say("app_exercise.make"))
        self._area, self._settings = area, settings
        counts = [(n, str(n or say("app_exercise.auto"))) for n in (None, 3, 5, 8, 10, 15, 20, 30)]
        self._blanks = Segments(counts, settings.blanks)
        levels = [(name, say(f"app_exercise.{name}")) for name in LEVELS]
        self._difficulty = Segments(levels, settings.difficulty)
        self._hint = Static(id="hint")

    def body(self) -> ComposeResult:
        yield field(say("app_exercise.blanks"), self._blanks)
        yield field(say("app_exercise.difficulty"), self._difficulty)
        yield field("", self._hint)

    def on_mount(self) -> None:
        self.on_changed()

    def on_changed(self) -> None:
        self._hint.update(Prose(Block(say(f"{self._area}.{self._difficulty.value}_note"), MUTED)))

    def action_accept(self) -> None:
        blanks, difficulty = self._blanks.value, self._difficulty.value
        self.finish(replace(self._settings, blanks=blanks, difficulty=difficulty))


class GapEditor(Dialog[Gap]):
    """The key is the passage's own word, so only the distractors can be changed."""

    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "accept")]

    def __init__(self, gap: Gap, number: str, sentence: str) -> None:
        super().__init__(say("app_exercise.edit", number=number))
        self._gap, self._sentence = gap, sentence
        self._inputs = {
            index: Input(option, compact=True)
            for index, option in enumerate(gap.options)
            if index != gap.key
        }
        self._explanation = Input(gap.explanation, say("app_exercise.quotes"), compact=True)

    def body(self) -> ComposeResult:
        yield Static(Prose(self._sentence, ""))
        for index in range(len(self._gap.options)):
            if index in self._inputs:
                swap = Push(say("app_exercise.swap"), f"swap({index})")
                yield field(letter(index), self._inputs[index], swap)
            else:
                key = Block(say("app_exercise.is_key", word=self._gap.word), "$text-success")
                yield field(letter(index), Static(Prose(key), id="hint"))
        yield field(say("app.explanation"), self._explanation)

    def on_input_submitted(self) -> None:
        self.action_accept()

    def _entered(self) -> Gap:
        options = list(self._gap.options)
        for index, entry in self._inputs.items():
            options[index] = entry.value
        return replace(self._gap.with_options(options), explanation=self._explanation.value.strip())

    def action_swap(self, index: int) -> None:
        try:
            self._gap = self._entered().with_spare(index)
        except GaokaoError as error:
            return self.complain(str(error))
        self._inputs[index].value = self._gap.options[index]
        self.complain("")

    def action_accept(self) -> None:
        try:
            self.finish(self._entered())
        except GaokaoError as error:
            self.complain(str(error))
