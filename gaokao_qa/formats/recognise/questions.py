"""Interpret a draft: its stem, options, marks, kind and key."""

import re
from dataclasses import dataclass

from gaokao_qa.exam import Kind, Question
from gaokao_qa.formats.lines import Line, join
from gaokao_qa.formats.recognise import printed_keys
from gaokao_qa.formats.recognise.drafts import Draft, Material, Problems, excerpt
from gaokao_qa.formats.recognise.options import split_options
from gaokao_qa.formats.recognise.vocabulary import (
    BLANK,
    EMPTY_BRACKETS,
    LETTERS,
    POINTS,
    named_kind,
    narrow,
    truth,
)

_TYPE_TAG = re.compile(
    r"[【\[(]([^\d\s()【】\[\],]{2,6}题|[单多]选|判断|填空|简答)(?:, ?([\d.]+) ?分)?[】\])]\s*"
)
_LAST_TYPE_TAG = re.compile(r" ?[【\[(](..题)()[】\])][ *]*$", re.M)
_MARKING_NOTE = re.compile(r"^[（(]\d+分[)）]|[（(]每[空句处]\d[^（）()]{0,30}[)）]$")
_TICKED = re.compile(r"\s*[（(](?:正确答案|答案|√)[)）]$")
_POINTS_EACH = re.compile(r"每小?题 ?(\d+(?:\.\d+)?) ?分")
_JUDGES = re.compile(r"判断.{0,8}正(?:.[T√].)?误")
_PICKS_A_TOPIC = re.compile(
    r"任选|(?:选择?|挑选)[其中]{0,2}一[^,。]{0,12},.*(?:[说谈]|分析|理由|简述|写)"
)
_CHOOSES = re.compile(r"(?:一[项组]是|正确的是|错误的是|的有)[:]?\s*\(\s*+\)。?$")


@dataclass
class _Parts:
    stem: Line
    options: list[Line]
    answer: Line
    explanation: Line
    kind: Kind | None
    points: float | None


def interpret(draft: Draft, sentence: Line | None, problems: Problems) -> Question:
    """`sentence` holds the question's blank in a passage, and serves if it has no stem."""
    parts = _Parts(
        join(line for line in draft.body if line.text),
        draft.options,
        join(draft.answer).strip(),
        join(draft.explanation).strip(),
        draft.kind,
        draft.points,
    )
    parts.answer = join(parts.answer.split_at(_MARKING_NOTE), "").strip()
    if re.fullmatch(r"[（(]?(?:答案)?略[)）]?。?", parts.answer.text):
        parts.answer = Line()
    _take_type_and_points(parts)
    headings = [narrow(" ".join([each.text, *each.instructions])) for each in draft.headings[::-1]]
    named = (named_kind(re.split(r"(?<=...)[,。]", text)[0]) for text in headings)
    if draft.material and _JUDGES.search(_instructions(draft.material)):
        parts.kind = parts.kind or "true_false"
    parts.kind = parts.kind or next(filter(None, named), None)
    if parts.points is None and "(" not in draft.number:
        each = next(filter(None, map(_POINTS_EACH.findall, headings)), [])
        parts.points = float(each[0]) if len(each) == 1 else None
    if not (parts.options or draft.is_blank):
        _take_options(parts, draft, problems)
    if parts.options:
        kind = _choice(parts, draft, problems)
    else:
        kind = _true_false(parts) or _written(parts, draft, problems)
    if sentence and not parts.stem.text:
        parts.stem = sentence
    if draft.lead:
        parts.stem = join(line for line in [*draft.lead, parts.stem] if line.text)
    question = assemble(
        draft.number, kind, parts.stem, parts.options, parts.answer, parts.explanation
    )
    question.points, question.tags, question.section = parts.points, draft.tags, draft.section
    return question


def _instructions(material: Material) -> str:
    return material.lead + "".join(line.text[-60:] for line in material.lines[-1:])


