"""Time the bank and practice in a bank of 100,000 questions.

Usage: python benchmarks/bank.py [--rebuild]

The bank is built once and kept in the temporary folder. Its text is random words, as common as
they are in jieba's dictionary, so that the index has the skew of real Chinese.
"""

import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from itertools import accumulate
from pathlib import Path
from statistics import median

from gaokao_qa.bank import (
    Bank,
    attempts,
    browse,
    editing,
    importing,
    schema,
    search,
    students,
    trash,
)
from gaokao_qa.bank.browse import Scope
from gaokao_qa.bank.identity import digest
from gaokao_qa.bank.revising import revise
from gaokao_qa.exam import Paper, Passage, Question
from gaokao_qa.practice import progress, reports, selection, sessions

PAPERS, PAPER_SIZE = 400, 250
ATTEMPTS = 5000
QUERIES = (
    *("的", "中国", "辛亥革命", "辛亥革命 孙中山", "發展", "的一个", "鬻鬻", "1911"),
    *("de", "xinhai", "zhongguoderen", "shishis", "xhgm", "zg", "dzsy", "辛亥geming"),
)


def synthetic_papers(count: int, size: int, seed: int = 0) -> Iterator[Paper]:
    spec = find_spec("jieba")
    assert spec and spec.origin
    lines = Path(spec.origin).with_name("dict.txt").read_text(encoding="utf-8").splitlines()
    words, frequencies, _ = zip(*map(str.split, lines), strict=True)
    chance = random.Random(seed)
    pool = chance.choices(words, cum_weights=list(accumulate(map(int, frequencies))), k=500_000)

    def text(length: int) -> str:
        return "".join(chance.choices(pool, k=length))

    tags = [text(2) for _ in range(300)]
    for number in range(count):
        paper = Paper(f"试卷 {number + 1}")
        for at in range(size):
            if at % 50 == 0:
                paper.passages.append(Passage(at, "。".join(text(15) for _ in range(20))))
            question = Question(str(at + 1), f"{text(6)}，{text(7)}（ ）", number=str(at + 1))
            question.passage = paper.passages[-1] if at % 50 < 5 else None
            question.tags, question.explanation = [chance.choice(tags)], text(8)
            if at % 5:
                question.kind, question.answer = "choice", chance.choice("ABCD")
                question.options = [text(3) for _ in range(4)]
            else:
                question.kind, question.answer = chance.choice(["cloze", "open"]), text(2)
            if at == 7:
                question.stem += "1911年，孙中山与辛亥革命"
            paper.questions.append(question)
        yield paper


def big_bank(rebuild: bool = False) -> Path:
    """The kept bank, with one profile that has a history. Copy it before writing to it."""
    version = digest(Path(schema.__file__).read_text(encoding="utf-8"))[:8]
    path = Path(tempfile.gettempdir(), f"gaokao-qa-benchmark-{version}.db")
    if path.exists() and not rebuild:
        return path
    with tempfile.TemporaryDirectory() as folder:
        with Bank.open(Path(folder, "bank.db")) as bank, bank.writing():
            for paper in synthetic_papers(PAPERS, PAPER_SIZE):
                importing.add_paper(bank, paper)
            student, chance = students.add(bank, "学生甲"), random.Random(0)
            for entry in browse.entries(bank, chance.sample(browse.question_ids(bank), ATTEMPTS)):
                response = chance.choice([entry.question.answer or "", "A"])
                when = time.time() - chance.uniform(0, 60 * 86400)
                attempts.record(
                    bank,
                    student.id,
                    entry.question,
                    response,
                    paper_id=entry.paper_id,
                    mode="practice",
                    at=when,
                )
        shutil.move(bank.path, path)
    return path


def calls(bank: Bank) -> dict[str, Callable[[], object]]:
    student, tag = students.profiles(bank)[0].id, browse.tags(bank)[0][0]
    session = sessions.start(bank, student, Scope(kind="choice"), count=100, shuffle=True)
    places, keys = iter(range(100)), iter("ABCD" * 10)
    question = session.item(0).entry

    def correct_key() -> None:
        editing.update_question(bank, question.id, revise(question.question, answer=next(keys)))

    return {f"search {query}": partial(search.questions, bank, query) for query in QUERIES} | {
        "search 的 in a paper": partial(search.questions, bank, "的", Scope(PAPERS)),
        "search 的 with a tag": partial(search.questions, bank, "的", Scope(tag=tag)),
        "search 的 of a kind": partial(search.questions, bank, "的", Scope(kind="multiple")),
        "open, list papers": lambda: browse.papers(Bank.open(bank.path)),
        "last page": partial(browse.page, bank, offset=PAPERS * PAPER_SIZE - 50),
        "page by tag and kind": partial(browse.page, bank, Scope(tag=tag, kind="choice")),
        "tags": partial(browse.tags, bank),
        "kinds": partial(browse.kinds, bank),
        "a student's counts": partial(selection.counts, bank, student),
        "answer": lambda: session.answer("A", next(places)),
        "correct a key": correct_key,
        "start, unseen first": partial(sessions.start, bank, student),
        "start, mistakes": partial(sessions.start, bank, student, pick="mistakes"),
        "start, due": partial(sessions.start, bank, student, pick="due"),
        "progress by day": partial(progress.by_day, bank, student),
        "progress by tag": partial(progress.by_tag, bank, student),
        "report": partial(reports.build, bank, 1),
        "delete a paper, undo": lambda: trash.undo(bank, trash.delete_paper(bank, 2).id),
    }


def milliseconds(call: Callable[[], object], repeats: int = 5) -> tuple[float, float]:
    """The median wall and CPU time."""
    times = []
    for _ in range(repeats):
        wall, cpu = time.perf_counter(), time.process_time()
        call()
        times.append((time.perf_counter() - wall, time.process_time() - cpu))
    return median(wall for wall, _ in times) * 1000, median(cpu for _, cpu in times) * 1000


def main() -> None:
    started = time.perf_counter()
    kept = big_bank("--rebuild" in sys.argv)
    print(
        f"bank ready in {time.perf_counter() - started:.0f} s, {kept.stat().st_size / 1e6:.0f} MB"
    )
    print(f"{'wall ms':>9}{'CPU ms':>9}")
    with tempfile.TemporaryDirectory() as folder:
        with Bank.open(Path(shutil.copy(kept, folder))) as bank:
            sessions.warm_up()
            for name, call in calls(bank).items():
                print("{:9.1f}{:9.1f}  {}".format(*milliseconds(call), name))
            [paper] = synthetic_papers(1, 2162, seed=1)
            for name in ("store 2,162 questions", "store them again"):
                store = partial(importing.add_paper, bank, paper)
                print("{:9.1f}{:9.1f}  {}".format(*milliseconds(store, 1), name))
        command = [sys.executable, "-m", "gaokao_qa", "search", "xhgm", "--db", bank.path]
        wall, _ = milliseconds(partial(subprocess.run, command, check=True, capture_output=True), 3)
        print(f"{wall:9.1f}{'':9}  gaokao-qa search, whole process")


if __name__ == "__main__":
    main()
