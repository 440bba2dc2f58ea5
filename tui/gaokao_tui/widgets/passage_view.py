"""A passage, with its marks, a reader's evidence and, if asked for, pinyin."""

import asyncio
from collections.abc import Sequence

from gaokao_qa.exam import Evidence, Passage
from gaokao_qa.messages import say
from gaokao_tui.blocks import passage_blocks, with_pinyin
from gaokao_tui.flows import start
from gaokao_tui.typeset import Block
from gaokao_tui.widgets.text_pane import TextPane


class PassageView(TextPane):
    def __init__(self, *blocks: Block, title: str = "") -> None:
        super().__init__(*blocks, id="passage")
        self.border_title = self._title = title or say("app.passage")
        self.passage: Passage | None = None
        self._evidence: Sequence[Evidence] = ()
        self._pinyin = False
        # The letter whose evidence stands out.
        self.option = ""

    def present(
        self, passage: Passage, evidence: Sequence[Evidence] = (), pinyin: bool = False
    ) -> None:
        """The reader's place is kept for as long as the passage is the same."""
        evidence = tuple(each for each in evidence if not each.source)
        same = passage == self.passage
        if same and (evidence, pinyin) == (self._evidence, self._pinyin):
            return
        self.passage, self._evidence, self._pinyin = passage, evidence, pinyin
        self.option = next((each.option for each in evidence if each.option), "")
        self._draw(same)

    @property
    def options(self) -> list[str]:
        """The letters that have evidence in sight."""
        return sorted({each.option for each in self._evidence} - {""}) if self.display else []

    def choose_option(self, letter: str) -> None:
        if letter in self.options:
            self.option = letter
            self._draw(same=True)

    def step_option(self, step: int) -> None:
        if options := self.options:
            self.choose_option(options[(options.index(self.option) + step) % len(options)])

    def _draw(self, same: bool) -> None:
        assert self.passage
        self.workers.cancel_node(self)
        self.border_title = self._title
        if self.option:
            self.border_title += say("app.option_evidence", option=self.option)
        blocks = passage_blocks(self.passage, self._evidence, self.option)
        if not (same and self._pinyin):
            self.show(*blocks, keep_place=same)
        if self._pinyin:
            start(self, lambda: self._add_pinyin(blocks), "pinyin")

    async def _add_pinyin(self, blocks: list[Block]) -> None:
        self.show(*await asyncio.to_thread(list, map(with_pinyin, blocks)), keep_place=True)
