"""SQuAD 1 and 2, and the sets that borrow their layout: CMRC 2018, DRCD and DuReader."""

import re
from typing import Any

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Paper
from gaokao_qa.formats.records import PaperBuilder, as_record, list_field

_DUREADER_ID = re.compile(r"[0-9a-f]{32}")


def parse_squad(articles: list[Any], version: object, name: str) -> Paper:
    builder = PaperBuilder(name, "squad")
    fields: set[str] = set()
    for index, value in enumerate(articles):
        place = f"data[{index}]"
        try:
            article = as_record(value)
            paragraphs = list_field(article, "paragraphs")
        except GaokaoError as error:
            builder.add_broken(place, error)
            continue
        for number, paragraph in enumerate(paragraphs):
            builder.add_paragraph(paragraph, f"{place}.paragraphs[{number}]", article.get("title"))
            fields |= _question_fields(paragraph)
    paper = builder.finish()
    declines = "is_impossible" in fields or str(version).lstrip("v").startswith("2")
    if any(_DUREADER_ID.fullmatch(question.id) for question in paper.questions):
        paper.dataset = "dureader-checklist" if declines or "type" in fields else "dureader"
    elif declines:
        paper.dataset = "squad2"
    elif any("_QUERY_" in question.id for question in paper.questions):
        paper.dataset = "cmrc2018"
    return paper


def _question_fields(paragraph: object) -> set[str]:
    questions = paragraph.get("qas") if isinstance(paragraph, dict) else None
    if not isinstance(questions, list):
        return set()
    return {field for question in questions if isinstance(question, dict) for field in question}
