"""Turn a recipe's stages into the examples that the trainer learns, in order."""

import random

from gaokao_models.batches import Example
from gaokao_models.trainer.recipe import Recipe, Stage
from gaokao_qa.training.sources import TrainingData
from gaokao_qa.training.task import Task


def stage_examples(recipe: Recipe, stage: Stage, data: TrainingData, task: Task) -> list[Example]:
    """Each source's passes are spread evenly over the stage, one after the other."""
    timed: list[tuple[float, Example]] = []
    for name, passes in stage.passes.items():
        draw = random.Random(f"{recipe.seed} {stage.name} {name}")
        items = data.training[name]
        turns = [item for _ in range(int(passes) + 1) for item in draw.sample(items, len(items))]
        turns = turns[: round(passes * len(items))]
        for turn, item in enumerate(turns):
            for example in task.examples(item, draw, **recipe.sources[name].options):
                timed.append(((turn + draw.random()) / len(turns), example))
    return [example for _, example in sorted(timed, key=lambda pair: pair[0])]
