"""How a sitting looks: the passage beside its question, with the answer card below."""

import asyncio

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from gaokao_qa.bank import settings
from gaokao_qa.messages import say
from gaokao_qa.practice.sessions import Session
from gaokao_tui.flows import flow, start
from gaokao_tui.screens.page import Page
from gaokao_tui.screens.practice.buttons import Buttons
from gaokao_tui.screens.practice.card import AnswerCard
from gaokao_tui.screens.practice.leads import find_leads
from gaokao_tui.screens.practice.question_pane import QuestionPane
from gaokao_tui.screens.practice.sitting import Sitting
from gaokao_tui.screens.practice.typed_answer import TypedAnswer
from gaokao_tui.widgets.meters import clock
from gaokao_tui.widgets.passage_view import PassageView

_HURRY_SECONDS = 300


class SittingView(Page):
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

    def action_turn(self, pages: int) -> None:
        (self._passage if self._passage.display else self._pane).turn(pages)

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
