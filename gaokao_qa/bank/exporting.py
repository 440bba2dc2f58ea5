"""Writing a paper, or any part of the bank, to a file."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from gaokao_qa.bank import browse, evidence
from gaokao_qa.bank.browse import Scope
from gaokao_qa.bank.connection import Bank
from gaokao_qa.bank.importing import source_name
from gaokao_qa.bank.revising import renumbered
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Paper
from gaokao_qa.formats import pack
from gaokao_qa.formats.keyless import without_keys
from gaokao_qa.messages import say


@dataclass(frozen=True)
class Format:
    name: str
    suffix: str
    has_keys: bool

    @property
    def label(self) -> str:
        return say(f"export.{self.name}")


FORMATS = {
    each.name: each
    for each in (
        Format("student", ".docx", False),
        Format("teacher", ".docx", True),
        Format("xlsx", ".xlsx", True),
        Format("gift", ".gift", True),
        Format("anki", ".txt", True),
        Format("pack", pack.SUFFIX, True),
        Format("pack-no-keys", pack.SUFFIX, False),
    )
}


def format_for(path: Path) -> str:
    """The format that a file's suffix stands for; of two, the one that gives no keys away."""
    fitting = [each for each in FORMATS.values() if each.suffix == path.suffix.lower()]
    if not fitting:
        raise GaokaoError("export.which_format", path=path, formats=", ".join(FORMATS))
    return min(fitting, key=lambda each: each.has_keys).name


def safe_name(title: str) -> str:
    """`title` as the beginning of a file name that every system accepts."""
    return re.sub(r'[<>:"/\\|?*\x00-\x1f]+', " ", title)[:60].strip(" .") or say("bank.untitled")


def file_name(title: str, format_name: str) -> str:
    return f"{safe_name(title)}-{say(f'export.{format_name}_name')}{FORMATS[format_name].suffix}"


def path_in(folder: Path, bank: Bank, scope: Scope, format_name: str) -> Path:
    """A name for an export that replaces nothing in `folder`."""
    title = browse.describe(bank, _narrowed(bank, scope)) or say("bank.whole")
    path = first = folder / file_name(title, format_name)
    copies = 1
    while path.exists():
        copies += 1
        path = first.with_stem(f"{first.stem} ({copies})")
    return path


def export(bank: Bank, part: int | Scope, format_name: str, path: Path) -> list[str]:
    """Write a paper, given by its id, or a scope. Returns notes on what the file cannot hold."""
    check_target(bank, path)
    paper = gather(bank, Scope(part) if isinstance(part, int) else part)
    if not FORMATS[format_name].has_keys:
        paper = without_keys(paper)
    return write(paper, FORMATS[format_name], path)


def check_target(bank: Bank, path: Path) -> None:
    """Refuse to write over the bank, or over the file that one of its papers came from."""
    if path.is_dir():
        raise GaokaoError("files.folder", path=path)
    if path.exists() and (
        path.samefile(bank.path)
        or bank.rows("select 1 from papers where source = ? and deleted is null", source_name(path))
    ):
        raise GaokaoError("export.original", path=path)


def gather(bank: Bank, scope: Scope) -> Paper:
    """The questions in `scope` as a paper of their own, with ids as a file would have them."""
    scope = _narrowed(bank, scope)
    if scope.paper_id is not None and scope == Scope(scope.paper_id):
        paper = browse.paper(bank, scope.paper_id)
        sql = "select question_id, label from placements where paper_id = ?"
        labels = {str(question_id): label for question_id, label in bank.rows(sql, scope.paper_id)}
    else:
        paper = _selection(bank, scope)
        labels = {each.id: each.number for each in paper.questions}
    if not paper.questions and not paper.passages:
        raise GaokaoError("export.nothing")
    found = evidence.to_hand_out(bank, [int(each.id) for each in paper.questions])
    seen: Counter[str] = Counter()
    for question in paper.questions:
        own = found.get(int(question.id))
        label = labels[question.id]
        seen[label] += 1
        question.id = label if seen[label] == 1 else f"{label}#{question.id}"
        if own:
            paper.evidence[question.id] = own
    for position, passage in enumerate(paper.passages, 1):
        passage.id = position
    return paper


def _narrowed(bank: Bank, scope: Scope) -> Scope:
    """The whole of a bank with one paper is that paper."""
    everything = browse.papers(bank) if scope == Scope() else []
    return Scope(everything[0].id) if len(everything) == 1 else scope


def _selection(bank: Bank, scope: Scope) -> Paper:
    ids = browse.question_ids(bank, scope)
    questions = renumbered([entry.question for entry in browse.entries(bank, ids, scope.paper_id)])
    passages = {each.passage.id: each.passage for each in questions if each.passage}
    return Paper(
        browse.describe(bank, scope) or say("bank.whole"), list(passages.values()), questions
    )


def write(paper: Paper, chosen: Format, path: Path) -> list[str]:
    if chosen.name == "xlsx":
        from gaokao_qa.formats.sheet import write_sheet

        return write_sheet(paper, path)
    if chosen.name == "gift":
        from gaokao_qa.formats.gift import write_gift

        return write_gift(paper, path)
    if chosen.name == "anki":
        from gaokao_qa.formats.anki import write_anki

        return write_anki(paper, path)
    if chosen.suffix == ".docx":
        from gaokao_qa.formats.word_copy import write_word

        write_word(paper, path, keys=chosen.has_keys)
    else:
        pack.write_pack(paper, path)
    return []
