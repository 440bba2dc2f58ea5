"""One sitting in the app that uses every reader: the time of each step, and the memory in all.

Usage: python benchmarks/app_readers.py    (after `gaokao-qa prepare`)
"""

from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from terminal import DOWN, END, ENTER, F5, SAVE, Terminal, report, sample_bank

from gaokao_corpora.samples import sample_papers
from gaokao_qa.formats import read_paper

PASSAGE = read_paper(sample_papers()[0]).passages[0].text
DIALOGUE = (Path(__file__).parents[1] / "examples" / "dialogue.txt").read_text(encoding="utf-8")
RULES = {
    "Chinese": "申请人须同时符合下列条件：\n1.年满十六周岁；\n2.在本校就读；\n3.没有受过处分。",
    "English": "You can apply if you:\n* are over 16\n* study here\n* live in the county",
}


def ask_twice(terminal: Terminal, name: str, first: str, second: str, answer: str = "") -> None:
    for question, label in ((first, f"{name}, loading the reader"), (second, name)):
        terminal.paste(question)
        terminal.press(ENTER, label, answer or f"▸ {question[:5]}", rest=0.3)


def paste_into(terminal: Terminal, entry: str, title: str, text: str, then: str) -> None:
    terminal.choose(entry, title)
    terminal.press(END + ENTER, answer="Ctrl.V")
    terminal.paste(text)
    terminal.press(SAVE, answer=then, rest=0.3)


def questions(terminal: Terminal) -> None:
    paste_into(terminal, "ask", "读哪篇", PASSAGE, "输入问题")
    ask_twice(terminal, "ask a passage", "都江堰是谁主持修建的？", "宝瓶口凿在哪座山上？")
    options = "A.鱼嘴 B.飞沙堰 C.宝瓶口"
    ask_twice(terminal, "with options", f"什么把岷江分开？{options}", f"哪一处像瓶颈？{options}")
    terminal.go_home()
    terminal.choose("history", "输入或粘贴")
    ask_twice(terminal, "ask history", "戊戌变法为什么失败", "辛亥革命有什么意义")
    options = "A.秦朝 B.汉朝 C.隋朝 D.宋朝"
    ask_twice(terminal, "history options", f"科举制创立于{options}", f"交子出现于{options}")
    terminal.go_home()


def conversations(terminal: Terminal) -> None:
    terminal.choose("conversation", "从哪些回复")
    terminal.press(END + ENTER, answer="下一句")
    ask_twice(terminal, "rank replies", "学生：老师，我发烧了", "学生：作业哪天交？", r"\d%")
    terminal.go_home()
    for language, rule in RULES.items():
        terminal.choose("consult", "咨询哪份")
        terminal.press(DOWN + ENTER, answer="Ctrl.V")
        terminal.paste(rule)
        terminal.press(SAVE, answer="你的情况", rest=0.3)
        terminal.press(ENTER, f"open: consultation in {language}, loading", "规定原文", rest=0.3)
        terminal.press(F5, "consultation, a turn", "[✓✗]")
        terminal.go_home()


def papers(terminal: Terminal) -> None:
    paste_into(terminal, "generate", "用哪篇", PASSAGE, "难度")
    terminal.press(ENTER, "open: a cloze exercise, made", "个空 · ", rest=0.3)
    terminal.go_home()
    paste_into(terminal, "complete", "用哪段", DIALOGUE, "难度")
    terminal.press(ENTER, "open: a dialogue exercise, made", "个空 · ", rest=0.3)
    terminal.go_home()
    for place in range(len(sample_papers())):
        terminal.choose("check", "核对哪份")
        terminal.press(DOWN * place + ENTER, answer="开始核对", rest=0.3)
        terminal.press(F5, "check a sample paper", "题干", rest=0.3)
        terminal.go_home()


def main() -> None:
    times: dict[str, list[float]] = defaultdict(list)
    with TemporaryDirectory() as folder, Terminal(sample_bank(Path(folder)), times) as terminal:
        for walk in (questions, conversations, papers):
            walk(terminal)
    report("Every reader in one sitting", times)
    print(f"The app and its reader process at most: {terminal.most_megabytes:.0f} MB")


if __name__ == "__main__":
    main()
