"""CMRC 2018 in its original schema: a list of passages, each with its `qas`."""

from typing import Any

from gaokao_qa.exam import Paper
from gaokao_qa.formats.records import PaperBuilder


def parse_cmrc2018(paragraphs: list[Any], name: str) -> Paper:
    builder = PaperBuilder(name, "cmrc2018")
    for index, paragraph in enumerate(paragraphs):
        builder.add_paragraph(paragraph, f"[{index}]")
    return builder.finish()
