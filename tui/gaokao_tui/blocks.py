"""How passages, questions and readers' answers look, on whichever screen they appear."""

from collections.abc import Sequence
from dataclasses import replace

from gaokao_qa.exam import Answer, Evidence, Passage, Picture, Question
from gaokao_qa.messages import say
from gaokao_qa.practice.letters import LETTERS
from gaokao_tui.typeset import Block
from gaokao_tui.widgets.meters import bar, number, percent

GAP = Block()
MUTED = "$foreground-muted"
HEADING = "bold $text-primary"


def letter(index: int) -> str:
    return LETTERS[index] if index < len(LETTERS) else "?"


def kind_name(question: Question) -> str:
    return say(f"bank.kind_{question.kind}")


def passage_name(passage: Passage | None) -> str:
    return (passage.title or passage.text[:60].strip()) if passage else say("app_edit.no_passage")


def with_pinyin(block: Block) -> Block:
    from gaokao_qa.text.pinyin import syllables

    return replace(block, pinyin=syllables(block.text))


def passage_blocks(
    passage: Passage, evidence: Sequence[Evidence] = (), option: str = ""
) -> list[Block]:
    """Evidence stands under its options' letters. That of other options than `option` is faint."""
    letters: dict[int, set[str]] = {}
    for piece in evidence:
        if piece.option and piece.start < len(passage.text):
            letters.setdefault(piece.start, set()).add(piece.option)
    body = Block(
        passage.text,
        marks=passage.marks,
        highlights=[(each.start, each.end) for each in evidence if each.option in ("", option)],
        tints=list({(each.start, each.end) for each in evidence if each.option}),
        badges={start: f" {''.join(sorted(own))} " for start, own in letters.items()},
        indented=True,
    )
    titled = passage.title and not passage.text.startswith(passage.title)
    return [Block(passage.title, "bold"), GAP, body] if titled else [body]


def caption(question: Question) -> Block:
    parts = [kind_name(question)]
    if question.number:
        parts.insert(0, say("import.question", number=question.number))
    if question.points:
        parts.append(say("app.points", points=number(question.points)))
    return Block(" · ".join(parts), MUTED)


def stem_block(question: Question) -> Block:
    return Block(question.stem, marks=question.stem_marks)


def option_blocks(question: Question) -> list[Block]:
    marks = question.option_marks
    return [
        Block(text, label=f"{letter(index)}. ", marks=marks[index] if index < len(marks) else ())
        for index, text in enumerate(question.options)
    ]


def pictures_of(question: Question, with_key: bool = True) -> list[Picture]:
    shared = question.passage.pictures if question.passage else []
    return [*question.pictures, *shared, *(question.answer_pictures if with_key else [])]


def picture_notice(pictures: Sequence[Picture]) -> list[Block]:
    notice = Block(say("app.has_pictures", count=len(pictures)), "$text-warning")
    return [notice] if pictures else []


def labelled(key: str, text: str, style: str = "") -> Block:
    return Block(text, style, label=say(key) + " ", label_style=f"not bold {MUTED}")


def key_blocks(question: Question) -> list[Block]:
    if question.answer is None:
        blocks = [labelled("app.key", say("app.no_key"), "$text-warning")]
    else:
        name = "app.reference" if question.kind == "open" else "app.key"
        blocks = [labelled(name, question.answer, "$text-success")]
    if question.explanation:
        blocks.append(labelled("app.explanation", question.explanation))
    return blocks


def question_blocks(question: Question, with_passage: bool = True) -> list[Block]:
    """A question as its teacher sees it."""
    blocks = [caption(question), stem_block(question), *option_blocks(question)]
    blocks += [*picture_notice(pictures_of(question)), GAP, *key_blocks(question)]
    if question.tags:
        blocks.append(labelled("app.tag", "、".join(question.tags), "$text-secondary"))
    if question.passage and with_passage:
        blocks += [GAP, Block(say("app.passage"), HEADING), *passage_blocks(question.passage)]
    return blocks


def answer_blocks(answer: Answer, declined: str = "app.not_found") -> list[Block]:
    """A reader's answer, always with its confidence."""
    if answer.answer is None:
        return [Block(answer.skipped or answer.error or "", MUTED)]
    if not answer.answer:
        return [Block(say(declined), "bold $text-warning")]
    if answer.is_guess:
        blocks = [labelled("app.guess", answer.answer, "$text-warning")]
    elif answer.answerable and "\n" in answer.answer:
        blocks = [Block(say("app.suggestion"), MUTED), *map(_point, answer.answer.splitlines())]
    elif answer.answerable:
        blocks = [labelled("app.suggestion", answer.answer, "bold $text-accent")]
    else:
        blocks = [Block(say(declined), "bold $text-warning")]
        blocks.append(labelled("app.best_guess", answer.answer, MUTED))
    meter = f"{bar(answer.confidence, 10)} {percent(answer.confidence)}"
    blocks.append(labelled("app.confidence", meter, "$text-primary"))
    if answer.is_guess:
        blocks.append(Block(say("app.guess_note"), "$text-warning"))
    return blocks + evidence_blocks(answer.evidence, answer.answer)


def _point(line: str) -> Block:
    number, dot, text = line.partition(". ")
    if number.isdecimal():
        return Block(text, label=number + dot, label_style="$text-accent")
    return Block(line)


def evidence_blocks(evidence: Sequence[Evidence], said: str = "") -> list[Block]:
    """Less an option's sentences, which the passage shows, and statements that are in `said`."""
    blocks = [
        Block(
            piece.text,
            label=f"{say('app.evidence')} {piece.option}".strip() + " ",
            label_style=MUTED,
        )
        for piece in sorted(evidence, key=lambda piece: piece.option)
        if (piece.text.rstrip("。") not in said if piece.source else not piece.option)
    ]
    sources = [*dict.fromkeys(piece.source for piece in evidence if piece.source)]
    return [*blocks, labelled("app.source", _credits(sources), MUTED)] if sources else blocks


def _credits(sources: Sequence[str]) -> str:
    """A source reads "origin · topic · entity". Of several, each origin is named once."""
    if len(sources) == 1:
        return sources[0]
    entities: dict[str, list[str]] = {}
    for origin, *rest in (source.split(" · ") for source in sources):
        entities.setdefault(origin, []).extend(rest[-1:])
    return "\n".join(f"{origin} {'、'.join(own)}" for origin, own in entities.items())


def weighed_options(question: Question, answer: Answer) -> list[Block]:
    """The options, each with the reader's probability if it gave one."""
    options = option_blocks(question)
    if len(answer.scores) != len(options):
        return options
    return [
        replace(
            option,
            label=f"{percent(score):>4} {option.label}",
            label_style="bold $text-accent" if letter(at) in (answer.answer or "") else MUTED,
        )
        for at, (option, score) in enumerate(zip(options, answer.scores, strict=True))
    ]
