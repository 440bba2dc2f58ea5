"""Time history questions, warm and from a cold process, on the graph and on one ten times its size.

python benchmarks/history_speed.py

The larger graph is ours with nine renamed copies of it, built into a bank as a teacher's notes.
"""

import os
import re
import tempfile
import time
from pathlib import Path

import numpy as np
from timing import OURS, show, timed

from gaokao_corpora.history_graph import graph_files
from gaokao_models.trainer.recipe import SHIPPED_DATA
from gaokao_qa import Readers
from gaokao_qa.bank import Bank
from gaokao_qa.knowledge import notes
from gaokao_qa.knowledge.opening import forget_notes, open_graph
from gaokao_qa.readers.history import ask
from gaokao_qa.training.history.cases import keyed_cases

OPEN = "戊戌变法为什么失败"
CHOICE = (
    "1872年，清政府在上海设立轮船招商局，由商人出资、官府派员督办，同外国轮船公司争夺长江航运。这反映了洋务派"
    " A.把重心转向求富 B.主张君主立宪 C.放弃了军事工业 D.支持民主革命"
)


def write_copies(folder: Path) -> list[Path]:
    text = "\n".join(path.read_text(encoding="utf-8") for path in graph_files())
    text = re.sub(r"(?m)^别名：.*\n", "", text)
    paths = []
    for mark in "甲乙丙丁戊己庚辛壬":
        copy = re.sub(r"(?m)^## ", f"## {mark}本", text)
        copy = re.sub(r"(?m)^关系：.*", lambda line, m=mark: line[0].replace(" ", f" {m}本"), copy)
        paths.append(folder / f"{mark}.md")
        paths[-1].write_text(copy, encoding="utf-8")
    return paths


def measure(db: Path) -> None:
    print(f"{len(open_graph(db)):,} entities, {len(open_graph(db).owners):,} statements")
    readers = Readers(db=db)
    asked = [each.question for each in keyed_cases(SHIPPED_DATA / "history-open.tsv")[:170:3]]
    for name, questions in (("open", asked), ("with options", [CHOICE] * 5)):
        ask(readers, questions[0])
        times = []
        for question in questions:
            start = time.perf_counter()
            ask(readers, question)
            times.append(1000 * (time.perf_counter() - start))
        print(
            f"  loaded, {name:13} median {np.median(times):4.0f} ms, slowest {max(times):4.0f} ms"
        )
    show("  cold, open", *OURS, "history", OPEN, "--db", db, repeats=3)
    show("  cold, with options", *OURS, "history", CHOICE, "--db", db, repeats=3)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        db = Path(scratch, "bank.db")
        os.environ["GAOKAO_QA_DB"] = str(db)
        for question in (OPEN, CHOICE):
            timed(*OURS, "history", question)
        measure(db)
        start = time.perf_counter()
        with Bank.open(db) as bank:
            for path in write_copies(Path(scratch)):
                notes.build(bank, path)
        open_graph(db)
        print(f"building and indexing the copies took {time.perf_counter() - start:.1f} s")
        measure(db)
        forget_notes(db)


if __name__ == "__main__":
    main()
