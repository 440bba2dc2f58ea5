"""The kinds of reader, and how a set of weights becomes one."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from gaokao_qa.errors import GaokaoError

if TYPE_CHECKING:
    from gaokao_models.runtime import Runtime
    from gaokao_models.trained import Trained

# The first is the default. Every other kind ships one set of weights, under its own name.
WORD_READERS = ("saw", "fused")


class Kind(NamedTuple):
    """Classes are named, not imported, so that a command loads only those that it uses."""

    # In `gaokao_qa.readers`; it has `answer(questions) -> list[Answer]`.
    reader: str
    # In `gaokao_qa.training`.
    task: str
    # The settings of `Readers` that the reader takes, after its weights and runtime.
    takes: tuple[str, ...] = ()


KINDS = {
    "span": Kind("span.reader:SpanReader", "span_task:SpanTask", ("thorough",)),
    "word": Kind("cloze.word_reader:WordReader", "word_task:WordTask"),
    "sentence": Kind("cloze.sentence_reader:SentenceReader", "sentence_task:SentenceTask"),
    "choice": Kind("choice.reader:ChoiceReader", "choice.task:ChoiceTask"),
    "history": Kind("history.reader:HistoryReader", "history.task:HistoryTask", ("db", "span")),
    "history_choice": Kind(
        "history.choice:HistoryChoiceReader", "history.choice_task:HistoryChoiceTask", ("db",)
    ),
    "dialogue": Kind("dialogue.reader:DialogueReader", "dialogue.task:DialogueTask"),
    "rules": Kind("rules.reader:RulesReader", "rules.task:RulesTask"),
    "rules_en": Kind("rules.reader:RulesReader", "rules.task:RulesTask"),
}


def open_reader(trained: "Trained", runtime: "Runtime", **settings: object) -> Any:
    try:
        kind = KINDS[trained.config["kind"]]
        taken = {name: value for name, value in settings.items() if name in kind.takes}
        return resolve_name(f"gaokao_qa.readers.{kind.reader}")(trained, runtime, **taken)
    except (TypeError, KeyError) as error:
        raise GaokaoError("models.weights_damaged", path=trained.folder) from error
