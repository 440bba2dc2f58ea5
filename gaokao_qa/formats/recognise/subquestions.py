"""Part a question into its (1), (2)…, and its key and explanation with it."""

import re
from dataclasses import replace

from gaokao_qa.formats.lines import Line, join
from gaokao_qa.formats.recognise.drafts import Draft, Material
from gaokao_qa.formats.recognise.key_runs import short_keys
from gaokao_qa.formats.recognise.options import split_options
from gaokao_qa.formats.recognise.printed_keys import numbered_blanks, stated_answer
from gaokao_qa.formats.recognise.vocabulary import (
    BLANK,
    EMPTY_BRACKETS,
    LETTERS,
    MATERIAL_LABEL,
    POINTS,
    SUB_NUMBER,
    narrow,
    sub_number,
)

_LABELLED_PART = re.compile(r"【小问(\d+)】()")


def split_subquestions(draft: Draft) -> list[Draft]:
    starts = _starts(draft)
    if starts and not draft.answer and (stated := stated_answer(join(draft.explanation))).text:
        draft = replace(draft, answer=[stated])
    if len(starts) < 2:
        return [draft]
    lead = [line for line in draft.body[: starts[0]] if line.text]
    bodies = [draft.body[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True)]
    bodies = [[_without_number(body[0]), *body[1:]] for body in bodies]
    with_options = [bool(split_options(join(body)).options) for body in bodies]
    if _is_one_choice(draft, lead, bodies, with_options):
        return [draft]
    answers = _answers(draft, bodies)
    if answers is None and not any(with_options):
        return [draft]
    material = _move_material(lead, bodies)
    prefix: list[Line] = lead
    is_cloze = all(with_options) and len(BLANK.findall(join(lead).text)) >= len(bodies)
    if is_cloze or _is_material(lead + material, draft.material):
        prefix, own = [], Material(lead + material)
    else:
        prefix, own = lead + material, None
    if any(POINTS.search(narrow(join(body).text)) for body in bodies):
        prefix = [_without_points(line) for line in prefix]
    if own:
        own.lines[0] = _without_points(own.lines[0])
    if own and re.fullmatch(r"(?:阅读[^。]{0,25}[。:]?)?", narrow(own.lines[0].text)):
        del own.lines[: len(own.lines) > 1]
    explanations = _explanations(draft, len(bodies))
    return [
        replace(
            draft,
            number=f"{draft.number}({index + 1})",
            lead=prefix,
            body=body,
            material=own or draft.material,
            answer=answers[index] if answers else [],
            explanation=explanations[index] + ([] if answers else draft.answer),
            tags=list(draft.tags),
            points=None,
        )
        for index, body in enumerate(bodies)
    ]


def _starts(draft: Draft) -> list[int]:
    starts: list[int] = []
    for index, line in enumerate(draft.body):
        if line.text[:1] in "(（【⑴⑵⑶⑷⑸⑹⑺⑻⑼⑽⑾⑿⒀⒁⒂⒃⒄⒅⒆⒇":
            match = _opening_number(line)
            if match and sub_number(match) == len(starts) + 1:
                starts.append(index)
    if not starts or draft.options:
        return []
    before = narrow(draft.body[starts[0] - 1].text) if starts[0] else ""
    # The numbered demands of an essay are not questions.
    return (
        []
        if draft.is_essay or re.search(r"(?:^|[。\s])(?:\w{0,2}要求|注意|提示):?$", before)
        else starts
    )


def _opening_number(line: Line) -> re.Match[str] | None:
    text = narrow(line.text)
    tag = re.match(r"【[^】]{2,12}】\s*(?=\()", text)
    return SUB_NUMBER.match(text, tag.end() if tag else 0)


def _without_number(line: Line) -> Line:
    if not (match := _opening_number(line)):
        return line
    rest = line.text[match.end() :].lstrip(" .．、\t\u3000")
    return line.splice(match.start(), len(line.text) - len(rest), "")


def _without_points(line: Line) -> Line:
    match = POINTS.search(narrow(line.text))
    return line.splice(match.start(), match.end(), "").strip() if match else line