def assemble(
    number: str, kind: Kind, stem: Line, options: list[Line], answer: Line, explanation: Line
) -> Question:
    marked = any(option.marks for option in options)
    return Question(
        id=number,
        stem=stem.text,
        kind=kind,
        number=number,
        options=[option.text for option in options],
        answer=answer.text or None,
        explanation=explanation.text,
        stem_marks=list(stem.marks),
        option_marks=[list(option.marks) for option in options] if marked else [],
        pictures=[picture for line in (stem, *options) for _, picture in line.pictures],
        answer_pictures=[picture for line in (answer, explanation) for _, picture in line.pictures],
    )


def _take_type_and_points(parts: _Parts) -> None:
    found = list(POINTS.finditer(narrow(parts.stem.text)))
    if len(found) == 1:
        parts.points = float(found[0][1])
        parts.stem = parts.stem.splice(*found[0].span(), "").strip()
    elif not found and (within := re.search(r", ?(\d+) ?分(?=\))", narrow(parts.stem.text))):
        parts.points = float(within[1])
    text = narrow(parts.stem.text)
    if label := re.match(r"(?:题目|题干|问题):\s*(?=.*[?(])", text):
        parts.stem, text = parts.stem.cut(label.end()), text[label.end() :]
    tag = _TYPE_TAG.match(text) or _LAST_TYPE_TAG.search(text)
    if tag and named_kind(tag[1]):
        parts.kind, parts.stem = named_kind(tag[1]), parts.stem.splice(*tag.span(), "").strip()
        parts.points = (
            float(tag[2]) if tag[2] and tag[2].replace(".", "", 1).isdigit() else parts.points
        )


def _take_options(parts: _Parts, draft: Draft, problems: Problems) -> None:
    found = split_options(parts.stem)
    if not found.options:
        return
    stem = join(part for part in (found.before, found.after) if part.text)
    text = narrow(stem.text)
    # One blank among several that is answered by a letter does not make a choice question.
    nested = (
        (len(BLANK.findall(text)) > 1 and re.search(r"填.{0,4}(?:[序标编代]号|字母|选项)", text))
        or BLANK.search(narrow(found.after.text))
        or parts.answer.text.startswith("①.")
    )
    tasks = len(found.options) == 2 and min(len(each.text) for each in found.options) > 25
    tasks = tasks and (not text or "任选" in text + draft.section)
    topics = _PICKS_A_TOPIC.search(text) and not EMPTY_BRACKETS.search(text)
    topics = topics or parts.answer.text.startswith(("示例", "【示例"))
    gaps = all(BLANK.fullmatch(narrow(each.text).strip("。;, ")) for each in found.options)
    written = nested or topics or gaps
    if tasks or (written and not re.fullmatch(LETTERS, narrow(parts.answer.text))):
        return
    parts.stem, parts.options = stem, found.options
    if found.irregular:
        problems.about(draft.number, "option_letters", letters=found.irregular)
    elif not all(option.text for option in found.options):
        problems.about(draft.number, "empty_options")


