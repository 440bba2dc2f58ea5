from types import SimpleNamespace

import numpy as np
import pytest

from gaokao_models.tokenizer import Tokenizer
from gaokao_qa.bank import Bank
from gaokao_qa.exam import Question
from gaokao_qa.knowledge import notes
from gaokao_qa.knowledge.cues import facet_named
from gaokao_qa.knowledge.entries import FACETS
from gaokao_qa.knowledge.opening import shipped_graph
from gaokao_qa.readers.history.reader import HistoryReader

TABLE = """问题,方面,答案
青禾书院的主张,主张,读书与耕作并重，学生每天下田半日。
青禾书院的意义,意义,带动了附近各县兴办义学。
石桥会议的背景,背景,连年水灾，各村为修堤的摊派争执不下。
石桥会议的内容,内容,议定各村按田亩出工修堤。
石桥会议为什么失败,原因,大户隐瞒田亩，各村拒绝出工。
修堤的经过,内容,各村冬天出工，三年修成十里长堤。
义学的作用,意义,各县贫家学生得以读书。
水灾的原因,原因,各县围湖造田，河道淤塞。
"""


@pytest.fixture(scope="session")
def graph():
    return shipped_graph()


@pytest.fixture
def bank():
    with Bank.open() as bank:
        yield bank


@pytest.fixture(scope="session")
def table(tmp_path_factory):
    path = tmp_path_factory.mktemp("table") / "问答.csv"
    path.write_text(TABLE, encoding="gb18030")
    return path


@pytest.fixture
def reader(tiny_encoder):
    """The open-question reader, with cue words for its labeller and the signals for its ranker."""
    config = {"reading": {"question": 16, "answer": 24, "shortlist": 8}, "calibration": {}}
    runtime = SimpleNamespace(
        tokenizer=Tokenizer(tiny_encoder), run=lambda examples: [(0.0, None)] * len(examples)
    )
    reader = HistoryReader(SimpleNamespace(name="test", config=config), runtime)
    reader.ranker.label = lambda parts: [
        np.eye(len(FACETS))[FACETS.index(facet_named(part.wording) or "内容")] for part in parts
    ]
    return reader


@pytest.fixture
def asking(reader):
    return lambda text, **more: reader.answer([Question("1", text, **more)])[0]


@pytest.fixture
def noting(bank, tmp_path):
    """Write a file of notes and build it into the bank."""

    def note(text, name="笔记.md", encoding="utf-8"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding=encoding)
        return notes.build(bank, tmp_path / name)

    return note
