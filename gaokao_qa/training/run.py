"""From a recipe and data to a folder of calibrated weights with their model card."""

import inspect
import shutil
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from pathlib import Path

from gaokao_models.hub import encoder_digest, find_encoder, matching_encoder
from gaokao_models.runtime import Runtime
from gaokao_models.tokenizer import Tokenizer
from gaokao_models.trained import SHIPPED, Trained
from gaokao_models.trainer import loop
from gaokao_models.trainer.recipe import Recipe, Source, parse_recipe, recipe_path
from gaokao_qa.errors import GaokaoError, model_errors
from gaokao_qa.files import read_text, writing
from gaokao_qa.messages import say
from gaokao_qa.readers.span.reader import ReadingSettings, SpanReader
from gaokao_qa.training.card import write_card
from gaokao_qa.training.sources import read_sources
from gaokao_qa.training.span_calibration import calibrate
from gaokao_qa.training.span_examples import span_examples
from gaokao_qa.training.stages import stage_examples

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
) -> dict[str, float | None]:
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
        _check_span_settings(plan, path)
        folder = data[0] if len(data) == 1 and data[0].is_dir() else path.parent
        if data and folder is not data[0]:
            plan, folder = _for_own_files(plan, data), Path()
            start = start or SHIPPED / plan.reader
        origin = Trained.open(start) if start else None
        questions = read_sources(plan, folder, path.parent)
        if questions.unusable:
            report("training.unusable", count=questions.unusable)
        (output / "checkpoints").mkdir(parents=True, exist_ok=True)

        if origin:
            notes = f"Trained on from {plan.reader}@{origin.digest}, whose card applies too."
            inherited = {name: origin.config[name] for name in ("encoder", "network")}
            plan = replace(plan, **inherited, notes=f"{notes}\n\n{plan.notes}")
            source = matching_encoder(origin, encoder, lambda: report("readers.downloading"))
        else:
            source = find_encoder(plan.encoder, encoder, lambda: report("readers.downloading"))
        config = {
            **{name: getattr(plan, name) for name in ("reader", "encoder", "network", "reading")},
            "encoder_digest": encoder_digest(source),
            "calibration": origin.config["calibration"] if origin else {},
        }

        report("training.making_examples")
        tokenizer = Tokenizer(source)
        examples = [stage_examples(plan, stage, questions, tokenizer) for stage in plan.stages]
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
        reader = SpanReader(draft, runtime)
        report("training.calibrating", count=len(questions.held_out))
        figures = calibrate(reader, questions.held_out) if questions.held_out else {}
        config["calibration"] = asdict(reader.verifier)
        write_card(Trained.create(output, config, tensors), plan, questions, figures)
        shutil.rmtree(draft.folder)
    return figures


def _for_own_files(recipe: Recipe, files: Sequence[Path]) -> Recipe:
    sources = {str(file): Source(str(file), hold_out=_OWN_HOLD_OUT) for file in files}
    stage = replace(recipe.own_files, passes=dict.fromkeys(sources, recipe.own_files.passes["own"]))
    return replace(recipe, sources=sources, stages=[stage])


def _check_span_settings(recipe: Recipe, path: Path) -> None:
    """Before hours of training, not after."""
    if recipe.reader != "span" or recipe.network.get("name") != "retro_reader":
        raise GaokaoError("training.unknown_reader", path=path)
    for name in ("adapter_rank", "frozen_layers", "head_width"):
        if not isinstance(recipe.network.get(name), int):
            raise GaokaoError(
                "models.recipe_value", path=path, setting=f"network.{name}", kind="int"
            )
    try:
        ReadingSettings(**recipe.reading)
        for source in recipe.sources.values():
            inspect.signature(span_examples).bind_partial(**source.options)
    except TypeError as error:
        raise GaokaoError("training.bad_setting", path=path, cause=error) from None
