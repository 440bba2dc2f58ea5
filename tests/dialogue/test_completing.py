from itertools import pairwise

import pytest

from gaokao_qa import GaokaoError, Passage
from gaokao_qa.exercises import keeping
from gaokao_qa.exercises.dialogues import generate
from gaokao_qa.exercises.levels import Settings
from gaokao_qa.formats import parse_text
from gaokao_qa.formats.conversation import parse_conversation


@pytest.fixture
def text(examples):
    return (examples / "dialogue.txt").read_text(encoding="utf-8").strip()


@pytest.fixture
def readers(scripted, text):
    """Knows the real turn, and finds that any line with 我 fits almost as well."""
    real = [turn.text for turn in parse_conversation(text)]
    return scripted(lambda turns, reply: 6 if reply == real[len(turns)] else 5 * ("我" in reply))


def test_blanks_are_whole_turns_with_safe_unseen_distractors(text, readers):
    exercise = generate(Passage(1, text), readers, Settings(blanks=3))
    shown = exercise.paper().passages[0].text
    blanked = [at for at, line in enumerate(shown.split("\n")) if line.endswith("___")]
    assert len(blanked) == 3 and all(b - a > 1 for a, b in pairwise([-1, *blanked]))
    for gap in exercise.gaps:
        assert text[slice(*gap.place)] == gap.word and len(set(gap.options)) == 4
        assert not any(option in shown for option in gap.options)
        assert not any("我" in option for option in {*gap.options} - {gap.word})
    assert exercise == generate(Passage(1, text), readers, Settings(blanks=3))


def test_the_printed_exercise_imports_again(text, readers):
    paper = generate(Passage(1, text), readers).paper()
    again = parse_text(keeping.as_text(paper))
    assert [(q.options, q.answer) for q in again.questions] == [
        (q.options, q.answer) for q in paper.questions
    ]


def test_the_command_saves_it(cli, examples, readers):
    assert cli("generate", examples / "dialogue.txt", "--dialogue", "--save")[0] == 0
    assert "补全对话" in cli("search", "上一句")[1] + cli("search", "空应填")[1]


def test_nothing_is_made_up_where_no_blank_is_safe(text, scripted):
    readers = scripted(lambda turns, reply: 0)
    for given, key in ((text, "no_safe_blank"), ("甲：今天的天气可真不错啊。", "no_sites")):
        with pytest.raises(GaokaoError) as caught:
            generate(Passage(1, given), readers)
        assert caught.value.key == f"dialogue.{key}"
