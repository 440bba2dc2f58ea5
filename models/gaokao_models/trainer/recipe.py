"""A TOML recipe: the network, the stages of training and the data that each reads."""

import tomllib
from dataclasses import MISSING, dataclass, field, fields, is_dataclass
from pathlib import Path
from typing import Any, get_args, get_origin

from gaokao_models.errors import ModelError

SHIPPED_RECIPES = Path(__file__).parent.with_name("recipes")
SHIPPED_DATA = SHIPPED_RECIPES / "data"
# Beside each network, a file gives every setting's type by example, or lists its choices.
_NETWORKS = Path(__file__).parent.with_name("networks")


@dataclass
class Source:
    file: str
    terms: str = ""
    # The share of its passages kept back, for calibration and the model card's figures.
    hold_out: float = 0.0
    # The file is the project's own, in `recipes/data`.
    shipped: bool = False
    # The file holds only questions about other sources' passages.
    questions_only: bool = False
    # Only its passages are used, each once, to generate questions from.
    stories: bool = False
    # The file is JSON Lines with a story in this field.
    story_field: str = ""
    # Settings for the reader's example maker.
    options: dict = field(default_factory=dict)


@dataclass
class Stage:
    name: str
    learning_rate: float
    # Passes over each source; 0.5 is a random half.
    passes: dict
    final_rate: float = 0.0
    # The share of its change to the weights that stays, so that less of the earlier is forgotten.
    kept: float = 1.0


@dataclass
class Recipe:
    reader: str
    # Which questions it answers.
    kind: str
    encoder: str
    network: dict
    reading: dict
    sources: dict[str, Source]
    stages: list[Stage]
    # How to go on from the shipped weights with a user's files.
    own_files: Stage
    # The shipped weights to start from, where they fit the network.
    start: str = ""
    notes: str = ""
    seed: int = 0
    batch_tokens: int = 1280
    batches_a_step: int = 2


def recipe_path(name: str) -> Path:
    """A shipped recipe's name, or a path."""
    shipped = SHIPPED_RECIPES / f"{name}.toml"
    return shipped if name.isidentifier() and shipped.is_file() else Path(name)


def parse_recipe(text: str, path: Path) -> Recipe:
    try:
        recipe: Recipe = _build(Recipe, tomllib.loads(text), "")
        for stage in (*recipe.stages, recipe.own_files):
            known = {"own"} if stage is recipe.own_files else recipe.sources
            for source, passes in stage.passes.items():
                _build(float, passes, f"passes.{source}")
                if source not in known:
                    raise ModelError("recipe_unknown", {"setting": f"passes.{source}"})
        _check_network(recipe.network)
        if not (recipe.stages and recipe.batches_a_step):
            raise ModelError("recipe_missing", {"setting": "stages, batches_a_step"})
    except tomllib.TOMLDecodeError as error:
        raise ModelError("recipe_syntax", {"path": path, "cause": error}) from None
    except ModelError as error:
        raise ModelError(error.key, {"path": path, **error.values}) from None
    return recipe


def _check_network(network: dict[str, Any]) -> None:
    """Here and not in the networks, so that a slip is found before Paddle starts."""
    files = {path.stem: path for path in sorted(_NETWORKS.glob("*.toml"))}
    wanted: dict[str, Any] = {"name": list(files), "adapter_rank": 0, "frozen_layers": 0}
    if "layers" in network:
        wanted["layers"] = 0
    if own := files.get(str(network.get("name"))):
        wanted |= tomllib.loads(own.read_text(encoding="utf-8"))
    for name, kind in wanted.items():
        if not isinstance(kind, list):
            _build(type(kind), network.get(name), f"network.{name}")
        elif network.get(name) not in kind:
            raise ModelError(
                "recipe_value", {"setting": f"network.{name}", "kind": " | ".join(kind)}
            )
    for name in network.keys() - wanted.keys():
        raise ModelError("recipe_unknown", {"setting": f"network.{name}"})


def _build(kind: Any, value: Any, setting: str) -> Any:
    """`value` as the type `kind`, or an error that names the setting."""
    plain = dict if is_dataclass(kind) else get_origin(kind) or kind
    number = plain in (int, float)
    if type(value) not in (plain, int if number else plain) or (number and not value >= 0):
        raise ModelError("recipe_value", {"setting": setting, "kind": plain.__name__})
    if isinstance(kind, type) and is_dataclass(kind):
        prefix = f"{setting}." if setting else ""
        known = {each.name: each for each in fields(kind)}
        for name in value.keys() - known.keys():
            raise ModelError("recipe_unknown", {"setting": prefix + name})
        for name, each in known.items():
            if name not in value and each.default is each.default_factory is MISSING:
                raise ModelError("recipe_missing", {"setting": prefix + name})
        return kind(**{k: _build(known[k].type, v, prefix + k) for k, v in value.items()})
    if get_origin(kind) is list:
        return [_build(get_args(kind)[0], item, setting) for item in value]
    if get_origin(kind) is dict:
        return {k: _build(get_args(kind)[1], v, f"{setting}.{k}") for k, v in value.items()}
    return value
