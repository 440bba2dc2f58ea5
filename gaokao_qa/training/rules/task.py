"""Training the rules reader: decisions, each condition's state and the span to ask, jointly."""

import json
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from gaokao_models.batches import Example
from gaokao_models.calibration import fit_logistic
from gaokao_models.trainer.recipe import Source
from gaokao_qa.files import read_text
from gaokao_qa.formats.sharc import decision_of
from gaokao_qa.readers.rules.case import Case
from gaokao_qa.readers.rules.inputs import DECISIONS, RulesSettings, encode
from gaokao_qa.readers.rules.logic import Clause, Leaf
from gaokao_qa.readers.rules.measures import scored
from gaokao_qa.readers.rules.parsing import Rule
from gaokao_qa.readers.rules.reader import RulesReader
from gaokao_qa.text.fold import fold
from gaokao_qa.training.rules import labels
from gaokao_qa.training.rules.generating import DrawnRule, conversations, draw_rule
from gaokao_qa.training.rules.labels import Labelled, Record
from gaokao_qa.training.rules.parts import Parts
from gaokao_qa.training.task import Figures, Task

_DRAWN_RULES = 10_000
_STATES = {True: 1, False: 2, None: 3}
_ENTAILMENT = {"entailment": True, "contradiction": False, "neutral": None}
_LONGEST_PAIR = 50


@dataclass(frozen=True)
class Generated:
    parts: Parts
    rule: DrawnRule


class RulesTask(Task):
    settings_type = RulesSettings
    records: list[Record]

    @staticmethod
    def read(source: Source, path: Path) -> list[tuple[str, Any]]:
        """Each item stands behind its rule's text, so that hold-outs are split by rule."""
        if path.suffix == ".txt":
            parts, draw = Parts(path), random.Random(0)
            rules = (draw_rule(parts, draw) for _ in range(_DRAWN_RULES))
            return [(rule.text, Generated(parts, rule)) for rule in rules]
        if path.name.startswith("ocnli"):
            return list(_entailments(path))
        return [
            (own.question.passage.text, own)
            for own in labels.read_records(path)
            if own.question.passage
        ]

    def survey(self, training: Mapping[str, Sequence[Any]]) -> None:
        self.records = [
            item for own in training.values() for item in own if isinstance(item, Record)
        ]

    def examples(
        self,
        item: Generated | Record | Labelled,
        draw: random.Random,
        *,
        retold: float = 0.0,
        unrelated: float = 0.0,
    ) -> Iterator[Example]:
        """The options are the shares of ShARC records that are told anew, or asked amiss."""
        if isinstance(item, Generated):
            cases = list(conversations(item.parts, item.rule, draw))
        elif isinstance(item, Labelled):
            cases = [item]
        elif (chance := draw.random()) < unrelated:
            cases = list(labels.unrelated(item, self.records, draw))
        elif chance < unrelated + retold:
            cases = list(labels.retold(item, self.records, draw))
        else:
            cases = [labels.as_given(item)]
        return map(self._example, cases)

    def _example(self, own: Labelled) -> Example:
        encoded, units = encode(own.case, self.tokenizer, self.settings), own.case.units
        span = np.zeros(2, int)
        if own.asked:
            first, offsets = encoded.tokens[units.index(own.asked)]
            ids = encoded.example["ids"][first : first + len(offsets)]
            wanted = self.tokenizer.encode(fold(own.follow_up)).ids if own.follow_up else ids
            span += first + 1 + np.array(_best_stretch(np.isin(ids, wanted)))
        return encoded.example | {
            "decision": np.array(DECISIONS.index(own.decision) + 1 if own.decision else 0),
            "states": np.array(
                [_STATES[own.states[unit]] if unit in own.states else 0 for unit in units]
            ),
            "asked": np.array(units.index(own.asked) + 1 if own.asked else 0),
            "span": span,
        }

    def calibrate(
        self, reader: RulesReader, held_out: Sequence[Any]
    ) -> tuple[dict[str, Any], Figures]:
        questions = [item.question for item in held_out if isinstance(item, Record)]
        if not questions:
            return reader.calibration, {}
        concluded = list(map(reader.conclude, reader.read(list(map(Case.asked_in, questions)))))
        pairs = [(q.answer or "", own.answer) for q, own in zip(questions, concluded, strict=True)]
        right = [decision_of(gold) == decision_of(given) for gold, given in pairs]
        fitted = fit_logistic(
            [own.signals for own in concluded], right, reader.calibration["decision"]
        )
        names = ("Micro accuracy", "Macro accuracy", "BLEU-1", "BLEU-4")
        return {"decision": fitted}, {
            "questions": len(pairs),
            **dict(zip(names, scored(pairs).values(), strict=True)),
        }


def _best_stretch(shared: np.ndarray) -> tuple[int, int]:
    """The first and last of the tokens among which shared ones most outnumber the rest."""
    totals = np.concatenate([[0], np.cumsum(np.where(shared, 1.0, -0.6))])
    gains = np.where(np.tri(len(shared), dtype=bool).T, totals[1:] - totals[:-1, None], -np.inf)
    first, last = np.unravel_index(gains.argmax(), gains.shape)
    return int(first), int(last)


def _entailments(path: Path) -> Iterator[tuple[str, Labelled]]:
    """OCNLI's short pairs, each as a scenario and a rule of one condition."""
    for line in filter(str.strip, read_text(path).split("\n")):
        pair = json.loads(line)
        premise, text = pair["sentence1"], pair["sentence2"]
        if pair["label"] in _ENTAILMENT and len(premise + text) <= _LONGEST_PAIR:
            clause = Clause(0, len(text), text)
            rule = Rule(text, Leaf(clause), (clause,), (), False, frozenset())
            yield (
                premise,
                Labelled(Case(rule, "", premise), "", {clause: _ENTAILMENT[pair["label"]]}),
            )
