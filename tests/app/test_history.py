from gaokao_qa.bank import browse, graph_notes, importing, students
from gaokao_qa.exam import Paper, Question


async def test_an_answer_names_its_source_and_leads_to_its_entities(open_app):
    async with open_app() as user:
        await user.clicks("历史问答", sees="模型编写")
        await user.presses(*"月亮条约", "enter", sees="图谱中没有")
        await user.presses(
            *"戊戌变法为何失败", "enter", sees=["没有发动民众", "笔记 讲义.md 顽固派、维新派"]
        )
        assert user.text.count("守旧势力强大") == 1
        await user.sees("│ 戊戌变法 ")
        await user.presses("f6", sees=["历史图谱", "1898", "百日维新"])


async def test_from_a_search_along_a_neighbour_and_back_to_a_quiz(open_app, bank):
    students.add(bank, "学生甲")
    async with open_app() as user:
        await user.clicks("历史图谱", sees=["时间轴：", "模型编写"])
        await user.pastes("百日维新")
        await user.sees("查找：百日维新", "又称")
        await user.presses("enter", "enter", sees="时间轴：")
        await user.presses("escape", sees="查找：百日维新")
        await user.presses("ctrl+u")
        await user.pastes("1840-1860")
        await user.sees("时间轴：1840-1860", "鸦片战争")
        await user.presses("f5", sees="现在做 10 题")
        await user.presses("enter", sees="1 / 10")
    assert [paper.questions for paper in browse.papers(bank)] == [10]


async def test_notes_are_added_read_and_removed(open_app, bank, folder):
    notes = folder / "讲义.md"
    notes.write_text("# 洋务运动\n## 意义\n- 本校讲义认为它练出了一批技工。\n", encoding="utf-8")
    async with open_app() as user:
        await user.clicks("历史笔记", sees="还没有笔记")
        await user.pastes(str(notes))
        await user.sees("已添加", "讲义.md")
        await user.presses("enter", sees=["历史图谱", "洋务运动"])
        await user.presses("escape", sees="添加日期")
        await user.presses("delete", sees="不再使用")
        await user.presses("left", "enter", sees="还没有笔记")
    assert graph_notes.sources(bank) == [] and notes.exists()


async def test_a_mistake_links_to_its_entities_with_no_model(open_app, bank, readers):
    students.add(bank, "学生甲")
    options = ["洋务运动", "戊戌变法"]
    question = Question(
        "1", "1898年清朝推行的改革是（　　）", "choice", options=options, answer="B"
    )
    importing.add_paper(bank, Paper("历史小测", [], [question]))
    async with open_app() as user:
        await user.presses("enter", sees="按原卷顺序")
        await user.presses("enter", sees="推行的改革")
        await user.presses("1", sees="相关词条（F6） 戊戌变法")
        await user.presses("f6", sees="百日维新")
        await user.presses("escape", sees="答错了")
        assert not readers.is_running
