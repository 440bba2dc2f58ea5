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
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Answer, Evidence, Passage, Picture, Question
from gaokao_qa.messages import set_language

COMMAND = (sys.executable, "-P", "-m", "gaokao_tui.reader_process")
_GRACE_SECONDS = 1.5
_PLAIN_FIELDS = ("id", "number", "section", "stem", "kind", "options")


class ReaderProcess:
    """Has the methods of `Readers`. It starts on first use, and again after `stop`."""

    def __init__(self, language: str, command: Sequence[str] = COMMAND) -> None:
        self._command = [*command, language]
        self._child: subprocess.Popen[bytes] | None = None
        self.progress: Callable[[str], None] = lambda stage: None

    def ask(self, passage: str, question: str) -> Answer:
        (answer,) = self._request({"passage": passage, "question": question})
        return answer

    def answer(self, questions: Iterable[Question]) -> Iterator[Answer]:
        return self._request({"questions": [_packed(question) for question in questions]})

    def stop(self) -> None:
        """Safe from any thread. A request under way fails."""
        child, self._child = self._child, None
        if child:
            threading.Thread(target=_end, args=[child]).start()

    def _request(self, request: dict[str, Any]) -> Iterator[Answer]:
        if self._child is None or self._child.poll() is not None:
            pipe = subprocess.PIPE
            self._child = subprocess.Popen(
                self._command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
            )
        child = self._child
        assert child.stdin and child.stdout
        awaited = len(request.get("questions", [None]))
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
                    raise GaokaoError("app.reader_failed", cause=message["failure"])
                if "stage" in message:
                    self.progress(message["stage"])
                    continue
                awaited -= 1
                yield _answer(message)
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
        "passage": passage and [passage.id, passage.text, passage.title, len(passage.pictures)],
    }


def _unpacked(packed: dict[str, Any]) -> Question:
    picture = [Picture("", b"")]
    question = Question(**packed["plain"], pictures=picture * packed["pictures"])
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

    readers = make_readers(progress=lambda stage: reply({"stage": stage}))
    for line in sys.stdin.buffer:
        request = json.loads(line)
        try:
            if "questions" in request:
                for answer in readers.answer(map(_unpacked, request["questions"])):
                    reply(asdict(answer))
            else:
                reply(asdict(readers.ask(request["passage"], request["question"])))
        except Exception as error:
            reply({"failure": str(error) or type(error).__name__})


if __name__ == "__main__":
    from gaokao_qa.readers import Readers

    set_language(sys.argv[1])
    serve(Readers)
