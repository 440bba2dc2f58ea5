"""A model-written thesaurus of everyday words, with a file for each part of speech.

`# realm: field` opens a field of meaning. Within it, `|` or a new line parts groups of words that
are so close that one could often stand for another.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class Group(NamedTuple):
    part: str
    realm: str
    field: str
    words: tuple[str, ...]


def word_groups() -> Iterator[Group]:
    for path in sorted(Path(__file__).with_name("thesaurus").glob("*.txt")):
        for section in path.read_text(encoding="utf-8").split("# ")[1:]:
            heading, *lines = section.strip().splitlines()
            realm, field = heading.split(": ")
            for words in "|".join(lines).split("|"):
                yield Group(path.stem, realm, field, tuple(words.split()))
