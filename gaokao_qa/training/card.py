"""The model card: what a set of weights learned from, on what terms, and how well."""

from collections.abc import Mapping

from gaokao_models.trained import Trained
from gaokao_models.trainer.recipe import Recipe
from gaokao_qa.files import replacing
from gaokao_qa.training.sources import TrainingData

CARD = "MODEL_CARD.md"
_FIGURES = {
    "questions": "Questions",
    "blanks": "Blanks",
    "accuracy": "Accuracy",
    "rare_questions": "Questions whose answer is not among the 3,000 commonest words",
    "rare_accuracy": "Accuracy on those",
    "option_questions": "Questions with given options",
    "option_accuracy": "Accuracy on those",
    "em": "Exact match",
    "f1": "F1",
    "ece": "Expected calibration error",
    "marked_answerable": "Answerable questions marked answerable (%)",
    "marked_unanswerable_without_answer": "Marked unanswerable with the answer removed (%)",
}


def write_card(
    trained: Trained, recipe: Recipe, data: TrainingData, figures: Mapping[str, float | None]
) -> None:
    network = ", ".join(f"{name} = {value}" for name, value in recipe.network.items())
    lines = [
        f"# Model card: {recipe.reader}@{trained.digest}",
        "",
        f"Adapters and a head for the encoder `{recipe.encoder}` ({network}).",
        "",
        recipe.notes.strip(),
        "",
        "## Data",
        "",
        "The terms of each set bear on the weights. Its labels are the work of its authors.",
        "",
        "| File | Items | Passes | Source and terms |",
        "|---|---|---|---|",
    ]
    for name, source in recipe.sources.items():
        passes = [f"{s.name}: {s.passes[name]:g}" for s in recipe.stages if name in s.passes]
        file = source.file.replace("\\", "/").rsplit("/", 1)[-1]
        count = f"{len(data.training[name])} {'stories' if source.stories else 'items'}"
        cells = [
            file,
            count,
            ", ".join(passes) or "held-out share only",
            source.terms or "not stated",
        ]
        lines.append(f"| {' | '.join(map(str, cells))} |")
    lines += ["", "## Figures", ""]
    if figures:
        lines += [
            "On passages held out of training, from the int8 export. Calibration was fitted on the",
            "same questions, so rows about confidence and answerability are optimistic.",
            "",
            "| Figure | Value |",
            "|---|---|",
            *(f"| {_FIGURES.get(k, k)} | {v} |" for k, v in figures.items() if v is not None),
        ]
    else:
        lines.append("No passage was held out, so nothing was measured or calibrated anew.")
    with replacing(trained.folder / CARD) as scratch:
        scratch.write_text("\n".join(lines) + "\n", encoding="utf-8")
