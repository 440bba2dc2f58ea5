"""An exercise as text, in a file, or in the bank."""

import json
from dataclasses import replace
from itertools import count
from pathlib import Path
from string import ascii_uppercase

from gaokao_qa import files
from gaokao_qa.bank import Bank, browse, exporting, importing
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Paper
from gaokao_qa.formats import pack, paper_json

# Each holds the keys, so that it can be corrected and then imported.
_EXPORTS = {".docx": "teacher", ".xlsx": "xlsx", ".gift": "gift", pack.SUFFIX: "pack"}
_SUFFIXES = (".txt", ".md", ".json", *_EXPORTS)


def as_text(paper: Paper) -> str:
    """Laid out as a printed paper, which imports again."""
    (passage,), questions = paper.passages, paper.questions
    numbers = "～".join(dict.fromkeys([questions[0].number, questions[-1].number]))
    lines = [paper.title, "", f"阅读下面的文字，完成{numbers}题。"]
    lines += filter(None, [passage.title, passage.text])
    for question in questions:
        options = (f"{a}．{b}" for a, b in zip(ascii_uppercase, question.options, strict=False))
        lines += ["", f"{question.number}．{question.stem}", "　".join(options)]
        lines += [f"【答案】{question.answer}", f"【解析】{question.explanation}"]
    return "\n".join(lines)


def as_json(paper: Paper) -> str:
    return json.dumps(paper_json(paper), ensure_ascii=False)


def check_output(path: Path, source: Path, bank_path: Path | None = None) -> None:
    """Refuse a kind of file that cannot be written, and any that a paper came from."""
    if path.suffix.lower() not in _SUFFIXES:
        raise GaokaoError("exercises.which_format", path=path, suffixes=" ".join(_SUFFIXES))
    if path.exists():
        if source.exists() and path.samefile(source):
            raise GaokaoError("exercises.own_source", path=path)
        with Bank.open(bank_path) as bank:
            exporting.check_target(bank, path)


def write(paper: Paper, path: Path) -> list[str]:
    """In the format that the suffix names. Returns notes on what the file cannot hold."""
    suffix = path.suffix.lower()
    if suffix in _EXPORTS:
        return exporting.write(paper, exporting.FORMATS[_EXPORTS[suffix]], path)
    text = as_json(paper) if suffix == ".json" else as_text(paper)
    with files.replacing(path) as scratch:
        scratch.write_text(text + "\n", encoding="utf-8")
    return []


def save(bank: Bank, paper: Paper) -> importing.Imported:
    """Another exercise on the same passage gets a title of its own, and so replaces nothing."""
    taken = {each.title: each.id for each in browse.papers(bank)}
    titles = (f"{paper.title} ({n})" if n > 1 else paper.title for n in count(1))
    title = next(
        title
        for title in titles
        if title not in taken or _content(browse.paper(bank, taken[title])) == _content(paper)
    )
    return importing.add_paper(bank, replace(paper, title=title))


def _content(paper: Paper) -> object:
    return [each.text for each in paper.passages], [each.options for each in paper.questions]
