import pytest

from gaokao_qa.bank import importing, students
from gaokao_qa.bank.browse import Scope
from gaokao_qa.exam import Paper, Passage, Picture, Question
from gaokao_qa.practice import progress, sessions
from gaokao_tui import pictures


def begin(bank, paper_id, position=0, **choices):
    """A session that the home screen offers to resume."""
    student = students.profiles(bank)[0]
    session = sessions.start(bank, student.id, Scope(paper_id), pick="all", count=None, **choices)
    session.go(position)
    return session


def paper_of(bank, *questions):
    students.add(bank, "学生甲")
    passages = [each.passage for each in questions if each.passage]
    return importing.add_paper(bank, Paper("小测验", passages, list(questions))).paper_id


async def test_from_a_first_start_to_handing_in_results(open_app, bank, folder):
    async with open_app() as user:
        await user.matches("home-first-start")
        await user.presses("enter", sees="先做哪一份")
        await user.presses("enter", sees="你叫什么名字")
        await user.presses(*"学生甲", "enter", sees="1 / 10")
        await user.presses("a", sees=["答错了", "指泥沙在水底沉积"])
        await user.matches("practice-feedback")
        assert user.style_of("枯水时节").underline
        await user.presses("enter", sees="2 / 10")
        await user.clicks("列数字", sees="答对了")
        await user.clicks("下一题 Enter", sees="3 / 10")
        await user.presses("down", "enter", "down", "down", "enter", sees=["● A.", "● C."])
        await user.presses("enter", sees="答对了")
        await user.presses("enter", sees="在这里作答")
        await user.presses(*"李冰父子", "enter", sees=["你的回答 李冰父子", "参考答案 李冰"])
        await user.presses("2", sees="对了一部分")
        await user.presses("right", sees="5 / 10")

    async with open_app() as user:
        await user.clicks("继续上次", sees=["5 / 10", "1✗", "2✓", "3✓", "4½"])
        await user.clicks("交卷", sees="还有 6 道题没有作答")
        await user.presses("left", "enter", sees="答对 2 题，答错 2 题")
        await user.presses("enter", sees="错题本  2 题")
        await user.clicks("错题本", sees="只做错题")
        await user.presses("enter", sees=["1 / 2", "读音"])
        await user.presses("down", "down", "enter", sees="答对了")
        await user.presses("escape", sees="错题本  1 题")
        await user.clicks("学习进度", sees=["每天的正确率", "字音", "50%"])
        await user.presses("f6", sees="学生甲.gkresult")
        await user.presses("enter", sees="成绩已保存")
    assert (folder / "学生甲.gkresult").exists()
    assert sum(day.attempts for day in progress.by_day(bank, students.profiles(bank)[0].id)) == 5


async def test_an_exam_hides_the_keys_until_it_is_handed_in(open_app, samples):
    async with open_app() as user:
        await user.clicks("模拟考试", sees="没做过 10")
        await user.matches("exam-settings")
        await user.presses("enter", sees=["1 / 10", "剩余"])
        await user.presses("a", sees="2 / 10")
        await user.presses("left", sees="● A.")
        assert "解析" not in user.text
        assert "拼音" not in user.text
        await user.presses("b", sees="2 / 10")
        await user.presses("f2", sees="去这道题")
        await user.presses("right", "right", "enter", sees="4 / 10")
        await user.presses(*"李冰", sees="│ 李冰")
        await user.presses("f10", sees="还有 8 道题")
        await user.presses("left", "enter", sees=["答对 1 题", "1 题等你"])
        await user.presses("enter", sees=["4 / 10", "你的回答 李冰"])
        await user.presses("1", sees="4✓")
        await user.presses("f10", sees=["答对 2 题", "满分 23"])


async def test_an_exam_is_handed_in_when_time_is_up_even_under_a_dialog(open_app, bank, samples):
    begin(bank, samples[1], mode="exam", minutes=30)
    async with open_app() as user:
        await user.clicks("继续上次", sees="剩余")
        await user.presses("b", sees="2 / 10")
        session = user.app.screen.session
        await user.presses("f2", sees="去这道题")
        session._seconds_before = 30 * 60
        await user.sees("答对 1 题", "9 题没有作答")


async def test_what_is_being_typed_in_an_exam_survives_quitting(open_app, bank, samples):
    begin(bank, samples[2], position=8, mode="exam", minutes=30)
    async with open_app() as user:
        await user.clicks("继续上次", sees="第 2 空")
        await user.presses("竹", sees="│ 竹")
        await user.presses("ctrl+q")
    assert sessions.unfinished(bank, students.profiles(bank)[0].id).item().response.strip() == "竹"


