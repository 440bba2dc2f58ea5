import os
import select
import subprocess
import sys

import pytest

from gaokao_qa.bank import Bank, students

COMMAND = [sys.executable, "-m", "gaokao_qa"]


def test_without_a_terminal_it_says_so_and_makes_no_bank(tmp_path):
    run = subprocess.run(
        [*COMMAND, "--lang", "en"], stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8"
    )
    assert (run.returncode, run.stdout) == (1, "")
    assert "needs a terminal" in run.stderr
    assert run.stderr.count("\n") == 1
    assert not (tmp_path / "bank.db").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_text_from_an_input_method_arrives_through_a_real_terminal(tmp_path):
    ours, theirs = os.openpty()
    environment = os.environ | {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"}
    app = subprocess.Popen(COMMAND, stdin=theirs, stdout=theirs, stderr=theirs, env=environment)
    output = bytearray()

    def send(keys, awaited):
        start = len(output)
        os.write(ours, keys.encode())
        while awaited.encode() not in output[start:]:
            assert select.select([ours], [], [], 60)[0], f"never saw {awaited}"
            output.extend(os.read(ours, 65536))

    try:
        send("", "做一份示例试卷")
        send("\x1bOQ", "新学生")
        send("\r", "你叫什么名字")
        # An input method commits several characters in one write.
        send("学生乙\r", "学生乙，你好")
        send("\x11", "\x1b[?1049l")
        assert app.wait(60) == 0
    finally:
        app.kill()
        os.close(ours)
        os.close(theirs)
    assert b"\x1b[>" not in output, "Kitty keyboard mode was switched on"
    with Bank.open(tmp_path / "bank.db") as bank:
        assert [student.name for student in students.profiles(bank)] == ["学生乙"]
