import json
import random

import pytest

from gaokao_qa import GaokaoError, read_paper
from gaokao_qa.formats.datasets import parse_dataset

PASSAGE = "武昌起义爆发于1911年。"


def squad(*questions, version="1.0"):
    paragraph = {"context": PASSAGE, "qas": list(questions)}
    return json.dumps({"version": version, "data": [{"paragraphs": [paragraph]}]})


def lines(*records):
    return "\n".join(
        r if isinstance(r, str) else json.dumps(r, ensure_ascii=False) for r in records
    )


def test_both_cmrc_schemas_give_the_same_questions():
    question = {"query_id": "T_QUERY_0", "query_text": "哪一年？", "answers": [1911, "1911年"]}
    original = parse_dataset(json.dumps([{"context_text": PASSAGE, "qas": [question]}]), "a")
    answers = [{"text": 1911}, {"text": "1911年"}]
    other = parse_dataset(
        squad({"id": "T_QUERY_0", "question": "哪一年？", "answers": answers}), "a"
    )
    assert original == other
    assert original.dataset == "cmrc2018"
    assert original.questions[0].references == ["1911", "1911年"]


@pytest.mark.parametrize(
    ("question", "dataset", "references"),
    [
        ({"id": "1"}, "squad", None),
        ({"id": "1", "answers": []}, "squad", None),
        ({"id": "1", "answers": [], "is_impossible": True}, "squad2", []),
        ({"id": "a" * 32, "answers": [{"text": "武昌", "answer_start": -1}]}, "dureader", ["武昌"]),
        ({"id": "a" * 32, "type": "x", "answers": [{"text": ""}]}, "dureader-checklist", []),
    ],
)
def test_the_data_set_is_known_by_its_content(question, dataset, references):
    paper = parse_dataset(squad({"question": "哪里？", **question}), "anything.txt")
    assert (paper.dataset, paper.questions[0].references) == (dataset, references)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
def test_a_file_as_windows_saves_it(tmp_path, encoding):
    text = lines({"Passage": PASSAGE, "QUESTION": "哪一年？"}, "", {"question": "在哪里？"})
    path = tmp_path / "题目.jsonl"
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    first, second = read_paper(path).questions
    assert (first.passage.text, first.stem, second.stem) == (PASSAGE, "哪一年？", "在哪里？")


def test_a_broken_record_keeps_its_place_and_names_it():
    good = {"passage": PASSAGE, "question": "哪一年？"}
    paper = parse_dataset(
        lines('{"question": "断', good, {"id": "x", "question": 3}, good), "q.jsonl"
    )
    assert [bool(question.error) for question in paper.questions] == [True, False, True, False]
    assert "q.jsonl 第 3 行" in paper.questions[2].error
    assert paper.questions[2].id == "x"


def test_each_question_of_a_paragraph_without_text_is_reported():
    questions = [{"query_id": name, "query_text": "谁？"} for name in "ab"]
    paper = parse_dataset(json.dumps([{"qas": questions}]), "c.json")
    assert [(q.id, "context" in q.error) for q in paper.questions] == [("a", True), ("b", True)]


def test_ids_are_made_unique():
    paper = parse_dataset(lines(*({"id": i, "question": "谁？"} for i in ["a", "a", "a-1"])), "q")
    assert len({question.id for question in paper.questions}) == 3
    assert paper.questions[2].id == "a-1"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"data": [\n{"paragraphs": [}', "第 2 行第 17 列"),
        ("", "没有题目"),
        ('{"rows": 3}', "无法识别"),
        ("[" * 100_000, "嵌套过深"),
    ],
    ids=["truncated", "empty", "unknown", "deep"],
)
def test_a_malformed_file_is_refused_with_place_and_cause(text, cause):
    with pytest.raises(GaokaoError, match=f"bad.json.*{cause}"):
        parse_dataset(text, "bad.json")


def test_prose_is_not_a_data_set():
    assert parse_dataset("[材料一] 武昌起义……", "paper.txt") is None


def test_any_damage_gives_a_paper_or_a_message(sample):
    draw, parsed = random.Random(0), 0

    def damage(value):
        if draw.random() < 0.04:
            return draw.choice([None, 3, 1.5, True, "", "字", [], {}, [[]], [None], {"text": {}}])
        if isinstance(value, dict):
            return {k: damage(v) for k, v in value.items() if draw.random() > 0.03}
        return [damage(item) for item in value] if isinstance(value, list) else value

    question = {"id": 1, "question": "谁？", "answers": [{"text": "武昌", "answer_start": 0}]}
    for original in [json.loads(sample.read_bytes()), json.loads(squad(question, question))] * 300:
        try:
            paper = parse_dataset(json.dumps(damage(original)), "f.json")
        except GaokaoError:
            continue
        parsed += 1
        assert len({q.id for q in paper.questions}) == len(paper.questions)
        assert all(
            q.error or (q.stem and q.passage) or paper.dataset == "jsonl" for q in paper.questions
        )
    assert parsed > 300
