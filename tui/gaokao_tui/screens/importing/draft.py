"""A paper that has been read and not yet saved, with the teacher's fixes."""

from dataclasses import replace
from itertools import count
from pathlib import Path

from gaokao_qa.bank import Bank, importing
from gaokao_qa.exam import Paper, Passage, Problem, Question
from gaokao_qa.messages import say

Part = Problem | Passage | Question


class Draft:
    """Each fix makes a new paper, so that the earlier ones serve for undoing."""

    def __init__(self, paper: Paper, source: Path | None = None) -> None:
        self.source = source
        self._versions = [paper]

    @property
    def paper(self) -> Paper:
        return self._versions[-1]

    @property
    def edited(self) -> bool:
        return len(self._versions) > 1

    def parts(self) -> list[Part]:
        """Problems first, then the questions, each passage before its first one."""
        paper = self.paper
        unplaced = {passage.id: passage for passage in paper.passages}
        parts: list[Part] = [*paper.problems]
        for question in paper.questions:
            if question.passage and question.passage.id in unplaced:
                parts.append(unplaced.pop(question.passage.id))
            parts.append(question)
        return [*parts, *unplaced.values()]

    def question_with(self, problem: Problem) -> Question | None:
        """The question that a problem is about, if its number picks out just one."""
        found = [
            question
            for question in self.paper.questions
            if problem.where == say("import.question", number=question.number)
        ]
        return found[0] if len(found) == 1 else None

    def rename(self, title: str) -> None:
        self._versions.append(replace(self.paper, title=title))

    def put(self, old: Passage | Question, new: Passage | Question | None) -> None:
        """Replace a part, or with None remove it."""
        passages, questions = self.paper.passages, self.paper.questions
        if isinstance(old, Passage):
            assert not isinstance(new, Question)
            passages = [kept for each in passages if (kept := new if each is old else each)]
            questions = [replace(q, passage=new) if q.passage is old else q for q in questions]
        else:
            assert not isinstance(new, Passage)
            questions = [left for each in questions if (left := new if each is old else each)]
        self._versions.append(replace(self.paper, passages=passages, questions=questions))

    def blank_question(self, beside: Question | None) -> Question:
        taken = {question.id for version in self._versions for question in version.questions}
        name = next(name for n in count(1) if (name := f"+{n}") not in taken)
        return Question(name, "", "choice", passage=beside.passage if beside else None)

    def add_question(self, question: Question, after: Question | None) -> None:
        questions = list(self.paper.questions)
        questions.insert(questions.index(after) + 1 if after else len(questions), question)
        self._versions.append(replace(self.paper, questions=questions))

    def add_passage(self, text: str) -> None:
        passages = self.paper.passages
        passage = Passage(max((each.id for each in passages), default=0) + 1, text)
        self._versions.append(replace(self.paper, passages=[*passages, passage]))

    def undo(self) -> None:
        if self.edited:
            self._versions.pop()

    def save(self, bank: Bank) -> importing.Imported:
        return importing.add_paper(bank, self.paper, self.source, as_read=self._versions[0])
