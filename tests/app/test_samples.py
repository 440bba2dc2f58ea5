import pytest

from gaokao_corpora.samples import sample_papers
from gaokao_qa.formats import read_paper


@pytest.mark.parametrize("path", sample_papers(), ids=lambda path: path.stem)
def test_a_sample_imports_cleanly_and_says_who_wrote_it(path):
    paper = read_paper(path)
    assert "模型编写" in paper.title
    assert paper.problems == []
    assert len(paper.questions) == path.read_text(encoding="utf-8").count("【答案】")
    assert all(each.answer and each.tags and each.points for each in paper.questions)


def test_the_reading_sample_has_every_mark_and_keys_that_stand_in_the_passage():
    paper = read_paper(sample_papers()[0])
    assert {mark.style for mark in paper.passages[0].marks} == {"emphasis", "underline", "wavy"}
    short = [each for each in paper.questions if each.kind == "open" and len(each.answer) < 10]
    assert len(short) == 4
    assert all(each.answer in each.passage.text for each in short)
