"""The score at the end."""

from textual.app import ComposeResult
from textual.widgets import Digits, Static

from gaokao_qa.messages import say
from gaokao_qa.practice.sessions import Summary
from gaokao_tui.dialogs.base import Dialog
from gaokao_tui.typeset import Block, Prose
from gaokao_tui.widgets.controls import Push
from gaokao_tui.widgets.meters import clock, number


class SummaryDialog(Dialog[bool]):
    """True to leave; otherwise the student goes back over the questions."""

    def __init__(self, summary: Summary, time_is_up: bool) -> None:
        super().__init__(say("app_practice.time_is_up" if time_is_up else "app_practice.score"))
        self._summary = summary

    def body(self) -> ComposeResult:
        summary = self._summary
        if summary.possible:
            yield Digits(number(summary.points))
            whole = summary.right + summary.wrong == summary.total
            key = "app_practice.out_of" if whole else "app_practice.out_of_marked"
            yield Static(say(key, possible=number(summary.possible)), id="out-of")
        lines = [Block(say("app_practice.tally", summary=summary, time=clock(summary.seconds)))]
        left_out = {
            "unanswered": summary.total - summary.answered,
            "unmarked": summary.unmarked,
            "keyless": summary.no_key,
        }
        for name, count in left_out.items():
            if count:
                lines.append(Block(say(f"app_practice.{name}", count=count), "$text-warning"))
        yield Static(Prose(*lines), id="tally")

    def buttons(self) -> list[Push]:
        review = self.cancel_button("app_practice.review")
        leave = Push(say("app_practice.leave"), "accept", id="accept")
        first, second = (review, leave) if self._summary.unmarked else (leave, review)
        return [first.add_class("primary", update=False), second]

    def action_accept(self) -> None:
        self.finish(True)
