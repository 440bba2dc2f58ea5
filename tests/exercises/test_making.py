import re
from collections import Counter
from itertools import pairwise

import opencc
import pytest

from gaokao_corpora.word_lists import word_groups
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Mark, Passage
from gaokao_qa.exercises import fit, meanings
from gaokao_qa.exercises.distractors import is_related
from gaokao_qa.exercises.levels import LEVELS, Settings
from gaokao_qa.exercises.making import generate
from gaokao_qa.text.fold import fold


@pytest.fixture
def make(make_reader):
    def made(text, reader=None, **settings):
        return generate(Passage(1, text), reader or make_reader(), Settings(**settings))

    return made


def wrong(exercise):
    pairs = ((gap.word, word) for gap in exercise.gaps for word in gap.options)
    return [(key, word) for key, word in pairs if word != key]


def filled(paper):
    keys = {each.number: each.options["ABCD".index(each.answer)] for each in paper.questions}
    return re.sub(r"___(\d+)___", lambda at: keys.get(at[1], at[0]), paper.passages[0].text)


@pytest.mark.parametrize("difficulty", LEVELS)
@pytest.mark.parametrize("seed", range(3))
def test_an_exercise_is_well_formed(make, science, difficulty, seed):
    exercise = make(science, blanks=8, difficulty=difficulty, seed=seed)
    paper = exercise.paper()
    assert filled(paper) == science
    assert Counter(each.answer for each in paper.questions) == dict.fromkeys("ABCD", 2)
    assert len({gap.word for gap in exercise.gaps}) == 8
    assert all(b.place[0] - a.place[1] >= 10 for a, b in pairwise(exercise.gaps))
    assert len(wrong(exercise)) == 24
    for key, word in wrong(exercise):
        assert len(word) == len(key) and word not in science
        assert meanings.word_class(key) in {group.part for group in meanings.groups_of(word)}
        assert word not in meanings.near_synonyms(key)
    for gap, question in zip(exercise.gaps, paper.questions, strict=True):
        assert [g for g in exercise.gaps if g.word in question.explanation] == [gap]


def test_the_seed_decides_the_exercise(make, story):
    assert make(story, seed=1) == make(story, seed=1) != make(story, seed=2)


def test_a_harder_exercise_has_more_related_distractors(make, story):
    easy, normal, hard = (
        sum(is_related(*pair) for pair in wrong(make(story, blanks=8, difficulty=name)))
        for name in LEVELS
    )
    assert easy < normal < hard


def test_near_synonyms_are_known_without_a_reader():
    assert {"愉快", "开心"} < meanings.near_synonyms("高兴")
    assert "伤心" not in meanings.near_synonyms("高兴")
    # The thesaurus lacks this one.
    assert not meanings.groups_of("珍稀") and "宝贵" in meanings.near_synonyms("珍稀")
    assert not any(map(meanings.word_class, ["因为", "我们", "北京", "非常", "三个"]))


def test_the_thesaurus_holds_only_simplified_words():
    words = [word for group in word_groups() for word in group.words]
    assert [w for w in words if not re.fullmatch("[一-龥]{1,4}", w) or fold(w) != w] == []


def test_a_word_that_fits_is_not_offered(make, make_reader, story):
    offered = {word for _, word in wrong(make(story))}
    again = make(story, make_reader(lambda text, word: word in offered))
    assert again.gaps and offered.isdisjoint(word for _, word in wrong(again))


def test_a_word_that_fits_once_the_other_blanks_are_hidden_is_not_offered(make, make_reader, story):
    offered = {word for _, word in wrong(make(story))[::3]}
    again = make(story, make_reader(lambda text, word: word in offered and "______" in text))
    assert again.gaps and offered.isdisjoint(word for _, word in wrong(again))


def test_no_blank_is_made_where_anything_fits(make, make_reader, story):
    with pytest.raises(GaokaoError, match="没有适合挖空的词"):
        make(story, make_reader(lambda text, word: True))


def test_margins_are_the_networks_own(make_reader, story):
    reader, start = make_reader(), story.index("森林")
    (found,) = fit.margins(reader, story, [fit.Trial((start, start + 2), ["沙漠", "课堂"])])
    expected = {word: -reader.score("", "森林", word) for word in found}
    assert found == pytest.approx(expected, abs=0.5)


def test_reading_does_not_grow_with_the_passage(make, make_reader, science):
    reader = make_reader()
    assert len(make(science * 60, reader).gaps) == 10
    assert len(reader.asked) < 80 and max(len(each.passage.text) for each in reader.asked) < 400


def test_headings_titles_and_earlier_blanks_are_left_alone(make, story):
    text = f"美丽的森林\n我读了《勇敢的孩子》，___3___极了。\n{story}"
    exercise = make(text, blanks=50)
    paper = exercise.paper()
    assert exercise.gaps[0].place[0] > text.index("极了") and filled(paper) == text
    assert paper.questions[0].number == "4"
    assert ["不够" in each.message for each in paper.problems] == [True, False]


def test_a_blank_may_follow_a_paragraphs_number(make_reader, story):
    (found,) = fit.margins(make_reader(), f"①森林里，{story}", [fit.Trial((1, 3), ["沙漠"])])
    assert found["沙漠"] > 5


def test_a_traditional_passage_gets_traditional_options(make, science):
    traditional = opencc.OpenCC("s2t").convert
    exercise = make(traditional(science))
    words = [word for _, word in wrong(exercise)]
    assert filled(exercise.paper()) == traditional(science)
    assert words == [traditional(word) for word in words] != [fold(word) for word in words]


def test_dropping_a_blank_restores_its_word_and_keeps_marks(make_reader, story):
    start = story.index("帮助别人") - 1
    passage = Passage(1, story, marks=[Mark(start, start + 1, "emphasis")])
    exercise = generate(passage, make_reader(), Settings(blanks=3))
    paper = exercise.put(exercise.gaps[0], None).paper()
    assert [each.number for each in paper.questions] == ["1", "2"] and filled(paper) == story
    (mark,), text = paper.passages[0].marks, paper.passages[0].text
    assert text[mark.start : mark.end] == "：" and text[mark.start :].count("：") == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "是空的"),
        ("今天天气很好。", "太短"),
        ("The river rises in spring and floods the meadow (草地). " * 9, "不是中文"),
        ("春になると川の水が増えて、村の田畑は水に沈みます。" * 9, "不是中文"),
        ("很长的文章。" * 4000, "太长"),
    ],
    ids=range(5),
)
def test_an_unsuitable_passage_is_refused_before_any_reading(make, make_reader, text, cause):
    reader = make_reader()
    with pytest.raises(GaokaoError, match=cause):
        make(text, reader)
    assert not reader.asked
