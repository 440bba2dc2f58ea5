"""Numbered lines that are not questions: a list in a passage, in a stem or in an essay's brief."""

import re
from dataclasses import dataclass, field

from gaokao_qa.formats.recognise.headings import TEXT
from gaokao_qa.formats.recognise.sequence import NUMBERED_BLANK
from gaokao_qa.formats.recognise.tokens import NOTES, Token, starts_options
from gaokao_qa.formats.recognise.vocabulary import ANSWER_ROW, POINTS, WRITING

_DECIMAL = re.compile(r"\d+\.\d{1,3}(?![\d月年世岁日])")
_OPENS_LIST = re.compile(r"(?::|\(\s*+\)。?)$")
_BRIEF = re.compile(r"假[定如设]你是|写一[篇封则]|词数|不少于 ?\d+")
# A paper that has counted this far without starting again does not start again for its essay.
_LONG_COUNT = 8


@dataclass
class _Context:
    last: int = 0
    restarted: bool = False
    # Since the latest heading.
    numbers: set[int] = field(default_factory=set)
    blanks: set[int] = field(default_factory=set)
    # The question whose stem may still be going on.
    owner: Token | None = None
    in_passage: bool = False
    in_essay: bool = False


def unmark_lists(tokens: list[Token]) -> None:
    """Turn such lines back into text, before the remaining numbers are weighed."""
    context = _Context()
    for index, token in enumerate(tokens):
        if token.look == "heading":
            in_essay = WRITING.search(token.text) or (context.in_essay and "节" in token.text[:4])
            context = _Context(context.last, context.restarted)
            context.in_passage, context.in_essay = token.level == TEXT, bool(in_essay)
        elif token.look == "lead":
            context.in_passage = True
        elif token.look in NOTES:
            context.owner, context.in_passage = None, False
        elif token.look != "number":
            context.blanks.update(int(a or b) for a, b in NUMBERED_BLANK.findall(token.text))
        elif items := _not_questions(tokens, index, context):
            for item in items:
                item.look, item.number, item.start, item.label = "text", 0, 0, ""
        else:
            context.restarted |= token.number == 1 and context.last > _LONG_COUNT // 2
            context.last, context.owner, context.in_passage = token.number, token, False
            context.numbers.add(token.number)


def _not_questions(tokens: list[Token], index: int, context: _Context) -> list[Token]:
    token, owner = tokens[index], context.owner
    if token.number in context.blanks and ANSWER_ROW.fullmatch(token.text):
        return [token]
    if owner and _DECIMAL.match(token.text) and token.number - 1 not in context.numbers:
        return [token] if token.number <= context.last or token.number > context.last + 4 else []
    if token.number != 1:
        return []
    in_stem = owner is tokens[index - 1] and bool(_OPENS_LIST.search(tokens[index - 1].text))
    run, after = _run(tokens, index, in_stem)
    if after and after.number == context.last + 1 and (context.in_passage or owner):
        return run
    if owner is None:
        counts_on = context.last > _LONG_COUNT and not context.restarted
        return run if context.in_essay and counts_on else []
    are_parts = token.text.startswith("问题") and owner.text[0].isdigit()
    is_brief = context.in_essay or _BRIEF.search(owner.text)
    return run if are_parts or is_brief or (in_stem and not after) else []


def _run(tokens: list[Token], start: int, in_stem: bool) -> tuple[list[Token], Token | None]:
    """The lines that count on from 1 with no options, marks or keys, and the number after them."""
    run: list[Token] = []
    for index in range(start, min(start + 80, len(tokens))):
        token = tokens[index]
        if token.look == "number":
            if token.number != len(run) + 1:
                return run, token
            run.append(token)
        elif token.look in NOTES and (
            len(run) < 2 or re.match(r" ?1[.、]", token.text[token.start :])
        ):
            return [], None
        elif token.look in ("heading", *NOTES) or (
            in_stem and len(run) > 1 and token.look == "option"
        ):
            break
        if starts_options(tokens, index) or POINTS.search(token.text):
            return [], None
    return run, None
