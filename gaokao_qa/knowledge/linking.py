"""Cut a text into words, finding the graph's entities by name, alias or a name's sound."""

from collections.abc import Iterator
from math import inf, log
from typing import NamedTuple

from gaokao_qa.knowledge.graph import Graph
from gaokao_qa.knowledge.names import SILENT
from gaokao_qa.knowledge.sounds import sound_of
from gaokao_qa.text.dictionary import Listing, listings_in, total_frequency
from gaokao_qa.text.fold import fold

_LONGEST_NAME, _LONGEST_WORD = 24, 4
# The dictionary would cut these in two.
_ENDINGS = {"之战", "之役", "之乱", "之变", "之治", "之盟"}
# A word costs minus the log of its share of running text: an everyday one, about 9.
_NAME_COST, _TYPO_COST, _SHORT_TYPO_COST, _STRAY_COST = 8.5, 15.0, 21.0, 16.0


class Token(NamedTuple):
    """`text` is folded, and a mistyped name is put right. The offsets are into the original."""

    text: str
    start: int
    end: int
    # jieba's part of speech; "" for a name of the graph or a character in no word.
    tag: str = ""
    entry: int | None = None


def tokens(graph: Graph, text: str) -> list[Token]:
    """The likeliest cut, so that 说明朝廷 does not name 明朝."""
    folded = fold(text)
    places = [at for at, character in enumerate(folded) if not _is_silent(folded, at, character)]
    bare = "".join(folded[at] for at in places)
    words, sound = listings_in(bare), sound_of(bare)
    # From each place to the end: the least cost, and the first token of that cut.
    cuts: list[tuple[float, Token]] = [(0.0, Token("", 0, 0))] * (len(bare) + 1)
    for start in reversed(range(len(bare))):
        cuts[start] = min(
            (
                (cost + cuts[each.end][0], each)
                for cost, each in _from(graph, bare, sound, words, start)
            ),
            key=lambda pair: pair[0],
        )
    found, at = [], 0
    while at < len(bare):
        token = cuts[at][1]
        found.append(token._replace(start=places[at], end=places[token.end - 1] + 1))
        at = token.end
    return found


def entries_in(graph: Graph, text: str) -> list[int]:
    return list(dict.fromkeys(each.entry for each in tokens(graph, text) if each.entry is not None))


def _is_silent(folded: str, at: int, character: str) -> bool:
    """Between figures, a dash or a space keeps two numbers apart."""
    between = folded[at - 1 : at].isdigit() and folded[at + 1 : at + 2].isdigit()
    return character in SILENT and not between


def _from(
    graph: Graph, bare: str, sound: str, words: dict[str, Listing], start: int
) -> Iterator[tuple[float, Token]]:
    """Each token that could begin at `start`, with its cost."""
    end = start + 1
    while bare[start:end].isascii() and bare[start:end].isalnum() and end <= len(bare):
        if end - start > _LONGEST_NAME:
            break
        end += 1
    end = max(end - 1, start + 1)
    yield _STRAY_COST, Token(bare[start:end], start, end, "m" * bare[start].isdigit())
    for end in range(start + 1, min(start + _LONGEST_NAME, len(bare)) + 1):
        text = bare[start:end]
        word = words.get(text) if len(text) <= _LONGEST_WORD else None
        word_cost = log(total_frequency() / word.frequency) if word and word.frequency else inf
        if len(text) > 1 and text in graph.names:
            yield min(_NAME_COST, word_cost), Token(text, start, end, entry=graph.names[text])
        elif text in _ENDINGS:
            yield _NAME_COST, Token(text, start, end, "n")
        elif word and word.frequency:
            yield word_cost, Token(text, start, end, word.tag)
        elif (meant := graph.sounds.get(sound[start:end])) and _is_typo(graph, text, meant):
            cost = _TYPO_COST if len(text) > 2 else _SHORT_TYPO_COST
            yield cost, Token(meant, start, end, entry=graph.names[meant])


def _is_typo(graph: Graph, text: str, meant: str) -> bool:
    shared = sum(map(str.__eq__, text, meant))
    return len(text) > 1 and (shared > 0 or len(text) > 3) and not graph.says(text)
