"""A session as it stands on screen: the current item, and what is entered but not handed in."""

import re

from gaokao_qa.exam import FALSE, TRUE, Evidence, Picture
from gaokao_qa.practice.sessions import Session
from gaokao_tui import blocks
from gaokao_tui.screens.practice.leads import Leads


class Sitting:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.item = session.item()
        self.is_exam = session.mode == "exam"
        self._drafts: dict[int, str] = {}
        self.leads = Leads()

    @property
    def is_open(self) -> bool:
        """Whether the item can still be answered."""
        return not (self.session.finished or self.session.mode == "recite" or self.item.grade)

    @property
    def responses(self) -> list[str]:
        """What each option answers; empty for a question that is answered by typing."""
        question = self.item.question
        if question.kind == "true_false":
            return [TRUE, FALSE]
        has_options = question.kind in ("choice", "multiple")
        return [blocks.letter(index) for index in range(len(question.options)) if has_options]

    @property
    def is_typing(self) -> bool:
        return self.is_open and not self.responses

    @property
    def is_multiple(self) -> bool:
        return self.item.question.kind == "multiple"

    @property
    def is_last(self) -> bool:
        return self.item.position == len(self.session) - 1

    @property
    def awaits_mark(self) -> bool:
        return bool(self.item.grade and self.item.grade.outcome == "self_mark")

    @property
    def pictures(self) -> list[Picture]:
        return blocks.pictures_of(self.item.question, with_key=not self.is_open)

    @property
    def own_blank(self) -> list[Evidence]:
        """In a cloze test, the numbered blank of the passage that this question fills."""
        question = self.item.question
        text = question.passage.text if question.passage and question.number else ""
        found = re.search(rf"(?<![_＿])[_＿]+ ?{re.escape(question.number)} ?[_＿]+", text)
        return [Evidence(found[0], *found.span())] if found else []

    @property
    def draft(self) -> str:
        return self._drafts.get(self.item.position, self.item.response or "")

    def keep(self, draft: str) -> None:
        """In an exam, where answers can be changed, a draft is saved as the answer."""
        if draft == self.draft or not (draft + self.draft).strip():
            return
        if not self.is_exam:
            self._drafts[self.item.position] = draft
        elif self.session.seconds_left != 0:
            self.answer(draft)

    def toggle(self, letter: str) -> None:
        self.keep("".join(sorted({*self.draft} ^ {letter})))

    def answer(self, response: str) -> None:
        self.item = self.session.answer(response)
        self._drafts.pop(self.item.position, None)

    def mark(self, score: float) -> None:
        self.item = self.session.mark(score)

    def go(self, position: int) -> None:
        self.session.go(position)
        self.item, self.leads = self.session.item(), Leads()

    def finish(self) -> None:
        self.session.finish()
        self._drafts.clear()
        self.item = self.session.item()

    def first_to_review(self) -> int:
        card = self.session.card()
        return next((card.index(s) for s in ("self_mark", "wrong", "partial") if s in card), 0)
