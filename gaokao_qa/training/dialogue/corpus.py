"""Files of whole dialogues, as every point at which a reply could be chosen."""

import json
import re
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from gaokao_qa.exam import Turn
from gaokao_qa.files import read_text

_SPEAKER = re.compile(r"(?:(\w{1,4})[：:])?(.*)", re.S)
# Subtitles cut a speech into lines, which are joined again up to this length.
_JOINED = 20


@dataclass(frozen=True)
class Cut:
    """`dialogue[at]` is the right reply to the turns before it."""

    source: str
    # The dialogue's place in its file.
    number: int
    dialogue: tuple[Turn, ...]
    at: int
    # How much it counts toward which phrases answer which.
    weight: float


def read_cuts(path: Path, leave_out: str = "", weight: float = 0) -> list[tuple[str, Cut]] | None:
    """From JSON Lines of `turns` and perhaps `speakers`, or from C3; None for any other file."""
    text = read_text(path)
    try:
        if text.lstrip().startswith("["):
            dialogues = [_labelled(document[0]) for document in json.loads(text)]
        else:
            dialogues = [_listed(json.loads(line)) for line in text.split("\n") if line.strip()]
    except (ValueError, KeyError, TypeError, IndexError, AttributeError, RecursionError):
        return None
    cuts = []
    for number, dialogue in enumerate(dict.fromkeys(dialogues)):
        whole = "\n".join(turn.text for turn in dialogue)
        if not (leave_out and re.search(leave_out, whole)):
            cuts += [
                (whole, Cut(str(path), number, dialogue, at, weight))
                for at in range(1, len(dialogue))
            ]
    return cuts


def _labelled(lines: list[str]) -> tuple[Turn, ...]:
    parts = (_SPEAKER.findall(line)[0] for line in lines)
    return tuple(Turn(speaker, text) for speaker, text in parts if text.strip())


def _listed(record: dict) -> tuple[Turn, ...]:
    if "options" in record:
        raise KeyError("options")
    if "speakers" not in record:
        given = (each if isinstance(each, dict) else {"text": each} for each in record["turns"])
        return tuple(Turn(t.get("speaker", ""), t["text"]) for t in given if t["text"].strip())
    turns: list[Turn] = []
    lines = zip(record["speakers"], record["turns"], strict=True)
    for speaker, run in groupby(lines, lambda line: line[0]):
        texts: list[str] = []
        for _, text in run:
            if texts and len(texts[-1]) < _JOINED:
                texts[-1] += f"，{text}"
            elif text.strip():
                texts.append(text)
        turns += [Turn(speaker, text) for text in texts]
    return tuple(turns)
