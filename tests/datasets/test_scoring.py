import json

import pytest

from gaokao_qa import Answer, GaokaoError, Paper, Question, score
from gaokao_qa.evaluation import read_with_gold
from gaokao_qa.metrics import CMRC, DUREADER


@pytest.mark.parametrize(
    ("prediction", "reference", "exact", "f1"),
    [
        ("《红楼梦》", "红楼梦。", True, 1),
        ("DNA", "dna", True, 1),
        ("1911年", "1911年10月", False, 2 / 3),
        # Only the longest common run counts.
        ("甲乙丙丁", "甲乙戊丁", False, 0.5),
        ("New York市", "York市", False, 0.8),
        ("", "甲", False, 0),
    ],
)
def test_cmrc_metric(prediction, reference, exact, f1):
    assert CMRC.exact(prediction, [reference]) is exact
    assert CMRC.f1(prediction, ["无关", reference]) == pytest.approx(f1)


def test_dureader_keeps_a_latin_phrase_whole():
    assert DUREADER.f1("New York市", ["York市"]) == 0.5


def test_declining_counts_only_where_the_set_allows_it():
    answers = [Answer("1", "甲", 0.9, False), Answer("2", "乙", 0.1, False)]
    questions = [Question("1", "？", references=["甲"]), Question("2", "？", references=["丙"])]
    assert score(Paper("", questions=questions, dataset="cmrc2018"), answers).em == 50
    questions[1].references = []
    scores = score(Paper("", questions=questions, dataset="squad2"), answers)
    assert (scores.em, scores.marked_answerable, scores.marked_unanswerable) == (50, 0, 100)
    assert scores.ece == 10


def test_skipped_and_broken_questions_score_zero():
    questions = [Question(name, "？", references=[]) for name in "12"]
    answers = [Answer("1", None, skipped="…"), Answer("2", None, error="…")]
    scores = score(Paper("", questions=questions, dataset="squad2"), answers)
    assert (scores.em, scores.skipped, scores.errors) == (0, 1, 1)


def test_gold_from_a_key_file(tmp_path):
    path, key = tmp_path / "q.jsonl", tmp_path / "key.json"
    path.write_text(json.dumps({"id": "a", "passage": "甲", "question": "谁？"}), encoding="utf-8")
    with pytest.raises(GaokaoError, match="没有标准答案"):
        read_with_gold(path)
    key.write_text('{"a": "甲"}', encoding="utf-8")
    assert read_with_gold(path, key).questions[0].references == ["甲"]
    key.write_text('{"b": "甲"}', encoding="utf-8")
    with pytest.raises(GaokaoError, match="对不上"):
        read_with_gold(path, key)
