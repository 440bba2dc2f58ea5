"""Turn a recipe's stages into the examples that the trainer learns, in order."""

import random
from functools import cache

from gaokao_models.batches import Example
from gaokao_models.tokenizer import Tokenizer
from gaokao_models.trainer.recipe import Recipe, Stage
from gaokao_qa.readers.selection import Pieces
from gaokao_qa.training.sources import TrainingData
from gaokao_qa.training.span_examples import span_examples


def stage_examples(
    recipe: Recipe, stage: Stage, data: TrainingData, tokenizer: Tokenizer
) -> list[Example]:
    """Each source's passes are spread evenly over the stage, one after the other."""
    timed: list[tuple[float, Example]] = []
    for name, passes in stage.passes.items():
        draw = random.Random(f"{recipe.seed} {stage.name} {name}")
        questions = data.training[name]
        pieces_of = cache(lambda text: Pieces(text, tokenizer))
        turns = [q for _ in range(int(passes) + 1) for q in draw.sample(questions, len(questions))]
        turns = turns[: round(passes * len(questions))]
        for turn, question in enumerate(turns):
            assert question.passage is not None
            pieces = pieces_of(question.passage.text)
            options = recipe.sources[name].options
            for example in span_examples(question, pieces, tokenizer, draw, **options):
                timed.append(((turn + draw.random()) / len(turns), example))
    return [example for _, example in sorted(timed, key=lambda pair: pair[0])]
