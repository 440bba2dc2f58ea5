"""Check a folder of real papers against its expected.json, and time whole imports.

Usage: python benchmarks/papers.py FOLDER

expected.json maps each file's name to `numbered` (top-level questions) and any of `choice`
(questions with options), `key` or `key_starts` (their keys in order) and `key_file`.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from gaokao_qa.formats import read_paper

USUAL_SECONDS, BANK_SECONDS = 1.0, 3.0
BANK_SIZE = 1000


def differences(path: Path, expected: dict[str, Any]) -> list[str]:
    key_file = path.with_name(expected["key_file"]) if "key_file" in expected else None
    questions = read_paper(path, key_file).questions
    choices = [question for question in questions if question.options]
    key = "".join(question.answer or "" for question in choices)
    found = {
        "numbered": sum(
            "(" not in each.number or each.number.endswith("(1)") for each in questions
        ),
        "choice": len(choices),
        "key": key,
        "key_starts": key[: len(expected.get("key_starts", ""))],
    }
    return [
        f"{name} {value} (expected {expected[name]})"
        for name, value in found.items()
        if expected.get(name, value) != value
    ]


def import_seconds(path: Path) -> tuple[float, float]:
    """The wall and CPU time of importing into a new bank, as a whole process."""
    with tempfile.TemporaryDirectory() as folder:
        bank = str(Path(folder, "bank.db"))
        command = [sys.executable, "-m", "gaokao_qa", "import", str(path), "--db", bank]
        started, before = time.perf_counter(), os.times()
        subprocess.run(command, check=True, capture_output=True)
        after = os.times()
        cpu = after.children_user + after.children_system
        return time.perf_counter() - started, cpu - before.children_user - before.children_system


def main(folder: Path) -> int:
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    right = 0
    print(f"{'file':48}{'wall':>7}{'CPU':>7}{'target':>8}")
    for name, wanted in expected.items():
        wrong = differences(folder / name, wanted)
        right += not wrong
        wall, cpu = import_seconds(folder / name)
        target = BANK_SECONDS if wanted["numbered"] >= BANK_SIZE else USUAL_SECONDS
        print(
            f"{name:48}{wall:6.2f}s{cpu:6.2f}s{target:7.0f}s  {'; '.join(wrong) or 'as expected'}"
        )
    print(f"{right} of {len(expected)} files give the expected counts and keys")
    return int(right < len(expected))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    raise SystemExit(main(Path(sys.argv[1])))
