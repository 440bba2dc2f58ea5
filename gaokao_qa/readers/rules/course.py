"""The course of a conversation, as signs that a linear model can weigh without learning any text.

People stop asking once an answer settles the matter, so the answers so far show whether a rule's
conditions are all needed or any one will do, even where its wording does not.
"""

import numpy as np

from gaokao_qa.readers.rules.hints import Hints
from gaokao_qa.readers.rules.logic import Group, deciding, leaves, truth
from gaokao_qa.readers.rules.overlap import denies, terms

_TOLD = 0.22


def course(hints: Hints) -> np.ndarray:
    case, logic = hints.case, hints.case.logic
    polarity = {leaf.clause: -1 if leaf.negated else 1 for leaf in leaves(logic)}
    leaning = np.array([polarity.get(unit, 1) for unit in case.units])
    weighted = hints.likeness * np.where(hints.is_condition, 1, 0.7)[:, None]
    subjects = weighted.argmax(0)
    turns = np.arange(len(hints.turns))
    favours = hints.signs * hints.agreement[subjects, turns] * leaning[subjects]
    answers, outcomes = hints.signs[hints.is_history], favours[hints.is_history]
    last, lean = (answers[-1], outcomes[-1]) if len(answers) else (0, 0)

    unasked = hints.is_condition & ~(hints.about & hints.is_history).any(1)
    later = unasked & (np.arange(len(unasked)) > (subjects[-1] if last else -1))
    listed = np.array([unit in case.rule.listed for unit in case.units])
    left = (later & listed).sum() or later.sum() / 2
    joint = 0 if not isinstance(logic, Group) else 1 if logic.needs_all else -1
    # The way that the answers must keep going for the questions to go on.
    onward = outcomes[-2] if len(outcomes) > 1 else joint
    goes_on, turned = bool(lean) and lean == onward, bool(lean) and lean == -onward
    asked = {term for turn in np.array(hints.turns)[hints.is_history] for term in terms(turn)}
    unsaid = len(set(terms(hints.units[subjects[-1]])) - asked - set(terms(hints.turns[0])))

    alike = hints.likeness * hints.is_told * unasked[:, None]
    told = {
        unit: bool(hints.agreement[index, row.argmax()] > 0)
        for index, (unit, row) in enumerate(zip(case.units, alike, strict=True))
        if row.max() > _TOLD
    }
    verdicts = [
        truth(logic, own) if logic else None for own in (hints.answered, told | hints.answered)
    ]
    open_after = len(deciding(logic, told | hints.answered)) if logic and verdicts[1] is None else 0
    strongest = np.unravel_index(alike.argmax(), alike.shape)
    said = hints.agreement[strongest] * leaning[strongest[0]] * min(2 * alike.max(), 1)
    tone = -1 if denies(hints.turns[strongest[1]]) else 1

    stages = [
        not last,
        goes_on and left > 0,
        goes_on and not left,
        turned,
        bool(last) and not onward,
    ]
    signs = [
        1,
        last,
        lean,
        said,
        abs(said),
        tone * abs(said),
        min(left / 3, 1),
        bool(case.scenario),
    ]
    row = [stage * sign for stage in stages for sign in signs]
    row += [verdict is value for verdict in verdicts for value in (True, False)]
    row += [
        min(open_after / 3, 1),
        bool(told),
        bool(last) * min(unsaid / 8, 1),
        goes_on * min(unsaid / 8, 1),
    ]
    row += [
        goes_on and bool((later & listed).any()),
        lean * listed[subjects[-1]],
        lean * hints.likeness[subjects[-1], -1],
    ]
    return np.concatenate([hints.of_case(), np.array(row, float)])
