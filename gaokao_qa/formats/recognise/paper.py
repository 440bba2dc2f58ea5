"""The steps of recognition, in order."""

from dataclasses import replace

from gaokao_qa.exam import Paper, Passage
from gaokao_qa.formats.lines import Line, join
from gaokao_qa.formats.recognise import checks
from gaokao_qa.formats.recognise.accents import take_accented_keys
from gaokao_qa.formats.recognise.drafts import Draft, Material, Problems
from gaokao_qa.formats.recognise.exported import read_exported
from gaokao_qa.formats.recognise.front import take_title, without_examples, without_notices
from gaokao_qa.formats.recognise.headings import mark_headings
from gaokao_qa.formats.recognise.keys import read_key_part, take_unlabelled_answers
from gaokao_qa.formats.recognise.lists import unmark_lists
from gaokao_qa.formats.recognise.misplaced import put_in_place
from gaokao_qa.formats.recognise.outline import Outline
from gaokao_qa.formats.recognise.parts import is_key_title, split_parts
from gaokao_qa.formats.recognise.questions import interpret
from gaokao_qa.formats.recognise.sequence import mark_questions
from gaokao_qa.formats.recognise.shared import blank_sentences, release_strangers, share_options
from gaokao_qa.formats.recognise.starts import mark_starts
from gaokao_qa.formats.recognise.subquestions import split_subquestions
from gaokao_qa.formats.recognise.tidy import tidy
from gaokao_qa.formats.recognise.tokens import Token, tokenise
from gaokao_qa.messages import say


def recognise(lines: list[Line], title: str, key_lines: list[Line] | None = None) -> Paper:
    """The paper in `lines`. `title` serves if it has none of its own."""
    if key_lines is None and (exported := read_exported(lines, title)):
        return exported
    problems = Problems()
    outline = Outline(problems)
    tokens = _tokens(lines)
    own_title = None
    for questions, keys in split_parts(tokens):
        unmark_lists(questions)
        mark_questions(questions)
        mark_starts(questions)
        body = questions
        if own_title is None:
            own_title, body = take_title(questions)
        known = len(outline.drafts)
        outline.read(without_notices(body))
        checks.check_numbering(outline.drafts[known:], problems)
        read_key_part(keys, outline.drafts[known:], questions, problems)
    drafts = outline.drafts
    if not drafts:
        problems.clear()
        if any(map(is_key_title, tokens[:3])):
            problems.at(say("import.whole"), "only_keys")
        return replace(_plain_passage(lines, title), problems=list(problems))
    if key_lines is not None:
        _read_key_file(key_lines, drafts, tokens, problems)
    checks.check_counts(drafts, [token for token in tokens[:12] if not token.opens], problems)
    # A subject's name alone would not tell one paper from another.
    if own_title and len(own_title.replace(" ", "")) <= 2:
        own_title = title if own_title in title else f"{title} {own_title}".strip()
    paper = _build(own_title or title, drafts, outline.materials, problems)
    checks.check_pictures(paper, problems)
    paper.problems = list(problems)
    return paper


def _tokens(lines: list[Line]) -> list[Token]:
    tokens = tokenise(tidy(part for line in lines for part in line.split("\n")))
    tokens = put_in_place(without_examples(tokens))
    mark_headings(tokens)
    return tokens


def _read_key_file(
    lines: list[Line], drafts: list[Draft], paper: list[Token], problems: Problems
) -> None:
    before = sum(len(draft.answer) + len(draft.explanation) for draft in drafts)
    read_key_part(_tokens(lines), drafts, paper, problems)
    if not any(draft.answer for draft in drafts) and before == sum(
        len(d.explanation) for d in drafts
    ):
        problems.at(say("import.key_part"), "no_keys_in_file")


def _plain_passage(lines: list[Line], title: str) -> Paper:
    text = join(line.strip() for line in lines if line.text.strip())
    return Paper(title, [_passage(1, text)] if text.text else [])


def _passage(number: int, text: Line) -> Passage:
    return Passage(number, text.text, marks=list(text.marks), pictures=text.picture_list())


def _build(title: str, drafts: list[Draft], materials: list[Material], problems: Problems) -> Paper:
    share_options(drafts)
    release_strangers(drafts, problems)
    take_accented_keys(drafts, problems)
    take_unlabelled_answers(drafts, problems)
    paper = Paper(title)
    passages: dict[Material, Passage] = {}
    sentences: dict[Material, dict[str, Line]] = {}
    parts = [part for whole in drafts for part in split_subquestions(whole)]
    for draft in parts:
        material = draft.material if draft.material and draft.material.lines else None
        if material and material not in passages:
            passages[material] = _passage(len(passages) + 1, join(material.lines))
            sentences[material] = blank_sentences(material)
        sentence = sentences[material].get(draft.blank_number) if material else None
        question = interpret(draft, sentence, problems)
        question.passage = passages[material] if material else None
        paper.questions.append(question)
    for material in materials:
        if material.lines and material not in passages:
            passages[material] = _passage(len(passages) + 1, join(material.lines))
    checks.check_keys(list(zip(parts, paper.questions, strict=True)), problems)
    paper.passages = list(passages.values())
    return paper
