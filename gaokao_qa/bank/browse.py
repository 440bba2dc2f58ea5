"""Looking through the bank. A question's `id` here is its id in the bank, as a string."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gaokao_qa.bank import records
from gaokao_qa.bank.connection import LIST, Bank, as_json
from gaokao_qa.bank.storing import PAPER_PASSAGES
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Kind, Paper, Passage, Question
from gaokao_qa.messages import say
from gaokao_qa.text.fold import fold


@dataclass(frozen=True)
class Scope:
    """A part of the bank; with nothing set, the whole."""

    paper_id: int | None = None
    tag: str | None = None
    kind: Kind | None = None

    def conditions(self) -> tuple[str, list[object]]:
        """SQL that tests a row of `questions` found by other means, and its parameters."""
        tests = {
            "exists (select 1 from placements where paper_id = ?"
            " and question_id = questions.id and +deleted is null)": self.paper_id,
            "exists (select 1 from tags where tag = ? and question_id = questions.id)": self.tag,
            "+questions.kind = ?": self.kind,
        }
        chosen = {test: value for test, value in tests.items() if value is not None}
        return " and ".join(["+questions.live", *chosen]), list(chosen.values())

    def listing(self) -> tuple[str, list[object]]:
        """SQL for the `id` and `rank` of each question, through the narrowest index."""
        if self.paper_id is not None:
            test, values = replace(self, paper_id=None).conditions()
            return (
                "select question_id as id, position as rank from live_placements cross join"
                f" questions on questions.id = question_id where paper_id = ? and {test}",
                [self.paper_id, *values],
            )
        if self.tag is not None:
            tagged = "select question_id as id, question_id as rank from tags"
            if self.kind is None:
                return f"{tagged} where tag = ?", [self.tag]
            return (
                f"{tagged} cross join questions indexed by questions_by_kind"
                " on questions.id = question_id where tag = ? and live = 1 and kind = ?",
                [self.tag, self.kind],
            )
        everything = "select id, id as rank from questions where live = 1"
        return (
            (everything, []) if self.kind is None else (f"{everything} and kind = ?", [self.kind])
        )


WHOLE_BANK = Scope()


@dataclass(frozen=True)
class PaperInfo:
    id: int
    title: str
    questions: int
    keyless: int
    passages: int


@dataclass(frozen=True)
class Entry:
    """A question as it stands in one paper."""

    id: int
    question: Question
    paper_id: int | None
    paper_title: str


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    total: int
    # False when a search stopped counting: there are more than `total`.
    exact: bool = True


def papers(bank: Bank) -> list[PaperInfo]:
    """Newest first."""
    rows = bank.rows(
        "select id, title, question_count, keyless_count, passage_count from papers"
        " where deleted is null order by id desc"
    )
    return [PaperInfo(*row) for row in rows]


def find_paper(bank: Bank, name: str) -> PaperInfo:
    """The paper with this id or title, or the only one whose title contains `name`."""
    everything = papers(bank)
    found = (
        [info for info in everything if str(info.id) == name]
        or [info for info in everything if info.title == name]
        or [info for info in everything if fold(name) in fold(info.title)]
    )
    if not found:
        raise GaokaoError("bank.no_paper", name=name)
    return only(found)


def only(candidates: list[PaperInfo]) -> PaperInfo:
    """The one paper that can be meant."""
    if len(candidates) > 1:
        choices = "; ".join(f"{info.id} {info.title}" for info in candidates[:8])
        raise GaokaoError("bank.which_paper", count=len(candidates), choices=choices)
    if not candidates:
        raise GaokaoError("bank.no_papers")
    return candidates[0]


def title(bank: Bank, paper_id: int) -> str:
    return bank.row("select title from papers where id = ? and deleted is null", paper_id)[0]


def describe(bank: Bank, scope: Scope) -> str:
    """A scope in words; "" for the whole bank."""
    paper_title = scope.paper_id and title(bank, scope.paper_id)
    kind = scope.kind and say(f"bank.kind_{scope.kind}")
    return " · ".join(part for part in (paper_title, scope.tag, kind) if part)


def paper(bank: Bank, paper_id: int) -> Paper:
    found = Paper(title(bank, paper_id), passages(bank, paper_id))
    found.dataset = bank.value("select dataset from papers where id = ?", paper_id)
    passage_by_id = {each.id: each for each in found.passages}
    for each in entries(bank, question_ids(bank, Scope(paper_id)), paper_id):
        if own := each.question.passage:
            each.question.passage = passage_by_id.get(own.id, own)
        found.questions.append(each.question)
    return found


def passages(bank: Bank, paper_id: int) -> list[Passage]:
    ids = bank.values(PAPER_PASSAGES, paper_id)
    found = records.passages(bank, ids)
    return [found[passage_id] for passage_id in ids]


def passage(bank: Bank, passage_id: int) -> Passage:
    if found := records.passages(bank, [passage_id]):
        return found[passage_id]
    raise GaokaoError("bank.gone")


def question_ids(
    bank: Bank, scope: Scope = WHOLE_BANK, offset: int = 0, limit: int | None = None
) -> list[int]:
    sql, values = scope.listing()
    return bank.values(
        f"{sql} order by rank limit ? offset ?", *values, -1 if limit is None else limit, offset
    )


def count(bank: Bank, scope: Scope = WHOLE_BANK) -> int:
    if scope.paper_id is not None and scope == Scope(scope.paper_id):
        cached = "select question_count from papers where id = ? and deleted is null"
        return bank.value(cached, scope.paper_id) or 0
    sql, values = scope.listing()
    return bank.value(f"select count(*) from ({sql})", *values)


def page(bank: Bank, scope: Scope = WHOLE_BANK, offset: int = 0, limit: int = 50) -> Page:
    ids = question_ids(bank, scope, offset, limit)
    return Page(entries(bank, ids, scope.paper_id), count(bank, scope))


def entry(bank: Bank, question_id: int, paper_id: int | None = None) -> Entry:
    if found := entries(bank, [question_id], paper_id):
        return found[0]
    raise GaokaoError("bank.gone")


def entries(bank: Bank, ids: Sequence[int], paper_id: int | None = None) -> list[Entry]:
    """Each question as it stands in `paper_id`, or else in the first paper that has it."""
    questions = records.questions(bank, ids)
    rows = bank.rows(
        "select question_id, paper_id, title, number, section"
        f" from placements join papers on papers.id = paper_id where question_id in {LIST}"
        " order by paper_id is ?, placements.deleted is null and papers.deleted is null,"
        " paper_id desc",
        as_json(list(ids)),
        paper_id,
    )
    # The preferred placement comes last, and so stays.
    placements = {row["question_id"]: row for row in rows}
    found = []
    for question_id in filter(placements.__contains__, ids):
        place, question = placements[question_id], questions[question_id]
        question.number, question.section = place["number"], place["section"]
        found.append(Entry(question_id, question, place["paper_id"], place["title"]))
    return found


def tags(bank: Bank, paper_id: int | None = None) -> list[tuple[str, int]]:
    """Tags and how many questions have each, commonest first."""
    sql, values = Scope(paper_id).listing()
    within = "" if paper_id is None else f"where question_id in (select id from ({sql}))"
    rows = bank.rows(
        f"select tag, count(*) from tags {within} group by tag order by 2 desc", *values
    )
    return [(tag, total) for tag, total in rows]


def kinds(bank: Bank) -> list[tuple[Kind, int]]:
    rows = bank.rows(
        "select kind, count(*) from questions where live = 1 group by 1 order by 2 desc"
    )
    return [(kind, total) for kind, total in rows]
