"""Practice questions from a period or topic. Their keys are what the graph says."""

import random
from collections.abc import Iterator
from string import ascii_uppercase

import numpy as np

from gaokao_qa.bank import Bank
from gaokao_qa.bank.importing import Imported
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Paper, Question
from gaokao_qa.knowledge.browsing import in_scope
from gaokao_qa.knowledge.dates import spoken
from gaokao_qa.knowledge.entries import EVENT, FACETS, PERSON, WORK, Entry
from gaokao_qa.knowledge.graph import Graph
from gaokao_qa.knowledge.names import name_key
from gaokao_qa.knowledge.points import numbered
from gaokao_qa.messages import say

MOST_QUESTIONS = 200
_WHO = {"领导": "领导{}的是", "著有": "{}的作者是", "提出": "提出{}的是", "建立": "建立{}的是"}
_CIRCLES = "①②③④"
_NEAREST = 60


def make(graph: Graph, scope: str, count: int = 10, seed: int | None = None) -> Paper:
    """Up to `count` questions on a scope (see `browsing.in_scope`), mostly multiple choice."""
    numbers = list(in_scope(graph, scope))
    draw = random.Random(seed)
    draw.shuffle(numbers)
    maker = _Maker(graph, numbers, draw)
    described = maker.described()
    kinds = [described, maker.who(), maker.order(), described, maker.points()]
    questions: list[Question] = []
    wanted = min(count, MOST_QUESTIONS)
    while len(questions) < wanted and (made := [q for kind in kinds if (q := next(kind, None))]):
        questions += made
    if not questions:
        raise GaokaoError("graph.no_questions", scope=scope)
    questions = sorted(questions[:wanted], key=lambda question: question.kind == "open")
    for number, question in enumerate(questions, 1):
        question.id = question.number = str(number)
    return Paper(say("graph.quiz_title", scope=scope or say("graph.whole")), questions=questions)


def save(bank: Bank, paper: Paper) -> Imported:
    """Under a title of its own, so that it replaces no earlier paper."""
    from gaokao_qa.exercises import keeping

    return keeping.save(bank, paper)


class _Maker:
    def __init__(self, graph: Graph, numbers: list[int], draw: random.Random) -> None:
        self.graph, self.numbers, self.draw = graph, numbers, draw

    def described(self) -> Iterator[Question]:
        """Which entity a summary describes."""
        for number in self.numbers:
            entry = self.graph.entry(number)
            said = name_key(entry.summary)
            names = [name_key(name) for name in (entry.name, *entry.aliases)]
            if len(said) >= 16 and not any(name[:2] in said or name in said for name in names):
                stem = f"“{entry.summary.rstrip('。')}。”这里说的是（　　）"
                if question := self._choice(stem, number, number, f"{entry.name}：{entry.summary}"):
                    yield question

    def who(self) -> Iterator[Question]:
        for number in self.numbers:
            entry = self.graph.entry(number)
            for link in self.graph.links(number):
                person = self.graph.entry(link.other)
                gives_away = name_key(person.name)[:2] in name_key(entry.name)
                if (
                    link.type in _WHO
                    and not (link.outgoing or gives_away)
                    and person.kind == PERSON
                ):
                    stem = f"下列人物中，{_WHO[link.type].format(_titled(entry))}（　　）"
                    why = f"{person.name}：{person.summary}\n{entry.name}：{entry.summary}"
                    if question := self._choice(stem, link.other, number, why):
                        yield question
                    break

    def order(self) -> Iterator[Question]:
        """Four events, each over before the next begins."""
        waiting: list[Entry] = []
        for entry in map(self.graph.entry, self.numbers):
            period = entry.period
            if entry.kind != EVENT or not period or "约" in period.text:
                continue
            if period.end - period.start > 20 or any(map(str.isdigit, entry.name)):
                continue
            if all(each.period and period.gap(each.period) for each in waiting):
                waiting.append(entry)
            if len(waiting) == len(_CIRCLES):
                yield self._ordering(waiting)
                waiting = []

    def points(self) -> Iterator[Question]:
        for entry in map(self.graph.entry, self.numbers):
            for facet in self.draw.sample(FACETS, len(FACETS)):
                said = [each for each in entry.statements if each[1:3] == (facet, "")]
                said = [each for each in said if each.notes] or said
                said = [each for each in said if each.prompt == said[0].prompt]
                if len(said) >= 2 or (said and said[0].prompt):
                    prompt = said[0].prompt or facet
                    about = prompt if entry.name in prompt else f"{_titled(entry)}的{prompt}"
                    yield Question(
                        "",
                        about if about.endswith(("？", "?", "。")) else f"简述{about}。",
                        answer=numbered([each.text for each in said]),
                        explanation=entry.source(said[0].notes),
                        tags=_tags(entry),
                    )
                    break

    def _ordering(self, events: list[Entry]) -> Question:
        dated = sorted((e.period, circle, e) for circle, e in zip(_CIRCLES, events, strict=True))
        right = "".join(circle for _, circle, _ in dated)
        options = {right}
        while len(options) < 4:
            options.add("".join(self.draw.sample(_CIRCLES, len(_CIRCLES))))
        listed = "　".join(map(str.__add__, _CIRCLES, (each.name for each in events)))
        why = "；".join(f"{e.name}，{spoken(period)}" for period, _, e in dated if period)
        stem = f"下列历史事件按时间先后排列，正确的是（　　）\n{listed}"
        return self._question(stem, right, sorted(options), f"{why}。", events[0])

    def _choice(self, stem: str, right: int, about: int, why: str) -> Question | None:
        """Wrong options are of the same kind and near in time, but tied to neither entity."""
        graph, entry, subject = self.graph, self.graph.entry(right), self.graph.entry(about)
        if not entry.period:
            return None
        tied = {right, about, *(link.other for link in graph.links(about))}
        said = name_key("".join(each.text for each in subject.statements))
        nearest = np.argsort(np.abs(graph.years[:, 0] - entry.period.start), kind="stable")
        wrong = [
            other
            for number in nearest[: 4 * _NEAREST].tolist()
            if number not in tied
            and (other := graph.entry(number)).kind == entry.kind
            and name_key(other.name) not in said
            and not any(subject.name in each.text for each in other.statements)
        ]
        wrong.sort(key=lambda other: other.topic != entry.topic)
        if len(wrong) < 3:
            return None
        options = [_titled(each) for each in (entry, *self.draw.sample(wrong[:8], 3))]
        return self._question(stem, options[0], options, why, subject)

    def _question(
        self, stem: str, right: str, given: list[str], why: str, about: Entry
    ) -> Question:
        options = self.draw.sample(given, len(given))
        return Question(
            "",
            stem,
            "choice",
            options=options,
            answer=ascii_uppercase[options.index(right)],
            explanation=f"{why}\n{about.source()}",
            tags=_tags(about),
        )


def _titled(entry: Entry) -> str:
    return f"《{entry.name}》" if entry.kind == WORK else entry.name


def _tags(entry: Entry) -> list[str]:
    return ["历史", entry.topic]
