"""The search index: a text becomes three runs of FTS5 tokens, and a query a phrase in them.

辛亥革命 is indexed as `辛 亥 革 命`, `1xin 1hai 1ge 1ming` and `2xh 2hg 2gm`. Initials go in pairs
because single letters are in every text. Rows are only ever added: the rowid holds the id and the
revision of its question or passage, and a search skips earlier revisions.
"""

import re
from collections.abc import Iterable
from itertools import pairwise
from operator import add

from gaokao_qa.bank.connection import Bank
from gaokao_qa.text import pinyin
from gaokao_qa.text.fold import fold

REVISION_BITS = 20

_TOKEN = re.compile(r"[a-z]+|\S")
_CHINESE = re.compile("[〇\u3400-\u9fff\U00020000-\U000323af]+")
_LETTERS = re.compile("([a-zü]+(?:'[a-zü]+)*)")
# The tokenizer would drop ASCII punctuation, so it is indexed at full width.
_WIDEN = {code: code + 0xFEE0 for code in range(0x21, 0x7F) if not chr(code).isalnum()}
_WIDEN |= dict.fromkeys([*range(0x20), 0x7F], 0x20)
_BREAK = "00"
_UNKNOWN = "0"
_SHORTEST_PREFIX = 3


def add_texts(bank: Bank, table: str, texts: Iterable[tuple[int, int, list[str]]]) -> None:
    """Index each id and revision under its texts. No match runs from one text into the next."""
    bank.run_many(
        f"insert into {table} (rowid, tokens) values (?, ?)",
        ((owner << REVISION_BITS | revision, _tokens(parts)) for owner, revision, parts in texts),
    )


def expressions(terms: list[str]) -> list[str]:
    """FTS5 queries for texts with all the terms: as written, then also read as pinyin."""
    folded = [term for term in map(fold, terms) if _characters(term)]
    if not folded:
        return []
    written = " AND ".join(map(_as_written, folded))
    spoken = " AND ".join(map(_as_spoken, _join_syllables(folded)))
    return [written] if spoken == written else [written, spoken]


def _tokens(texts: list[str]) -> str:
    runs = []
    for folded in map(fold, filter(None, texts)):
        runs.append(" ".join(_characters(folded)))
        for chinese in _CHINESE.findall(folded.replace(" ", "")):
            syllables = [each or _UNKNOWN for each in pinyin.toneless(chinese)]
            runs.append("1" + " 1".join(syllables))
            runs.append(_initial_pairs([syllable[:1] for syllable in syllables]))
    return f" {_BREAK} ".join(runs)


def _characters(folded: str) -> list[str]:
    return _TOKEN.findall(folded.translate(_WIDEN))


def _initial_pairs(initials: list[str]) -> str:
    return "2" + " 2".join(map(add, initials, initials[1:])) if len(initials) > 1 else ""


def _as_written(term: str) -> str:
    tokens = _characters(term)
    return f'"{" ".join(tokens)}"' + "*" * (len(tokens[-1]) >= _SHORTEST_PREFIX)


def _as_spoken(term: str) -> str:
    parts = [part for part in _LETTERS.split(term) if _characters(part)]
    if not all(_CHINESE.fullmatch(part) or _is_spoken(part) for part in parts):
        return _as_written(term)
    return " AND ".join(
        f"({' OR '.join([_as_written(part), *_readings(part)])})"
        if _is_spoken(part)
        else _as_written(part)
        for part in parts
    )


def _is_spoken(part: str) -> bool:
    return len(part) > 1 and _LETTERS.fullmatch(part) is not None


def _readings(letters: str) -> list[str]:
    if "'" in letters:
        ways = [pinyin.splits(piece) for piece in letters.split("'")]
        return [_phrase([syllable for way in ways for syllable in way[0]])] if all(ways) else []
    phrases = [_phrase(way) for way in pinyin.splits(letters)]
    return [*(phrases or _half_typed(letters)), f'"{_initial_pairs(list(letters))}"']


def _half_typed(letters: str) -> list[str]:
    """Two syllables or more and the beginning of another, as in xinhaig.

    The last is checked by its initial only: a prefix query would be ten times slower.
    """
    for cut in range(len(letters) - 1, max(1, len(letters) - len("zhuang")), -1):
        ways = pinyin.splits(letters[:cut])
        if ways and len(ways[0]) > 1 and pinyin.begins_syllable(letters[cut:]):
            initials = [syllable[0] for syllable in [*ways[0], letters[cut:]]]
            return [f'({_phrase(ways[0])} AND "{_initial_pairs(initials)}")']
    return []


def _phrase(syllables: list[str]) -> str:
    return f'"1{" 1".join(syllables)}"'


def _join_syllables(terms: list[str]) -> list[str]:
    """`xin hai` asks for one word, not for two syllables anywhere in a text."""
    joined = terms[:1]
    for before, term in pairwise(terms):
        if pinyin.is_syllable(before) and pinyin.is_syllable(term):
            joined[-1] += f"'{term}"
        else:
            joined.append(term)
    return joined
