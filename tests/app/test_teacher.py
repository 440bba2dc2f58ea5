import json

import docx
import openpyxl

from gaokao_qa.bank import Bank, browse, exporting, importing, settings, students
from gaokao_qa.exam import Paper, Passage, Question
from gaokao_qa.formats import read_paper
from gaokao_qa.messages import set_language
from gaokao_qa.practice import results, sessions

PAPER = """单元小测

一、选择题
1．长江注入（　　）
A．渤海　B．黄海　C．东海　D．南海
【答案】C
2．黄河注入（　　）
A．渤海　B．黄海　C．东海　D．南海
【答案】B
【解析】黄河在山东入海，故选A。

二、阅读题
阅读下面的文字，完成3～4题。
都江堰由李冰主持修建。宝瓶口凿在玉垒山上，引岷江水进入成都平原。
3．都江堰是谁主持修建的？
4．宝瓶口凿在哪座山上？
【答案】青城山
"""


def keys(bank):
    return [each.answer for each in browse.paper(bank, browse.papers(bank)[0].id).questions]


async def test_from_a_file_to_a_class_report(open_app, bank, folder):
    (folder / "小测.txt").write_text(PAPER, encoding="gbk")
    async with open_app() as user:
        await user.clicks("导入试卷", sees="粘贴文字 ")
        await user.presses("enter", sees="小测.txt")
        await user.clicks("小测.txt", times=2, sees="导入预览")
        await user.matches("import-preview")
        await user.presses("enter", sees="修改题目")
        await user.matches("question-editor")
        await user.presses(*["down"] * 6, "delete", "E", sees="答案   E")
        await user.presses("ctrl+s", sees="“E”")
        await user.presses("backspace", "a", sees="答案   a")
        await user.presses("ctrl+s", sees="Ctrl+Z")
        assert browse.papers(bank) == []
        await user.clicks("存入题库", sees="已导入")
        assert keys(bank) == ["C", "A", None, "青城山"]

        await user.clicks("核对答案", sees="核对哪份试卷")
        await user.presses("enter", sees="经你采纳")
        await user.presses("enter", sees=["有异议", "建议答案"])
        await user.matches("check-keys")
        assert keys(bank) == ["C", "A", None, "青城山"]
        await user.presses("delete")
        await user.sees_no("有异议")
        await user.presses("enter", sees="定为“李冰”")
        await user.presses("enter", sees="一致")
        assert keys(bank) == ["C", "A", "李冰", "青城山"]
        await user.presses("escape", sees="我是老师")

        await user.clicks("搜题组卷", sees="4 题")
        await user.presses(*"zhuru", sees=" 2 题")
        await user.presses("enter", "down", "space", "up", "space", sees="已勾选 2 题")
        await user.matches("search")
        await user.presses("f5", sees="名称")
        await user.presses(*"河流", "enter", sees="已组成“河流”")
        assert keys(bank) == ["A", "C"]
        await user.presses("f6", sees="Word 学生版")
        await user.presses("enter", sees="文件名")
        await user.presses("enter", sees="已保存到")
        (word,) = folder.glob("*.docx")
        assert any("黄河注入" in paragraph.text for paragraph in docx.Document(word).paragraphs)
        await user.presses("escape", sees="我是老师")

        await user.clicks("成绩分析", sees="还没有成绩")
        await user.presses("f3", sees="河流 答题表.xlsx")
        await user.presses("enter", sees="已保存到")
        fill_in(folder / "河流 答题表.xlsx", {"甲": "AC", "乙": "BC", "丙": "BD", "丁": "AC"})
        await user.presses("f2", sees="XLSX")
        await user.presses("enter", sees="知道了")
        await user.presses("enter", sees=["4 人", "名次"])
        await user.matches("results-scores")
        await user.presses("right", sees="区分度")
        await user.matches("results-questions")
        await user.presses("f6", sees="JSON")
        await user.clicks("JSON", sees="成绩报告.json")
        await user.presses("enter", sees="已保存到")
    report = json.loads((folder / "河流 成绩报告.json").read_text(encoding="utf-8"))
    assert [each["difficulty"] for each in report["questions"]] == [0.5, 0.75]


