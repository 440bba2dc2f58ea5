"""The readers that ship, and how a set of weights becomes a reader."""

from typing import TYPE_CHECKING, Any

from gaokao_qa.errors import GaokaoError

if TYPE_CHECKING:
    from gaokao_models.runtime import Runtime
    from gaokao_models.trained import Trained

# The first is the default.
WORD_READERS = ("saw", "fused")
_KIND_OF_NETWORK = {"retro_reader": "span", "fused_reader": "word", "sentence_filler": "sentence"}


def kind_of(network: dict[str, Any]) -> str | None:
    return _KIND_OF_NETWORK.get(network.get("name", ""))


def open_reader(trained: "Trained", runtime: "Runtime", thorough: bool = False) -> Any:
    """Each has `answer(questions) -> list[Answer]`."""
    kind = kind_of(trained.config["network"])
    try:
        if kind == "word":
            from gaokao_qa.readers.cloze.word_reader import WordReader

            return WordReader(trained, runtime)
        if kind == "sentence":
            from gaokao_qa.readers.cloze.sentence_reader import SentenceReader

            return SentenceReader(trained, runtime)
        from gaokao_qa.readers.span.reader import SpanReader

        return SpanReader(trained, runtime, thorough)
    except (TypeError, KeyError):
        raise GaokaoError("models.weights_damaged", path=trained.folder) from None
