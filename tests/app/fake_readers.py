"""Stands in for the readers in the app's child process. Words in a question steer it."""

import os
import re
import time
from pathlib import Path

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Answer, Evidence
from gaokao_qa.readers.dialogue.records import Ranking, Reply
from gaokao_qa.readers.rules.records import Condition, Consultation, Row
from gaokao_tui.reader_process import serve

KNOWN = {"谁": "李冰", "哪座山": "玉垒山", "哪一年": "2000年"}


class FakeReaders:
    def __init__(self, db, progress):
        self.progress = progress

    def ask(self, passage, question, options=(), id="1"):
        print("a library's chatter")
        if options:
            return self.choose(passage, options, id)
        if "崩溃" in question:
            os._exit(1)
        if "断网" in question:
            raise OSError("连不上网络")
        if "很慢" in question:
            self.progress("正在下载模型")
            time.sleep(600)
        if "准备" in question:
            try:
                while True:
                    self.progress("正在导出")
                    time.sleep(0.01)
            finally:
                Path(passage).touch()
        for cue, answer in KNOWN.items():
            if cue in question and (start := passage.find(answer)) >= 0:
                evidence = Evidence(answer, start, start + len(answer))
                return Answer(id, answer, 0.9, True, (evidence,), weights="fake@1")
        return Answer(id, passage[:2], 0.1, False, weights="fake@1")

    def answer(self, questions):
        for question in questions:
            if question.kind == "open" and question.passage and not question.pictures:
                yield self.ask(question.passage.text, question.stem, id=question.id)
            elif len(set(question.options)) < len(question.options):
                # An exercise in the making offers the author's word twice.
                scores = [0.5 if word == question.options[0] else 1e-4 for word in question.options]
                yield Answer(question.id, "A", 0.5, True, scores=tuple(scores))
            elif question.turns:
                scores = [0.9] + [1e-4] * (len(question.options) - 1)
                yield Answer(question.id, question.options[0], 0.9, True, scores=tuple(scores))
            elif question.options and question.passage:
                yield self.choose(question.passage.text, question.options, question.id)
            else:
                yield Answer(question.id, None, skipped="没有合适的模型")

    def choose(self, passage, options, id):
        """Barely prefers A. An option's evidence is the sentence that has it."""
        evidence = [
            Evidence(found[0], *found.span(), option=letter)
            for letter, option in zip("ABCD", options, strict=False)
            if (found := re.search(f"[^。]*{re.escape(option)}[^。]*。", passage))
        ]
        scores = (0.4, *[0.6 / (len(options) - 1)] * (len(options) - 1))
        return Answer(id, "A", 0.4, True, tuple(evidence), weights="fake@1", scores=scores)

    def ask_history(self, question, options):
        if "戊戌" not in question:
            return Answer("1", "")
        evidence = (
            Evidence("守旧势力强大。", source="笔记 讲义.md · 顽固派"),
            Evidence("没有发动民众。", source="笔记 讲义.md · 维新派"),
        )
        return Answer("1", "①守旧势力强大。\n②没有发动民众。", 0.8, True, evidence)

    def rank(self, turns, replies):
        """By the characters that a reply shares with the last turn."""
        if isinstance(replies, str):
            replies = Path(replies).read_text(encoding="utf-8").split()
        shared = [len({*reply} & {*turns[-1][1]}) for reply in replies]
        weights = (*[0.2] * (len(turns) - 1), 0.8)
        ranked = [
            Reply(at, replies[at], "", shared[at] / 10, shared[at] > 1, weights)
            for at in sorted(range(len(replies)), key=lambda at: -shared[at])
        ]
        return Ranking(tuple(ranked))

    def consult(self, rule, question, scenario, replies):
        """Each numbered line is required."""
        said = {at: {"是": "met", "否": "failed"}.get(text, "open") for at, text in replies}
        conditions = []
        for at, found in enumerate(re.finditer(r"(?<=\d\.)[^；。]+", rule)):
            inferred = at not in said and found[0] in scenario
            status = "met" if inferred else said.get(at, "open")
            asking = f"你{found[0]}吗？"
            conditions.append(Condition(found[0], *found.span(), status, False, asking, inferred))
        if not conditions:
            raise GaokaoError("rules.no_conditions")
        statuses = [each.status for each in conditions]
        rows = [Row(1, each.text, each.status, at) for at, each in enumerate(conditions)]
        if "failed" in statuses:
            verdict = "no", "否，你不符合条件。", None
        elif "open" in statuses:
            verdict = "ask", "", statuses.index("open")
        else:
            verdict = "yes", "是，你符合条件。", None
        return Consultation(*verdict, conditions, (Row(0, "全部满足", "open", None), *rows), 1)


serve(FakeReaders)
