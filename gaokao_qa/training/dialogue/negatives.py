"""Wrong replies that are hard to tell from the right one."""

import random
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import islice

from gaokao_qa.knowledge.bm25 import Bm25, best, build_index
from gaokao_qa.readers.dialogue.wording import likeness
from gaokao_qa.text.fold import fold
from gaokao_qa.training.dialogue.corpus import Cut

# Files keep a domain's dialogues together, so this many neighbours on each side are of one domain.
_NEIGHBOURS = 60
_LOOK_ALIKES = 30
# A reply this like the right one is probably right too.
_SAME_MEANING = 0.55


class Negatives:
    """Draws on the replies of one source."""

    def __init__(self, cuts: Sequence[Cut]) -> None:
        self._numbers = [cut.number for cut in cuts]
        self._replies = [cut.dialogue[cut.at].text for cut in cuts]
        self._index = Bm25("replies", build_index("replies", list(map(fold, self._replies))))

    def draw(
        self, cut: Cut, count: int, draw: random.Random, own: float = 0, alike: float = 0
    ) -> list[str]:
        """Shares `own` from the same dialogue and `alike` by wording; the rest from its domain."""
        right = cut.dialogue[cut.at].text
        kinds = self._own(cut, draw), self._alike(cut, draw), self._near(cut, draw)
        wrong: dict[str, None] = {}
        for kind in draw.choices(kinds, [own, alike, 1 - own - alike], k=count):
            offered = (text for source in (kind, kinds[2]) for text in islice(source, 12))
            for text in offered:
                if text not in wrong and likeness(text, right) < _SAME_MEANING:
                    wrong[text] = None
                    break
        return list(wrong)

    def _own(self, cut: Cut, draw: random.Random) -> Iterator[str]:
        others = [turn.text for turn in cut.dialogue[max(0, cut.at - 3) : cut.at + 9]]
        yield from draw.sample(others, len(others))

    def _alike(self, cut: Cut, draw: random.Random) -> Iterator[str]:
        asked = [fold(turn.text) for turn in cut.dialogue[: cut.at][:-5:-1]]
        found = best(self._index.scores(asked, [1, 0.6, 0.6, 0.4][: len(asked)]), _LOOK_ALIKES)
        others = [self._replies[at] for at in found if self._numbers[at] != cut.number]
        yield from draw.sample(others, len(others))

    def _near(self, cut: Cut, draw: random.Random) -> Iterator[str]:
        low, high = (
            bisect_left(self._numbers, cut.number + n) for n in (-_NEIGHBOURS, _NEIGHBOURS)
        )
        while low < high:
            yield self._replies[draw.randrange(low, high)]
