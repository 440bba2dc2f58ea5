"""Stands in for the readers in the app's child process. Words in a question steer it."""

import os
import time
from pathlib import Path

from gaokao_qa.exam import Answer, Evidence
from gaokao_tui.reader_process import serve

KNOWN = {"谁": "李冰", "哪座山": "玉垒山", "哪一年": "2000年"}


class FakeReaders:
    def __init__(self, progress):
        self.progress = progress

    def ask(self, passage, question, id="1"):
        print("a library's chatter")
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
                yield self.ask(question.passage.text, question.stem, question.id)
            elif len(set(question.options)) < len(question.options):
                # An exercise in the making offers the author's word twice.
                scores = [0.5 if word == question.options[0] else 1e-4 for word in question.options]
                yield Answer(question.id, "A", 0.5, True, scores=tuple(scores))
            else:
                yield Answer(question.id, None, skipped="没有合适的模型")


serve(FakeReaders)
