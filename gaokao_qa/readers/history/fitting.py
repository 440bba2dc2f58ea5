"""Which of a teacher's notes speak to a question."""

import re
from collections.abc import Sequence

from gaokao_qa.knowledge.entries import FACETS
from gaokao_qa.knowledge.graph import Graph
from gaokao_qa.knowledge.retrieval import Signals
from gaokao_qa.readers.history.declining import PRESENT, is_answered
from gaokao_qa.readers.history.parts import Part
from gaokao_qa.readers.history.ranking import Ranked

# A note's prompt is this like the question when it is the same question.
_SAME_QUESTION = 0.8
# How notes label a date, a place and a person, and how a sentence gives one.
_FACT_LABELS = {
    "when": "时间",
    "where": "地点|都城",
    "who": "人物|领导[人者]|作者|[创发建][始立明][人者]",
}
_FACT_SENTENCES = {
    "when": r"(?:{verbs})[于在]|年[^，。]*(?:{verbs})",
    "where": r"(?:{verbs})[于在]\D|在\w+(?:{verbs})",
    "who": r"[由是][\w、·]+(?:{verbs})|(?:{verbs})[了人者]",
}
_FACT_VERBS = re.compile("发生|爆发|开始|成立|建立|签订|召开|颁布|结束|领导|提出|发明")
_LONG_NOTE = 160


def fitting_notes(
    graph: Graph, part: Part, notes: Sequence[Ranked], ours: Sequence[Ranked]
) -> list[Ranked]:
    """The notes that answer the part, and so come before whatever the shipped graph says."""
    if same := [each for each in notes if is_same_question(each)]:
        closest = max(each.candidate.signals.prompt for each in same)
        return [each for each in same if each.candidate.signals.prompt == closest]
    best = ours[0].candidate.signals if is_answered(graph, part, ours) else None
    fitting = [
        each
        for each in notes
        if gives_fact(part, each) or (not is_loose(each) and _fits(part, each, best))
    ]
    if fitting and (best or is_answered(graph, part, fitting)):
        return fitting
    # Loose notes are told apart only by ranking, so they stand or fall with the best of them.
    loose = list(filter(is_loose, notes))
    return loose if any(_is_near(part, each, best) for each in loose[:3]) else []


def _is_near(part: Part, note: Ranked, best: Signals | None) -> bool:
    signals = note.candidate.signals
    if best is None:
        return (
            signals.worded >= 0.5 and signals.strength >= 0.55 and not PRESENT.search(part.wording)
        )
    if part.wants in _FACT_LABELS:
        return signals.worded >= max(0.7, best.worded)
    is_about = signals.worded >= 0.55 or (signals.kin >= 0.6 and signals.related >= 0.4)
    return is_about and (note.serves >= 0.3 or not part.is_list or part.wants == "overview")


def is_same_question(note: Ranked) -> bool:
    signals = note.candidate.signals
    is_alike = signals.prompt >= _SAME_QUESTION and signals.worded >= 0.95 and note.serves >= 0.5
    return signals.prompt == 1 or (is_alike and not (signals.unasked or signals.other_aspect))


def is_direct(part: Part, note: Ranked) -> bool:
    """It was written for this very question, so nothing of ours is set beside it."""
    signals = note.candidate.signals
    if is_same_question(note) or gives_fact(part, note):
        return True
    is_about = (
        (part.is_list or signals.aspect == 1)
        and signals.named >= 0.7
        and signals.worded >= 0.9
        and not signals.unasked
    )
    has_aspect = signals.aspect == 1 if part.query.aspects else not signals.other_aspect
    return (
        is_about and has_aspect and note.serves > 0.9 and note.candidate.statement.facet in FACETS
    )


def gives_fact(part: Part, note: Ranked) -> bool:
    """The note gives the very date, place or person that is asked for."""
    signals, said = note.candidate.signals, note.candidate.statement
    if part.wants not in _FACT_LABELS or signals.named < 0.5 or signals.unasked >= 0.5:
        return False
    if part.wants == "when" and not re.search(r"\d\s*年|世纪", said.text):
        return False
    verbs = "|".join(_FACT_VERBS.findall(part.wording) + ["发生", "爆发"] * (part.wants == "when"))
    sentence = _FACT_SENTENCES[part.wants].format(verbs=verbs)
    restates = bool(verbs and signals.opening >= 0.5 and re.search(sentence, said.text[:40]))
    return restates or (
        signals.worded >= 0.7 and bool(re.search(_FACT_LABELS[part.wants], said.prompt))
    )


def _fits(part: Part, note: Ranked, best: Signals | None) -> bool:
    """`best` is that of the shipped graph's best statement, if it has an answer."""
    signals = note.candidate.signals
    # Notes on 第二次鸦片战争 hold every word of a question on 鸦片战争.
    is_of_another = note.candidate.entry.name and note.candidate.owner not in part.query.entries
    if best and best.named >= 0.7 and is_of_another and signals.named < best.named:
        return False
    # A long note holds many words by chance, and would leave no room for a surer answer.
    if best and len(note.candidate.statement.text) > _LONG_NOTE and signals.named < 0.3:
        return False
    if best and ((best.aspect == 1 and not signals.aspect) or signals.untimely):
        return False
    if not part.is_list:
        return signals.worded >= max(0.7, best.worded if best else 0)
    # Where only the notes speak of it, their heading may well be wider than the question.
    if signals.worded >= 0.85 and (best is None or best.cover < signals.worded - 0.15):
        return not signals.other_outcome and note.serves >= 0.3
    return (
        signals.cover >= max(0.7, best.cover - 0.15 if best else 0)
        and signals.unasked < (0.6 if signals.named >= 0.7 and note.serves > 0.9 else 0.5)
        and not signals.other_outcome
        and (part.wants == "overview" or note.serves >= 0.65)
        and (signals.named >= 0.3 or signals.worded >= 0.9)
    )


def is_loose(note: Ranked) -> bool:
    """It stands under no heading or question."""
    said = note.candidate.statement
    return bool(said.notes) and not (said.prompt or note.candidate.entry.name)
