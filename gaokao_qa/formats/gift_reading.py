"""Moodle's GIFT to a paper."""

import re
from collections.abc import Iterator

from gaokao_qa.exam import ALTERNATIVE, PICTURE, Kind, Paper, Passage, Question
from gaokao_qa.formats.lines import Line, join
from gaokao_qa.formats.recognise.drafts import Problems, excerpt
from gaokao_qa.formats.recognise.vocabulary import KIND_NAMES, truth

# Escaped characters wait as these noncharacters while the syntax is taken apart.
_HELD = {sign: chr(0xFDD0 + at) for at, sign in enumerate("\\~=#{}:n")}
_RELEASED = {ord(held): "\n" if sign == "n" else sign for sign, held in _HELD.items()}
_ANSWERS = re.compile(r"\{\s*+(?:[=~][^{}]*+|#[^{}]*+|(?i:T|F|TRUE|FALSE)\s*+(?:#[^{}]*+)?|)\}")
_FORMAT = re.compile(r"\s*\[(html|plain|markdown|moodle)\]")


def _held(text: str) -> str:
    return re.sub(r"\\([\\~=#{}:n])", lambda match: _HELD[match[1]], text)


def _blocks(text: str) -> Iterator[tuple[dict[str, list[str]], str]]:
    """Each block's `[name:value]` comments, and its text."""
    for block in re.split(r"\n[ \t]*+\n", _held(re.sub(r"\r\n?", "\n", text))):
        facts: dict[str, list[str]] = {}
        lines = []
        for line in block.split("\n"):
            if line.lstrip().startswith("//"):
                for name, value in re.findall(r"\[(\w+):(.*?)\](?= \[\w+:|\s*$)", line):
                    facts.setdefault(name, []).append(value.translate(_RELEASED))
            elif line.startswith("$CATEGORY:"):
                facts["category"] = [line.removeprefix("$CATEGORY:").strip()]
            else:
                lines.append(line)
        yield facts, "\n".join(lines).strip()


def looks_like_gift(text: str) -> bool:
    if text.startswith("// [title:"):
        return True
    blocks = [block for _, block in _blocks(text[:50_000]) if block] if "{" in text else []
    found = [match for block in blocks if (match := _ANSWERS.search(block))]
    return len(found) * 2 >= max(len(blocks), 1) and any(len(match[0]) > 2 for match in found)


def parse_gift(text: str, title: str) -> Paper:
    paper, problems = Paper(title), Problems()
    passage, section = None, ""
    for facts, block in _blocks(text):
        if "title" in facts:
            paper.title = facts["title"][0]
        elif "category" in facts:
            section, passage = re.sub(r"^(\$\w+\$/)?(top/)?", "", facts["category"][0]), None
        named = re.match(r"::(.*?)::", block, re.S)
        name = named[1].translate(_RELEASED) if named else ""
        block = block[named.end() :] if named else block
        before, opened, rest = block.partition("{")
        inside, closed, after = rest.partition("}")
        if opened and not closed:
            problems.at(excerpt(name or _plain(before)), "gift_unclosed")
        elif opened:
            number = name if "kind" in facts else str(len(paper.questions) + 1)
            stem = _plain(f"{before}______{after}" if after.strip() else before)
            question = Question(number, stem, number=number, passage=passage, section=section)
            _read_answers(question, inside, problems)
            _apply(facts, question, paper)
            paper.questions.append(question)
        elif block:
            passage = Passage(len(paper.passages) + 1, _plain(block), name)
            paper.passages.append(passage)
    paper.problems = list(problems)
    return paper


def _plain(text: str) -> str:
    form = _FORMAT.match(text)
    text = text[form.end() if form else 0 :].strip(" \t\n").translate(_RELEASED)
    if form[1] == "html" if form else text.startswith("<p>"):
        from gaokao_qa.formats.extract.html import html_lines

        return join(html_lines(text, lambda _: Line(PICTURE))).text.strip()
    return text


def _read_answers(question: Question, inside: str, problems: Problems) -> None:
    inside, _, general = inside.strip().partition("####")
    feedback = []
    if judged := re.match(r"(?i)(TRUE|FALSE|T|F)\s*(?:#|$)", inside):
        question.kind, question.answer = "true_false", truth(judged[1].upper())
        feedback = [_plain(each) for each in inside[judged.end() :].split("#")]
    elif inside.startswith("#"):
        values = re.findall(r"(?:^|=)\s*(?:%100%)?\s*([-+\d.][^#=~\s]*)", inside[1:])
        question.kind = "cloze"
        question.answer = ALTERNATIVE.join(value.partition(":")[0] for value in values) or None
        if any(re.search(r"\.\.|:0*\.?0*[1-9]", value) for value in values):
            problems.about(question.number, "gift_tolerance", text=" ".join(values))
    elif entries := re.findall(r"([=~])\s*(?:%(-?[\d.]+)%)?([^=~#]*)(?:#([^=~]*))?", inside):
        feedback = _read_entries(question, entries)
    elif inside.strip():
        question.kind, question.answer = "cloze", _plain(inside)
    question.explanation = "\n".join(filter(None, [*feedback, _plain(general)]))


def _read_entries(question: Question, entries: list[tuple[str, str, str, str]]) -> list[str]:
    """Fill in options or accepted answers; returns the feedback on them."""
    texts = [_plain(text) for _, _, text, _ in entries]
    notes = [_plain(note) for *_, note in entries]
    if any(sign == "~" for sign, *_ in entries):
        # Beside an answer that earns full marks, one that earns part of them is not right.
        right = [sign == "=" or weight == "100" for sign, weight, *_ in entries]
        if not any(right):
            right = [bool(re.match(r"[\d.]*[1-9]", weight)) for _, weight, *_ in entries]
        question.options = texts
        question.answer = (
            "".join(chr(ord("A") + at) for at, each in enumerate(right) if each) or None
        )
        question.kind = "multiple" if sum(right) > 1 else "choice"
        return [f"{chr(ord('A') + at)}. {note}" for at, note in enumerate(notes) if note]
    if len(texts) > 1 and all("->" in text for text in texts):
        pairs = [[side.strip() for side in text.split("->", 1)] for text in texts]
        offered = " / ".join(sorted({right for _, right in pairs}))
        rows = [f"{left} ______" for left, _ in pairs if left]
        question.stem = "\n".join([question.stem, *rows, f"（{offered}）"])
        question.kind, question.answer = "cloze", "\n".join(right for left, right in pairs if left)
    else:
        full = [text for text, entry in zip(texts, entries, strict=True) if entry[1] in ("", "100")]
        question.kind, question.answer = "cloze", ALTERNATIVE.join(full) or None
    return notes


def _apply(facts: dict[str, list[str]], question: Question, paper: Paper) -> None:
    fact = {name: values[0] for name, values in facts.items()}
    question.tags = facts.get("tag", [])
    kinds: dict[str, Kind] = {kind: kind for kind in KIND_NAMES}
    question.kind = kinds.get(fact.get("kind", ""), question.kind)
    question.answer = fact.get("answer", question.answer)
    question.section = fact.get("section", question.section)
    if re.fullmatch(r"\d+(\.\d+)?", fact.get("points", "")):
        question.points = float(fact["points"])
    if re.fullmatch(r"\d{1,9}", fact.get("passage", "")):
        number = int(fact["passage"])
        question.passage = paper.passages[number - 1] if 0 < number <= len(paper.passages) else None
