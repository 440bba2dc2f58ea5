"""One module a file format: file <-> the types in `gaokao_qa.exam`.

Readers are imported when a file needs them, so that a data set never loads those for documents.
"""

from pathlib import Path
from typing import Any

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Paper
from gaokao_qa.files import decode, read_bytes
from gaokao_qa.formats.sniff import container

SUFFIXES = (
    *(".docx", ".pdf", ".txt", ".md", ".markdown", ".xlsx", ".csv", ".tsv", ".gift"),
    *(".json", ".jsonl", ".doc_query", ".gkpack"),
)


def read_paper(path: Path, key: Path | None = None) -> Paper:
    """The paper in any importable file, with the keys in the file `key` filled in."""
    from gaokao_qa.formats.datasets import parse_dataset

    data = read_bytes(path)
    kind = container(data, str(path))
    text = decode(data, str(path)) if kind == "text" else ""
    if kind == "pack":
        from gaokao_qa.formats.pack import read_pack

        paper: Paper | None = read_pack(data, str(path))
    else:
        paper = parse_dataset(text, path.name) if text.strip() else None
    if paper and key and kind == "text":
        from gaokao_qa.formats.dataset_keys import apply_key

        apply_key(paper, path, key)
        return paper
    if paper and key is None:
        return paper

    from gaokao_qa.formats import papers

    if paper:
        return papers.refusing_key(paper, path, key)
    if kind == "text":
        paper = papers.read_written(text, path.stem, path, key)
    else:
        paper = papers.read_document(data, kind, path, key)
    if not (paper.questions or paper.passages or paper.problems):
        raise GaokaoError("import.empty", path=path)
    return paper


def parse_text(text: str, title: str = "") -> Paper:
    """The paper in pasted text."""
    from gaokao_qa.formats.datasets import parse_dataset
    from gaokao_qa.formats.papers import read_written

    return (parse_dataset(text, title) if text.strip() else None) or read_written(text, title)


def read_passage(path: Path) -> str:
    """A file's text as one passage; for a text file, exactly as decoded."""
    data = read_bytes(path)
    kind = container(data, str(path))
    if kind == "text":
        return decode(data, str(path))
    if kind == "pack":
        paper = read_paper(path)
        return "\n".join([*(p.text for p in paper.passages), *(q.stem for q in paper.questions)])

    from gaokao_qa.formats.papers import document_lines

    lines, _ = document_lines(data, kind, path)
    return "\n".join(line.text for line in lines if line.text.strip())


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
