"""A conversation, and the replies that could come next, ranked again as it grows."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from gaokao_qa import formats
from gaokao_qa.bank import settings
from gaokao_qa.exam import Turn
from gaokao_qa.formats.conversation import parse_conversation
from gaokao_qa.messages import say
from gaokao_tui.blocks import MUTED
from gaokao_tui.flows import flow
from gaokao_tui.screens.page import Page
from gaokao_tui.screens.passage_source import pasted
from gaokao_tui.typeset import Block
from gaokao_tui.widgets.controls import Line
from gaokao_tui.widgets.meters import percent
from gaokao_tui.widgets.text_pane import TextPane

if TYPE_CHECKING:
    from gaokao_qa.readers.dialogue.records import Ranking, Reply

Replies = Sequence[str] | Path
_SHOWN = 10


async def enter(page: Page) -> None:
    page.app.push_screen(Conversation(*await _choose_replies(page)))


async def _choose_replies(page: Page) -> tuple[Replies, int]:
    """The replies to rank, and how many they are."""
    from gaokao_qa.formats.stock_replies import read_stock

    last = settings.get(page.bank, "stock")
    names = ("file", "paste", "sample")
    choices = [(n, say(f"app_dialogue.{n}"), say(f"app_dialogue.{n}_note")) for n in names]
    if last:
        choices.insert(0, ("last", Path(last).name, say("app_dialogue.last_note")))
    source = await page.choose(say("app_dialogue.which"), choices)
    if source in ("paste", "sample"):
        text = say("app_dialogue.samples")
        if source == "paste":
            text = await pasted(page, say("app_dialogue.paste"), say("app_dialogue.paste_note"))
        lines = [line.strip() for line in text.splitlines() if line.strip()]
        return lines, len(lines)
    suffixes = (*formats.SUFFIXES, ".csv", ".tsv", ".jsonl")
    path = (
        Path(last)
        if source == "last"
        else await page.file_to_open(say("app_dialogue.file"), suffixes)
    )
    stock = await page.wait_for(say("app_import.reading", name=path.name), lambda: read_stock(path))
    settings.put(page.bank, "stock", str(path))
    return path, len(stock)


class Conversation(Page):
    AREA = "app_dialogue"
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "add"),
        Binding("up", "move(-1)", priority=True),
        Binding("down", "move(1)", priority=True),
        Binding("pageup", "turn(-1)"),
        Binding("pagedown", "turn(1)"),
        Binding("f2", "change", "other_replies"),
        Binding("f3", "clear", "restart"),
        Binding("f5", "use", "use_reply"),
        Binding("ctrl+z", "undo", "undo"),
    ]

    def __init__(self, replies: Replies, count: int) -> None:
        super().__init__()
        self._replies, self._count = replies, count
        # The conversation after each change, with its ranking.
        self._versions: list[tuple[list[Turn], Ranking | None]] = [([], None)]
        self._cursor = 0
        self._input = Line(say("app_dialogue.next_turn"), say("app_dialogue.placeholder"))
        self._talk, self._ranked = TextPane(), TextPane(id="ranked")
        self._talk.can_focus = self._ranked.can_focus = False

    @property
    def _turns(self) -> list[Turn]:
        return self._versions[-1][0]

    @property
    def _listed(self) -> Sequence["Reply"]:
        ranking = self._versions[-1][1]
        return ranking.replies[:_SHOWN] if ranking else ()

    def body(self) -> ComposeResult:
        self._talk.border_title = say("app_dialogue.conversation")
        self._ranked.border_title = say("app_dialogue.replies")
        yield self._input
        yield Horizontal(self._talk, self._ranked)

    def on_mount(self) -> None:
        self._show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        offered = {"use": self._listed, "clear": self._turns, "undo": self._versions[1:]}
        return bool(offered.get(action, True))

    def _show(self, cursor: int = 0) -> None:
        self._cursor = max(min(cursor, len(self._listed) - 1), 0)
        self.set_subject(self._replies.name if isinstance(self._replies, Path) else "")
        self.set_status(say("app_dialogue.count", count=self._count))
        weights = self._listed[self._cursor].weights if self._listed else [0.0] * len(self._turns)
        turns = _turn_blocks(self._turns, weights)
        self._talk.show(*turns or [Block(say("app_dialogue.introduction").strip(), MUTED)])
        self._talk.reveal(range(len(turns) - 1, len(turns)))
        ranking = self._versions[-1][1]
        head = []
        if ranking and not ranking.fits:
            head = [Block(say("dialogue.nothing_fits"), "bold $text-warning")]
        replies = [_reply_block(each, at == self._cursor) for at, each in enumerate(self._listed)]
        self._first_row = len(head)
        self._ranked.show(*head, *replies)
        self._ranked.reveal(range(len(head) + self._cursor, len(head) + self._cursor + 1))
        self.refresh_bindings()

    async def _become(self, turns: list[Turn], replies: Replies | None = None) -> None:
        ranking = None
        if any(turn.text for turn in turns):
            ranking = await self.wait_for_readers(
                say("app_dialogue.ranking"),
                lambda _: self.app.readers.rank(turns, replies or self._replies),
            )
        self._versions.append((turns, ranking))

    def on_input_submitted(self) -> None:
        self.action_add()

    @flow
    async def action_add(self) -> None:
        if text := self._input.text:
            await self._become([*self._turns, *parse_conversation(text)])
            self._input.clear_if(text)
            self._show()

    @flow
    async def action_use(self) -> None:
        """The reply is said by whoever spoke before the last speaker."""
        turns = [turn for turn in self._turns if turn.text]
        others = [turn.speaker for turn in self._turns if turn.speaker != turns[-1].speaker]
        speaker = others[-1] if others else say("app_dialogue.me") * bool(turns[-1].speaker)
        await self._become([*turns, Turn(speaker, self._listed[self._cursor].text)])
        self._show()

    def on_text_pane_clicked(self, event: TextPane.Clicked) -> None:
        if event.pane is self._ranked:
            self._show(event.block - self._first_row)

    def action_move(self, rows: int) -> None:
        self._show(self._cursor + rows)

    def action_turn(self, pages: int) -> None:
        self._talk.turn(pages)

    def action_undo(self) -> None:
        self._versions.pop()
        self._show()

    def action_clear(self) -> None:
        self._versions.append(([], None))
        self._show()

    @flow
    async def action_change(self) -> None:
        replies, count = await _choose_replies(self)
        await self._become(self._turns, replies)
        self._replies, self._count = replies, count
        del self._versions[:-1]
        self._show()


def _turn_blocks(turns: Sequence[Turn], weights: Sequence[float]) -> list[Block]:
    """The weight is a figure as well as a shade, since not everyone can tell shades apart."""
    heaviest = max(weights, default=0) or 1
    return [
        Block(
            f"{turn.speaker}：{turn.text}" if turn.speaker else turn.text,
            f"on $evidence-background {weight / heaviest:.0%}" if weight else "",
            label=f"{percent(weight) if weight else '':>4} ",
            label_style=MUTED,
        )
        for turn, weight in zip(turns, weights, strict=True)
    ]


def _reply_block(reply: "Reply", is_current: bool) -> Block:
    style = ("" if reply.fits else MUTED) + " on $cursor-background" * is_current
    asked = "\n" + say("app_dialogue.answers", question=reply.question) if reply.question else ""
    return Block(
        reply.text + asked * is_current,
        style,
        label=f"{percent(reply.score):>4} ",
        label_style="$text-accent" if reply.fits else "",
    )
