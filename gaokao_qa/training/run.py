"""From a recipe and data to a folder of calibrated weights with their model card."""

import inspect
import shutil
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from gaokao_models.hub import encoder_digest, find_encoder, matching_encoder
from gaokao_models.runtime import Runtime
from gaokao_models.tokenizer import Tokenizer
from gaokao_models.trained import SHIPPED, Trained
from gaokao_models.trainer import loop
from gaokao_models.trainer.recipe import Recipe, Source, parse_recipe, recipe_path
from gaokao_qa.errors import GaokaoError, model_errors
from gaokao_qa.exam import Passage
from gaokao_qa.files import read_text, writing
from gaokao_qa.messages import say
from gaokao_qa.readers.catalogue import KINDS, open_reader
from gaokao_qa.training.card import write_card
from gaokao_qa.training.sources import TrainingData, read_sources
from gaokao_qa.training.stages import stage_examples
from gaokao_qa.training.task import Figures, Task

_OWN_HOLD_OUT = 0.15


def train(
    recipe: str | Path,
    output: Path,
    data: Sequence[Path] = (),
    *,
    start: Path | None = None,
    encoder: Path | None = None,
    device: str = "cpu",
    progress: Callable[[str], object] | None = None,
) -> Figures:
    """Train into `output`, or resume there, and return the figures on held-out questions.

    `data` is the folder that holds the recipe's sources (by default the recipe's own folder), or a
    user's own files. Those go on from the weights in `start`, by default the shipped ones.
    """

    def report(key: str, **values: object) -> None:
        if progress:
            progress(say(key, **values))

    path = recipe_path(str(recipe))
    with model_errors(), writing(output):
        plan = parse_recipe(read_text(path), path)
        task_type = _task_for(plan, path)
        own_files = bool(data) and not (len(data) == 1 and data[0].is_dir())
        if own_files:
            plan = _for_own_files(plan, data)
        folder = Path() if own_files else data[0] if data else path.parent
        origin = Trained.open(start or SHIPPED / plan.start) if start or plan.start else None
        items = read_sources(plan, folder, task_type)
        if items.unusable:
            report("training.unusable", count=items.unusable)
        (output / "checkpoints").mkdir(parents=True, exist_ok=True)

        if origin:
            if own_files and origin.config["kind"] != plan.kind:
                raise GaokaoError("models.weights_mismatch", name=origin.name)
            notes = f"Trained on from {origin.name}, whose card applies too.\n\n{plan.notes}"
            network = origin.config["network"] if own_files else plan.network
            plan = replace(plan, encoder=origin.config["encoder"], network=network, notes=notes)
            source = matching_encoder(origin, encoder, lambda: report("readers.downloading"))
        else:
            source = find_encoder(plan.encoder, encoder, lambda: report("readers.downloading"))

        report("training.making_examples")
        config = _config(plan, source, origin if own_files else None, items, task_type)
        task = task_type(config, Tokenizer(source))
        task.survey(items.training)
        examples = [stage_examples(plan, stage, items, task) for stage in plan.stages]
        if not all(examples):
            raise GaokaoError("training.no_examples")
        tensors = loop.train(
            plan,
            examples,
            source,
            output / "checkpoints",
            start=origin.tensors() if origin else None,
            device=device,
            show_progress=progress is not None,
        )

        # Calibrate aside, so that `output` never holds new weights with an old calibration.
        draft = Trained.create(output / "checkpoints" / "draft", config, tensors)
        runtime = Runtime.prepared(draft, source, lambda stage: report(f"readers.{stage}"))
        figures: Figures = {}
        if items.held_out:
            report("training.calibrating", count=len(items.held_out))
            reader = open_reader(draft, runtime)
            config["calibration"], figures = task.calibrate(reader, items.held_out)
        write_card(Trained.create(output, config, tensors), plan, items, figures)
        shutil.rmtree(draft.folder)
    return figures


def _for_own_files(recipe: Recipe, files: Sequence[Path]) -> Recipe:
    sources = {str(file): Source(str(file), hold_out=_OWN_HOLD_OUT) for file in files}
    stage = replace(recipe.own_files, passes=dict.fromkeys(sources, recipe.own_files.passes["own"]))
    return replace(recipe, sources=sources, stages=[stage], start=recipe.reader)


def _config(
    recipe: Recipe, encoder: Path, same: Trained | None, data: TrainingData, task: type[Task]
) -> dict[str, Any]:
    """Going on with the `same` reader keeps its vocabulary, and starts from its calibration."""
    stories = [item for own in data.training.values() for item in own if isinstance(item, Passage)]
    return {
        **{
            name: getattr(recipe, name)
            for name in ("reader", "kind", "encoder", "network", "reading")
        },
        "encoder_digest": encoder_digest(encoder),
        "calibration": same.config["calibration"] if same else {},
        "vocabulary": same.config.get("vocabulary", {})
        if same
        else task.vocabulary(recipe.network, stories),
    }


def _task_for(recipe: Recipe, path: Path) -> type[Task]:
    """Checks the settings before hours of training, not after."""
    if recipe.kind not in KINDS:
        raise GaokaoError("models.recipe_value", path=path, setting="kind", kind=" | ".join(KINDS))
    task: type[Task] = resolve_name(f"gaokao_qa.training.{KINDS[recipe.kind].task}")
    if not recipe.reader.isidentifier():
        raise GaokaoError("training.bad_name", path=path)
    try:
        task.settings_type(**recipe.reading)
        for source in recipe.sources.values():
            inspect.signature(task.examples).bind_partial(**source.options)
    except TypeError as error:
        raise GaokaoError("training.bad_setting", path=path, cause=error) from None
    return task
