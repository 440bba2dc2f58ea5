"""What is known of a word without reading its passage: its part of speech and its relatives."""

from collections import defaultdict
from functools import cache, lru_cache

from gaokao_corpora.word_lists import Group, word_groups
from gaokao_qa.text.dictionary import listing
from gaokao_qa.text.lexicon import part_of_speech

REALM, FIELD = 1, 2
_PARTS = {"n": "noun", "v": "verb", "a": "adjective", "i": "idiom"}
# The dictionary's frequency below which an entry is more often a phrase or a fragment.
_LEAST_FREQUENCY = {2: 150, 3: 150, 4: 20}


def groups_of(word: str) -> list[Group]:
    return _by_word().get(word, [])


def word_class(word: str) -> str:
    """Noun, verb, adjective or idiom; empty for anything else, names and function words too."""
    if groups := groups_of(word):
        return groups[0].part
    part = dictionary_class(word)
    lengths = {"noun": (2, 3), "idiom": (4,)}.get(part, (2,))
    common = (
        part and len(word) in lengths and listing(word).frequency >= _LEAST_FREQUENCY[len(word)]
    )
    return part if common else ""


def dictionary_class(word: str) -> str:
    """Each word has one tag there, which is often wrong, so the thesaurus comes first."""
    return _PARTS.get(part_of_speech(word), "")


@cache
def peers(part: str, length: int) -> list[Group]:
    """The groups of a part of speech, cut down to their words of this length."""
    groups = (
        group._replace(words=tuple(word for word in group.words if len(word) == length))
        for group in word_groups()
        if group.part == part
    )
    return [group for group in groups if group.words]


def near_synonyms(word: str) -> set[str]:
    """Errs towards too many: within the word's field, a shared character is enough."""
    listed = groups_of(word)
    alike = [
        group
        for group in peers(word_class(word), len(word))
        if any(looks_like(word, other) for other in group.words)
        and (not listed or any(group.field == own.field for own in listed))
    ]
    return {word, *(other for group in listed + alike for other in group.words)}


def is_concrete(word: str) -> bool:
    return any(group.part == "noun" and group.realm != "ideas" for group in _homes(word))


def is_person(word: str) -> bool:
    return any((group.part, group.realm) == ("noun", "people") for group in _homes(word))


def looks_like(word: str, other: str) -> bool:
    return bool(set(word) & set(other) - {"子"})


def kinship(word: str, other: str) -> int:
    """FIELD, REALM or 0, for a word of the thesaurus and of the same part of speech."""
    return max(
        (
            FIELD if ours.field == theirs.field else REALM * (ours.realm == theirs.realm)
            for ours in _homes(word)
            for theirs in groups_of(other)
            if ours.part == theirs.part
        ),
        default=0,
    )


@lru_cache(maxsize=1000)
def _homes(word: str) -> list[Group]:
    """A word that the thesaurus lacks is placed with those that end as it does: 荷叶 with 树叶."""
    groups = peers(word_class(word), len(word))
    return groups_of(word) or [
        group for group in groups if any(looks_like(word[-1], other[-1]) for other in group.words)
    ]


@cache
def _by_word() -> dict[str, list[Group]]:
    found = defaultdict(list)
    for group in word_groups():
        for word in group.words:
            found[word].append(group)
    return dict(found)
