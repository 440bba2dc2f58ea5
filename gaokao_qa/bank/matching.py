"""Deciding whether a file is a paper that the bank already has, and which question is which."""

import re
import sqlite3
from collections import Counter, deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from gaokao_qa.bank import browse, identity, records
from gaokao_qa.bank.connection import LIST, Bank, as_json
from gaokao_qa.bank.identity import Identity
from gaokao_qa.bank.storing import passage_digest
from gaokao_qa.exam import Paper, Question
from gaokao_qa.practice import letters

SIMILAR = 0.6
_VERY_SIMILAR = 0.8
_CANDIDATES = 5
_NEIGHBOURS = 3
# In a very short paper, this many reworded questions may be all of them.
_FEW = 2


@dataclass(frozen=True)
class Match:
    paper_id: int
    # The bank's id for each of the file's questions that has one, by position in the file.
    pairs: dict[int, int]


def similarity(first: str, second: str) -> float:
    """The share of character pairs in common, from 0 to 1."""
    ours, theirs = _pairs(first), _pairs(second)
    return 2 * len(ours & theirs) / (len(ours) + len(theirs))


def find_paper(
    bank: Bank, paper: Paper, source: str | None, identities: list[Identity], known: list[int]
) -> Match | None:
    """`known` are the bank's questions that share a wording with the file's."""
    if not paper.questions:
        return _find_passages(bank, paper, source)
    shared = Counter(
        bank.values(f"select paper_id from placements where question_id in {LIST}", as_json(known))
    )
    rows = bank.rows(
        f"select * from papers where id in {LIST} or source = ?", as_json(list(shared)), source
    )
    rows.sort(
        key=lambda row: (
            source is not None and row["source"] == source,
            _same_title(row, paper),
            shared[row["id"]],
            row["deleted"] is None,
        ),
        reverse=True,
    )
    for row in rows[:_CANDIDATES]:
        placed = bank.rows(
            "select question_id, deleted from placements where paper_id = ? order by position",
            row["id"],
        )
        old_ids = [each["question_id"] for each in placed]
        live = {each["question_id"] for each in placed if not each["deleted"]}
        smaller = min(len(paper.questions), len(live))
        same_file = source is not None and row["source"] == source
        if shared[row["id"]] < (min(smaller / 2, smaller - _FEW) if same_file else smaller / 2):
            continue
        pairs = _pair(bank, paper.questions, identities, old_ids)
        if same_file:
            fits = len(pairs) >= smaller / 2
        else:
            fits = _in_order(pairs, old_ids) and _is_version(row, paper, source, pairs, live)
        if pairs and fits:
            return Match(row["id"], pairs)
    return None


def has_moved(row: sqlite3.Row) -> bool:
    """Whether the file that a paper came from has been renamed or removed."""
    try:
        return row["source"] is not None and not Path(row["source"]).exists()
    except OSError:
        return True


def _is_version(
    row: sqlite3.Row, paper: Paper, source: str | None, pairs: dict[int, int], live: set[int]
) -> bool:
    """Whether another file is this paper again.

    When in doubt it is not: a second paper shares the questions and costs nothing, whereas a
    new version drops those it lacks.
    """
    added, dropped = len(paper.questions) - len(pairs), len(live - set(pairs.values()))
    slight = max(added, dropped) <= max(len(pairs) / 4, len(pairs) >= _FEW)
    if _same_title(row, paper) or has_moved(row):
        return slight
    named_by_file = source is not None and paper.title.startswith(Path(source).stem)
    return not dropped and (slight if named_by_file else not added)


def _in_order(pairs: dict[int, int], old_ids: list[int]) -> bool:
    """The same questions in another order are another paper, such as a test's B version."""
    rank = {question_id: position for position, question_id in enumerate(old_ids)}
    order = [rank[pairs[position]] for position in sorted(pairs)]
    return sum(after < before for before, after in pairwise(order)) <= len(order) / 10


def _pair(
    bank: Bank, new: list[Question], identities: list[Identity], old_ids: list[int]
) -> dict[int, int]:
    history = identity.history(bank, old_ids)
    pairs: dict[int, int] = {}
    free = set(old_ids)

    def pair_by(key: Callable[[Identity], Hashable], fits: Callable[[int, int], bool]) -> None:
        queues: dict[Hashable, deque[int]] = {}
        for old_id in filter(free.__contains__, old_ids):
            for name in {key(each) for each in history.get(old_id, [])}:
                queues.setdefault(name, deque()).append(old_id)
        for position, each in enumerate(identities):
            queue = queues.get(key(each), deque())
            while queue and queue[0] not in free:
                queue.popleft()
            if position not in pairs and queue and fits(position, queue[0]):
                pairs[position] = queue.popleft()
                free.remove(pairs[position])

    pair_by(lambda each: each, lambda *_: True)
    if not free or len(pairs) == len(new):
        return pairs
    old = records.questions(bank, free)
    alike = cache(similarity)

    def same_passage(position: int, old_id: int) -> bool:
        ours, theirs = new[position].passage, old[old_id].passage
        return not (ours and theirs) or alike(ours.text, theirs.text) >= SIMILAR

    pair_by(lambda each: each.wording, same_passage)
    # A reworded question is looked for only where it used to stand.
    rank = {question_id: position for position, question_id in enumerate(old_ids)}
    start = 0
    for position, question in enumerate(new):
        if position not in pairs:
            near = {*old_ids[start : start + _NEIGHBOURS], *old_ids[position : position + 1]} & free
            scored = [
                (_likeness(question, old[old_id]), old_id)
                for old_id in near
                if same_passage(position, old_id)
            ]
            if scored and max(scored)[0]:
                pairs[position] = max(scored)[1]
                free.remove(pairs[position])
        if position in pairs:
            start = rank[pairs[position]] + 1
    return pairs


def _likeness(new: Question, old: Question) -> float:
    """How alike two wordings are, or 0 if they are different questions."""
    ours, theirs = ("\n".join([each.stem, *sorted(each.options)]) for each in (new, old))
    score = similarity(ours, theirs)
    if not (new.answer and old.answer):
        return score * (score >= SIMILAR)
    if letters.moved(old.answer, old.options, new.options) == new.answer:
        return score * (score >= SIMILAR)
    same_figures = re.findall(r"\d+", ours) == re.findall(r"\d+", theirs)
    return score * (score >= _VERY_SIMILAR and same_figures)


def _find_passages(bank: Bank, paper: Paper, source: str | None) -> Match | None:
    text = "".join(passage.text for passage in paper.passages)
    rows = bank.rows(
        "select * from papers where not exists (select 1 from placements where paper_id = id)"
        " and (source = ? or printed_title = ? or id in (select paper_id from paper_passages"
        f" join passages on passages.id = passage_id where digest in {LIST}))",
        source,
        paper.title,
        as_json([passage_digest(passage) for passage in paper.passages]),
    )
    for row in rows:
        stored = browse.passages(bank, row["id"])
        if similarity(text, "".join(passage.text for passage in stored)) >= SIMILAR:
            return Match(row["id"], {})
    return None


def _same_title(row: sqlite3.Row, paper: Paper) -> bool:
    return paper.title in (row["title"], row["printed_title"])


def _pairs(text: str) -> set[tuple[str, str]]:
    bare = "".join(text.split())
    return set(zip(f" {bare}", f"{bare} ", strict=True))
