from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from gaokao_tui.typeset import Block, Layout
from gaokao_tui.typeset.cells import fitted, shown
from gaokao_tui.typeset.wrap import CLOSING, OPENING, wrap

quick = settings(max_examples=150, derandomize=True, deadline=None)
phrases = st.sampled_from(
    ["山", "江水，", "“好。”", "（甲）", "《书》", "①", "……再", "word ", "3.14", "\n\n", "（　　）"]
)


def lines(text, width):
    return [text[start:end] for start, end in wrap(text, width)]


@quick
@given(st.text(), st.integers(2, 30))
def test_no_character_is_lost_or_overruns(text, width):
    wrapped = lines(text, width)
    assert "".join(wrapped) == text.replace("\n", "")
    assert all(cell_len(shown(line.rstrip())) <= width for line in wrapped if len(line.strip()) > 1)


@quick
@given(st.lists(phrases, max_size=60).map("山".join), st.integers(16, 40))
def test_punctuation_stays_with_its_words(text, width):
    for before, after in pairwise(lines(text, width)):
        assert after[:1] not in CLOSING
        assert before[-1:] not in OPENING


def test_words_and_numbers_stay_whole_unless_longer_than_a_line():
    assert lines("这是在1911年", 8) == ["这是在", "1911年"]
    assert lines("it isn't far", 7) == ["it ", "isn't ", "far"]
    assert lines("abcdefghij", 4) == ["abcd", "efgh", "ij"]


def test_a_bracket_after_a_space_does_not_start_a_line():
    assert lines("one two )", 7) == ["one ", "two )"]


def test_control_characters_never_reach_the_terminal():
    assert shown("甲\x1b[2J\x07乙\r") == "甲 [2J 乙"


def test_fitted_text_has_exactly_the_width():
    assert [fitted("都江堰\n水", width) for width in (4, 5, 10)] == ["都 …", "都江…", "都江堰 水 "]


def test_pinyin_takes_a_row_only_over_lines_that_have_some():
    block = Block("山\nab", pinyin=["shān", "", "", ""])
    assert [row.part for row in Layout([block], 20).rows] == ["pinyin", "text", "text"]
