"""Finding questions and passages by substring, in either script, or by pinyin."""

import sys
from dataclasses import dataclass

from gaokao_qa.bank import browse, index, records
from gaokao_qa.bank.browse import WHOLE_BANK, Page, Scope
from gaokao_qa.bank.connection import Bank
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Passage
from gaokao_qa.text.fold import fold

MAX_QUERY = 2000
# Counting every match of a common character would take longer than finding the page.
COUNTED_AHEAD = 1000

_ASKED = "cross join questions on passage_id = passages.id"
_LISTED = (
    "cross join paper_passages on paper_passages.passage_id = passages.id"
    " cross join papers on papers.id = paper_id and papers.deleted is null"
)


@dataclass(frozen=True)
class PassageHit:
    passage: Passage
    paper_id: int
    paper_title: str


def questions(
    bank: Bank,
    query: str,
    scope: Scope = WHOLE_BANK,
    offset: int = 0,
    limit: int = 50,
    by_words: bool = False,
) -> Page:
    """Questions with every term of `query` in their own text, then in their passage.

    Terms are separated by spaces; `by_words` also cuts a sentence into its words.
    """
    expressions = _expressions(query, by_words)
    if not expressions:
        return browse.page(bank, scope, offset, limit)
    wanted = offset + limit + COUNTED_AHEAD
    found = _matching_ids(bank, expressions, scope, wanted + 1)
    entries = browse.entries(bank, found[offset : offset + limit], scope.paper_id)
    return Page(entries, min(len(found), wanted), len(found) <= wanted)


def question_ids(
    bank: Bank, query: str, scope: Scope = WHOLE_BANK, by_words: bool = False
) -> list[int]:
    """Every match, in the order of `questions`."""
    expressions = _expressions(query, by_words)
    if not expressions:
        return browse.question_ids(bank, scope)
    return _matching_ids(bank, expressions, scope, sys.maxsize)


def passages(bank: Bank, query: str, limit: int = 20, by_words: bool = False) -> list[PassageHit]:
    """Passages with every term of `query`, whether or not they have questions."""
    return _passages(bank, _expressions(query, by_words), limit, "1")


def lone_passages(
    bank: Bank, query: str, scope: Scope = WHOLE_BANK, limit: int = 20, by_words: bool = False
) -> list[PassageHit]:
    """The passages that `questions` cannot lead to, as nothing is asked about them."""
    if scope.tag or scope.kind or limit < 1:
        return []
    test = (
        "not exists (select 1 from questions where passage_id = passages.id)"
        " and coalesce(?, papers.id) = papers.id"
    )
    return _passages(bank, _expressions(query, by_words), limit, test, scope.paper_id)


def _matching_ids(bank: Bank, expressions: list[str], scope: Scope, enough: int) -> list[int]:
    test, values = scope.conditions()
    lowest, highest = _id_range(bank, scope)
    own = (
        f"select questions.id {_matches('question_index', 'questions')} and {test}"
        f" and question_index.rowid between {lowest} and {highest} limit ?"
    )
    through_passage = (
        f"select questions.id {_matches('passage_index', 'passages', _ASKED)} and {test} limit ?"
    )
    found: dict[int, None] = {}
    for expression in expressions:
        for sql in (own, through_passage):
            if len(found) < enough:
                found |= dict.fromkeys(bank.values(sql, expression, *values, enough))
    return list(found)


def _passages(
    bank: Bank, expressions: list[str], limit: int, test: str, *values: object
) -> list[PassageHit]:
    matches = _matches("passage_index", "passages", _LISTED)
    sql = f"select passages.id, papers.id, papers.title {matches} and {test} limit ?"
    found: dict[int, tuple[int, str]] = {}
    for expression in expressions:
        for passage_id, paper_id, title in bank.rows(sql, expression, *values, limit):
            found.setdefault(passage_id, (paper_id, title))
    ids = list(found)[:limit]
    passage_by_id = records.passages(bank, ids)
    return [PassageHit(passage_by_id[passage_id], *found[passage_id]) for passage_id in ids]


def _matches(fts: str, table: str, joins: str = "") -> str:
    bits = index.REVISION_BITS
    return (
        f"from {fts} cross join {table} on {table}.id = {fts}.rowid >> {bits}"
        f" and {table}.revision = {fts}.rowid & {2**bits - 1} {joins} where {fts} match ?"
    )


def _id_range(bank: Bank, scope: Scope) -> tuple[int, int]:
    """A paper's questions mostly lie together, so the rest of the index can be skipped."""
    if scope.paper_id is None:
        return 0, 2**62
    lowest, highest = bank.row(
        "select min(question_id), max(question_id) + 1 from placements where paper_id = ?",
        scope.paper_id,
    )
    return (lowest or 0) << index.REVISION_BITS, (highest or 0) << index.REVISION_BITS


def _expressions(query: str, by_words: bool) -> list[str]:
    if len(query) > MAX_QUERY:
        raise GaokaoError("bank.long_query", limit=MAX_QUERY)
    if by_words:
        from gaokao_qa.text.words import words

        return index.expressions(words(fold(query)))
    return index.expressions(query.split())
