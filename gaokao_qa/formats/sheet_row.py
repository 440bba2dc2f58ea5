"""One row of a question bank, its cells already named, as a question."""

import re

from gaokao_qa.exam import ALTERNATIVE, Kind, Question
from gaokao_qa.formats.lines import Line, join
from gaokao_qa.formats.recognise import printed_keys
from gaokao_qa.formats.recognise.drafts import Draft, Problems, excerpt
from gaokao_qa.formats.recognise.exported import evident_kind
from gaokao_qa.formats.recognise.options import split_options
from gaokao_qa.formats.recognise.questions import assemble, interpret
from gaokao_qa.formats.recognise.vocabulary import (
    BLANK,
    EMPTY_BRACKETS,
    named_kind,
    narrow,
    split_tags,
    truth,
)


def row_question(
    cells: dict[str, str], options: list[str], sheet: str, verbatim: bool, problems: Problems
) -> Question:
    """`verbatim` is for our own export, whose cells need no interpreting."""
    stem, answer, explanation = (
        Line(cells.get(key, "")) for key in ("stem", "answer", "explanation")
    )
    lines = [Line(option) for option in options]
    kind = named_kind(cells.get("kind", "")) or named_kind(sheet)
    tags = cells.get("tags", "")
    if verbatim:
        kind = kind or evident_kind(stem.text, len(lines), answer.text)
        if lines and kind in ("choice", "multiple") and answer.text:
            # The teacher may have typed "a,c" into it since.
            answer = Line(printed_keys.letter_key(answer, [])[0] or answer.text)
        elif kind == "true_false":
            answer = _judged(Line(), answer, lines, cells["number"], problems)[1]
        question = assemble(cells["number"], kind, stem, lines, answer, explanation)
        question.tags = [tag for tag in tags.split("；") if tag]
    else:
        lines = _without_letters(lines) or _listed(cells.get("options", ""))
        question = _interpreted(cells, kind, stem, lines, answer, problems)
        question.tags = split_tags(tags)
    question.section = cells.get("section", "")
    if difficulty := cells.get("difficulty"):
        question.tags.append(f"难度：{difficulty}")
    if points := re.match(r"\d+(?:\.\d+)?", cells.get("points", "")):
        question.points = float(points[0])
    return question


def _interpreted(
    cells: dict[str, str],
    kind: Kind | None,
    stem: Line,
    options: list[Line],
    answer: Line,
    problems: Problems,
) -> Question:
    number, explanation = cells["number"], Line(cells.get("explanation", ""))
    if re.search("排序|连线|匹配", cells.get("kind", "")):
        # The order of the letters is the answer, which a choice question would lose.
        listed = [each.splice(0, 0, f"{chr(ord('A') + at)}. ") for at, each in enumerate(options)]
        return assemble(number, "open", join([stem, *listed]), [], answer, explanation)
    if not (kind or options or split_options(stem).options):
        kind = evident_kind(stem.text, 0, answer.text)
    if kind == "true_false":
        stem, answer = _judged(stem, answer, options, number, problems)
    elif kind in ("cloze", "open"):
        # Both layouts put the answers to blanks in the option columns.
        text = narrow(stem.text)
        blanks = len(BLANK.findall(text) or EMPTY_BRACKETS.findall(text))
        if options and re.fullmatch("[A-H]*", answer.text):
            answer = join(options)
            # With a column a blank, 学习通 parts a blank's accepted answers by semicolons.
            if kind == "cloze" and len(options) == blanks:
                answer = Line(re.sub(r" ?[;；] ?(?=\S)", ALTERNATIVE, answer.text))
        elif kind == "cloze":
            answer = printed_keys.cloze_key(answer, blanks)
    else:
        if (
            re.fullmatch(r"[1-9](?:[,，]?[1-9])*", answer.text)
            and options
            and answer not in options
        ):
            places = re.findall(r"\d", answer.text)
            answer = Line("".join(chr(ord("A") + int(place) - 1) for place in places))
        draft = Draft(number, [stem], options=options, answer=[answer], kind=kind)
        draft.explanation = [explanation]
        return interpret(draft, None, problems)
    return assemble(number, kind, stem, [], answer, explanation)


def _judged(
    stem: Line, answer: Line, options: list[Line], number: str, problems: Problems
) -> tuple[Line, Line]:
    in_stem, stem = printed_keys.take_truth(stem, expected=True)
    text = narrow(answer.text).upper()
    if len(text) == 1 and 0 <= ord(text) - ord("A") < len(options):
        text = options[ord(text) - ord("A")].text
    key = truth({"A": "T", "B": "F", "1": "T", "0": "F"}.get(text, text)) or in_stem
    if answer.text and not key:
        problems.about(number, "key_not_truth", text=excerpt(answer.text))
    return stem, Line(key or "")


def _without_letters(options: list[Line]) -> list[Line]:
    labels = [
        re.match(rf"{chr(65 + at % 26)}[.、:] *", narrow(o.text)) for at, o in enumerate(options)
    ]
    if not all(labels):
        return options
    return [option.cut(label.end()) for option, label in zip(options, labels, strict=True) if label]


def _listed(text: str) -> list[Line]:
    """Options that share one cell."""
    if lettered := split_options(Line(text)).options:
        return [option.strip(" ;；|#$") for option in lettered]
    for separator in ("\n", "$;$", "|", "#", "；", ";"):
        if separator in text:
            return [Line(part.strip()) for part in text.split(separator) if part.strip()]
    return []
