"""Where a stretch of keys has got to among the questions, whose numbers may repeat."""

from bisect import bisect_right
from collections import defaultdict

from gaokao_qa.formats.recognise.drafts import Draft
from gaokao_qa.formats.recognise.headings import heading_name, same_section
from gaokao_qa.formats.recognise.vocabulary import narrow


class KeyCursor:
    def __init__(self, drafts: list[Draft]) -> None:
        self._drafts = drafts
        self._places: dict[int, list[int]] = defaultdict(list)
        self._starts: dict[str, list[int]] = defaultdict(list)
        for index, draft in enumerate(drafts):
            self._places[draft.value].append(index)
            for heading in draft.headings:
                if not index or heading not in drafts[index - 1].headings:
                    self._starts[heading_name(narrow(heading.text))].append(index)
        self.index = -1
        # The questions under the heading that the keys last repeated.
        self.section: list[int] = []

    def around(self, number: int) -> tuple[int | None, int | None]:
        """The nearest questions with this number: up to the cursor, and after it."""
        places = self._places.get(number, [])
        at = bisect_right(places, self.index)
        return places[at - 1] if at else None, places[at] if at < len(places) else None

    def is_next(self, index: int | None) -> bool:
        return index == self.index + 1

    def to_come(self) -> list[int]:
        """The questions that keys without numbers could be for."""
        span = self.section or range(self.index + 1, min(self.index + 200, len(self._drafts)))
        return [index for index in span if index > self.index]

    def enter(self, name: str) -> None:
        """Move to just before the section of this name, if the paper has one."""
        starts = self._starts.get(name) or [
            start
            for other, each in self._starts.items()
            if same_section(name, other)
            for start in each
        ]
        if not starts:
            return
        start = min((each for each in starts if each > self.index), default=min(starts))
        self.index, self.section = start - 1, []
        headings = self._drafts[start].headings
        while start < len(self._drafts) and self._drafts[start].headings == headings:
            self.section.append(start)
            start += 1

    def group_start(self) -> int | None:
        """The first question on this one's passage; None before the section's first key."""
        if self.index < (self.section[0] if self.section else 0):
            return None
        index, drafts = self.index, self._drafts
        while index and drafts[index - 1].material is drafts[index].material is not None:
            index -= 1
        return index
