import json

import pytest

from gaokao_qa import Answer, Batch, GaokaoError


class CountingReaders:
    """Answers with the question, and stops as a kill would after `limit` of them."""

    def __init__(self, limit=None, identity="a"):
        self.limit, self.asked, self.identity = limit, [], lambda: identity

    def answer_paper(self, paper, start=0):
        for question in paper.questions[start:]:
            if len(self.asked) == self.limit:
                raise KeyboardInterrupt
            self.asked.append(question.id)
            yield Answer(question.id, question.stem, 0.5, answerable=False)


@pytest.fixture
def interrupted(sample, tmp_path):
    output = tmp_path / "out.jsonl"
    output.write_text("earlier results", encoding="utf-8")
    with pytest.raises(KeyboardInterrupt):
        Batch([sample, sample], CountingReaders(limit=7)).to_file(output)
    return output


def test_an_interrupted_batch_leaves_the_output_alone_and_resumes(sample, interrupted, tmp_path):
    assert interrupted.read_text(encoding="utf-8") == "earlier results"
    (part,) = tmp_path.glob("*.part")
    part.write_bytes(part.read_bytes() + b'{"id": "half a li')
    readers = CountingReaders()
    Batch([sample, sample], readers).to_file(interrupted)
    assert len(readers.asked) == 3
    Batch([sample, sample], CountingReaders()).to_file(tmp_path / "whole.jsonl")
    assert interrupted.read_bytes() == (tmp_path / "whole.jsonl").read_bytes()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.jsonl", "whole.jsonl"]


def test_other_weights_start_afresh(sample, interrupted):
    readers = CountingReaders(identity="b")
    Batch([sample, sample], readers).to_file(interrupted)
    assert len(set(readers.asked)) == 10


@pytest.mark.parametrize(
    ("extra", "expected"),
    [
        ({"id": "A_QUERY_0"}, "谁？"),
        ({"id": "1", "is_impossible": False}, ""),
        ({"id": "f" * 32, "is_impossible": False}, "no answer"),
    ],
)
def test_submission_declines_the_way_each_scorer_wants(tmp_path, extra, expected):
    paragraph = {"context": "甲", "qas": [{"question": "谁？", **extra}]}
    path, output = tmp_path / "set.json", tmp_path / "out.json"
    path.write_text(json.dumps({"data": [{"paragraphs": [paragraph]}]}), encoding="utf-8")
    Batch([path], CountingReaders()).to_file(output, "submission")
    assert json.loads(output.read_bytes()) == {extra["id"]: expected}


def test_an_input_is_never_overwritten(sample, tmp_path):
    path = tmp_path / "in.json"
    path.write_bytes(sample.read_bytes())
    with pytest.raises(GaokaoError, match="输入文件"):
        Batch([path], CountingReaders()).to_file(path)
    assert path.read_bytes() == sample.read_bytes()
