"""Statements as an answer's numbered points."""

from collections.abc import Sequence


def numbered(points: Sequence[str]) -> str:
    if len(points) == 1:
        return points[0]
    return "\n".join(f"{number}. {text}" for number, text in enumerate(points, 1))
