"""A text file for Anki's File > Import: one note a question, with pictures inside it."""

import base64
import csv
import hashlib
import html
from pathlib import Path

from gaokao_qa import files
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Paper, Picture, Question
from gaokao_qa.formats.keyless import without_key
from gaokao_qa.formats.pieces import Piece, pieces, question_pieces
from gaokao_qa.messages import say

_CSS = {
    "emphasis": "text-emphasis:filled dot;text-emphasis-position:under right",
    "underline": "text-decoration:underline",
    "wavy": "text-decoration:underline wavy",
}


def write_anki(paper: Paper, path: Path) -> list[str]:
    """A question with no key has no back and is left out; the note returned says so."""
    keyless = sum(not question.answer for question in paper.questions)
    if keyless == len(paper.questions):
        raise GaokaoError("export.no_keys")
    with files.replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        deck = " ".join(paper.title.split())
        file.write(f"#separator:tab\n#html:true\n#deck:{deck}\n#guid column:1\n#tags column:4\n")
        notes = csv.writer(file, delimiter="\t", lineterminator="\n")
        for question in paper.questions:
            if question.answer:
                front = _front(without_key(question))
                # With the same guid, importing again updates the note and keeps its reviews.
                guid = hashlib.sha256(front.encode("utf-8")).hexdigest()[:16]
                tags = " ".join("_".join(tag.split()) for tag in question.tags)
                notes.writerow([guid, front, _back(question), tags])
    return [say("export.lost_keyless", count=keyless)] if keyless else []


def _front(question: Question) -> str:
    stem, options = question_pieces(question)
    blocks = [
        _html(stem),
        "<br>".join(f"{chr(65 + at)}. {_html(each)}" for at, each in enumerate(options)),
    ]
    if passage := question.passage:
        text = _html(pieces(passage.text, passage.marks, iter(passage.pictures)))
        # The stem may only say which of the passage's blanks is meant by its number.
        blocks[0] = f"{_escaped(question.number)}. {blocks[0]}" if question.number else blocks[0]
        blocks = [_escaped(passage.title), text, *blocks]
    return _left(blocks)


def _back(question: Question) -> str:
    pictures = iter(question.answer_pictures)
    key = _html(pieces(question.answer or "", [], pictures))
    if question.kind == "choice" and len(key) == 1 and 0 <= ord(key) - 65 < len(question.options):
        key += f". {_html(question_pieces(question)[1][ord(key) - 65])}"
    return _left([f"<b>{key}</b>", _html(pieces(question.explanation, [], pictures))])


def _left(blocks: list[str]) -> str:
    return f"<div style='text-align:left'>{'<br><br>'.join(filter(None, blocks))}</div>"


def _html(parts: list[Piece]) -> str:
    return "".join(_image(part) if isinstance(part, Picture) else _run(*part) for part in parts)


def _run(text: str, styles: set) -> str:
    css = ";".join(_CSS[style] for style in sorted(styles))
    return f"<span style='{css}'>{_escaped(text)}</span>" if css else _escaped(text)


def _image(picture: Picture) -> str:
    data = base64.b64encode(picture.data).decode("ascii")
    return f"<img src='data:{html.escape(picture.media_type)};base64,{data}'>"


def _escaped(text: str) -> str:
    return "<br>".join(html.escape(text).replace("\t", "&#9;").splitlines())
