"""Practice questions from a period or topic: to do now, or to keep for a class."""

from gaokao_qa.bank.browse import Scope
from gaokao_qa.knowledge import quiz
from gaokao_qa.knowledge.graph import Graph
from gaokao_qa.messages import say
from gaokao_qa.practice import sessions
from gaokao_tui.screens.page import Page
from gaokao_tui.screens.practice.screen import Practice
from gaokao_tui.screens.profiles import current_student

_COUNTS = (10, 20)


async def make_quiz(page: Page, graph: Graph, scope: str) -> None:
    choices = [
        ((use, count), say(f"app_graph.{use}", count=count), say(f"app_graph.{use}_note"))
        for use in ("practise", "keep")
        for count in _COUNTS
    ]
    title = say("app_graph.quiz", scope=scope or say("app_graph.everything"))
    use, count = await page.choose(title, choices)
    student = await current_student(page) if use == "practise" else None
    saved = await page.wait_for(
        say("app.working"), lambda: quiz.save(page.bank, quiz.make(graph, scope, count))
    )
    if student:
        made = Scope(saved.paper_id)
        page.app.push_screen(
            Practice(sessions.start(page.bank, student.id, made, "all", count=None))
        )
    else:
        page.notify(say("app_exercise.saved", title=saved.title))
