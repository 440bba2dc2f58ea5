"""The passage to make an exercise from, out of any file."""

from pathlib import Path

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Paper, Passage, Question
from gaokao_qa.files import read_bytes
from gaokao_qa.formats import read_paper, read_passage
from gaokao_qa.formats.sniff import container


def passages_in(path: Path) -> list[Passage]:
    """A paper's passages; or, of a file that is no paper, all the text as one."""
    paper = read_paper(path)
    if paper.dataset or any(map(_is_asked, paper.questions)):
        if not paper.passages:
            raise GaokaoError("exercises.no_passage", path=path)
        return paper.passages
    plain = container(read_bytes(path), str(path)) == "text" and not _is_marked_up(path)
    if _is_one_passage(paper) and not plain:
        return paper.passages
    # Numbered paragraphs are taken for questions, and indents tidied away.
    lines = read_passage(path).removeprefix("\ufeff").splitlines()
    return [Passage(1, "\n".join(lines).strip("\n").rstrip())]


def likeliest(passages: list[Passage]) -> Passage:
    """The longest in modern Chinese, which 的 tells from English, verse and classical prose."""
    return max(passages, key=lambda passage: (passage.text.count("的"), len(passage.text)))


def _is_asked(question: Question) -> bool:
    asks = question.stem.rstrip().endswith(("?", "？")) and question.passage is not None
    return bool(asks or question.options or question.answer or question.points)


def _is_one_passage(paper: Paper) -> bool:
    return len(paper.passages) == 1 and not paper.questions


def _is_marked_up(path: Path) -> bool:
    return path.suffix.lower() in (".md", ".markdown", ".html", ".htm")
