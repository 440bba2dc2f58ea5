"""Answer an open history question from the graph and a teacher's notes, or decline it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from gaokao_models.calibration import logit, sigmoid
from gaokao_models.runtime import Runtime
from gaokao_models.trained import Trained
from gaokao_qa.exam import Answer, Evidence, Question
from gaokao_qa.knowledge.cues import FACET_NOUN
from gaokao_qa.knowledge.entries import FACETS
from gaokao_qa.knowledge.graph import Graph
from gaokao_qa.knowledge.opening import open_graph
from gaokao_qa.knowledge.retrieval import candidates
from gaokao_qa.knowledge.unknown import unknown_name
from gaokao_qa.messages import say
from gaokao_qa.readers.history.choosing import chosen
from gaokao_qa.readers.history.facts import looked_up, noted_answer
from gaokao_qa.readers.history.fitting import fitting_notes, is_direct, is_same_question
from gaokao_qa.readers.history.parts import Asked, Part, take_apart
from gaokao_qa.readers.history.pinpointing import SpanReader, from_passage, from_statements
from gaokao_qa.readers.history.ranking import Ranked, Ranker, by_signals
from gaokao_qa.readers.history.replies import Grounds, Reply, joined
from gaokao_qa.readers.selection import Pieces, best_first

LONGEST_ANSWER = 390
# The weights of `Grounds`, then the intercept.
UNCALIBRATED = [1.0, 2.0, 0.5, 0.5, 1.0, -2.0, -1.5]
# A comparison that names no facet goes through these.
_COMPARED = ("内容", "意义")
_QUOTED_ROOM = 110
_SEVERAL = re.compile("哪[些几两三四]|分别")
_BY_SOURCE = re.compile("材料|据此|上述")


class HistoryReader:
    def __init__(
        self,
        trained: Trained,
        runtime: Runtime,
        db: Path | None = None,
        span: SpanReader | None = None,
    ) -> None:
        self.ranker = Ranker(trained.config, runtime)
        self.confidence = trained.config["calibration"].get("confidence", UNCALIBRATED)
        self.weights, self._db, self._span = trained.name, db, span

    def answer(self, questions: Sequence[Question]) -> list[Answer]:
        graph = open_graph(self._db)
        return [self.conclude(question, self.replies(graph, question)) for question in questions]

    def conclude(self, question: Question, replies: list[tuple[str, Reply | None]]) -> Answer:
        given = [reply for _, reply in replies if reply]
        if not given:
            return Answer(question.id, "", weights=self.weights)
        chances = [sigmoid(logit(self.confidence, reply.grounds)) for reply in given]
        return Answer(
            question.id,
            joined(replies, say("history.declined")),
            round(float(np.prod(chances)) * len(given) / len(replies), 4),
            answerable=True,
            evidence=tuple(dict.fromkeys(each for reply in given for each in reply.evidence)),
            weights=self.weights,
        )

    def replies(self, graph: Graph, question: Question) -> list[tuple[str, Reply | None]]:
        """For each part: its label, and its reply."""
        asked = take_apart(graph, question)
        parts = asked.parts
        if (asked.source or len(parts) > 1) and (noted := noted_answer(graph, question.stem)):
            return [("", noted)]
        room = LONGEST_ANSWER // max(1, len(parts)) - 24 * (len(parts) > 1)
        shortlist = self.ranker.settings.shortlist // max(1, len(parts))
        replies: list[tuple[str, Reply | None]] = []
        for part, facets in zip(parts, self.ranker.label(parts), strict=True):
            quotes = bool(asked.source) and part.wants in ("points", "compare")
            quotes = quotes and (len(parts) == 1 or bool(_BY_SOURCE.search(part.text)))
            own = self._in_passage(question, part)
            if not own and not (part.follows and replies[-1][1] is None):
                left = room - _QUOTED_ROOM * quotes // len(parts)
                own = self._reply(graph, part, facets, left, shortlist)
            if own and quotes:
                own = self._with_source(question, asked, part, own)
            nouns = FACET_NOUN.findall(part.wording)
            number = part.number or len(replies) + 1
            replies.append((f"（{number}）{f'{nouns[-1]}：' if nouns else ''}", own))
        return replies

    def _reply(
        self, graph: Graph, part: Part, facets: np.ndarray, room: int, shortlist: int
    ) -> Reply | None:
        notes, ours = _shortlists(graph, part, facets)
        is_own_question = bool(notes) and is_same_question(notes[0])
        if not is_own_question:
            if unknown_name(graph, part.text):
                return None
            if part.sides and (reply := self._compared(graph, part, facets, room, shortlist)):
                return reply
        if (fact := looked_up(graph, part)) and not (
            notes := [each for each in notes if is_direct(part, each)]
        ):
            return fact
        # The signals leave less doubt about our statements than about notes.
        for_notes = min(len(notes), shortlist * 3 // 4)
        for_ours = min(shortlist - for_notes, shortlist * 5 // 8)
        notes, ours = self.ranker.rank(
            graph, [(part, facets, notes, for_notes), (part, facets, ours, for_ours)]
        )
        reply = chosen(graph, part, notes, ours, room)
        if reply and self._span and not (part.is_list or notes or _SEVERAL.search(part.wording)):
            return from_statements(self._span, graph, part, ours, reply.grounds) or reply
        return reply

    def _in_passage(self, question: Question, part: Part) -> Reply | None:
        if self._span and question.passage and part.wants in ("who", "when", "where"):
            return from_passage(self._span, part, question.passage)
        return None

    def _compared(
        self, graph: Graph, part: Part, facets: np.ndarray, room: int, shortlist: int
    ) -> Reply | None:
        """Point by point, what the graph says of each side."""
        names_facet = FACET_NOUN.search(part.wording) or re.search("为什么|为何", part.wording)
        labels = (
            [facets]
            if names_facet or re.search("分别|各", part.wording)
            else [np.eye(len(FACETS))[FACETS.index(f)] for f in _COMPARED]
        )
        sides = [replace(part, query=side, sides=[]) for side in part.sides]
        asks = [(side, label) for label in labels for side in sides]
        lists = [
            (side, label, own, shortlist // (2 * len(asks)))
            for side, label in asks
            for own in _shortlists(graph, side, label)
        ]
        ranked = self.ranker.rank(graph, lists)
        evidence: list[Evidence] = []
        points, grounds = [], []
        for at, (side, _) in enumerate(asks):
            lead = side.query.terms[0]
            name = lead.text if lead.entry is None else graph.entry(lead.entry).name
            share = room // (len(asks) - at) - len(name) - 4
            said = {each.text for each in evidence}
            notes, ours = (
                [each for each in own if each.candidate.statement.text not in said]
                for own in ranked[2 * at : 2 * at + 2]
            )
            if reply := chosen(graph, side, notes, ours, share + 8):
                text = "".join(point.removeprefix(f"{name}：") for point in reply.points)
                if len(name) + len(text) + 5 <= room:
                    points.append(f"{name}：{text}")
                    room -= len(points[-1]) + 4
                    evidence += reply.evidence
                    grounds.append(reply.grounds)
        if len(points) < len(sides):
            return None
        return Reply(points, evidence, Grounds(*np.min(grounds, axis=0)))

    def _with_source(self, question: Question, asked: Asked, part: Part, reply: Reply) -> Reply:
        """Open with the source's sentence that bears most on the question and its answer."""
        pieces = Pieces(asked.source, self.ranker.runtime.tokenizer)
        if not len(pieces):
            return reply
        scores = pieces.relevance(part.text) + pieces.relevance("".join(reply.points))
        start, end = pieces.place(best_first(scores)[0])
        text = asked.source[start:end]
        in_passage = question.passage and question.passage.text
        quoted = (
            Evidence(text, start, end)
            if in_passage
            else Evidence(text, source=say("history.from_material"))
        )
        room = max(40, _QUOTED_ROOM // len(asked.parts) - 12)
        shown = re.sub(r"^材料\w?[:：\s]+", "", text)
        shown = shown if len(shown) <= room else f"{shown[:room]}…"
        return Reply([f"据材料：{shown}", *reply.points], [quoted, *reply.evidence], reply.grounds)


def _shortlists(graph: Graph, part: Part, facets: np.ndarray) -> tuple[list[Ranked], list[Ranked]]:
    """The notes that fit, and the shipped statements."""
    ranked = by_signals(part, facets, candidates(graph, part.query))
    ours = [each for each in ranked if not each.candidate.statement.notes]
    notes = [each for each in ranked if each.candidate.statement.notes]
    return fitting_notes(graph, part, notes, ours), ours