def fill_in(path, answers):
    book = openpyxl.load_workbook(path)
    header = [cell.value for cell in book.active[1]]
    for row, (name, letters) in enumerate(answers.items(), 2):
        book.active.cell(row, header.index("姓名") + 1, name)
        for column, letter in enumerate(letters, len(header) - len(letters) + 1):
            book.active.cell(row, column, letter)
    book.save(path)


async def test_a_keyless_pack_s_results_are_graded_on_collection(open_app, bank, samples, folder):
    pack = folder.parent / "测验.gkpack"
    exporting.export(bank, samples[1], "pack-no-keys", pack)
    with Bank.open(folder.parent / "student.db") as theirs:
        importing.add_paper(theirs, read_paper(pack))
        student = students.add(theirs, "学生乙")
        assert sessions.start(theirs, student.id, pick="all").answer("B").grade.outcome == "no_key"
        results.export_results(theirs, student.id, folder / "学生乙.gkresult")
    (folder / "坏的.gkresult").write_bytes(b"not a result")
    async with open_app() as user:
        await user.clicks("成绩分析", sees="还没有成绩")
        await user.presses("f2", sees="学生乙.gkresult")
        await user.clicks("全部文件", sees=["✓ 学生乙", "✗"])
        await user.presses("enter", sees=["中国历史", "2/18"])
        await user.clicks("薄弱知识点", sees=["秦汉", "100%"])


async def test_pasted_text_can_be_regrouped_cut_and_restored_before_saving(open_app, bank):
    async with open_app((160, 50)) as user:
        await user.clicks("导入试卷")
        await user.clicks("从别处复制", sees="在这里粘贴")
        await user.pastes("贴错了\n" * 80)
        await user.sees("贴错了")
        await user.presses("ctrl+z", sees="在这里粘贴")
        await user.pastes(PAPER)
        await user.sees("青城山")
        await user.presses("ctrl+s", sees="4 题 ·")
        await user.presses("end", "delete", sees="3 题 ·")
        await user.presses("ctrl+z", sees="4 题 ·")
        await user.presses("end", "enter", sees="修改题目")
        await user.clicks("▾", sees="没有材料")
        await user.clicks("没有材料", sees="没有材料")
        await user.presses("escape", sees="要放弃吗")
        await user.presses("enter")
        await user.sees_no("要放弃吗")
        await user.clicks("保存 Ctrl+S")
        await user.sees_no("修改题目")
        await user.presses("ctrl+q", sees="要放弃吗")
        await user.presses("escape")
        await user.clicks("存入题库", sees="已导入")
    questions = browse.paper(bank, browse.papers(bank)[0].id).questions
    assert [bool(each.passage) for each in questions] == [False, False, True, False]


async def test_a_key_file_and_a_missed_question_join_the_paper(open_app, bank, folder):
    paper = folder / "试卷.txt"
    paper.write_text("1．一年有几个季节？\nA．三　B．四\n", encoding="utf-8")
    (folder / "答案.txt").write_text("参考答案\n1．B\n", encoding="utf-8")
    async with open_app() as user:
        await user.pastes(str(paper))
        await user.sees("1 题缺答案")
        await user.presses("f5", sees="答案.txt")
        await user.clicks("答案.txt", times=2, sees="0 题缺答案")
        await user.presses("end", "f3", sees="补一道题")
        await user.presses("enter", sees="修改题目")
        await user.clicks("简答题", sees="参考答案")
        await user.presses("down", *"为什么", sees="题干   为什么")
        await user.presses("ctrl+s", sees="2 题 ·")
        await user.presses("ctrl+s", sees="已导入")
    assert keys(bank) == ["B", None]


