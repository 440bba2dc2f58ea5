"""The readers as the child process offers them: each method takes JSON's values."""

import gc
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gaokao_qa.exam import Answer, Turn
from gaokao_qa.readers import Readers

if TYPE_CHECKING:
    from gaokao_qa.readers.dialogue.records import Ranking
    from gaokao_qa.readers.rules.records import Consultation

# Each takes about 200 MB, and half a second to load again.
_MOST_LOADED = 4


class AppReaders(Readers):
    def reader(self, kind: str) -> Any:
        """A sitting may use every reader, so the one longest unused makes room."""
        if kind in self._loaded:
            self._loaded[kind] = self._loaded.pop(kind)
        elif len(self._loaded) >= _MOST_LOADED:
            del self._loaded[next(iter(self._loaded))]
            gc.collect()
        return super().reader(kind)

    def ask_history(self, question: str, options: list[str]) -> Answer:
        from gaokao_qa.readers import history

        return history.ask(self, question, options)

    def rank(self, turns: list[list[str]], replies: list[str] | str) -> "Ranking":
        from gaokao_qa.readers.dialogue.ranking import rank

        offered = Path(replies) if isinstance(replies, str) else replies
        return rank(self, [Turn(*turn) for turn in turns], offered)

    def consult(
        self, rule: str, question: str, scenario: str, replies: list[list[Any]]
    ) -> "Consultation":
        from gaokao_qa.readers.rules.consultation import consult
        from gaokao_qa.readers.rules.records import Reply

        return consult(self, rule, question, scenario, [Reply(*reply) for reply in replies])
