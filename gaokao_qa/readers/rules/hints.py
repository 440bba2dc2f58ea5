"""What plain comparison of words, denials and numbers says of a case, as hints to the network."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property

import numpy as np

from gaokao_qa.readers.rules.case import Case
from gaokao_qa.readers.rules.logic import Clause, Group, deciding, leaves, truth
from gaokao_qa.readers.rules.overlap import denies, terms, topic_terms, unfavourable
from gaokao_qa.readers.rules.quantities import has_limit, within
from gaokao_qa.text.fold import fold

# A follow-up question this like a clause, and no less like it than others, is taken to be about it.
_ABOUT = 0.25
_COMPARING = re.compile("[不没未]有?(?:满|足|到|达到|超过|超出|够)")
_OPEN_QUESTION = re.compile(
    r"什么|多少|哪|几|怎[么样]|如何|谁|多[久长]|^(?:what|when|where|how|who|why)\b"
)
_SOMEONE_ELSE = re.compile(
    r"同学|同桌|室友|朋友|邻居|同事|[表堂][哥姐弟妹]|别人|\b(?:friend|neighbou?r)"
)


class Hints:
    """Turn 0 is the question; the scenario's clauses follow, then the follow-up questions."""

    def __init__(self, case: Case) -> None:
        self.case = case
        self.units = [fold(unit.text) for unit in case.units]
        told = [piece.text for piece in case.told]
        self.turns = [
            fold(case.question),
            *told,
            *(case.reworded(asked) for asked, _ in case.history),
        ]
        answers = [0 if value is None else 1 if value else -1 for _, value in case.history]
        self.signs = np.array([0, *[1] * len(told), *answers])
        self.is_history = np.arange(len(self.turns)) > len(told)
        self.is_told = ~self.is_history & (self.signs > 0)
        self.is_condition = np.array([unit in case.rule.conditions for unit in case.units])
        self.covered, self.used = self.overlaps(self.turns)
        self.likeness = likeness(self.covered, self.used)

    def overlaps(self, texts: list[str]) -> tuple[np.ndarray, np.ndarray]:
        """[unit, text]: the share of the unit's terms in the text, and the reverse."""
        own = [set(terms(unit)) for unit in self.units]
        holders = Counter(term for each in own for term in each)

        def weight(shared: set[str]) -> float:
            return sum(max(holders[term], 1) ** -0.7 for term in sorted(shared))

        theirs = [set(terms(text)) for text in texts]
        both = np.array([[weight(one & other) for other in theirs] for one in own])
        sizes, their_sizes = (
            np.array([weight(each) + 0.1 for each in side]) for side in (own, theirs)
        )
        return both / sizes[:, None], both / their_sizes

    @cached_property
    def about(self) -> np.ndarray:
        """[unit, turn]: whether the turn seems to be about the unit."""
        likeness = self.likeness * np.where(self.is_condition, 1, 0.7)[:, None]
        best = (likeness >= likeness.max(0)) & (self.likeness > _ABOUT)
        return best | ((self.covered > 0.75) & (self.used > 0.15) & self.is_condition[:, None])

    @cached_property
    def amounts(self) -> np.ndarray:
        """[unit, turn]: 1 where the turn's numbers keep the unit's limit, -1 where not."""
        values = {True: 1, False: -1, None: 0}
        turns = list(zip(self.turns, self.is_history.tolist(), strict=True))
        return np.array([[values[within(unit, *turn)] for turn in turns] for unit in self.units])

    def _alike(self, test: Callable[[str], bool]) -> np.ndarray:
        own, theirs = (np.array([test(text) for text in side]) for side in (self.units, self.turns))
        return np.where(own[:, None] == theirs, 1, -1)

    @cached_property
    def agreement(self) -> np.ndarray:
        """[unit, turn]: 1 if the turn, were it about the unit and true, would bear it out."""
        # 一年内无违纪 and 一年内有违纪吗 agree in their amounts, and in nothing else.
        beside = self._alike(lambda text: unfavourable(_COMPARING.sub("", text)))
        by_amount = self.amounts * np.where(self.is_history, beside, 1)
        return np.where(self.amounts != 0, by_amount, self._alike(unfavourable))

    @cached_property
    def answered(self) -> dict[Clause, bool]:
        """The units that follow-up questions seem to have settled."""
        values = self.about * self.agreement * self.signs * self.is_history
        return {
            unit: bool(row[np.abs(row * alike).argmax()] > 0)
            for unit, row, alike in zip(self.case.units, values, self.likeness, strict=True)
            if row.any()
        }

    def of_pairs(self) -> np.ndarray:
        others = np.array([bool(_SOMEONE_ELSE.search(turn)) for turn in self.turns])
        either = np.array([bool(re.search(r"或|\bor\b", text)) for text in self.units])
        whole = np.array([bool(re.search(r"或|\bor\b", text)) for text in self.turns])
        in_step = np.cumsum(self.is_condition)[:, None] == np.cumsum(self.is_history)
        columns = [
            self.covered,
            self.used,
            self.likeness / (self.likeness.max(0) + 0.05),
            self.likeness
            / (self.likeness[:, 1:].max(1, keepdims=True, initial=0) + 0.05)
            * (self.signs != 0),
            self.about,
            self._alike(denies),
            self._alike(unfavourable),
            self.amounts,
            np.abs(self.amounts),
            self.agreement,
            self.is_history,
            in_step & self.is_history & self.is_condition[:, None],
            others,
            either[:, None] & ~whole,
        ]
        return np.stack(np.broadcast_arrays(*columns), -1)

    def of_turns(self) -> np.ndarray:
        last = self.is_history & (np.arange(len(self.turns)) == len(self.turns) - 1)
        leaning = [unfavourable(turn) for turn in self.turns]
        columns = [self.is_history, self.is_told, self.signs * self.is_history, last, leaning]
        return np.stack([*columns, self.likeness.max(0)], -1)

    def of_units(self) -> np.ndarray:
        case, rows = self.case, []
        negated = {leaf.clause for leaf in leaves(case.logic) if leaf.negated}
        pending = self._pending
        settled = [index for index, unit in enumerate(case.units) if unit in self.answered]
        for index, (unit, text) in enumerate(zip(case.units, self.units, strict=True)):
            row = [self.is_condition[index], unit in case.rule.listed, unit in negated]
            row += [denies(text), unfavourable(text), has_limit(text), self.likeness[index, 0]]
            for kind in (self.is_history, self.is_told):
                alike = self.likeness[index] * kind
                best = alike.argmax()
                leaning = self.agreement[index, best] * self.signs[best]
                row += [
                    alike[best],
                    alike[best] * leaning,
                    self.about[index, best] * kind[best] * leaning,
                ]
            row += [unit in self.answered, unit in pending, unit in pending[:1]]
            row += [bool(settled) and index < settled[-1], min(len(terms(text)) / 20, 1)]
            row += [
                (self.amounts[index] * self.is_told).sum().clip(-1, 1),
                case.rule.text[: unit.start].rstrip().endswith("#"),
            ]
            rows.append(row)
        return np.array(rows, float)

    @cached_property
    def _pending(self) -> list[Clause]:
        logic = self.case.logic
        return (
            deciding(logic, self.answered) if logic and truth(logic, self.answered) is None else []
        )

    def of_case(self) -> np.ndarray:
        case, logic = self.case, self.case.logic
        answers = self.signs[self.is_history]
        last = answers[-1] if len(answers) else 0
        topic, known = topic_terms(self.turns[0]), set(terms(fold(case.rule.text)))
        verdict = truth(logic, self.answered) if logic else None
        polarity = {leaf.clause: -1 if leaf.negated else 1 for leaf in leaves(logic)}
        latest = int((self.likeness[:, -1] * np.where(self.is_condition, 1, 0.7)).argmax())
        favours = last * self.agreement[latest, -1] * polarity.get(case.units[latest], 0)
        unasked = [
            i
            for i, unit in enumerate(case.units)
            if self.is_condition[i] and unit not in self.answered
        ]
        later = [i for i in unasked if i > latest or not len(answers)]
        told = (self.likeness * self.is_told).max(1)
        every = isinstance(logic, Group) and logic.needs_all
        some = isinstance(logic, Group) and not logic.needs_all
        row: list[object] = [not len(answers), not case.scenario]
        row += [not len(answers) and not case.scenario]
        row += [len(answers) == 1, len(answers) == 2, min(len(answers) / 4, 1.5), last, favours]
        row += [len(answers) > 1 and (answers > 0).all(), len(answers) > 1 and (answers < 0).all()]
        row += [len(answers) > 1 and answers[-2] != last, last * (answers[:-1] != last).any()]
        row += [len(topic & known) / (len(topic) or 1), min(len(topic & known) / 3, 1), not topic]
        row += [min(len(topic - known) / 4, 1), bool(_OPEN_QUESTION.search(self.turns[0]))]
        row += [logic is None, every, some, last * every, last * some, bool(case.rule.listed)]
        row += [verdict is True, verdict is False, min(len(self._pending) / 3, 1), bool(later)]
        row += [
            any(case.units[i] in case.rule.listed for i in later),
            len(answers) >= self.is_condition.sum(),
        ]
        row += [
            told.max(),
            told[unasked].max(initial=0),
            told[unasked].min(initial=1) * bool(unasked),
        ]
        row += [np.mean([*polarity.values(), 1e-3]) < 0, last * denies(self.turns[0])]
        row += [last * denies(" ".join(self.units)), self.likeness[latest, -1] * bool(len(answers))]
        return np.array(row, float)


def likeness(covered: np.ndarray, used: np.ndarray) -> np.ndarray:
    """Weighted toward `used`, since a question often asks about part of a clause."""
    return covered**0.35 * used**0.65
