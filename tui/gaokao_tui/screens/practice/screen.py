"""Sitting a session: answering, moving on, the clock, and handing in."""

from contextlib import suppress
from string import ascii_lowercase
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from gaokao_qa.bank import settings
from gaokao_qa.errors import GaokaoError
from gaokao_qa.messages import say
from gaokao_qa.practice.sessions import warm_up
from gaokao_qa.text.fold import fold
from gaokao_tui.dialogs.base import Dialog
from gaokao_tui.dialogs.simple import Confirm
from gaokao_tui.flows import flow, reporting
from gaokao_tui.screens.practice.card import AnswerCard, CardDialog
from gaokao_tui.screens.practice.question_pane import QuestionPane
from gaokao_tui.screens.practice.summary import SummaryDialog
from gaokao_tui.screens.practice.view import SittingView

_SAVE_EVERY_SECONDS = 3
_SELF_MARKS = (1, 0.5, 0)
_OPTION_KEYS = {key: n for keys in ("123456789", ascii_lowercase) for n, key in enumerate(keys)}


class Practice(SittingView):
    AREA = "app_practice"
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", "previous"),
        Binding("right", "step(1)", "next"),
        Binding("enter", "proceed"),
        Binding("pageup", "turn(-1)", priority=True),
        Binding("pagedown", "turn(1)", priority=True),
        Binding("f2", "card", "card"),
        Binding("f3", "pinyin", "pinyin"),
        Binding("f4", "pictures", "pictures"),
        Binding("f5", "evidence", "evidence"),
        Binding("f6", "entities", "entities"),
        Binding("f10", "finish", "finish"),
    ]

    def on_mount(self) -> None:
        self.set_subject(self.session.title)
        with reporting(self.app):
            self._present()
        self.call_after_refresh(self.run_worker, warm_up, thread=True, exit_on_error=False)
        self.set_interval(_SAVE_EVERY_SECONDS, self._save_quietly)
        if self.session.seconds_left is not None:
            self.set_interval(0.5, self._tick)

    def on_unmount(self) -> None:
        self._save_quietly()

    def _tick(self) -> None:
        self._show_clock()
        left = self.session.seconds_left
        if self.session.finished or left is None or left > _SAVE_EVERY_SECONDS:
            return
        self._save_quietly()
        if not left and isinstance(self.app.screen, Dialog):
            self.app.screen.action_cancel()
        elif not left:
            self.action_finish()

    def _save(self) -> None:
        if self._sitting.is_typing:
            self._sitting.keep(self._typed.text)
        self.session.save()

    def _save_quietly(self) -> None:
        # The next answer will report the same failure, and at a better moment.
        with suppress(GaokaoError):
            self._save()

    def _go(self, position: int) -> None:
        self._save()
        self._sitting.go(position)
        self._present()

    def _answer(self, response: str) -> None:
        self._sitting.answer(response)
        if self._sitting.is_exam and not self._sitting.is_last:
            self.action_step(1)
        else:
            self._present(same=True)

    def _take(self, option: int) -> None:
        sitting = self._sitting
        if option >= len(sitting.responses):
            return
        if not sitting.is_open:
            self._passage.choose_option(sitting.responses[option])
        elif sitting.is_multiple:
            sitting.toggle(sitting.responses[option])
            self._present(same=True)
        else:
            self._answer(sitting.responses[option])

    def on_key(self, event: events.Key) -> None:
        """Digits as well as letters, since an input method swallows letters."""
        index = _OPTION_KEYS.get(fold(event.character or ""))
        if index is None:
            return
        with reporting(self.app):
            if self._sitting.awaits_mark and index < len(_SELF_MARKS) and event.key.isdigit():
                self.action_mark(_SELF_MARKS[index])
            else:
                self._take(index)

    def on_question_pane_picked(self, event: QuestionPane.Picked) -> None:
        with reporting(self.app):
            self._take(event.option)

    def on_typed_answer_submitted(self) -> None:
        with reporting(self.app):
            self.action_proceed()

    def on_answer_card_clicked(self, event: AnswerCard.Clicked) -> None:
        with reporting(self.app):
            self._go(event.position)

    def action_proceed(self) -> None:
        """Enter: whatever comes next."""
        sitting = self._sitting
        if self._pane.pointed_at is not None:
            self._take(self._pane.pointed_at)
        elif sitting.is_open and not sitting.is_exam:
            self.action_submit()
        elif sitting.awaits_mark:
            self.notify(say("app_practice.mark_first"))
        else:
            self.action_onward()

    def action_submit(self) -> None:
        typing = self._sitting.is_typing
        if (response := self._typed.text if typing else self._sitting.draft).strip():
            self._answer(response)
        else:
            self.notify(say("app_practice.type_first" if typing else "app_practice.pick_first"))

    def action_give_up(self) -> None:
        self._answer("")

    def action_mark(self, score: float) -> None:
        self._sitting.mark(score)
        self._present(same=True)

    def action_onward(self) -> None:
        if self._sitting.is_last:
            self.action_finish()
        else:
            self.action_step(1)

    def action_step(self, step: int) -> None:
        if 0 <= self.session.position + step < len(self.session):
            self._go(self.session.position + step)

    def action_pinyin(self) -> None:
        self._save()
        self._pinyin = not self._pinyin
        settings.put(self.bank, "pinyin", self._pinyin)
        self._present(same=True)

    @flow
    async def action_card(self) -> None:
        self._save()
        self._go(await self.ask(CardDialog(self.session.card(), self.session.position)))

    @flow
    async def action_finish(self) -> None:
        session = self.session
        if session.mode == "recite":
            session.finish()
            return self.action_back()
        self._save()
        blank, time_is_up = session.card().count("blank"), session.seconds_left == 0
        if not (session.finished or time_is_up) and (blank or self._sitting.is_exam):
            question = say(f"app_practice.{'still_blank' if blank else 'sure'}", count=blank)
            await self.ask(Confirm(self.heading(), question, say("app_keys.finish"), blank > 0))
        self._sitting.finish()
        self._present(same=True)
        if await self.app.push_screen_wait(SummaryDialog(session.summary(), time_is_up)):
            return self.action_back()
        self._go(self._sitting.first_to_review())
