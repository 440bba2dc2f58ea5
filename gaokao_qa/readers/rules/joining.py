"""From a score for each pair of conditions, of being alternatives, to one piece of logic."""

import numpy as np

from gaokao_qa.readers.rules.logic import Group, Leaf, Logic, all_of, any_of, leaves


def joined(conditions: list[Leaf], alternatives: np.ndarray) -> Logic | None:
    """`alternatives[earlier, later]` is the log-odds of "or" against "and", or 0 if unknown.

    The two parts that stand most alike toward all the others are merged, until one is left.
    """
    parts: list[Logic] = list(conditions)
    scores = np.triu(alternatives, 1).astype(float)
    for later in range(2, len(parts)):
        # Two that were never read together are alternatives if a run of alternatives links them.
        unknown = np.flatnonzero(scores[: later - 1, later] == 0)
        scores[unknown, later] = np.minimum(scores[unknown, later - 1], scores[later - 1, later])
    scores += scores.T
    while len(parts) > 1:
        np.fill_diagonal(scores, 0)
        one, other = scores[:, None], scores[None]
        discord = (np.abs(one) + np.abs(other) - np.abs(one + other)).sum(2)
        costs = np.where(np.tri(len(parts), dtype=bool), np.inf, discord)
        first, second = map(int, np.unravel_index(costs.argmin(), costs.shape))
        join = any_of if scores[first, second] > 0 else all_of
        merged = join([parts[first], parts.pop(second)])
        assert isinstance(merged, Group)
        in_order = sorted(merged.parts, key=lambda part: next(leaves(part)).clause)
        parts[first] = Group(merged.least, tuple(in_order))
        scores[first] += scores[second]
        scores[:, first] = scores[first]
        scores = np.delete(np.delete(scores, second, 0), second, 1)
    return parts[0] if parts else None


def are_alternatives(logic: Logic) -> dict[frozenset[Leaf], bool]:
    """For each pair of conditions, what `joined` would have to be told."""
    if isinstance(logic, Leaf):
        return {}
    own = list(leaves(logic))
    pairs = {frozenset((a, b)): not logic.needs_all for a in own for b in own if a != b}
    for part in logic.parts:
        pairs |= are_alternatives(part)
    return pairs
