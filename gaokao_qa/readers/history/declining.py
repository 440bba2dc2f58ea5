"""Whether ranked statements speak to a question at all, or are only the nearest real thing."""

import re
from collections.abc import Sequence

import numpy as np

from gaokao_qa.exam import Question
from gaokao_qa.knowledge.entries import EVENT, PERSON, STATE
from gaokao_qa.knowledge.graph import Graph
from gaokao_qa.knowledge.query import Term
from gaokao_qa.knowledge.subject import is_history
from gaokao_qa.readers.history.parts import Part
from gaokao_qa.readers.history.ranking import Ranked

# The least `Signals.cover` at which the graph is taken to speak of the question.
_COVERED, _COVERED_BY_WORDS, _COVERED_FROM_SOURCE = 0.45, 0.55, 0.3
# Scores of the network, which knows a paraphrase when the words do not.
_LIKELY, _SURE = 0.4, 2.5
PRESENT = re.compile("现任|[今明]天.{0,4}(?:天气|几号|星期)")
_SUPERLATIVE = re.compile("第一[个家部位次座条本]|最[早大]的|最后一")
_LEGACY = re.compile("影响|启示|借鉴|意义|作用|关系|联系")


def is_answered(graph: Graph, part: Part, ours: Sequence[Ranked]) -> bool:
    if not (ours and part.query.terms) or PRESENT.search(part.wording):
        return False
    best = max((each.candidate for each in ours[:3]), key=lambda each: each.signals.cover)
    signals, network = best.signals, max(each.network for each in ours[:3])
    if part.from_source:
        return signals.cover >= _COVERED_FROM_SOURCE
    # 秦始皇 and 鸦片战争 are both real, but nothing is true of the two together.
    is_impossible = signals.untimely or (signals.worded < 0.9 and _never_met(graph, part))
    if is_impossible and not _LEGACY.search(part.wording):
        return False
    if network >= _SURE and signals.cover >= _COVERED_FROM_SOURCE:
        return True
    found, missed = _found_and_missed(part, ours)
    rare = [term for term in missed if graph.by_text.holders(term.text) < 3]
    subjects = [each for each in part.query.entries if graph.entry(each).kind != STATE]
    has_subject = any(each.candidate.owner in subjects for each in ours[:8])
    if part.is_list and (has_subject or (signals.named >= 0.3 and best.entry.kind != STATE)):
        return True
    # 拿破仑的身高: the graph knows him, but has next to nothing on what is asked.
    if rare and (not found or (network < _LIKELY and any(t.tag[:1] == "n" for t in rare))):
        return False
    # The first of some other thing is no answer.
    if (
        _SUPERLATIVE.search(part.wording)
        and not (part.is_list or has_subject)
        and signals.worded < 0.75
    ):
        return network >= _LIKELY and not missed
    if part.query.entries or is_history(Question("", part.text)):
        return signals.cover >= _COVERED or has_subject
    # Nothing marks it as history, and a statement may just happen to hold a word such as 地震.
    if network >= _LIKELY and signals.cover >= _COVERED and len(found) > max(1, len(missed)):
        return True

    def is_name(term: Term) -> bool:
        is_all_asked = len(term.text) > 3 and len(part.query.terms) == 1
        return term.tag != "m" and (term.text in best.entry.name or is_all_asked)

    is_unheard = any(not graph.says(term.text) for term in missed)
    is_met = signals.named >= 0.4 or sum(match == 1 for match in best.matches) > 1
    is_met = is_met or (signals.worded >= 0.99 and any(map(is_name, found)))
    return is_met and not is_unheard and signals.cover >= _COVERED_BY_WORDS


def _found_and_missed(part: Part, ours: Sequence[Ranked]) -> tuple[list[Term], list[Term]]:
    """Of the question's plain words, in the best statements."""
    matches = np.max([each.candidate.matches for each in ours[:3]], axis=0)
    asked = [
        (term, match)
        for term, match in zip(part.query.terms, matches, strict=True)
        if term.entry is None and not term.period and len(term.text) > 1
    ]
    return [t for t, match in asked if match == 1], [t for t, match in asked if match < 0.45]


def _never_met(graph: Graph, part: Part) -> bool:
    entries = [(e.kind, e.period) for e in map(graph.entry, part.query.entries) if e.period]
    return any(
        (kind == PERSON and other_kind in (EVENT, "条约") and period.gap(other) > 30)
        or (kind in (STATE, EVENT) and other.start - period.end > 100)
        for kind, period in entries
        for other_kind, other in entries
    )
