"""Choosing a passage: from the bank, from a file, or pasted."""

from collections.abc import Callable, Sequence
from pathlib import Path

from gaokao_qa import formats
from gaokao_qa.bank import browse
from gaokao_qa.exam import Passage
from gaokao_qa.messages import say
from gaokao_tui.blocks import passage_name
from gaokao_tui.screens.page import Page


def _whole_file(path: Path) -> list[Passage]:
    return [Passage(0, formats.read_passage(path))]


async def pasted(page: Page, title: str, hint: str) -> str:
    from gaokao_tui.dialogs.editors import TextEditor

    return await page.ask(TextEditor(title, "", hint, say("app.ok")))


async def choose_passage(
    page: Page, title: str, read: Callable[[Path], Sequence[Passage]] = _whole_file, hint: str = ""
) -> Passage:
    papers = [(paper.id, paper.title, "") for paper in browse.papers(page.bank) if paper.passages]
    names = ("bank", "file", "paste") if papers else ("file", "paste")
    source = await page.choose(title, [(name, say(f"app_ask.from_{name}"), "") for name in names])
    passages: Sequence[Passage]
    if source == "bank":
        passages = browse.passages(page.bank, await page.choose(say("app.paper"), papers))
    elif source == "file":
        path = await page.file_to_open(say("app_ask.from_file"), formats.SUFFIXES)
        reading = say("app_import.reading", name=path.name)
        passages = await page.wait_for(reading, lambda: read(path))
    else:
        text = await pasted(page, say("app_ask.from_paste"), hint or say("app_import.paste_hint"))
        passages = [Passage(0, text)]
    named = [
        (passage, passage_name(passage), say("app.characters", count=len(passage.text)))
        for passage in passages
    ]
    return passages[0] if len(named) == 1 else await page.choose(say("app.passage"), named)
