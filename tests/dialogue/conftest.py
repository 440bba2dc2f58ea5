import json

import numpy as np
import pytest

from gaokao_qa.formats.conversation import parse_conversation
from gaokao_qa.readers import Readers
from gaokao_qa.readers.dialogue.reader import UNCALIBRATED, DialogueReader, Judged


@pytest.fixture(scope="session")
def examples(sample):
    return sample.parent


@pytest.fixture(scope="session")
def dialogues(examples):
    """Three of five turns each, in characters that the tiny encoder knows."""
    texts = (examples / name for name in ("dialogue.txt", "stock-replies.txt"))
    turns = [t.text for path in texts for t in parse_conversation(path.read_text(encoding="utf-8"))]
    return [turns[:5], turns[5:10], turns[10:15]]


@pytest.fixture(scope="session")
def dialogue_file(tmp_path_factory, dialogues):
    path = tmp_path_factory.mktemp("dialogues") / "school.jsonl"
    path.write_text("\n".join(json.dumps({"turns": each}) for each in dialogues), encoding="utf-8")
    return path


class Scripted(DialogueReader):
    """Scores replies by a function of the turns and the reply, in place of the network."""

    def __init__(self, score):
        self.name, self.calibration, self._score = "scripted", UNCALIBRATED, score

    def judge(self, groups):
        return [
            Judged(
                replies,
                np.array([float(self._score(turns, reply)) for reply in replies]),
                [len(turns) - 1],
                np.ones((len(replies), 1)),
                np.empty(0),
            )
            for turns, replies in groups
        ]


@pytest.fixture
def scripted(monkeypatch):
    def use(score):
        monkeypatch.setattr(Readers, "reader", lambda self, kind: Scripted(score))
        return Readers()

    return use
