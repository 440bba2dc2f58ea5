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
    def __init__(self, *blocks: Block) -> None:
        super().__init__(*blocks, id="passage")
        self.border_title = say("app.passage")
        self.passage: Passage | None = None
        self._evidence: Sequence[Evidence] = ()
        self._pinyin = False

    def present(
        self, passage: Passage, evidence: Sequence[Evidence] = (), pinyin: bool = False
    ) -> None:
        """The reader's place is kept for as long as the passage is the same."""
        evidence = tuple(evidence)
        same = passage == self.passage
        if same and (evidence, pinyin) == (self._evidence, self._pinyin):
            return
        self.passage, self._evidence, self._pinyin = passage, evidence, pinyin
        self.workers.cancel_node(self)
        blocks = passage_blocks(passage, evidence)
        if not (same and pinyin):
            self.show(*blocks, keep_place=same)
        if pinyin:
            start(self, lambda: self._add_pinyin(blocks), "pinyin")

    async def _add_pinyin(self, blocks: list[Block]) -> None:
        self.show(*await asyncio.to_thread(list, map(with_pinyin, blocks)), keep_place=True)
