"""What the network makes of a case, and the checks that plain counting can put on it."""

import re
from dataclasses import dataclass

import numpy as np

from gaokao_models.calibration import softmax
from gaokao_qa.readers.rules.case import Case
from gaokao_qa.readers.rules.inputs import DECISIONS, Encoded
from gaokao_qa.readers.rules.logic import Clause
from gaokao_qa.readers.rules.overlap import denies, terms, topic_terms
from gaokao_qa.readers.rules.piece import phrase_length
from gaokao_qa.readers.rules.quantities import has_limit, names_other_grade

_PLAINLY_ABOUT, _LOOSELY_ABOUT, _OVERRULING = 0.3, 0.1, 0.95


@dataclass(frozen=True)
class Reading:
    """The network's view of a case, as probabilities."""

    case: Case
    encoded: Encoded
    decision: dict[str, float]
    # Entailed, contradicted and unknown, for each unit.
    states: dict[Clause, np.ndarray]
    # The log of each unit's "unknown" score times its best span's, and that span's text.
    spans: dict[Clause, tuple[float, str]]

    def truths(self, sure: float) -> dict[Clause, bool | None]:
        """The states that the network is `sure` of, with its reading of numbers checked."""
        hints = self.encoded.hints
        said = " ".join(hints.turns[1:])
        found: dict[Clause, bool | None] = {}
        for index, (unit, own) in enumerate(self.states.items()):
            text = hints.units[index]
            counted = set(hints.amounts[index, hints.is_told & hints.about[index]].tolist()) - {0}
            counted = counted or set(hints.amounts[index, hints.is_told].tolist()) - {0}
            measured = (
                has_limit(text) and not denies(text) and not re.search("内|[年月]以?[前后]", text)
            )
            if measured and counted == {-1} and 1 - own[2] >= sure:
                found[unit] = False
            elif own[:2].max() >= sure and not names_other_grade(text, said):
                found[unit] = bool(own[0] > own[1])
        return found

    @property
    def is_irrelevant(self) -> bool:
        """A request to qualify concerns the rule if the asker has spoken of its conditions."""
        hints = self.encoded.hints
        if max(self.decision, key=self.decision.__getitem__) != "irrelevant":
            return False
        is_sure = self.decision["irrelevant"] >= _OVERRULING
        engaged = hints.about[hints.is_condition, 1:].any() and not is_sure
        asks_to_qualify = re.search("能|可以|资格|符合", hints.turns[0])
        return bool(topic_terms(hints.turns[0])) and not (engaged and asks_to_qualify)

    def plainly_answered(self) -> dict[Clause, bool | None]:
        """Answers to questions in nearly a condition's words, unless the network is sure otherwise.

        Where just one of the two is a denial, counting denials is more reliable than the network.
        """
        hints = self.encoded.hints
        settled: dict[Clause, bool | None] = {}
        for index, unit in enumerate(self.case.units):
            turns = np.flatnonzero(hints.about[index] & hints.is_history & (hints.signs != 0))
            covered = hints.covered[index, turns].sum()
            if covered < _PLAINLY_ABOUT:
                continue
            agreement, text = hints.agreement[index, turns], hints.units[index]
            either = "或" in text and not denies(text)
            value = (any if either else all)(agreement * hints.signs[turns] > 0)
            counted = (hints.amounts[index, turns] != 0).any() or any(
                denies(text) != denies(hints.turns[turn]) for turn in turns
            )
            doubt = (
                1.0 if counted or len(turns) > 1 else _OVERRULING if (agreement > 0).all() else 0.5
            )
            if either and not value and _skips_one(text, [hints.turns[turn] for turn in turns]):
                settled[unit] = None  # One of its alternatives has yet to be asked.
            elif self.states[unit][int(value)] <= doubt:
                settled[unit] = value
        # A question in quite other words is about the condition that nothing else speaks of.
        loose = hints.is_history & (hints.signs != 0) & ~hints.about[hints.is_condition].any(0)
        free = hints.is_condition & ~(hints.about & hints.is_history).any(1)
        for turn in np.flatnonzero(loose):
            index = (hints.likeness[:, turn] * free).argmax()
            unit = self.case.units[index]
            if (
                free[index]
                and hints.likeness[index, turn] > _LOOSELY_ABOUT
                and self.states[unit][2] > 0.5
            ):
                settled[unit] = bool(hints.agreement[index, turn] * hints.signs[turn] > 0)
        return settled


def _skips_one(condition: str, asked: list[str]) -> bool:
    """Whether the questions leave out a whole side of the condition's 或."""
    known = {term for text in asked for term in terms(text) if len(term) > 1}
    sides = [side for side in condition.split("或") if len(side) > 2]
    return "或" not in "".join(asked) and any(known.isdisjoint(terms(side)) for side in sides)


def reading_of(
    case: Case,
    encoded: Encoded,
    decision: np.ndarray,
    states: np.ndarray,
    ask: np.ndarray,
    ends: np.ndarray,
) -> Reading:
    spans = {}
    for unit, score, (first, offsets) in zip(case.units, ask, encoded.tokens, strict=False):
        starts, stops = softmax(ends[first : first + len(offsets)].T.astype(float))
        # A span begins and ends with a whole word.
        opens = np.array(
            [
                not unit.text[:start][-1:].isalpha() or not unit.text[:start][-1:].isascii()
                for start, _ in offsets
            ]
        )
        table = np.triu(
            np.outer(starts * opens, stops * np.append(opens[1:], True)), min(2, len(offsets) - 1)
        )
        start, stop = np.unravel_index(table.argmax(), table.shape)
        end = offsets[stop][1] if stop + 1 < len(offsets) else len(unit.text)
        end += phrase_length(unit.text[end:])
        # The root keeps long clauses, whose chances are spread over more spans, in the running.
        spans[unit] = (
            float(score + np.log(table.max() + 1e-9) / 4),
            unit.text[offsets[start][0] : end] or unit.text,
        )
    chances = dict(zip(DECISIONS, softmax(decision[None].astype(float))[0].tolist(), strict=True))
    return Reading(
        case,
        encoded,
        chances,
        dict(zip(case.units, softmax(states.astype(float)), strict=False)),
        spans,
    )
