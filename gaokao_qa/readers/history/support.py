"""What the graph says for each option of a question, and how the option fits the stem's dates."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gaokao_qa.knowledge.bm25 import best
from gaokao_qa.knowledge.entries import Period
from gaokao_qa.knowledge.graph import Graph
from gaokao_qa.knowledge.names import name_key
from gaokao_qa.knowledge.query import Query, query_of

_LONGEST_STEM, _LONGEST_OPTION = 500, 200
_AFTER_HISTORY = 2100
# Examiners' wrong options overstate, and their right ones hedge.
_SWEEPING = re.compile(
    "完全|彻底|根本|全面|普遍|完善|消[除失灭]|杜绝|避免|解决|取代|主导|决定|[已均都]|开始|确立|实现|所有|一致|唯一|只|仅|最|首次|不再|丧失|瓦解|成熟"
)
_HEDGED = re.compile(
    "一定|有[利助所]|促进|推动|影响|趋[势向于]|逐[渐步]|变[化动迁革]|需[要求]|适应|加[强快速剧]|客观|因素|调整|观念|意识"
)
_NOTES_WEIGHT, _TIES_WEIGHT = 1.25, 0.65


class OptionSignals(NamedTuple):
    # Its best statement's match with it and with the stem together; the same for a whole entry.
    joint: float
    joint_entry: float
    # How much of its wording stands in the graph at all, and in what is said of the stem's time.
    attested: float
    attested_then: float
    # How far the entities that it names bear on the stem.
    tied: float
    # How far from the stem's time lie the dates that it names, and those of its best statements.
    out_of_time: float
    said_out_of_time: float
    # Its wording: shared with the stem, sweeping, hedged, and its length.
    echo: float
    sweeping: float
    hedged: float
    length: float


@dataclass(frozen=True)
class Support:
    # The statements nearest to the stem, and to each option; best first.
    for_stem: list[int]
    for_options: list[list[int]]
    signals: list[OptionSignals]
    # When the stem is set, and when each option is, with the entry that says so.
    when: Period | None
    dated: list[list[int]]


def support(graph: Graph, stem: str, options: Sequence[str]) -> Support:
    asked = query_of(graph, stem[-_LONGEST_STEM:])
    when = stem_period(graph, asked)
    boost = np.where(graph.noted, _NOTES_WEIGHT, 1.0) * np.where(graph.ties, _TIES_WEIGHT, 1.0)
    timely = np.exp(-4 * np.nan_to_num(_distance(graph.years, when), nan=0.1))
    about = _scores(graph, asked) * boost * (0.3 + 0.7 * timely[graph.owners])
    about /= about.max(initial=1e-9)
    about_entry = _by_entry(graph, about)
    for entry in asked.entries:
        about_entry[[link.other for link in graph.links(entry)]] += 0.2
        about_entry[entry] += 0.3
    if when is None:
        when = _period_of(graph, graph.owners[best(about, 3)].tolist(), agreeing=True)
        timely = np.exp(-4 * np.nan_to_num(_distance(graph.years, when), nan=0.1))
    nearness = 0.6 * about + 0.4 * about_entry[graph.owners]

    chosen, signals, dated = [], [], []
    for option in options:
        offered = query_of(graph, option[:_LONGEST_OPTION])
        own = _scores(graph, offered) * boost
        own /= 8 + 0.5 * own.max(initial=0) + len(option)
        joint = own * nearness
        chosen.append(best(own * (0.1 * timely[graph.owners] + nearness), 2).tolist())
        dated.append([each for each in offered.entries if graph.entry(each).period])
        periods = [term.period for term in offered.terms if term.period]
        periods += [period for each in dated[-1] if (period := graph.entry(each).period)]
        named = _distance(np.array([each[:2] for each in periods], float).reshape(-1, 2), when)
        said = _distance(graph.years[graph.owners[best(own, 3)]], when)
        key = name_key(option)
        signals.append(
            OptionSignals(
                joint=float(joint.max(initial=0)),
                joint_entry=float((_by_entry(graph, own) * about_entry).max(initial=0)),
                attested=float(own.max(initial=0)),
                attested_then=float((own * timely[graph.owners]).max(initial=0)),
                tied=float(about_entry[offered.entries].max(initial=0)),
                out_of_time=float(np.sqrt(named.max(initial=0))),
                said_out_of_time=float(np.sqrt(np.nan_to_num(said, nan=0.1).min(initial=1))),
                echo=sum(t.text in stem for t in offered.terms) / (len(offered.terms) + 1),
                sweeping=min(2, len(_SWEEPING.findall(key))) / 2,
                hedged=min(2, len(_HEDGED.findall(key))) / 2,
                length=float(np.log1p(len(key))),
            )
        )
    return Support(best(about, 2).tolist(), chosen, signals, stem_period(graph, asked), dated)


def stem_period(graph: Graph, query: Query) -> Period | None:
    """From its figures, or else its dynasties and eras, or else the events and people it names."""
    timed = [term for term in query.terms if term.period]
    figures = [term.period for term in timed if term.period and term.period.text == term.text]
    narrow = [term.period for term in timed if term.period and _span(term.period) < 700]
    if periods := figures or narrow:
        return Period(min(each.start for each in periods), max(each.end for each in periods))
    return _period_of(graph, query.entries)


def _period_of(graph: Graph, entries: list[int], agreeing: bool = False) -> Period | None:
    periods = [period for each in entries if (period := graph.entry(each).period)]
    periods = [each for each in periods if _span(each) < 400]
    if not periods or (agreeing and max(each.gap(periods[0]) for each in periods) > 100):
        return None
    return Period(min(each.start for each in periods), max(each.end for each in periods))


def _span(period: Period) -> int:
    return min(period.end, _AFTER_HISTORY) - period.start


def _distance(years: np.ndarray, when: Period | None) -> np.ndarray:
    """From 0 to 1. A decade is much in modern times and little in ancient ones."""
    if when is None:
        return np.zeros(len(years))
    gap = np.maximum(0, np.maximum(years[:, 0] - when.end, when.start - years[:, 1]))
    return np.minimum(1, gap / (0.4 * max(100, _AFTER_HISTORY - when.start)))


def _scores(graph: Graph, query: Query) -> np.ndarray:
    forms = [form for term in query.terms for form in term.forms[:2]]
    return graph.by_text.scores(
        [*query.phrases, *forms], [0.7] * len(query.phrases) + [1] * len(forms)
    )


def _by_entry(graph: Graph, scores: np.ndarray) -> np.ndarray:
    found, places = np.zeros(len(graph)), best(scores, 400)
    np.maximum.at(found, graph.owners[places], scores[places])
    return found
