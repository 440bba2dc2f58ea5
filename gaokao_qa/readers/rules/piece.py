"""A slice of a rule text that keeps its offsets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from gaokao_qa.readers.rules.logic import Clause
from gaokao_qa.text.fold import fold

_ENCLOSED = re.compile(r"\([^()]*\)|《[^《》]*》|【[^【】]{9,}】|(?<=\d)[,:](?=\d\d)")
_EDGES = " ,;:。、.!?*#"
_PHRASE = re.compile(r"(?: (?!(?:and|or|but|if|unless|-) )(?:[\w'’£$%/-]|[.,]\d)+){0,8}")


def phrase_length(text: str) -> int:
    """How much of this English text finishes the phrase before it."""
    return len(_PHRASE.findall(text)[0])


@dataclass(frozen=True)
class Piece:
    """A slice of the rule. Patterns see it folded; clauses keep it as written."""

    rule: str
    folded: str
    start: int
    end: int

    @classmethod
    def of(cls, rule: str) -> "Piece":
        return cls(rule, fold(rule), 0, len(rule))

    def __len__(self) -> int:
        return self.end - self.start

    def __getitem__(self, part: slice) -> "Piece":
        """Without the punctuation at its edges."""
        own = range(self.start, self.end)[part]
        text = self.folded[own.start : own.stop]
        start = own.start + len(text) - len(text.lstrip(_EDGES))
        return Piece(self.rule, self.folded, start, start + len(text.strip(_EDGES)))

    @property
    def text(self) -> str:
        return self.folded[self.start : self.end]

    @property
    def written(self) -> str:
        joint = " " if self.text.isascii() else ""
        return re.sub(r"\s*[\r\n]\s*", joint, self.rule[self.start : self.end]).replace("**", "")

    @cached_property
    def bare(self) -> str:
        """With whatever is in brackets blanked, so that nothing is cut there."""
        return _ENCLOSED.sub(lambda match: "_" * len(match[0]), self.text)

    def find(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self.bare)

    def split(self, pattern: str) -> list["Piece"]:
        return [piece for piece in self._between(pattern) if piece]

    def _between(self, pattern: str) -> Iterator["Piece"]:
        start = 0
        for match in re.finditer(pattern, self.bare):
            yield self[start : match.start()]
            start = match.end()
        yield self[start:]

    def without(self, opening: str = "", closing: str = "") -> "Piece":
        own = self[:]
        if opening and (match := re.match(opening, own.bare)):
            own = own[match.end() :]
        if closing and (match := own.find(f"(?:{closing})$")):
            own = own[: match.start()]
        return own

    def clause(self) -> Clause:
        return Clause(self.start, self.end, self.written)
