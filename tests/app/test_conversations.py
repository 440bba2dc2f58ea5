from pathlib import Path

from gaokao_qa.bank import browse

DIALOGUE = (Path(__file__).parents[2] / "examples" / "dialogue.txt").read_text(encoding="utf-8")
RULE = "申请人须同时符合：\n1.年满十六周岁；\n2.在本校就读。"


async def test_replies_are_ranked_again_as_turns_come_and_go(open_app, folder):
    stock = folder / "回复.txt"
    stock.write_text("作业周五交。\n生病就请假。\n", encoding="utf-8")
    async with open_app() as user:
        await user.clicks("对话选回复", sees="从哪些回复")
        await user.presses("enter", sees="回复.txt")
        await user.pastes(str(stock))
        await user.presses("enter", sees="2 条回复")
        await user.pastes("甲：你好\n乙：请讲")
        await user.presses("enter", sees="没有合适的回复")
        await user.presses(*"甲：生病了怎么请假", "enter", sees="40% 生病就请假")
        await user.matches("conversation")
        assert user.style_of("你好").bgcolor != user.style_of("怎么请假").bgcolor
        await user.presses("down", "f5", sees="乙：作业周五交")
        await user.presses("ctrl+z", "ctrl+z", sees="没有合适的回复")
        await user.presses("f2", sees="上次用的文件")


async def test_a_pasted_dialogue_becomes_an_exercise(open_app, bank):
    async with open_app() as user:
        await user.clicks("出补全对话", sees="用哪段对话")
        await user.presses("end", "enter", sees="Ctrl+V")
        await user.pastes(DIALOGUE)
        await user.presses("ctrl+s", sees="难度")
        await user.presses("enter", sees=["检查补全对话", "第 1 空", "✓"])
        assert user.highlighted == ["___1___"]
        await user.presses("enter", sees="修改第 1 空")
        await user.presses("escape")
        await user.clicks("存入题库", sees="已存入题库")
    first = browse.paper(bank, browse.papers(bank)[0].id).questions[0]
    assert first.options["ABCD".index(first.answer)] in DIALOGUE


async def begin_consulting(user, rule):
    await user.clicks("政策咨询", sees="咨询哪份")
    await user.clicks("粘贴文字", sees="Ctrl+V")
    await user.pastes(rule)
    await user.presses("ctrl+s")


async def test_an_earlier_answer_can_be_changed(open_app):
    async with open_app() as user:
        await begin_consulting(user, RULE)
        await user.sees("你的情况")
        await user.presses("down", *"我在本校就读", "enter", sees="你年满十六周岁吗")
        assert user.highlighted == ["年满十六周岁"]
        await user.matches("consult")
        await user.presses("f6", sees=["你不符合条件", "✗ 年满十六周岁", "仅供参考"])
        await user.presses("f5", sees="先点那个条件")
        await user.clicks("✗ 年满", sees=["你年满十六周岁吗", "答的是：否"])
        await user.presses("是", "enter", sees=["你符合条件", "✓ 年满十六周岁"])
        await user.presses("ctrl+z", sees="你不符合条件")


async def test_too_long_a_rule_is_refused_before_any_model_loads(open_app, readers):
    async with open_app() as user:
        await begin_consulting(user, "字" * 200_000)
        await user.sees("规则文本超过")
        assert not readers.is_running