def _choice(parts: _Parts, draft: Draft, problems: Problems) -> Kind:
    options = [option.text for option in parts.options]
    key, rest = (
        printed_keys.letter_key(parts.answer, options) if parts.answer.text else (None, Line())
    )
    in_stem, parts.stem = printed_keys.take_letters(parts.stem, len(options))
    if ticks := {at: found for at, each in enumerate(options) if (found := _TICKED.search(each))}:
        in_stem = "".join(chr(ord("A") + at) for at in ticks)
        parts.options = [
            option.cut(0, ticks[at].start()) if at in ticks else option
            for at, option in enumerate(parts.options)
        ]
    if not in_stem and all(map(truth, options)):
        judged, parts.stem = printed_keys.take_truth(parts.stem, expected=True)
        in_stem = printed_keys.letter_key(Line(judged), options)[0] if judged else None
    parts.explanation = join(part for part in (rest, parts.explanation) if part.text)
    concluded = printed_keys.concluded(parts.explanation.text)
    if key and in_stem and key != in_stem:
        problems.about(draft.number, "two_keys", first=key, second=in_stem)
    key = key or in_stem
    if key and concluded and key != concluded:
        problems.about(draft.number, "key_disagrees", key=key, concluded=concluded)
    key = key or concluded
    if key and ord(key[-1]) - ord("A") >= len(options):
        problems.about(draft.number, "key_not_an_option", key=key)
        key = None
    elif not key and rest.text:
        problems.about(draft.number, "key_not_letters", text=excerpt(rest.text))
    elif key and len(key) > 1 and parts.kind == "choice":
        problems.about(draft.number, "several_keys", key=key)
    parts.answer = Line(key or "")
    # Brackets before the number are only a place to write the letter.
    if (box := EMPTY_BRACKETS.match(narrow(parts.stem.text))) and draft.has_answer_box:
        parts.stem = parts.stem.cut(box.end()).strip()
    several = re.search(r"多选|[两二三]项是", parts.stem.text)
    if key and len(key) > 1:
        return "multiple"
    return "multiple" if parts.kind == "multiple" or (several and not key) else "choice"


def _true_false(parts: _Parts) -> Kind | None:
    expected = parts.kind == "true_false"
    stem, remark = printed_keys.part_at_verdict(parts.stem) if expected else (parts.stem, Line())
    in_stem, stem = printed_keys.take_truth(stem, expected)
    key, rest = printed_keys.truth_key(parts.answer)
    plain = truth(parts.answer.text) and parts.answer.text not in "是否VXxYN"
    if not (expected or in_stem or (plain and parts.kind is None and not BLANK.search(stem.text))):
        return None
    if parts.answer.text and not (key or in_stem):
        return None
    parts.stem, parts.answer = stem, Line(key or in_stem or "")
    parts.explanation = join(part for part in (remark, rest, parts.explanation) if part.text)
    return "true_false"


def _written(parts: _Parts, draft: Draft, problems: Problems) -> Kind:
    if not parts.answer.text:
        parts.answer = printed_keys.stated_answer(parts.explanation)
    parts.stem = printed_keys.without_answers(parts.stem, parts.answer.text)
    if (
        not parts.answer.text
        and parts.kind == "cloze"
        and "默写" not in draft.section
        and not draft.is_blank
    ):
        keys, parts.stem = printed_keys.take_fillings(parts.stem)
        if keys:
            parts.answer = join(keys)
            return "cloze"
    # A numbered rule under the question is only a place to write.
    if rule := re.search(r"\n(?:_{8,}+\d+_++|答[:：])$", parts.stem.text):
        parts.stem = parts.stem.cut(0, rule.start())
    text = narrow(parts.stem.text)
    lettered = re.fullmatch("[A-D]", parts.answer.text) and re.search(r"一项是|\nA[.、]", text)
    if (
        (lettered and not BLANK.search(text))
        or _CHOOSES.search(text[-40:])
        or (parts.kind in ("choice", "multiple") and not draft.lead)
    ):
        problems.about(draft.number, "no_options")
        key, parts.stem = printed_keys.take_letters(parts.stem, 8)
        parts.answer = parts.answer if parts.answer.text else Line(key or "")
        return "open"
    blanks = BLANK.findall(text) or EMPTY_BRACKETS.findall(text)
    count = 1 if draft.is_blank else len(blanks)
    if not count and parts.kind == "cloze":
        count = max(len(re.findall(r" {3,}", text)), 1)
    answer = printed_keys.cloze_key(parts.answer, count)
    # An example is one of many right answers, and cannot be marked by comparing.
    lengthy = any(len(key) > 45 or key.startswith("示例") for key in answer.text.split("\n"))
    if not draft.is_blank and (draft.is_essay or lengthy or not count):
        return "open"
    parts.answer = answer
    return "cloze"
