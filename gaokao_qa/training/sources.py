"""Read a recipe's sources, and keep some passages back from all of them."""

import hashlib
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gaokao_models.trainer.recipe import SHIPPED_DATA, Recipe, Source
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Passage, Question
from gaokao_qa.files import read_text
from gaokao_qa.formats import read_paper
from gaokao_qa.training.stories import story_of
from gaokao_qa.training.task import Task

# Calibration gains little past this many questions, and training wants the rest.
_MOST_HELD_OUT = 1000

# A question, a story, or whatever a task reads for itself.
Item = Any


@dataclass
class TrainingData:
    # Each source's questions, or its stories.
    training: dict[str, list[Item]]
    held_out: list[Item]
    # Questions that were broken, had no usable gold answer, or were not for this reader.
    unusable: int


def passage_digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:8]


def read_sources(recipe: Recipe, folder: Path, task: type[Task]) -> TrainingData:
    by_source: dict[str, list[tuple[str, Item]]] = {}
    passages: dict[str, Passage] = {}
    unusable = 0
    for name, source in sorted(recipe.sources.items(), key=lambda item: item[1].questions_only):
        path = (SHIPPED_DATA if source.shipped else folder) / source.file
        if (own := task.read(source, path)) is not None:
            by_source[name] = [(passage_digest(text), item) for text, item in own]
        elif source.stories:
            stories = {passage_digest(story.text): story for story in _stories(source, path)}
            by_source[name] = list(stories.items())
        else:
            questions = (
                _questions_about(passages, path)
                if source.questions_only
                else read_paper(path).questions
            )
            by_source[name] = []
            for question in filter(task.usable, questions):
                story = story_of(question) if question.passage else _as_passage(question)
                passages[digest := passage_digest(story.text)] = story
                by_source[name].append((digest, question))
            unusable += len(questions) - len(by_source[name])
        if not by_source[name]:
            raise GaokaoError("training.no_gold", path=path)

    held = [pair for name, own in by_source.items() for pair in _held(recipe.sources[name], own)]
    kept_back = {digest for digest, _ in held}
    training = {
        name: [item for digest, item in own if digest not in kept_back]
        for name, own in by_source.items()
    }
    return TrainingData(training, [item for _, item in held], unusable)


def _as_passage(question: Question) -> Passage:
    return Passage(0, question.turns[0].text if question.turns else question.stem)


def _held(source: Source, items: list[tuple[str, Item]]) -> list[tuple[str, Item]]:
    share = min(source.hold_out, _MOST_HELD_OUT / len(items))
    digests = sorted({digest for digest, _ in items})
    kept_back = set(digests[: int(len(digests) * share)])
    return [pair for pair in items if pair[0] in kept_back]


def _stories(source: Source, path: Path) -> list[Passage]:
    if not source.story_field:
        paper = read_paper(path)
        return [story_of(q) for q in paper.questions if q.passage] or paper.passages
    try:
        texts = [
            json.loads(line)[source.story_field]
            for line in read_text(path).split("\n")
            if line.strip()
        ]
        return [Passage(0, re.sub(r"[#\s]+", "", text)) for text in texts]
    except (ValueError, KeyError, TypeError):
        raise GaokaoError("training.no_stories", path=path, field=source.story_field) from None


def _questions_about(passages: dict[str, Passage], path: Path) -> list[Question]:
    """Rows of passage digest, answer start, answer end and question, separated by tabs."""
    questions = []
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if not line.strip() or line.startswith("#"):
            continue
        try:
            digest, start, end, stem = line.split("\t")
            question = Question(str(number), stem, reference_start=int(start))
            if passage := passages.get(digest):
                question.passage = passage
                question.references = [passage.text[int(start) : int(end)]]
        except ValueError:
            raise GaokaoError("training.bad_row", path=path, line=number) from None
        questions.append(question)
    return questions
