"""Training the gated ranker on a table and on generated questions, and the labeller in episodes."""

import random
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from gaokao_models.batches import Example, pad
from gaokao_models.trainer.recipe import SHIPPED_DATA, Source
from gaokao_qa.knowledge.entries import FACETS
from gaokao_qa.knowledge.graph import Graph
from gaokao_qa.knowledge.opening import shipped_graph
from gaokao_qa.knowledge.retrieval import candidates
from gaokao_qa.readers.history.inputs import HistorySettings, pair_example, shown, wording_example
from gaokao_qa.readers.history.parts import part_of
from gaokao_qa.readers.history.ranking import Ranked, by_signals
from gaokao_qa.training.history import cases
from gaokao_qa.training.history.cases import Case, Keyed
from gaokao_qa.training.task import Figures, Task

WORDINGS = SHIPPED_DATA / "history-wordings.tsv"
_WRONG, _SHOTS = 3, 2
# Words that stand beside an entity in real questions, which the controller must learn to pass over.
_BESIDE = (
    "",
    "",
    "",
    "某",
    "中国",
    "近代",
    "某时期",
    "经济",
    "某发展",
    "我国古代",
    "西方",
    "某形成",
    "20世纪",
)


class HistoryTask(Task):
    settings_type = HistorySettings

    @staticmethod
    def read(source: Source, path: Path) -> list[tuple[str, Any]]:
        """`reserved` is a share of a table that is neither trained nor calibrated on."""
        items: Sequence[Case | Keyed]
        if path == WORDINGS:
            items = list(cases.generated_cases(path))
        elif source.shipped:
            items = cases.keyed_cases(path)
        else:
            items = cases.table_cases(path)
            items = items[int(len(items) * source.options.get("reserved", 0)) :]
        return [(item.question, item) for item in items]

    def survey(self, training: Mapping[str, Sequence[Any]]) -> None:
        items = [item for own in training.values() for item in own if isinstance(item, Case)]
        self.table = [item for item in items if item.in_table]
        self._shortlists: dict[tuple[Case, str], list[Ranked]] = {}
        self.wordings: dict[str, list[str]] = {facet: [] for facet in FACETS}
        for facet, _, wording in cases.own_rows(WORDINGS):
            self.wordings[facet].append(wording)

    @cached_property
    def _table_graph(self) -> Graph:
        return cases.answers_graph(self.table)

    def examples(
        self, item: Case, draw: random.Random, *, reserved: float = 0.0
    ) -> Iterator[Example]:
        """A right candidate against wrong ones that the signals put near the top."""
        graph = self._table_graph if item.in_table else shipped_graph()
        facet = draw.choice(item.facets)
        if (item, facet) not in self._shortlists:
            part = part_of(graph, item.question)
            found = candidates(graph, part.query, item.in_table)
            ranked = by_signals(part, np.array(FACETS) == facet, found)
            self._shortlists[item, facet] = ranked[: 3 * self.settings.shortlist]
        ranked = self._shortlists[item, facet]
        wanted = {text for text, own in zip(item.answers, item.facets, strict=True) if own == facet}
        right = [each for each in ranked if each.candidate.statement.text in wanted]
        wrong = [each for each in ranked if each.candidate.statement.text not in item.answers]
        if not right or len(wrong) < _WRONG:
            return
        nearest = draw.sample(wrong[: _WRONG + 1], 2)
        others = [
            each for each in wrong[: self.settings.shortlist] if all(each is not o for o in nearest)
        ]
        offered = [draw.choice(right), *nearest, *draw.sample(others, _WRONG - 2)]
        texts = [
            shown(graph.entry(each.candidate.owner).name, each.candidate.statement)
            for each in offered
        ]
        pairs = pad(
            [
                pair_example(self.tokenizer, self.settings, item.question, text, facet)
                for text in texts
            ]
        )
        # Tempered, so that the network also learns from what the signals already get right.
        priors = np.array([round(50 * each.prior) for each in offered])
        yield (
            {name: rows.T for name, rows in pairs.items()}
            | {"priors": priors}
            | self._episode(draw)
        )

    def _episode(self, draw: random.Random) -> Example:
        """Only our wordings, so that a table's labels reach the labeller by memory alone."""
        wordings = [
            wording.replace("某", draw.choice(_BESIDE) + draw.choice(("某", "某", "某", *_BESIDE)))
            + draw.choice(("", "?"))
            for facet in FACETS
            for wording in draw.sample(self.wordings[facet], _SHOTS)
        ]
        ids = pad([wording_example(self.tokenizer, each[-14:]) for each in wordings])["ids"]
        return {"episode": ids.T, "facets": np.repeat(range(len(FACETS)), _SHOTS)}

    def calibrate(self, reader: Any, held_out: Sequence[Any]) -> tuple[dict[str, Any], Figures]:
        from gaokao_qa.training.history.calibration import calibrate

        return calibrate(reader, self.table, self.wordings, held_out)
