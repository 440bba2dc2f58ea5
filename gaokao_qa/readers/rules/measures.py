"""ShARC's measures: micro and macro accuracy of decisions, and BLEU of follow-up questions."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from gaokao_qa.exam import Answer, Paper
from gaokao_qa.formats.sharc import decision_of
from gaokao_qa.metrics import percent


def measures(paper: Paper, answers: Sequence[Answer]) -> dict[str, float]:
    pairs = zip(paper.questions, answers, strict=True)
    return scored([(q.answer or "", a.answer) for q, a in pairs if q.answer or q.error])


def scored(pairs: Sequence[tuple[str, str | None]]) -> dict[str, float]:
    """Of gold and given answers. BLEU counts where both are follow-up questions."""
    right: dict[str, list[float]] = {}
    asked = []
    for gold, given in pairs:
        same = given is not None and decision_of(given) == decision_of(gold)
        right.setdefault(decision_of(gold), []).append(same)
        if given and same and decision_of(gold) == "More":
            asked.append((_tokens(gold), _tokens(given)))
    return {
        "micro_accuracy": percent([each for own in right.values() for each in own]) or 0.0,
        "macro_accuracy": percent([sum(own) / len(own) for own in right.values()]) or 0.0,
        "bleu_1": _bleu(asked, 1),
        "bleu_4": _bleu(asked, 4),
    }


def _tokens(text: str) -> list[str]:
    """English words, and any other character by itself."""
    return re.findall(r"[a-z0-9]+|\S", text.lower())


def _bleu(pairs: list[tuple[list[str], list[str]]], longest: int) -> float:
    """Corpus BLEU with one reference each, unsmoothed."""
    precision = 1.0
    for size in range(1, longest + 1):
        grams = [
            [Counter(zip(*(own[start:] for start in range(size)), strict=False)) for own in pair]
            for pair in pairs
        ]
        shared = sum((gold & given).total() for gold, given in grams)
        if not shared:
            return 0.0
        precision *= shared / sum(given.total() for _, given in grams)
    wanted, written = (sum(map(len, side)) for side in zip(*pairs, strict=True))
    return round(100 * precision ** (1 / longest) * math.exp(min(0, 1 - wanted / written)), 2)
