"""Model-written lines of everyday talk, from which 补全对话 takes distractors."""

from pathlib import Path


def everyday_lines() -> list[str]:
    return Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").split()
