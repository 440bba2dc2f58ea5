"""Time every screen of the app, with the sample papers and with 100,000 questions.

Usage: python benchmarks/app.py

No model is loaded; app_readers.py times the screens and keys that need one.
"""

import shutil
import tempfile
from collections import defaultdict
from pathlib import Path

from bank import big_bank
from terminal import (
    BACKSPACE,
    DOWN,
    END,
    ENTER,
    F1,
    F2,
    F3,
    PAGE_DOWN,
    RIGHT,
    SAVE,
    UP,
    Terminal,
    report,
    sample_bank,
)

from gaokao_corpora.samples import sample_papers
from gaokao_qa.knowledge.opening import shipped_graph


def student(terminal: Terminal) -> None:
    for key in [DOWN] * 6 + [UP] * 5:
        terminal.press(key, "key: move in the menu", "练习|错题|复习|考试|背题|进度")
    terminal.press(ENTER, "open: practice settings", "按原卷顺序", rest=0.3)
    shown = terminal.press(ENTER, "open: practice", "1 / 20", rest=0.4)
    for number in range(2, 21):
        if "单选题" in shown:
            terminal.press(DOWN, "key: move among options", r"A\. ")
            terminal.press(ENTER, "key: answer, save and grade", "答对了|答错了", rest=0.3)
        shown = terminal.press(RIGHT, "key: next question", f"{number} / 20")
    terminal.press(F2, "open: answer card", "去这道题")
    terminal.go_home()
    terminal.choose("progress", "每天的正确率", "open: progress")
    terminal.go_home()
    terminal.press(F2, "open: students", "当前")
    terminal.press(F1, "open: help", "通用操作")


def search(terminal: Terminal) -> None:
    terminal.choose("questions", r"\[ \]", "open: search")
    for length in range(1, 7):
        terminal.press("xinhai"[length - 1], "key: type a search", "xinhai"[:length], rest=0.25)
    terminal.press(BACKSPACE * 6, rest=0.3)
    terminal.press(ENTER)
    for key in [DOWN] * 12 + [PAGE_DOWN, UP] * 4:
        terminal.press(key, "key: move in the list, with preview", "第 .* 题 · ")
    terminal.press(ENTER, "open: editor", "所属材料", rest=0.3)
    for character in "壹贰叁肆伍陆":
        terminal.press(character, "key: type in the editor", character)


def teacher(terminal: Terminal) -> None:
    terminal.choose("papers", "缺答案", "open: papers")
    terminal.go_home()
    terminal.choose("results", "逐题分析", "open: results")
    terminal.go_home()
    terminal.choose("check", "核对哪份", "open: list of papers")
    terminal.press(ENTER, "open: check keys", "开始核对")
    terminal.go_home()
    terminal.choose("import", "选择文件")
    terminal.press(ENTER, "open: file picker", "取消")
    terminal.go_home()
    terminal.paste(str(sample_papers()[0]), "open: import preview (reads the file)", "处待确认")


def asking(terminal: Terminal) -> None:
    terminal.choose("ask", "读哪篇")
    terminal.press(END + ENTER, "open: paste text", "Ctrl.V")
    terminal.paste("都江堰是李冰主持修建的。")
    terminal.press(SAVE, "open: ask a passage", "输入问题")
    terminal.go_home()
    terminal.choose("history", "输入或粘贴", "open: ask history")
    terminal.go_home()
    terminal.choose("notes", "还没有笔记", "open: history notes")
    terminal.go_home()
    terminal.choose("conversation", "从哪些回复")
    terminal.press(END + ENTER, "open: conversation", "下一句")
    terminal.go_home()
    terminal.choose("graph", "时间轴：", "open: history graph (loads it)")
    for _ in range(8):
        terminal.press(DOWN, "key: move in the graph", " · ")
    for character in "戊戌变法":
        terminal.press(character, "key: search the graph", "查找：")
    terminal.press(F3, "key: an entity's timeline", "时间轴：")


def measure(title: str, bank: Path) -> None:
    times: dict[str, list[float]] = defaultdict(list)
    for walk in (student, search, teacher, asking):
        with Terminal(bank, times) as terminal:
            walk(terminal)
    report(title, times)


def main() -> None:
    shipped_graph()
    with tempfile.TemporaryDirectory() as folder:
        measure("Sample papers", sample_bank(Path(folder)))
        measure("100,000 questions", shutil.copy(big_bank(), Path(folder, "big.db")))


if __name__ == "__main__":
    main()