async def test_blanks_are_graded_one_by_one_and_a_wrong_character_is_named(open_app, bank, samples):
    begin(bank, samples[2], position=5)
    async with open_app() as user:
        await user.clicks("继续上次", sees="再接再")
        await user.presses("励", "enter", sees="别字：“励”应写作“厉”")
        await user.clicks("  9", sees="第 2 空")
        await user.presses("竹", "enter", sees="│ 竹")
        await user.presses("菊", "enter", sees=["对了一部分", "竹 ✓", "菊 ✗"])


async def test_a_cloze_test_highlights_the_blank_being_filled(open_app, bank, samples):
    begin(bank, samples[2], position=2)
    async with open_app() as user:
        await user.clicks("继续上次", sees="___3___")
        assert user.highlighted == ["___3___"]


async def test_reading_through_shows_answers_and_pinyin(open_app, samples):
    async with open_app((160, 50)) as user:
        await user.clicks("背题", sees="没做过 10")
        await user.presses("enter", sees=["✓ B. yū", "解析"])
        await user.presses("f3", sees="jiāng")
        await user.matches("recite-pinyin-wide")
        await user.presses("a", "f3")
        await user.sees_no("jiāng")
        assert "答错了" not in user.text


async def test_markup_shows_as_typed_and_a_keyless_question_is_not_graded(open_app, bank):
    passage = Passage(1, "[b]材料[/b] [/] \x1b[31m红")
    question = Question(
        "1", "[red]题干", "choice", passage=passage, options=["[/x]", "[@click=a]乙"]
    )
    begin(bank, paper_of(bank, question))
    async with open_app() as user:
        await user.clicks("继续上次", sees=["[b]材料[/b] [/]", "[red]题干", "[/x]", "[@click=a]乙"])
        assert "\x1b" not in user.text
        await user.presses("a", sees="不判对错")


@pytest.mark.parametrize(("media_type", "suffix"), [("image/x-wmf", ".wmf"), ("x/exe", ".png")])
async def test_a_picture_is_announced_and_opened(open_app, bank, monkeypatch, media_type, suffix):
    opened = []
    monkeypatch.setattr(pictures, "launch", lambda path: opened.append((path, path.read_bytes())))
    begin(bank, paper_of(bank, Question("1", "看[图]", pictures=[Picture(media_type, b"dots")])))
    async with open_app() as user:
        await user.clicks("继续上次", sees="1 张图片")
        await user.presses("f4", sees="看图程序")
    ((path, data),) = opened
    assert (path.suffix, data, path.exists()) == (suffix, b"dots", False)


async def test_long_options_come_into_sight_and_a_long_passage_turns(open_app, bank):
    passage = Passage(1, "\n".join(f"第{number}段。" for number in range(1, 20001)))
    options = [f"{name}开头{'很长' * 60}{name}结尾" for name in "甲乙丙丁"]
    begin(bank, paper_of(bank, Question("1", "题", "choice", "1", passage, options, "D", "因为")))
    async with open_app() as user:
        await user.clicks("继续上次", sees="第1段")
        await user.presses("pagedown", sees="第25段")
        await user.presses(*["down"] * 4, sees=["丁开头", "丁结尾"])
        await user.presses("enter", sees=["答对了", "因为", "第25段"])


async def test_each_profile_has_its_own_practice(open_app, bank, samples):
    begin(bank, samples[0])
    async with open_app() as user:
        await user.sees("继续上次")
        await user.presses("f2", sees="新学生")
        await user.presses("down", "enter", sees="你叫什么名字")
        await user.presses(*"[b]乙", "enter", sees=["[b]乙，你好", "开始练习"])
        await user.clicks("今日复习", sees="现在没有该复习的题")


async def test_practice_can_be_narrowed_by_tag_and_shuffled(open_app, bank, samples):
    async with open_app() as user:
        await user.clicks("开始练习", sees="共 29 题")
        await user.clicks("全部知识点", sees="输入文字筛选")
        await user.presses(*"秦汉")
        await user.sees_no("词语运用")
        await user.presses("enter", sees="共 3 题")
        await user.clicks("打乱顺序")
        await user.clicks("开始", sees=["1 / 3", "郡县制"])
        await user.clicks("郡县制", sees="答对了")
