import pytest

from gaokao_qa.bank import Bank, browse, evidence, exporting, importing, students, suggestions
from gaokao_qa.exam import Answer, Evidence, Paper, Passage, Question
from gaokao_qa.formats import read_paper
from gaokao_qa.practice import shuffling

RIVERS = Passage(1, "村东种着桃树。村西种着柳树。河边只有芦苇。")
EAST, WEST = "村东种着桃树。", "村西种着柳树。"


@pytest.fixture
def paper_id(bank):
    students.add(bank, "学生甲")
    options = ["桃树", "柳树", "芦苇"]
    question = Question("1", "村西种的是（　　）", "choice", "1", RIVERS, options, "B")
    return importing.add_paper(bank, Paper("小村", [RIVERS], [question])).paper_id


def only_entry(bank):
    return browse.entry(bank, browse.question_ids(bank, browse.WHOLE_BANK)[0])


async def test_a_teacher_goes_through_the_options_of_a_near_guess(open_app, paper_id):
    async with open_app() as user:
        await user.clicks("核对答案", sees="核对哪份")
        await user.presses("enter", sees="点“开始核对”")
        await user.presses("f5", sees=["接近猜测", "40% A. 桃树", "A 项的依据"])
        assert user.highlighted == [EAST]
        await user.presses("right", sees="B 项的依据")
        assert "".join(user.highlighted) == WEST
        await user.matches("check-options")


async def test_a_student_asks_for_evidence_and_never_sees_the_readers_answer(
    open_app, paper_id, readers
):
    async with open_app() as user:
        await user.presses("enter", sees="按原卷顺序")
        await user.presses("enter", sees="村西种的是")
        await user.presses("f5", "3", sees=["答错了", "按 F5 请模型"])
        assert not readers.is_running
        await user.presses("f5", sees="B 项的依据")
        assert "".join(user.highlighted) == WEST
        assert "猜测" not in user.text and "40%" not in user.text
        await user.clicks("A. 桃树", sees="A 项的依据")
        assert user.highlighted == [EAST]


async def test_options_can_be_pasted_with_a_question(open_app, paper_id):
    async with open_app() as user:
        await user.clicks("阅读问答", sees="读哪篇文章")
        await user.presses("enter", sees="小村")
        await user.presses("enter", sees="输入问题")
        await user.pastes("村东有什么？\nA.桃树\nB.柳树\n")
        await user.presses("enter", sees=["60% B. 柳树", "接近猜测"])
        await user.presses("f5", sees="B 项的依据")
        assert "".join(user.highlighted) == WEST


@pytest.mark.parametrize(("format_name", "travels"), [("pack", 3), ("pack-no-keys", 0)])
def test_evidence_travels_in_a_pack_with_keys(
    bank, paper_id, readers, tmp_path, format_name, travels
):
    suggestions.check_paper(bank, paper_id, readers)
    exporting.export(bank, paper_id, format_name, pack := tmp_path / "小村.gkpack")
    with Bank.open(tmp_path / "student.db") as theirs:
        for _ in range(2):
            received = importing.add_paper(theirs, read_paper(pack), pack).paper_id
        entry = only_entry(theirs)
        shown = shuffling.rearranged(entry.question, [1, 2, 0])
        found = evidence.stored(theirs, entry, shown)
        assert len(found) == travels
        assert all(shown.options["ABC".index(each.option)] in each.text for each in found)
        assert suggestions.findings(theirs, received) == []


def test_what_argues_against_the_key_is_kept_from_students(bank, paper_id):
    entry = only_entry(bank)
    grounds = tuple(Evidence(f"支持{letter}", source="图谱", option=letter) for letter in "AB")
    suggestions.save(bank, entry.id, entry.question, Answer("1", "A", 0.9, True, grounds))
    assert evidence.stored(bank, entry, entry.question) == grounds[1:]
    assert evidence.to_hand_out(bank, [entry.id]) == {entry.id: ()}


def test_a_reading_question_that_names_history_is_not_taken_for_history(bank):
    text = Passage(1, "1919年，五四运动在北京爆发。")
    question = Question("1", "文中说五四运动爆发于", "choice", "1", text, ["北京", "上海"], "A")
    importing.add_paper(bank, Paper("阅读", [text], [question]))
    assert not evidence.is_of_history(bank, only_entry(bank))
