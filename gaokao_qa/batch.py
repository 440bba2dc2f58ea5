"""Answer whole files, streaming as it goes and resuming after an interruption."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, TextIO

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Answer, Paper
from gaokao_qa.files import replacing, writing
from gaokao_qa.formats import read_paper
from gaokao_qa.formats.answers import answer_line, parse_answer_line, submission
from gaokao_qa.readers import Readers

Format = Literal["jsonl", "submission"]
# Wraps the answers still to come, given how many are done already, to show progress.
Watch = Callable[[Iterator[Answer], int], Iterable[Answer]]


def _unwatched(answers: Iterator[Answer], done: int) -> Iterable[Answer]:
    return answers


class Batch:
    """Reads every file first, so that a malformed one is refused before any work is done."""

    def __init__(self, paths: Sequence[Path], readers: Readers) -> None:
        self.paths, self.readers = paths, readers
        self.papers = [read_paper(path) for path in paths]
        taken: set[str] = set()
        for path, paper in zip(paths, self.papers, strict=True):
            if not paper.questions:
                raise GaokaoError("batch.no_questions", path=path)
            for question in paper.questions:
                while question.id in taken:
                    question.id = f"{path.name}:{question.id}"
                taken.add(question.id)
        self.size = len(taken)

    def answers(self, start: int = 0) -> Iterator[Answer]:
        for paper in self.papers:
            yield from self.readers.answer_paper(paper, start)
            start = max(0, start - len(paper.questions))

    def by_paper(self, answers: Sequence[Answer]) -> Iterator[tuple[Paper, Sequence[Answer]]]:
        for paper in self.papers:
            yield paper, answers[: len(paper.questions)]
            answers = answers[len(paper.questions) :]

    def to_stream(
        self, stream: TextIO, format: Format = "jsonl", watch: Watch = _unwatched
    ) -> list[Answer]:
        return self._write(watch(self.answers(), 0), stream, format)

    def to_file(
        self, path: Path, format: Format = "jsonl", watch: Watch = _unwatched
    ) -> list[Answer]:
        """Answers stream into a `.part` file beside `path`, which changes only at the end.

        The same batch takes up a `.part` file where it stopped.
        """
        from filelock import FileLock, Timeout

        with writing(path):
            if path.exists() and not path.is_file():
                with _open(path, "w") as device:
                    return self.to_stream(device, format, watch)
            if path.exists() and any(map(path.samefile, self.paths)):
                raise GaokaoError("batch.overwrites_input", path=path)
            path = path.resolve()
            if not path.parent.is_dir():
                raise GaokaoError("batch.no_folder", path=path.parent)
            lock_path = path.with_name(f".{path.name}.lock")
            try:
                with FileLock(lock_path, timeout=0):
                    answers = self._resume(path, format, watch)
            except Timeout:
                raise GaokaoError("batch.busy", path=path) from None
            with suppress(OSError):
                lock_path.unlink()
        return answers

    def _resume(self, path: Path, format: Format, watch: Watch) -> list[Answer]:
        part = path.with_name(f"{path.name}.{self._fingerprint()}.part")
        answers = _recover(part)[: self.size]
        with _open(part, "a") as journal:
            answers += self._write(
                watch(self.answers(len(answers)), len(answers)), journal, "jsonl"
            )
        with replacing(path) as scratch, _open(scratch, "w") as stream:
            self._write(answers, stream, format)
        part.unlink()
        return answers

    def _write(self, answers: Iterable[Answer], stream: TextIO, format: Format) -> list[Answer]:
        written = []
        for answer in answers:
            written.append(answer)
            if format == "jsonl":
                print(answer_line(answer), file=stream, flush=True)
        if format == "submission":
            datasets = [paper.dataset for paper in self.papers for _ in paper.questions]
            print(submission(list(zip(written, datasets, strict=True))), file=stream)
        return written

    def _fingerprint(self) -> str:
        digest = hashlib.sha256(self.readers.identity().encode())
        for paper in self.papers:
            digest.update(repr((paper.dataset, paper.passages)).encode())
            for q in paper.questions:
                asked = (q.id, q.kind, q.stem, q.options, q.error, q.passage and q.passage.id)
                digest.update(repr((asked, q.turns, q.scenario)).encode())
        return digest.hexdigest()[:8]


def _open(path: Path, mode: Literal["w", "a"]) -> TextIO:
    return path.open(mode, encoding="utf-8", errors="backslashreplace", newline="\n")


def _recover(part: Path) -> list[Answer]:
    """The whole lines of an interrupted run. The file is cut back to them."""
    answers: list[Answer] = []
    if part.exists():
        with part.open("r+b") as journal:
            whole = 0
            with suppress(ValueError, KeyError, TypeError):
                for line in journal:
                    if line.endswith(b"\n"):
                        answers.append(parse_answer_line(line))
                        whole += len(line)
            journal.truncate(whole)
    return answers
