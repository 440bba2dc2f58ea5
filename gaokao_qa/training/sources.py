"""Read a recipe's sources, and keep some passages back from all of them."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from gaokao_models.trainer.recipe import Recipe, Source
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Passage, Question
from gaokao_qa.files import read_text
from gaokao_qa.formats import read_paper

# Calibration gains little past this many questions, and training wants the rest.
_MOST_HELD_OUT = 1000


@dataclass
class TrainingData:
    training: dict[str, list[Question]]
    held_out: list[Question]
    # Records that were broken or had no passage or no gold answer in it.
    unusable: int


def passage_digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:8]


def read_sources(recipe: Recipe, folder: Path, recipe_folder: Path) -> TrainingData:
    by_source: dict[str, list[tuple[str, Question]]] = {}
    passages: dict[str, Passage] = {}
    unusable = 0
    for name, source in sorted(recipe.sources.items(), key=lambda item: item[1].questions_only):
        if source.questions_only:
            questions = _questions_about(passages, recipe_folder / source.file)
        else:
            questions = read_paper(folder / source.file).questions
        by_source[name] = []
        for question in questions:
            if question.passage and _has_usable_gold(question, question.passage):
                digest = passage_digest(question.passage.text)
                passages[digest] = question.passage
                by_source[name].append((digest, question))
        if not by_source[name]:
            raise GaokaoError("training.no_gold", path=folder / source.file)
        unusable += len(questions) - len(by_source[name])

    held = [pair for name, own in by_source.items() for pair in _held(recipe.sources[name], own)]
    kept_back = {digest for digest, _ in held}
    training = {
        name: [question for digest, question in own if digest not in kept_back]
        for name, own in by_source.items()
    }
    return TrainingData(training, [question for _, question in held], unusable)


def _has_usable_gold(question: Question, passage: Passage) -> bool:
    if question.references is None and question.kind == "open" and question.answer:
        question.references = [question.answer]
    gold = question.references
    return gold == [] or any(reference.strip() in passage.text for reference in gold or ())


def _held(source: Source, questions: list[tuple[str, Question]]) -> list[tuple[str, Question]]:
    share = min(source.hold_out, _MOST_HELD_OUT / len(questions))
    digests = sorted({digest for digest, _ in questions})
    kept_back = set(digests[: int(len(digests) * share)])
    return [pair for pair in questions if pair[0] in kept_back]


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