def _is_one_choice(
    draft: Draft, lead: list[Line], bodies: list[list[Line]], with_options: list[bool]
) -> bool:
    """Whether (1), (2)… are statements that one set of options chooses among."""
    if split_options(join(lead)).options:
        return not any(BLANK.search(join(body).text) for body in bodies)
    if with_options != [False] * (len(bodies) - 1) + [True]:
        return False
    if draft.answer:
        return bool(re.fullmatch(LETTERS, narrow(draft.answer[0].text)))
    options = split_options(join(bodies[-1])).options
    combine = all(SUB_NUMBER.search(narrow(option.text)) for option in options)
    return combine or bool(re.search(r"\(\s*+\)|一[项组]", narrow(join(lead).text)))


def _move_material(lead: list[Line], bodies: list[list[Line]]) -> list[Line]:
    """Take out what stands between two sub-questions and belongs to neither, or to the second."""
    material: list[Line] = []
    for body, following in zip([lead, *bodies], bodies, strict=False):
        if len(body) > 1 and re.fullmatch("【[^】]{2,12}】", body[-1].text):
            following.insert(0, body.pop())
        labels = (
            at for at, line in enumerate(body) if at and MATERIAL_LABEL.match(narrow(line.text))
        )
        if body is not lead and (at := next(labels, None)):
            material += body[at:]
            del body[at:]
    return material


def _is_material(lead: list[Line], inherited: Material | None) -> bool:
    length = sum(len(line.text) for line in lead)
    if inherited and sum(len(line.text) for line in inherited.lines) > length:
        return False
    return length >= 80 or any(MATERIAL_LABEL.match(narrow(line.text)) for line in lead)


def _by_number(text: Line, count: int, pattern: re.Pattern[str]) -> list[Line] | None:
    """`text` cut at its rising numbers: what stands before them, then a part a sub-question."""
    narrowed = narrow(text.text)
    cuts: list[tuple[int, int, int]] = []
    for match in pattern.finditer(narrowed):
        number, last = sub_number(match), cuts[-1][0] if cuts else 0
        set_off = not match.start() or narrowed[match.start() - 1].isspace()
        if last < number <= count and (
            set_off or (number == last + 1 and narrowed[match.start() - 1] != "第")
        ):
            cuts.append((number, match.start(), match.end()))
    if not cuts:
        return None
    parts = [text.cut(0, cuts[0][1]).strip()] + [Line()] * count
    for (number, _, start), end in zip(cuts, [*(cut[1] for cut in cuts[1:]), None], strict=True):
        parts[number] = text.cut(start, end).strip()
    return parts


def _answers(draft: Draft, bodies: list[list[Line]]) -> list[list[Line]] | None:
    """Each sub-question's key; None if the printed key cannot be shared out."""
    if not draft.answer:
        return [[] for _ in bodies]
    answer = join(draft.answer)
    parts = _by_number(answer, len(bodies), SUB_NUMBER)
    if parts and len(parts[0].text) < 8 and sum(bool(part.text) for part in parts[1:]) > 1:
        return [part.split("\n") if part.text else [] for part in parts[1:]]
    if all(split_options(join(body)).options for body in bodies):
        return [[Line(key)] for key in short_keys(narrow(answer.text), len(bodies))] or None
    texts = [narrow(join(body).text) for body in bodies]
    counts = [len(BLANK.findall(text)) or len(EMPTY_BRACKETS.findall(text)) for text in texts]
    if not all(counts) or len(keys := numbered_blanks(answer, sum(counts))) != sum(counts):
        return None
    remaining = iter(keys)
    return [[next(remaining) for _ in range(count)] for count in counts]


def _explanations(draft: Draft, count: int) -> list[list[Line]]:
    text = join(draft.explanation)
    parts = _by_number(text, count, _LABELLED_PART)
    if not parts:
        parts = _by_number(text, count, SUB_NUMBER)
        # A solution may go through the parts twice, under 【分析】 and under 【解答】.
        twice = parts and re.search(r"(?:】|解:|\n)\(1\)", narrow(parts[-1].text))
        if not parts or twice or not all(len(part.text) > 3 for part in parts[1:]):
            return [list(draft.explanation) for _ in range(count)]
    return [[each for each in (parts[0], part) if each.text] for part in parts[1:]]