async def test_a_dropped_folder_is_imported_past_a_file_that_cannot_be_read(open_app, bank, folder):
    (folder / "旧.doc").write_bytes(bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600))
    for name in ("甲", "乙"):
        (folder / f"{name}.txt").write_text(f"1．{name}是什么？\n【答案】天干", encoding="utf-8")
    async with open_app() as user:
        await user.pastes(f'"{folder}"')
        await user.sees("没能读取", ".docx")
        await user.presses("enter", sees="第 1/2 份")
        await user.clicks("全部存入", sees="2 份试卷已存入")
    assert len(browse.papers(bank)) == 2


async def test_tagging_deleting_and_undoing(open_app, bank, samples):
    async with open_app() as user:
        await user.clicks("我的试卷", sees="3 份试卷")
        await user.presses("delete", sees="删除后可以撤销")
        await user.presses("left", "enter", sees="2 份试卷")
        await user.presses("ctrl+z", sees="3 份试卷")
        await user.presses("enter", sees="10 题")
        await user.presses("ctrl+a", sees="已勾选 10 题")
        await user.presses("f3", sees="添加知识点")
        await user.presses("enter", sees="多个之间")
        await user.presses(*"期中", "enter", sees="修改已保存")
        assert ("期中", 10) in browse.tags(bank)
        await user.clicks("[✓] 2", sees="已勾选 9 题")
        await user.presses("delete", sees="删除 9 道题")
        await user.presses("left", "enter", sees=" 1 题\n")
        await user.presses("ctrl+z", sees=" 10 题\n")


async def test_correcting_a_key_regrades(open_app, bank, samples):
    student = students.profiles(bank)[0]
    session = sessions.start(bank, student.id, browse.Scope(samples[0]), pick="all")
    session.answer("A")
    async with open_app() as user:
        await user.clicks("我的试卷", sees="3 份试卷")
        await user.presses("enter", sees="10 题")
        await user.presses("enter", sees="修改题目")
        await user.presses(*["tab"] * 6, "delete", "A", sees="答案   A")
        await user.presses("ctrl+s", sees="1 次作答已重新判分")
    assert session.card()[0] == "right"


async def test_the_list_reaches_rows_beyond_its_first_page(open_app, bank):
    questions = [Question(str(number), f"题目{number}号") for number in range(1, 301)]
    importing.add_paper(bank, Paper("长卷", [], questions))
    async with open_app() as user:
        await user.clicks("搜题组卷", sees="300 题")
        await user.presses("enter", "end", sees=["题目299号", "题目300号"])


async def test_asking_highlights_evidence_and_outlives_the_reader(open_app, bank):
    text = "开头的话。\n" * 60 + "主持修建的人是李冰。"
    importing.add_paper(bank, Paper("短文", [Passage(1, text)]))
    async with open_app() as user:
        await user.clicks("阅读问答", sees="读哪篇文章")
        await user.presses("enter", sees="短文")
        await user.presses("enter", sees="输入问题")
        await user.presses(*"很慢", "enter", sees="正在下载模型")
        await user.presses("escape")
        await user.sees_no("请稍候")
        await user.presses("ctrl+u", *"崩溃", "enter", sees="意外停止")
        await user.presses("enter")
        await user.sees_no("意外停止")
        await user.presses("ctrl+u", *"何时", "enter", sees="文中未找到答案")
        await user.presses(*"是谁", "enter", sees=["90%", "主持修建的人是李冰"])
        await user.matches("ask")
        assert user.highlighted == ["李冰"]


async def test_every_screen_opens_in_english_and_the_theme_is_kept(open_app, bank, samples):
    set_language("en")
    async with open_app() as user:
        await user.presses("f9")
        for entry, shown in [
            ("Accuracy; hand", "No answers yet"),
            ("Edit, print", "3 papers"),
            ("Find questions", "29 questions"),
            ("Scores, hard", "no results yet"),
            ("Points, with", "senior-high"),
            ("Timelines", "Timeline:"),
            ("own words", "No notes yet"),
        ]:
            await user.clicks(entry, sees=shown)
            await user.presses("f1", sees="Close")
            await user.presses("escape")
            await user.sees_no("Close")
            await user.clicks("‹ Back", sees="For teachers")
    assert settings.get(bank, "theme") == "paper"
    async with open_app() as user:
        assert not user.app.current_theme.dark
