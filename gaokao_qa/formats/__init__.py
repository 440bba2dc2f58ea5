"""One module a file format: file <-> the types in `gaokao_qa.exam`."""

from pathlib import Path
from typing import Any

from gaokao_qa.exam import Paper, Passage
from gaokao_qa.files import read_text

SUFFIXES = (
    *(".docx", ".pdf", ".txt", ".md", ".markdown", ".xlsx", ".csv", ".tsv", ".gift"),
    *(".json", ".jsonl"),
)


def read_paper(path: Path, key: Path | None = None) -> Paper:
    """The paper in any importable file, with the keys in the file `key` filled in."""
    from gaokao_qa.formats.datasets import parse_dataset

    text = read_text(path)
    return parse_dataset(text, path.name) or parse_text(text, path.stem)


def parse_text(text: str, title: str = "") -> Paper:
    """The paper in pasted text."""
    return Paper(title, [Passage(1, text)])


def read_passage(path: Path) -> str:
    """A file's text as one passage; for a text file, exactly as decoded."""
    return read_text(path)


def paper_json(paper: Paper) -> dict[str, Any]:
    """The object that `import --json` writes."""
    return {
        "title": paper.title,
        "passages": [{"id": passage.id, "text": passage.text} for passage in paper.passages],
        "questions": [
            {
                "number": question.number or question.id,
                "kind": question.kind,
                "passage": question.passage.id if question.passage else None,
                "stem": question.stem,
                "options": question.options,
                "answer": question.answer,
                "explanation": question.explanation,
            }
            for question in paper.questions
        ],
        "problems": [{"where": each.where, "message": each.message} for each in paper.problems],
    }
