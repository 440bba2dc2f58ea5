"""R@k, MAP, MRR and P@1, as the Douban and E-commerce corpora define them."""

from collections import Counter
from collections.abc import Sequence

from gaokao_qa.exam import Answer, Paper, Question
from gaokao_qa.metrics import percent

_NAMES = ("R@1", "R@2", "R@5", "MAP", "MRR", "P@1")


def measures(paper: Paper, answers: Sequence[Answer]) -> dict[str, float]:
    """Percentages. Groups whose replies are all wrong, or all right, are left out."""
    rows = [
        _of_group(_ranked_labels(question, answer))
        for question, answer in zip(paper.questions, answers, strict=True)
        if question.error or 0 < len(question.gold() or []) < len(question.options)
    ]
    columns = zip(_NAMES, zip(*rows, strict=True), strict=False)
    return {name: percent(column) or 0.0 for name, column in columns} | {"groups": len(rows)}


def _ranked_labels(question: Question, answer: Answer) -> list[bool]:
    unclaimed, labels = Counter(question.gold() or []), []
    for _, text in sorted(zip((-s for s in answer.scores), question.options, strict=False)):
        labels.append(unclaimed[text] > 0)
        unclaimed[text] -= 1
    return labels


def _of_group(labels: list[bool]) -> list[float]:
    ranks = [rank for rank, right in enumerate(labels, 1) if right]
    if not ranks:
        return [0.0] * len(_NAMES)
    recalls = [sum(labels[:depth]) / len(ranks) for depth in (1, 2, 5)]
    precision = sum(found / rank for found, rank in enumerate(ranks, 1)) / len(ranks)
    return [*recalls, precision, 1 / ranks[0], float(labels[0])]
