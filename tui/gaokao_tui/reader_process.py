"""The readers, in a process of their own.

Loading a model can hold the interpreter for seconds, write over the screen or crash. Over there
it does none of that to the app, and ending the process cancels it. The two sides speak
JSON, a message a line.
"""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import asdict, astuple
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Answer, Evidence, Passage, Picture, Question, Turn
from gaokao_qa.messages import set_language

if TYPE_CHECKING:
    from gaokao_qa.readers.dialogue.records import Ranking
    from gaokao_qa.readers.rules.records import Consultation, Reply

COMMAND = (sys.executable, "-P", "-m", "gaokao_tui.reader_process")
_GRACE_SECONDS = 1.5
_PLAIN_FIELDS = ("id", "number", "section", "stem", "kind", "options", "tags")


class ReaderProcess:
    """Has the methods of `AppReaders`. It starts on first use, and again after `stop`."""

    def __init__(self, language: str, db: Path, command: Sequence[str] = COMMAND) -> None:
        self._command = [*command, language, str(db)]
        self._child: subprocess.Popen[bytes] | None = None
        self.progress: Callable[[str], None] = lambda stage: None

    @property
    def is_running(self) -> bool:
        return self._child is not None and self._child.poll() is None

    def ask(self, passage: str, question: str, options: Sequence[str] = ()) -> Answer:
        return _answer(self._call("ask", passage, question, options))

    def ask_history(self, question: str, options: Sequence[str] = ()) -> Answer:
        return _answer(self._call("ask_history", question, options))

    def rank(self, turns: Sequence[Turn], replies: Sequence[str] | Path) -> "Ranking":
        from gaokao_qa.readers.dialogue.records import Ranking

        offered = str(replies) if isinstance(replies, Path) else replies
        return Ranking.from_record(self._call("rank", [*map(astuple, turns)], offered))

    def consult(
        self, rule: str, question: str, scenario: str, replies: Sequence["Reply"]
    ) -> "Consultation":
        from gaokao_qa.readers.rules.records import Consultation

        said = [*map(astuple, replies)]
        return Consultation.from_record(self._call("consult", rule, question, scenario, said))

    def answer(self, questions: Iterable[Question]) -> Iterator[Answer]:
        packed = [_packed(question) for question in questions]
        with closing(self._request({"questions": packed}, len(packed))) as messages:
            yield from map(_answer, messages)

    def stop(self) -> None:
        """Safe from any thread. A request under way fails."""
        child, self._child = self._child, None
        if child:
            threading.Thread(target=_end, args=[child]).start()

    def _call(self, method: str, *arguments: object) -> dict[str, Any]:
        (message,) = self._request({"method": method, "arguments": arguments}, 1)
        return message

    def _request(
        self, request: dict[str, Any], awaited: int
    ) -> Generator[dict[str, Any], None, None]:
        if not self.is_running:
            pipe = subprocess.PIPE
            self._child = subprocess.Popen(
                self._command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
            )
        child = self._child
        assert child and child.stdin and child.stdout
        try:
            with suppress(OSError, ValueError):
                child.stdin.write(json.dumps(request).encode() + b"\n")
                child.stdin.flush()
            while awaited:
                line = child.stdout.readline()
                if not line.endswith(b"\n") or self._child is not child:
                    raise GaokaoError("app.reader_died")
                message = json.loads(line)
                if "failure" in message:
                    # The child is in step, and keeps the models that it has loaded.
                    awaited = 0
                    key = "app.reader_refused" if message["expected"] else "app.reader_failed"
                    raise GaokaoError(key, cause=message["failure"])
                if "stage" in message:
                    self.progress(message["stage"])
                    continue
                awaited -= 1
                yield message
        finally:
            # Answers left unread would be taken for those of the next request.
            if awaited:
                child.stdout.close()
                self.stop()


def _end(child: subprocess.Popen[bytes]) -> None:
    """Its pipes closing lets it leave by itself, and take an export that it started with it."""
    assert child.stdin
    with suppress(OSError):
        child.stdin.close()
    with suppress(subprocess.TimeoutExpired):
        child.wait(_GRACE_SECONDS)
    child.kill()
    child.wait()


def _packed(question: Question) -> dict[str, Any]:
    """What a reader looks at. It sees that there are pictures, and never the key."""
    passage = question.passage
    return {
        "plain": {name: getattr(question, name) for name in _PLAIN_FIELDS},
        "pictures": len(question.pictures),
        "turns": [*map(astuple, question.turns)],
        "passage": passage and [passage.id, passage.text, passage.title, len(passage.pictures)],
    }


def _unpacked(packed: dict[str, Any]) -> Question:
    picture = [Picture("", b"")]
    question = Question(**packed["plain"], pictures=picture * packed["pictures"])
    question.turns = [Turn(*turn) for turn in packed["turns"]]
    if packed["passage"]:
        number, text, title, pictures = packed["passage"]
        question.passage = Passage(number, text, title, pictures=picture * pictures)
    return question


def _answer(message: dict[str, Any]) -> Answer:
    message["evidence"] = [Evidence(**piece) for piece in message["evidence"]]
    fields: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value for name, value in message.items()
    }
    return Answer(**fields)


def serve(make_readers: Callable[..., Any]) -> None:
    """The child's side. Whatever the libraries print goes where standard error goes."""
    replies = os.fdopen(os.dup(1), "w", encoding="ascii", newline="\n")
    os.dup2(2, 1)

    def reply(message: dict[str, Any]) -> None:
        print(json.dumps(message), file=replies, flush=True)

    language, db = sys.argv[1:]
    set_language(language)
    readers = make_readers(db=Path(db), progress=lambda stage: reply({"stage": stage}))
    for line in sys.stdin.buffer:
        request = json.loads(line)
        try:
            if "questions" in request:
                for answer in readers.answer(map(_unpacked, request["questions"])):
                    reply(asdict(answer))
            else:
                reply(asdict(getattr(readers, request["method"])(*request["arguments"])))
        except Exception as error:
            failure = str(error) or type(error).__name__
            reply({"failure": failure, "expected": isinstance(error, GaokaoError)})


if __name__ == "__main__":
    from gaokao_tui.app_readers import AppReaders

    serve(AppReaders)
