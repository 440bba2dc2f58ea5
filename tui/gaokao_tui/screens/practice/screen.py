"""Sitting a session: the passage beside its question, with the answer card below."""

from contextlib import suppress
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
from gaokao_tui.flows import flow, reporting
from gaokao_tui.screens.page import Page
from gaokao_tui.screens.practice.buttons import Buttons
from gaokao_tui.screens.practice.card import AnswerCard, CardDialog
from gaokao_tui.screens.practice.question_pane import QuestionPane, responses, visible_pictures
from gaokao_tui.screens.practice.summary import SummaryDialog
from gaokao_tui.screens.practice.typed_answer import TypedAnswer
from gaokao_tui.widgets.meters import clock
from gaokao_tui.widgets.passage_view import PassageView

_SAVE_EVERY_SECONDS = 3
_SELF_MARKS = (1, 0.5, 0)


class Practice(Page):
    AREA = "app_practice"
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", "previous"),
        Binding("right", "step(1)", "next"),
        Binding("enter", "proceed"),
        Binding("pageup", "turn(-1)"),
        Binding("pagedown", "turn(1)"),
        Binding("f2", "card", "card"),
        Binding("f3", "pinyin", "pinyin"),
        Binding("f4", "pictures", "pictures"),
        Binding("f10", "finish", "finish"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._item = session.item()
        self._passage, self._pane, self._typed = PassageView(), QuestionPane(), TypedAnswer()
        self._buttons, self._card = Buttons(), AnswerCard()
        self._is_exam = session.mode == "exam"
        self._pinyin = bool(settings.get(self.bank, "pinyin"))
        # By position: options ticked or text typed, and not yet handed in.
        self._drafts: dict[int, str] = {}

    def heading(self) -> str:
        return say(f"app_practice.mode_{self.session.mode}")

    def body(self) -> ComposeResult:
        yield Horizontal(self._passage, Vertical(self._pane, self._typed, self._buttons, id="side"))
        yield self._card

    def on_mount(self) -> None:
        self.set_subject(self.session.title)
        self._present()
        self.call_after_refresh(self.run_worker, warm_up, thread=True, exit_on_error=False)
        self.set_interval(_SAVE_EVERY_SECONDS, self._save_quietly)
        if self.session.seconds_left is not None:
            self.set_interval(0.5, self._tick)

    def on_unmount(self) -> None:
        self._save_quietly()

    @property
    def _is_open(self) -> bool:
        return not (self.session.finished or self.session.mode == "recite" or self._item.grade)

    @property
    def _is_typing(self) -> bool:
        return self._is_open and not responses(self._item)

    @property
    def _awaits_mark(self) -> bool:
        return bool(self._item.grade and self._item.grade.outcome == "self_mark")

    @property
    def _draft(self) -> str:
        return self._drafts.get(self._item.position, self._item.response or "")

    def _present(self, same: bool = False) -> None:
        item = self._item = self.session.item()
        pinyin = self._pinyin and self.check_action("pinyin", ())
        self._passage.display = item.question.passage is not None
        if item.question.passage:
            self._passage.present(item.question.passage, pinyin=pinyin)
        self._pane.present(item, self._draft, self._is_open, pinyin, same)
        self._pane.border_title = f"{item.position + 1} / {len(self.session)}"
        self._typed.display = self._is_typing
        if self._is_typing:
            self._typed.present(
                max(item.blanks, 1) if item.question.kind == "cloze" else 0, self._draft
            )
        else:
            self.set_focus(self._pane, scroll_visible=False)
        self._buttons.offer(self._offers())
        self._card.show(self.session.card(), item.position)
        self._show_clock()
        self.refresh_bindings()

    def _offers(self) -> list[str]:
        if self._awaits_mark:
            return ["mark_right", "mark_half", "mark_wrong"]
        if self._is_open and not self._is_exam:
            needs_submit = self._is_typing or self._item.question.kind == "multiple"
            return ["submit", "give_up"] if needs_submit else ["give_up"]
        last = self.session.position == len(self.session) - 1
        return [("hand_in" if self._is_open else "done") if last else "next"]

    def _show_clock(self) -> None:
        left = None if self.session.finished else self.session.seconds_left
        text = "" if left is None else say("app_practice.time_left", time=clock(left))
        self.set_status(text, "bold $text-error" if (left or 0) < 300 else "bold")

    def _tick(self) -> None:
        self._show_clock()
        left = self.session.seconds_left
        if self.session.finished or left is None:
            return
        if left <= 2:
            self._save_quietly()
        if left <= 0 and isinstance(self.app.screen, Dialog):
            self.app.screen.action_cancel()
        elif left <= 0:
            self.action_finish()

    def _save(self) -> None:
        """Keep what is being typed. In an exam, where answers can be changed, it is the answer."""
        if self._is_typing and self._typed.text != self._draft:
            text = self._typed.text
            if self._is_exam and self.session.seconds_left and (text.strip() or self._draft):
                self._item = self.session.answer(text)
            elif not self._is_exam:
                self._drafts[self._item.position] = text
        self.session.save()

    def _save_quietly(self) -> None:
        # The next answer will report the same failure, and at a better moment.
        with suppress(GaokaoError):
            self._save()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "pictures":
            return bool(visible_pictures(self._item))
        return self.session.finished or not self._is_exam if action == "pinyin" else True

    def on_key(self, event: events.Key) -> None:
        """Digits as well as letters, since an input method swallows letters."""
        typed = fold(event.character or "") if event.is_printable else ""
        index = max("123456789".find(typed), "abcdefghijklmnopqrstuvwxyz".find(typed))
        if not typed or index < 0:
            return
        if self._awaits_mark and typed in "123":
            self.call_later(self.app.run_action, f"mark({_SELF_MARKS[index]})", self)
        else:
            self._pick(index)

    def on_question_pane_picked(self, event: QuestionPane.Picked) -> None:
        self._pick(event.option)

    def _pick(self, option: int) -> None:
        if not self._is_open or option >= len(values := responses(self._item)):
            return
        with reporting(self.app):
            if self._item.question.kind != "multiple":
                self._answer(values[option])
            elif self._is_exam:
                self.session.answer("".join(sorted({*self._draft} ^ {values[option]})))
                self._present(same=True)
            else:
                self._drafts[self._item.position] = "".join(
                    sorted({*self._draft} ^ {values[option]})
                )
                self._present(same=True)

    def _answer(self, response: str) -> None:
        self._item = self.session.answer(response)
        self._drafts.pop(self._item.position, None)
        if self._is_exam and self.session.position < len(self.session) - 1:
            self._go(self.session.position + 1)
        else:
            self._present(same=True)

    def _go(self, position: int) -> None:
        self._save()
        self.session.go(position)
        self._present()

    def on_typed_answer_submitted(self) -> None:
        with reporting(self.app):
            self.action_proceed()

    def action_proceed(self) -> None:
        """Enter: whatever comes next."""
        single = self._item.question.kind != "multiple"
        if self._is_open and self._pane.cursor is not None and (single or not self._draft):
            self._pick(self._pane.cursor)
        elif self._is_open and not self._is_exam:
            self.action_submit()
        elif self._awaits_mark:
            self.notify(say("app_practice.mark_first"))
        else:
            self.action_onward()

    def action_submit(self) -> None:
        response = self._typed.text if self._is_typing else self._draft
        if response.strip():
            self._answer(response)
        else:
            self.notify(
                say("app_practice.type_first" if self._is_typing else "app_practice.pick_first")
            )

    def action_give_up(self) -> None:
        self._answer("")

    def action_mark(self, score: float) -> None:
        self.session.mark(score)
        self._present(same=True)

    def action_onward(self) -> None:
        if self.session.position < len(self.session) - 1:
            self.action_step(1)
        else:
            self.action_finish()

    def action_step(self, step: int) -> None:
        if 0 <= self.session.position + step < len(self.session):
            self._go(self.session.position + step)

    def action_turn(self, pages: int) -> None:
        (self._passage if self._passage.display else self._pane).turn(pages)

    def on_answer_card_clicked(self, event: AnswerCard.Clicked) -> None:
        with reporting(self.app):
            self._go(event.position)

    @flow
    async def action_card(self) -> None:
        self._save()
        self._go(await self.ask(CardDialog(self.session.card(), self.session.position)))

    def action_pinyin(self) -> None:
        self._save()
        self._pinyin = not self._pinyin
        settings.put(self.bank, "pinyin", self._pinyin)
        self._present(same=True)

    @flow
    async def action_pictures(self) -> None:
        await self.open_pictures(visible_pictures(self._item))

    @flow
    async def action_finish(self) -> None:
        session = self.session
        if session.mode == "recite":
            session.finish()
            return self.action_back()
        if not session.finished:
            self._save()
            blank, time_is_up = session.card().count("blank"), session.seconds_left == 0
            if time_is_up:
                self.notify(say("app_practice.time_is_up"))
            elif blank or self._is_exam:
                question = say(
                    "app_practice.still_blank" if blank else "app_practice.sure", count=blank
                )
                await self.ask(Confirm(self.heading(), question, say("app_keys.finish"), blank > 0))
            session.finish()
        self._present(same=True)
        if await self.app.push_screen_wait(SummaryDialog(session.summary())):
            return self.action_back()
        card = session.card()
        self._go(next((card.index(s) for s in ("self_mark", "wrong", "partial") if s in card), 0))
