"""Training the rules reader: decisions, each condition's state and the span to ask, jointly."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from gaokao_models.batches import Example
from gaokao_models.calibration import fit_logistic
from gaokao_models.trainer.recipe import Source
from gaokao_qa.formats.sharc import decision_of
from gaokao_qa.metrics import percent
from gaokao_qa.readers import Readers
from gaokao_qa.readers.rules.case import Case
from gaokao_qa.readers.rules.inputs import DECISIONS, RulesSettings, encode
from gaokao_qa.readers.rules.measures import scored
from gaokao_qa.readers.rules.reader import RulesReader
from gaokao_qa.readers.rules.rule import Cutter
from gaokao_qa.text.fold import fold
from gaokao_qa.training.rules import labels
from gaokao_qa.training.rules.conversations import conversation, labelled
from gaokao_qa.training.rules.cuts import cutting_examples, is_same_logic
from gaokao_qa.training.rules.generating import draw_rule
from gaokao_qa.training.rules.labels import Labelled, Record
from gaokao_qa.training.rules.marked import MarkedRule, read_marked
from gaokao_qa.training.rules.parts import Parts
from gaokao_qa.training.task import Figures, Task

_DRAWN_RULES = 10_000
_STATES = {True: 1, False: 2, None: 3}
_UNTOLD, _HELD_OUT_CONVERSATIONS = 0.25, 6


class RulesTask(Task):
    settings_type = RulesSettings

    @staticmethod
    def read(source: Source, path: Path) -> list[tuple[str, Any]]:
        """Each item stands behind its rule's text, so that hold-outs are split by rule."""
        if path.suffix == ".rules":
            return [(rule.text, rule) for rule in read_marked(path)]
        if path.suffix == ".txt":
            parts, draw = Parts(path), random.Random(0)
            rules = (draw_rule(parts, draw) for _ in range(_DRAWN_RULES))
            return [(rule.text, rule) for rule in rules]
        return [
            (own.question.passage.text, own)
            for own in labels.read_records(path)
            if own.question.passage
        ]

    def survey(self, training: Mapping[str, Sequence[Any]]) -> None:
        items = [item for own in training.values() for item in own]
        self._records = [item for item in items if isinstance(item, Record)]
        self._rules = [item for item in items if isinstance(item, MarkedRule) and item.scenarios]

    def examples(
        self,
        item: MarkedRule | Record,
        draw: random.Random,
        *,
        cutting: float = 0.0,
        untold: float = _UNTOLD,
        retold: float = 0.0,
        unrelated: float = 0.0,
    ) -> Iterator[Example]:
        """The options are shares, which docs/training.md explains."""
        cases: Iterable[Labelled]
        if isinstance(item, MarkedRule):
            if not item.scenarios or draw.random() < cutting:
                return map(_with_every_label, cutting_examples(item, self.tokenizer, draw))
            cases = [labelled(conversation(item, self._rules, draw, untold))]
        elif (chance := draw.random()) < unrelated:
            cases = labels.unrelated(self._cut, item, self._records, draw)
        elif chance < unrelated + retold:
            cases = labels.retold(self._cut, item, self._records, draw)
        else:
            cases = [labels.as_given(self._cut, item)]
        return map(_with_every_label, map(self._example, cases))

    @cached_property
    def _cut(self) -> Cutter:
        """ShARC's layout marks no conditions, so the shipped reader cuts its rules."""
        return cache(Readers().reader(self.config["kind"]).cut)

    def _example(self, own: Labelled) -> Example:
        encoded, units = encode(own.case, self.tokenizer, self.settings), own.case.units
        span = np.zeros(2, int)
        if own.asked:
            first, offsets = encoded.tokens[units.index(own.asked)]
            ids = encoded.example["ids"][first : first + len(offsets)]
            wanted = self.tokenizer.encode(fold(own.follow_up)).ids if own.follow_up else ids
            span += first + 1 + np.array(_best_stretch(np.isin(ids, wanted)))
        return encoded.example | {
            "decision": np.array(DECISIONS.index(own.decision) + 1),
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
        rules, draw = [item for item in held_out if isinstance(item, MarkedRule)], random.Random(0)
        cut = [is_same_logic(reader.cut(r.text, r.questions[0]).logic, r.logic) for r in rules]
        figures: Figures = {"Rules": len(rules), "Rules cut as marked": percent(cut)} if cut else {}
        talked_of = [rule for rule in rules if rule.scenarios]
        questions += [
            conversation(rule, talked_of, draw, _UNTOLD).question
            for rule in talked_of
            for _ in range(_HELD_OUT_CONVERSATIONS)
        ]
        if not questions:
            return reader.calibration, figures
        cases = [Case.asked_in(reader.cut, question) for question in questions]
        concluded = list(map(reader.conclude, reader.read(cases)))
        pairs = [(q.answer or "", own.answer) for q, own in zip(questions, concluded, strict=True)]
        right = [decision_of(gold) == decision_of(given) for gold, given in pairs]
        fitted = fit_logistic(
            [own.signals for own in concluded], right, reader.calibration["decision"]
        )
        names = ("Micro accuracy", "Macro accuracy", "BLEU-1", "BLEU-4")
        return {"decision": fitted}, figures | {
            "questions": len(pairs),
            **dict(zip(names, scored(pairs).values(), strict=True)),
        }


def _with_every_label(example: Example) -> Example:
    """Cutting and deciding share batches, and each leaves the other's labels empty."""
    tokens = len(example["ids"])
    shapes = {"decision": (), "states": (1,), "asked": (), "span": (2,)}
    shapes |= {"tags": (tokens,), "marked": (1, tokens), "negated": (1,), "joints": (1, 1)}
    return {name: np.zeros(shape, np.int8) for name, shape in shapes.items()} | example


def _best_stretch(shared: np.ndarray) -> tuple[int, int]:
    """The first and last of the tokens among which shared ones most outnumber the rest."""
    totals = np.concatenate([[0], np.cumsum(np.where(shared, 1.0, -0.6))])
    gains = np.where(np.tri(len(shared), dtype=bool).T, totals[1:] - totals[:-1, None], -np.inf)
    first, last = np.unravel_index(gains.argmax(), gains.shape)
    return int(first), int(last)
