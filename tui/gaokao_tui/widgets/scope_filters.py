"""The three dropdowns that narrow the bank: paper, tag and kind."""

from gaokao_qa.bank import Bank, browse
from gaokao_qa.exam import Kind
from gaokao_qa.messages import say
from gaokao_tui.widgets.controls import Dropdown


def paper_choices(bank: Bank) -> list[tuple[int, str, str]]:
    papers = browse.papers(bank)
    return [(paper.id, paper.title, _count(paper.questions)) for paper in papers if paper.questions]


def _count(questions: int) -> str:
    return say("app.questions", count=questions)


class ScopeFilters:
    def __init__(self, bank: Bank, paper: tuple[int, str] | None = None) -> None:
        all_papers, all_tags, all_kinds = (
            say(key) for key in ("app.all_papers", "app.all_tags", "app.all_kinds")
        )

        def papers() -> list[tuple[int | None, str, str]]:
            return [(None, all_papers, ""), *paper_choices(bank)]

        def tags() -> list[tuple[str | None, str, str]]:
            found = browse.tags(bank, self.paper.value)
            return [(None, all_tags, ""), *((tag, tag, _count(count)) for tag, count in found)]

        def kinds() -> list[tuple[Kind | None, str, str]]:
            named = [(kind, say(f"bank.kind_{kind}"), _count(n)) for kind, n in browse.kinds(bank)]
            return [(None, all_kinds, ""), *named]

        paper_id, title = paper or (None, all_papers)
        self.paper: Dropdown[int | None] = Dropdown(
            say("app.paper"), papers, paper_id, title, id="paper"
        )
        self.tag: Dropdown[str | None] = Dropdown(say("app.tag"), tags, None, all_tags, id="tag")
        self.kind: Dropdown[Kind | None] = Dropdown(
            say("app.kind"), kinds, None, all_kinds, id="kind"
        )

    def only(self, paper_id: int, title: str) -> None:
        self.tag.set(None, say("app.all_tags"))
        self.kind.set(None, say("app.all_kinds"))
        self.paper.set(paper_id, title)

    @property
    def scope(self) -> browse.Scope:
        return browse.Scope(self.paper.value, self.tag.value, self.kind.value)
