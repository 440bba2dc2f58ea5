import json
import subprocess
import sys

import pytest

from gaokao_qa import Passage, Question, Readers, read_paper


@pytest.fixture(scope="module")
def readers(weights):
    return Readers(weights)


@pytest.mark.parametrize(
    "passage",
    [
        "“DNA”于１９５３年被发现😀👍🏽。",
        "𠮷\u200d\x00\r\nCafe\u0301",
        "江" * 3000,
        "。",
        "臺灣\ud800",
    ],
    ids=["mixed", "rare", "unpunctuated", "stop", "surrogate"],
)
def test_answers_are_cut_from_the_passage_as_given(readers, passage):
    answer = readers.ask(passage, "是什么？" * 40)
    (evidence,) = answer.evidence
    assert passage[evidence.start : evidence.end] == evidence.text
    assert answer.answer
    assert answer.answer in evidence.text


@pytest.mark.parametrize("passage", ["", " \n\u3000", "\u200d"])
def test_an_empty_passage_has_no_answer(readers, passage):
    answer = readers.ask(passage, "谁？")
    assert (answer.answer, answer.answerable, answer.confidence) == ("", False, 0)


def test_an_answer_does_not_depend_on_its_neighbours(readers, sample):
    questions = read_paper(sample).questions
    for question, together in zip(questions, readers.answer(questions), strict=True):
        (alone,) = readers.answer([question])
        assert alone.answer == together.answer
        assert alone.confidence == pytest.approx(together.confidence, abs=0.02)


def test_reading_widens_to_the_end_only_while_unsure(readers):
    question = Question("1", "谁？", passage=Passage(1, "江水分成两股。" * 15_000))
    (sure,), (unsure,) = (readers.reader("span").search([question], sure) for sure in (0, 2))
    assert len(sure.readings) == 1
    assert sorted(piece for r in unsure.readings for piece in r.pieces) == [*range(15_000)]


def test_one_bad_record_is_reported_and_the_rest_answered(cli, weights, sample, tmp_path):
    document = json.loads(sample.read_bytes())
    del document[0]["qas"][1]["query_text"]
    path = tmp_path / "damaged.json"
    path.write_text(json.dumps(document), encoding="utf-8")
    status, output, message = cli("answer", path, "--weights", weights)
    records = [json.loads(line) for line in output.splitlines()]
    assert status == 1
    assert [record["answer"] is None for record in records] == [False, True, False, False, False]
    assert "[0].qas[1]" in records[1]["error"]
    assert records[1]["error"] in message


def test_ask(cli, weights, sample, tmp_path):
    path = tmp_path / "文章.txt"
    path.write_text(read_paper(sample).passages[1].text, encoding="gbk")
    status, output, _ = cli("ask", path, "京张铁路是哪一年通车的？", "--weights", weights)
    assert status == 0
    assert output.startswith("建议答案：1909年\n")


def test_a_prepared_reader_imports_neither_paddle_nor_the_hub(weights):
    script = (
        "import sys, gaokao_qa; gaokao_qa.Readers(sys.argv[1]).ask('\\u6c5f', '?');"
        "assert not {'paddle', 'huggingface_hub'} & sys.modules.keys()"
    )
    assert subprocess.run([sys.executable, "-c", script, weights]).returncode == 0
