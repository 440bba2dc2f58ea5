"""Sitting a session: the passage beside its question, with the answer card below."""

import asyncio
from contextlib import suppress
from string import ascii_lowercase
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from gaokao_qa.bank import settings
from gaokao_qa.errors import GaokaoError
from gaokao_qa.messages import say
from gaokao_qa.practice.sessions import Session, warm_up
from gaokao_qa.text.fold import fold
from gaokao_tui.dialogs.base import Dialog
from gaokao_tui.dialogs.simple import Confirm
from gaokao_tui.flows import flow, reporting, start
from gaokao_tui.screens.page import Page
from gaokao_tui.screens.practice.buttons import Buttons
from gaokao_tui.screens.practice.card import AnswerCard, CardDialog
from gaokao_tui.screens.practice.leads import find_leads
from gaokao_tui.screens.practice.question_pane import QuestionPane
from gaokao_tui.screens.practice.sitting import Sitting
from gaokao_tui.screens.practice.summary import SummaryDialog
from gaokao_tui.screens.practice.typed_answer import TypedAnswer
from gaokao_tui.widgets.meters import clock
from gaokao_tui.widgets.passage_view import PassageView

_SAVE_EVERY_SECONDS = 3
_HURRY_SECONDS = 300
_SELF_MARKS = (1, 0.5, 0)
_OPTION_KEYS = {key: n for keys in ("123456789", ascii_lowercase) for n, key in enumerate(keys)}


class Practice(Page):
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

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self._sitting = session, Sitting(session)
        self._passage, self._pane = PassageView(), QuestionPane(self._sitting)
        self._typed, self._buttons, self._card = TypedAnswer(), Buttons(), AnswerCard()
        self._pinyin = bool(settings.get(self.bank, "pinyin"))

    def heading(self) -> str:
        return say(f"app_practice.mode_{self.session.mode}")

    def body(self) -> ComposeResult:
        yield Horizontal(self._passage, Vertical(self._pane, self._typed, self._buttons, id="side"))
        yield self._card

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

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "pinyin":
            return self.session.finished or not self._sitting.is_exam
        if action == "finish":
            return self.session.mode != "recite"
        leads = self._sitting.leads
        offered = {
            "pictures": self._sitting.pictures,
            "evidence": leads.can_seek or self._passage.options,
            "entities": leads.entities,
        }
        return bool(offered.get(action, True))

    def _present(self, same: bool = False) -> None:
        self.message.hide()
        self._draw(same)
        if not self._sitting.is_open:
            self.call_after_refresh(start, self, lambda: self._add_leads(same), "leads")

    async def _add_leads(self, same: bool) -> None:
        sitting, item = self._sitting, self._sitting.item
        if not sitting.is_open:
            leads = await asyncio.to_thread(find_leads, self.bank, item)
            if sitting.item is item and leads != sitting.leads:
                sitting.leads = leads
                self._draw(same)

    def _draw(self, same: bool) -> None:
        sitting, item = self._sitting, self._sitting.item
        pinyin = self._pinyin and self.check_action("pinyin", ())
        self._passage.display = item.question.passage is not None
        if item.question.passage:
            places = sitting.leads.evidence or sitting.own_blank
            self._passage.present(item.question.passage, places, pinyin)
        self._pane.present(pinyin, same)
        self._typed.display = sitting.is_typing
        if sitting.is_typing:
            self._typed.present(item.blanks, sitting.draft)
        else:
            self.set_focus(self._pane, scroll_visible=False)
        self._buttons.present(sitting)
        self._card.show(self.session.card(), item.position)
        self._show_clock()
        self.refresh_bindings()

    def _show_clock(self) -> None:
        left = None if self.session.finished else self.session.seconds_left
        text = "" if left is None else say("app_practice.time_left", time=clock(left))
        self.set_status(text, "bold $text-error" if (left or 0) < _HURRY_SECONDS else "bold")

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

    def action_turn(self, pages: int) -> None:
        (self._passage if self._passage.display else self._pane).turn(pages)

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
    async def action_pictures(self) -> None:
        await self.open_pictures(self._sitting.pictures)

    @flow
    async def action_evidence(self) -> None:
        """The one place where practising loads a model, and only when it is asked to."""
        from gaokao_qa.bank import evidence

        if not self._sitting.leads.can_seek:
            self._passage.step_option(1)
            return self._pane.reveal_option(self._passage.option)
        entry, readers = self._sitting.item.entry, self.app.readers
        seeking = say("app_practice.seeking")
        await self.wait_for_readers(seeking, lambda _: evidence.seek(self.bank, entry, readers))
        await self._add_leads(same=True)
        if self._sitting.item.entry is entry and not self._sitting.leads.evidence:
            self.notify(say("app_practice.no_evidence"))

    @flow
    async def action_entities(self) -> None:
        from gaokao_tui.screens.history.browser import open_entities

        await open_entities(self, self._sitting.leads.entities)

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
