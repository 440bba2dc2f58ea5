"""The first LogiQA's layout: key, passage, question and four options, a line each."""

import re

from gaokao_qa.exam import LOGIC, Paper, Question
from gaokao_qa.formats.choice_keys import key_letters, unlettered
from gaokao_qa.formats.records import PaperBuilder
from gaokao_qa.messages import say

_START = re.compile(r"\s*[a-d][ \r]*\n.+\n.+\nA.+\nB.+\nC.+\nD")


def is_logiqa(text: str) -> bool:
    return bool(_START.match(text[:20_000]))


def parse_logiqa(text: str, name: str) -> Paper:
    builder = PaperBuilder(name, "choice")
    for index, block in enumerate(re.split(r"\n\s*\n", text.strip())):
        lines = [line.strip() for line in block.splitlines()]
        if len(lines) != 7:
            builder.add_broken(f"[{index}]", say("datasets.not_logiqa"))
            continue
        key, passage, stem, *options = lines
        options = unlettered(options)
        letter = key_letters(key, options)
        builder.append(
            Question(
                "", stem, "choice", "", builder.passage(passage), options, letter, tags=[LOGIC]
            )
        )
    return builder.finish()
