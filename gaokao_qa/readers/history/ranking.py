"""Label a question's facet, shortlist candidates by their signals, and have them ranked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from gaokao_models.runtime import Runtime
from gaokao_qa.knowledge.cues import FACET_NOUN, facet_named
from gaokao_qa.knowledge.entries import FACETS, PERSON, TEXT_KINDS, TIES
from gaokao_qa.knowledge.graph import Graph
from gaokao_qa.knowledge.names import name_key
from gaokao_qa.knowledge.retrieval import Candidate, Signals
from gaokao_qa.readers.history.inputs import HistorySettings, pair_example, shown, wording_example
from gaokao_qa.readers.history.memory import Memory
from gaokao_qa.readers.history.parts import Part

# How well a statement of each facet (a column) serves a question that asks for each (a row).
_SERVES = np.array(
    [
        [1.0, 0.8, 0.1, 0.0, 0.0],
        [0.7, 1.0, 0.1, 0.1, 0.0],
        [0.1, 0.0, 1.0, 0.8, 0.1],
        [0.0, 0.0, 0.7, 1.0, 0.1],
        [0.0, 0.0, 0.15, 0.1, 1.0],
    ]
)
_TIME = re.compile(r"\d年|世纪|时期|[秦汉隋唐宋元明清][朝代初末时]|[东西南北两][周汉晋宋魏]")
_NAMES_FACET = re.compile(f"{FACET_NOUN.pattern}|为[什何啥]|如何|怎[样么]|思想|评")
_MERITS = re.compile("贡献|功绩|成就")
_WRITINGS = ("文件", "文献", "书", "著作", "作品", "条约")
# Each signal's weight, and that of the facet.
_FOR_POINTS = Signals(1.0, 3.5, 1.0, 2.5, -1.2, 1.8, 2.2, -0.3, -1.5, -0.3, 0, 0, 0, -1.5), 3.5
_FOR_FACTS = Signals(2.0, 2.5, 4.0, 1.8, -0.8, 1.0, 1.5, 0.0, -0.3, -0.2, 0, 0, 0, -2.5), 0.8
# Those that need no entity or prompt follow a fit to the OneshotQA table's training share.
_FOR_NOTES = (
    Signals(0, 0, 0, 2.5, 0, 0, 0.8, -0.3, -1.5, 0, 8, -3, 0.6, -1.5, -2, 4.2, 1.8, 2.5, -1.5),
    2.1,
)


@dataclass(frozen=True, eq=False)
class Ranked:
    candidate: Candidate
    # How well its facet serves, from 0 to 1.
    serves: float
    prior: float
    network: float = 0.0
    score: float = 0.0


def by_signals(part: Part, facets: np.ndarray, found: Sequence[Candidate]) -> list[Ranked]:
    """Best first. Notes and shipped statements are scored on scales of their own."""
    ours = _FOR_POINTS if part.wants in ("points", "compare") else _FOR_FACTS
    if part.wants == "points" and not _NAMES_FACET.search(part.wording):
        # 某有哪些 may be answered under any facet, and most often under 内容.
        facets = 0.4 * facets + 0.6 * np.array([0.1, 0.1, 0.45, 0.15, 0.2])
    elif named := facet_named(part.wording):
        facets = 0.6 * facets + 0.4 * (np.array(FACETS) == named)
    serving = facets**2 @ _SERVES
    if _MERITS.search(part.wording):
        # What someone contributed is as much what they did and held as what it meant.
        serving = np.maximum(serving, serving.max() * np.array([0, 0, 0.9, 0.8, 0.9]))
    ranked = []
    for each in found:
        weights, facet_weight = _FOR_NOTES if each.statement.notes else ours
        serves = float(serving @ each.facets / serving.max())
        prior = float(np.dot(weights, each.signals)) + facet_weight * serves
        prior -= each.statement.facet == TIES
        prior += 1.2 * _offers(part, each)
        ranked.append(Ranked(each, serves, prior, score=prior))
    return sorted(ranked, key=lambda each: -each.prior)


def _offers(part: Part, each: Candidate) -> bool:
    """It holds the sort of thing that a short question asks for."""
    text, wanted = each.statement.text, part.query.wanted
    if part.wants == "when" or "朝代" in part.wording:
        return bool(_TIME.search(text))
    if part.wants == "who":
        is_other = each.owner not in part.query.entries
        return (each.entry.kind == PERSON and is_other) or "代表人物有" in text
    if not wanted or part.is_list:
        return False
    forms = [form for term in part.query.terms if term.entry is not None for form in term.forms]
    others = "|".join(map(re.escape, forms))
    names = f"{'' if each.signals.named > 0.5 else each.entry.name}，{text}"
    names = re.sub(others, "", name_key(names)) if others else names
    titled = wanted in _WRITINGS and ("《" in text or each.entry.kind in TEXT_KINDS)
    return titled or bool(re.search(f"\\w\\w{re.escape(wanted)}", names))


class Ranker:
    def __init__(self, config: dict[str, Any], runtime: Runtime) -> None:
        self.runtime = runtime
        self.settings = HistorySettings(**config["reading"])
        self.memory = Memory.from_record(config["calibration"].get("memory", []))
        # The network's weight beside the signals, for a teacher's notes and for our statements.
        self.trust = config["calibration"].get("trust", {"notes": 1.0, "graph": 0.3})

    def keys(self, wordings: Sequence[str]) -> list[np.ndarray]:
        examples = [wording_example(self.runtime.tokenizer, each) for each in wordings]
        return [key for _, key in self.runtime.run(examples)]

    def label(self, parts: Sequence[Part]) -> list[np.ndarray]:
        """For each part, the probability that it asks for each of `FACETS`."""
        return [self.memory.read(key) for key in self.keys([part.wording for part in parts])]

    def rank(
        self, graph: Graph, lists: Sequence[tuple[Part, np.ndarray, list[Ranked], int]]
    ) -> list[list[Ranked]]:
        """Each list comes with its part, its label and how many of its best the network reads."""
        examples = [
            pair_example(
                self.runtime.tokenizer,
                self.settings,
                part.text,
                shown(graph.entry(each.candidate.owner).name, each.candidate.statement),
                FACETS[int(facets.argmax())],
            )
            for part, facets, own, read in lists
            for each in own[:read]
        ]
        outputs = (float(score) for score, _ in self.runtime.run(examples))
        ranked = []
        for _, _, own, read in lists:
            scores = [next(outputs) for _ in own[:read]]
            # Those left unread stay behind a middling one that was read.
            scores += [float(np.percentile(scores or [0], 25))] * len(own[read:])
            ranked.append(sorted(map(self._scored, own, scores), key=lambda each: -each.score))
        return ranked

    def _scored(self, each: Ranked, network: float) -> Ranked:
        trust = self.trust["notes" if each.candidate.statement.notes else "graph"]
        return Ranked(
            each.candidate, each.serves, each.prior, network, each.prior + trust * network
        )
