from pathlib import Path

from gaokao_qa.bank import browse

STORY = (Path(__file__).parents[1] / "exercises" / "story.txt").read_text(encoding="utf-8")


async def paste(user, text):
    await user.clicks("出完形填空", sees="用哪篇文章")
    await user.presses("end", "enter", sees="Ctrl+V")
    await user.pastes(text)
    await user.presses("ctrl+s")


async def test_from_pasted_text_through_review_to_the_bank(open_app, bank):
    async with open_app() as user:
        await paste(user, STORY)
        await user.sees("难度")
        await user.presses("enter", sees="6 个空")
        assert user.highlighted == ["___1___"]
        await user.presses("delete", sees=["5 个空", "已放回文中"])
        await user.presses("f5", sees="难度")
        await user.presses("enter", sees="6 个空")
        await user.presses("ctrl+z", sees="5 个空")

        await user.presses("down", "enter", sees="修改第 2 空")
        await user.presses("backspace", "enter", sees="不能是空的")
        await user.pastes("自拟")
        await user.clicks("换一个")
        await user.presses("ctrl+s", sees=".自拟")
        await user.presses("escape", sees="不保存就离开")
        await user.presses("escape")
        assert browse.papers(bank) == []
        await user.clicks("存入题库", sees="已存入题库")

    questions = browse.paper(bank, browse.papers(bank)[0].id).questions
    assert [each.number for each in questions] == list("12345")
    assert "自拟" in questions[1].options and "___6___" not in questions[0].passage.text


async def test_a_short_passage_is_refused_before_the_settings(open_app):
    async with open_app() as user:
        await paste(user, "今天天气很好。")
        await user.sees("文章太短")
