"""The words of a passage that could become blanks, and how much each is worth asking."""

import math
import random
import re
from dataclasses import dataclass

from gaokao_qa.exercises.levels import Level
from gaokao_qa.exercises.meanings import groups_of, is_concrete, is_person, word_class
from gaokao_qa.text.blanks import find_blanks
from gaokao_qa.text.dictionary import listing
from gaokao_qa.text.sentences import Span, sentence_spans
from gaokao_qa.text.words import word_spans

# Characters between two blanks, so that each keeps its context.
APART = 10
# Titles of works, quoted terms, notes in brackets, and headings.
_SPARED = re.compile(
    r"《[^》\n]{,40}》|“\w{,6}”|[(（【\[][^)）】\]\n]{,60}[)）】\]]|^[^\n，。！？；,.!?;]{,30}$",
    re.MULTILINE,
)
# The dictionary calls these verbs and nouns, but they are auxiliaries or phrases.
_GRAMMATICAL = re.compile(
    r"[不没无有是可能应该要一这那所].|.[来去到得起出上下着了给于为成住过是有在们儿会能要]|(.)\1"
)
# What a teacher would sooner ask about.
_INTEREST = {"idiom": 1.2, "adjective": 0.3, "verb": 0.3}
_USUAL_FREQUENCY = 1500
_TOO_COMMON = 20_000


@dataclass(frozen=True)
class Site:
    place: Span
    # Folded, as the thesaurus has it.
    word: str
    worth: float


def find_sites(text: str, folded: str, level: Level, draw: random.Random) -> list[Site]:
    """The worthiest first, and each word once."""
    spared = {at for match in _SPARED.finditer(text) for at in range(*match.span())}
    for blank in find_blanks(text):
        spared.update(range(blank.start - APART, blank.end + APART))
    opening = next((end for start, end in sentence_spans(text) if start not in spared), 0)
    # Where words are single characters, what the dictionary finds is mostly not a word.
    is_content = groups_of if is_classical(text) else _is_content
    sites = []
    for start, end in word_spans(folded):
        word = folded[start:end]
        plain = _stands_alone(folded, start, end) and not _serves_as_noun(folded, start, end)
        if start not in spared and is_content(word) and plain:
            # A reader needs the first sentence to find their feet.
            worth = _worth(word, folded, level) - 2 * (start < opening) + draw.gauss(0, 0.6)
            sites.append(Site((start, end), word, worth))
    best: dict[str, Site] = {}
    for site in sorted(sites, key=lambda site: -site.worth):
        best.setdefault(site.word, site)
    return list(best.values())


def is_classical(text: str) -> bool:
    return sum(map(text.count, "之乎者也矣曰其")) > 3 + 4 * sum(map(text.count, "的了"))


def spread(sites: list[Site], count: int, length: int, apart: int = APART) -> list[Site]:
    """Up to `count` of them, earlier ones first, but giving way to keep the blanks well apart."""
    chosen: list[Site] = []
    for share in (0.6, 0.4, 0.2, 0):
        room = max(apart, share * length / count)
        for site in sites:
            if len(chosen) < count and all(_between(site, other) >= room for other in chosen):
                chosen.append(site)
    return chosen


def _between(one: Site, other: Site) -> int:
    return max(one.place[0] - other.place[1], other.place[0] - one.place[1])


def _is_content(word: str) -> bool:
    if groups_of(word):
        return True
    known = bool(word_class(word))
    return known and listing(word).frequency < _TOO_COMMON and not _GRAMMATICAL.fullmatch(word)


def _stands_alone(text: str, start: int, end: int) -> bool:
    """A single character may be half of a word that was cut wrongly, or doubled."""
    pairs = (text[max(start - 1, 0) : end], text[start : end + 1])
    return end - start > 1 or not any(
        len(pair) == 2 and (listing(pair).frequency or pair[0] == pair[1]) for pair in pairs
    )


def _serves_as_noun(text: str, start: int, end: int) -> bool:
    """As in 文化的交流。, where the word's usual rivals would not be grammatical."""
    closes = text[start - 1 : start] == "的" and not text[end : end + 1].isalpha()
    return closes and word_class(text[start:end]) != "noun"


def _worth(word: str, text: str, level: Level) -> float:
    frequency = listing(word).frequency or _USUAL_FREQUENCY
    rarity = max(-2.0, min(2.0, math.log(_USUAL_FREQUENCY / frequency)))
    # Only for a word of the thesaurus are the part of speech and the near-synonyms known.
    listed = 2.5 * bool(groups_of(word)) - 2.5 * (len(word) == 1)
    dull = (frequency > _TOO_COMMON) + 0.5 * is_concrete(word) + 2 * is_person(word)
    interest = _INTEREST.get(word_class(word), 0) - dull
    return listed + interest + level.rarity * rarity + level.recurrence * (text.count(word) > 1)
