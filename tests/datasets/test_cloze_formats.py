import json
import random

import pytest

from gaokao_qa import Answer, GaokaoError, read_paper, score
from gaokao_qa.formats.answers import answer_line, parse_answer_line, submission
from gaokao_qa.formats.datasets import parse_dataset


@pytest.fixture
def words(sample):
    return sample.with_suffix(".doc_query")


def test_cmrc2017_keeps_its_words_and_takes_its_key(words):
    paper = read_paper(words, words.with_suffix(".answer"))
    first = paper.questions[0]
    assert (paper.dataset, first.id, first.answer) == ("cmrc2017", "<qid_1>", "雨伞")
    assert first.stem == "小刺猬举着XXXXX，在路口等了一下午。"
    assert first.passage.word_ends[:3] == [1, 3, 4]


def test_unsegmented_text_reads_the_same_but_for_the_words(words):
    text = words.read_text(encoding="utf-8")
    plain = parse_dataset("标题\r\n" + text.replace(" ", "").replace("\n", "\r\n\r\n"), "a")
    assert plain == parse_dataset(text, "a")
    assert plain.passages[0].word_ends == []


def test_cft_has_its_answer_on_the_query_line_or_none():
    paper = parse_dataset(
        "1 ||| 猫 来 了\n2 ||| XXXXX 来 了 ||| 猫\n1 ||| 狗 来 了\n2 ||| XXXXX 来\n", "a"
    )
    assert [(q.id, q.answer) for q in paper.questions] == [("1", "猫"), ("2", None)]


def test_natural_questions_are_told_from_a_query_without_its_blank(words):
    assert parse_dataset("1 ||| 猫 来 了\n<qid_0> ||| 谁 来 了 ？", "a").dataset == "cmrc2017-user"
    text = words.read_text(encoding="utf-8").replace("<qid_2> ||| XXXXX", "<qid_2> |||")
    good, bad = parse_dataset(text, "a").questions
    assert good.error is None
    assert "第 9 行：问题里没有空" in bad.error


def test_a_key_with_other_ids_is_refused(words, tmp_path):
    key = tmp_path / "other.answer"
    key.write_text("<qid_1> ||| 雨伞\n<qid_9> ||| 乌鸦\n", encoding="gbk")
    with pytest.raises(GaokaoError, match=r"对不上.*<qid_2>"):
        read_paper(words, key)


def test_word_submission():
    assert submission([(Answer("<qid_1>", "雨伞"), "cmrc2017")]) == "<qid_1> ||| 雨伞"


def test_sentence_answers_are_indexes_and_are_scored_by_blank(sample):
    paper = read_paper(sample.with_name("sample-sentences.json"))
    options, picks = paper.questions[0].options, (1, 2, 0)
    answer = Answer("SAMPLE_2", "\n".join(options[pick] for pick in picks), picks=picks)
    assert json.loads(answer_line(answer))["answer"] == [1, 2, 0]
    assert parse_answer_line(answer_line(answer)) == answer
    assert json.loads(submission([(answer, paper.dataset)])) == {"SAMPLE_2": [1, 2, 0]}
    scores = score(paper, [answer])
    assert (scores.accuracy, scores.em) == (66.67, 0)


def test_c3():
    question = {"question": "谁？", "choice": ["猫", "狗"], "answer": "狗"}
    paper = parse_dataset(json.dumps([[["狗来了。"], [question, question], "d1"]]), "a")
    assert [(q.id, q.answer) for q in paper.questions] == [("d1-1", "B"), ("d1-2", "B")]


def test_lost_and_repeated_lines_never_crash(words):
    draw, lines = random.Random(0), words.read_text(encoding="utf-8").splitlines()
    for _ in range(300):
        paper = parse_dataset("\n".join([lines[0], *draw.choices([*lines, "", "杂"], k=8)]), "a")
        assert all(question.error or question.passage.text for question in paper.questions)
        assert len({question.id for question in paper.questions}) == len(paper.questions)
