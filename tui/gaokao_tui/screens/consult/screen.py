"""The rule beside its conditions, each ticked, crossed or open, and the question to answer next."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, HorizontalGroup
from textual.widgets import Static

from gaokao_qa.exam import Evidence, Passage
from gaokao_qa.messages import say
from gaokao_qa.readers.rules.records import Consultation, Reply
from gaokao_qa.readers.rules.rule import check_length
from gaokao_tui.blocks import MUTED
from gaokao_tui.flows import flow
from gaokao_tui.screens.consult.dialogs import Enquiry, EnquiryDialog, choose_rule
from gaokao_tui.screens.page import Page
from gaokao_tui.typeset import Block, Prose
from gaokao_tui.widgets.controls import Line, Push
from gaokao_tui.widgets.passage_view import PassageView
from gaokao_tui.widgets.text_pane import TextPane

_STATUSES = {"met": ("✓", "$text-success"), "failed": ("✗", "$text-error"), "open": ("○", "")}
_DECISIONS = {"yes": "$text-success", "no": "$text-error"}
_LONGEST_TITLE = 30
_READY_REPLIES = {"yes": "F5", "no": "F6", "unsure": "F7"}


async def enter(page: Page) -> None:
    rule = await choose_rule(page)
    check_length(rule)
    enquiry = await page.ask(EnquiryDialog(Enquiry()))
    page.app.push_screen(Consult(rule, enquiry, await _consult(page, rule, enquiry, [])))


async def _consult(page: Page, rule: str, enquiry: Enquiry, replies: list[Reply]) -> Consultation:
    return await page.wait_for_readers(
        say("app_consult.reading"), lambda _: page.app.readers.consult(rule, *enquiry, replies)
    )


class Consult(Page):
    AREA = "app_consult"
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", priority=True),
        Binding("down", "move(1)", "other_condition", priority=True),
        Binding("pageup", "turn(-1)"),
        Binding("pagedown", "turn(1)"),
        Binding("f2", "enquire", "enquire"),
        Binding("f3", "restart", "restart"),
        *(Binding(key.lower(), f"ready({name!r})") for name, key in _READY_REPLIES.items()),
        Binding("ctrl+z", "undo", "undo"),
    ]

    def __init__(self, rule: str, enquiry: Enquiry, state: Consultation) -> None:
        super().__init__()
        self._rule, self._enquiry, self._state = rule, enquiry, state
        self._replies: list[Reply] = []
        # The condition that the next reply is about.
        self._current = state.asking
        self._view, self._outline = PassageView(title=say("app_consult.rule")), TextPane()
        self._view.can_focus = self._outline.can_focus = False
        self._said = Static(id="said")
        self._caution = Static(Prose(Block(say("rules.caution"), MUTED)), id="caution")
        self._input = Line(say("app_practice.yours"), say("app_consult.placeholder"))

    def body(self) -> ComposeResult:
        self._outline.border_title = say("app_consult.conditions")
        buttons = [
            Push(f"{say(f'rules.reply_{name}')} {key}", f"ready({name!r})")
            for name, key in _READY_REPLIES.items()
        ]
        for button in buttons:
            button.can_focus = False
        yield self._said
        yield self._caution
        yield HorizontalGroup(self._input, *buttons, id="replying")
        yield Horizontal(self._view, self._outline)

    def on_mount(self) -> None:
        self._show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("undo", "restart") or bool(self._replies)

    def _show(self) -> None:
        state, current = self._state, self._current
        title = self._rule.strip().partition("\n")[0][:_LONGEST_TITLE]
        self.set_subject(" · ".join(filter(None, [title, self._enquiry.question])))
        said, places = [], []
        if state.decision != "ask":
            style = _DECISIONS.get(state.decision, "$text-warning")
            said = [Block(state.message, f"bold {style}")]
        self._caution.display = state.decision != "ask"
        if current is not None:
            condition = state.conditions[current]
            said = [Block(condition.question, "bold $text-primary", label="▸ ")]
            if earlier := [each.text for each in self._replies if each.condition == current]:
                said.append(Block(say("app_consult.replied", text=earlier[-1]), MUTED, label="  "))
            places = [Evidence(condition.text, condition.start, condition.end)]
        self._said.update(Prose(*said))
        self._view.present(Passage(0, self._rule), places)
        self._outline.show(*self._outline_blocks(), keep_place=True)
        rows = [at for at, row in enumerate(state.outline) if row.condition == current]
        if current is not None:
            self._outline.reveal(range(rows[0], rows[0] + 1))
        self.refresh_bindings()

    def _outline_blocks(self) -> list[Block]:
        answered = {reply.condition for reply in self._replies}
        blocks = []
        for row in self._state.outline:
            sign, colour = _STATUSES[row.status]
            text, style = row.text, "bold"
            if row.condition is not None:
                style = "on $cursor-background" if row.condition == self._current else ""
                if row.condition in answered and row.status == "open":
                    text += say("app_consult.still_open")
                if self._state.conditions[row.condition].inferred:
                    text += say("app_consult.inferred")
            label = f"{'  ' * row.depth}{sign} "
            blocks.append(Block(text, f"{colour} {style}", label=label, label_style="bold"))
        return blocks

    async def _become(self, enquiry: Enquiry, replies: list[Reply]) -> None:
        self._state = await _consult(self, self._rule, enquiry, replies)
        self._enquiry, self._replies, self._current = enquiry, replies, self._state.asking
        self._show()

    async def _reply(self, text: str) -> None:
        if self._current is None:
            return self.notify(say("app_consult.pick_first"))
        await self._become(self._enquiry, [*self._replies, Reply(self._current, text)])
        self._input.clear_if(text)

    @flow
    async def on_input_submitted(self) -> None:
        if text := self._input.text:
            await self._reply(text)

    @flow
    async def action_ready(self, name: str) -> None:
        await self._reply(say(f"rules.reply_{name}"))

    def action_move(self, step: int) -> None:
        """Among the conditions. Past either end stands the verdict, if there is one."""
        order = [row.condition for row in self._state.outline if row.condition is not None]
        places = [*order, *([None] if self._state.asking is None else [])]
        self._current = places[(places.index(self._current) + step) % len(places)]
        self._show()

    def on_text_pane_clicked(self, event: TextPane.Clicked) -> None:
        if event.pane is self._outline:
            condition = self._state.outline[event.block].condition
            self._current = self._state.asking if condition is None else condition
            self._show()

    def action_turn(self, pages: int) -> None:
        self._view.turn(pages)

    @flow
    async def action_undo(self) -> None:
        await self._become(self._enquiry, self._replies[:-1])

    @flow
    async def action_restart(self) -> None:
        await self._become(self._enquiry, [])

    @flow
    async def action_enquire(self) -> None:
        enquiry = await self.ask(EnquiryDialog(self._enquiry))
        # Another question may pick out other conditions.
        same = enquiry.question == self._enquiry.question
        await self._become(enquiry, self._replies if same else [])
