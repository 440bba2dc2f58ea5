"""Knowing a question again, in another file or another bank.

The bank keeps every identity that a question has had, and students' result files name questions
by them, so these digests must never change.
"""

import hashlib
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gaokao_qa.bank.connection import LIST, Bank, as_json

_LAYOUT = re.compile(r"[(（][\sA-H√×]*[)）]|[\s_]+")


class Identity(NamedTuple):
    wording: str
    context: str


def digest(*parts: object) -> str:
    return hashlib.sha256(as_json(parts).encode("utf-8", "surrogatepass")).hexdigest()[:20]


def wording_of(stem: str, options: Sequence[str]) -> str:
    return digest(_LAYOUT.sub("", stem), *("".join(option.split()) for option in options))


def context_of(passage_text: str | None) -> str:
    return digest("".join(passage_text.split())) if passage_text else ""


def remember(bank: Bank, known: Iterable[tuple[Identity, int]]) -> None:
    bank.run_many(
        "insert or ignore into identities values (?, ?, ?)",
        [(*identity, question_id) for identity, question_id in known],
    )


def owners(bank: Bank, identities: Iterable[Identity]) -> dict[Identity, list[int]]:
    """The questions that have had one of these wordings, in whatever context."""
    found: dict[Identity, list[int]] = {}
    wordings = list({identity.wording for identity in identities})
    for wording, context, question_id in bank.rows(
        f"select * from identities where wording in {LIST}", as_json(wordings)
    ):
        found.setdefault(Identity(wording, context), []).append(question_id)
    return found


def history(bank: Bank, question_ids: Iterable[int]) -> dict[int, list[Identity]]:
    found: dict[int, list[Identity]] = {}
    for wording, context, question_id in bank.rows(
        f"select * from identities where question_id in {LIST}", as_json(list(question_ids))
    ):
        found.setdefault(question_id, []).append(Identity(wording, context))
    return found
