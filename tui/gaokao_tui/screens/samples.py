"""The sample papers, for a first start."""

from gaokao_corpora.samples import sample_papers
from gaokao_qa.bank import importing
from gaokao_qa.bank.browse import Scope
from gaokao_qa.formats import read_paper
from gaokao_qa.messages import say
from gaokao_qa.practice import sessions
from gaokao_tui.screens.page import Page
from gaokao_tui.screens.practice.screen import Practice
from gaokao_tui.screens.profiles import current_student


async def add_samples(page: Page) -> list[tuple[int, str, str]]:
    def add() -> list[importing.Imported]:
        # The bank lists the newest first.
        papers = [read_paper(path) for path in reversed(sample_papers())]
        return [importing.add_paper(page.bank, paper) for paper in papers][::-1]

    added = await page.wait_for(say("app_import.saving"), add)
    return [(paper.paper_id, paper.title, "") for paper in added]


async def enter(page: Page) -> None:
    paper_id = await page.choose(say("app_home.which_sample"), await add_samples(page))
    student = await current_student(page)
    session = sessions.start(page.bank, student.id, Scope(paper_id), pick="all", count=None)
    page.app.push_screen(Practice(session))
