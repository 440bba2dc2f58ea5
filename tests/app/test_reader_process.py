import threading

import pytest

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Evidence, Passage, Picture, Question
from gaokao_tui import reader_process
from gaokao_tui.app_readers import AppReaders

PASSAGE = Passage(1, "主持的人是李冰。")


def test_answers_come_back_whole_and_in_order(readers):
    questions = [
        Question("a", "谁？", passage=PASSAGE),
        Question("b", "谁？", passage=PASSAGE, pictures=[Picture("image/png", b"\xff")]),
    ]
    first, second = readers.answer(questions)
    assert (first.id, first.answer, first.evidence) == ("a", "李冰", (Evidence("李冰", 5, 7),))
    assert (second.id, second.answer, second.skipped) == ("b", None, "没有合适的模型")


def test_unread_answers_do_not_leak_into_the_next_request(readers):
    answers = readers.answer([Question(name, "何时？", passage=PASSAGE) for name in "ab"])
    next(answers)
    answers.close()
    assert readers.ask(PASSAGE.text, "谁？").answer == "李冰"


def test_stopping_lets_a_preparation_clean_up(readers, tmp_path, monkeypatch):
    monkeypatch.setattr(reader_process, "_GRACE_SECONDS", 60)
    readers.progress = lambda stage: readers.stop()
    cleaned = tmp_path / "cleaned"
    before = set(threading.enumerate())
    with pytest.raises(GaokaoError):
        readers.ask(str(cleaned), "准备")
    for thread in set(threading.enumerate()) - before:
        thread.join()
    assert cleaned.exists()


@pytest.mark.parametrize(("question", "cause"), [("崩溃", "意外停止"), ("断网", "连不上网络")])
def test_a_failure_names_its_cause_and_the_next_question_works(readers, question, cause):
    with pytest.raises(GaokaoError, match=cause):
        readers.ask(PASSAGE.text, question)
    assert readers.ask(PASSAGE.text, "谁？").answer == "李冰"


def test_a_refusal_comes_in_its_own_words_and_keeps_the_models_loaded(readers):
    with pytest.raises(GaokaoError, match=f"^{GaokaoError('rules.no_conditions')}"):
        readers.consult(" ", "", "", [])
    child = readers._child
    assert readers.ask(PASSAGE.text, "谁？").answer == "李冰" and readers._child is child


def test_the_reader_longest_unused_is_let_go(monkeypatch):
    loads = []
    monkeypatch.setattr("gaokao_models.runtime.Runtime.prepared", lambda *_: None)
    monkeypatch.setattr(AppReaders, "_trained", lambda self, kind: kind)
    monkeypatch.setattr("gaokao_qa.readers.open_reader", lambda kind, *_, **__: loads.append(kind))
    readers = AppReaders()
    for kind in ["span", "word", "choice", "dialogue", "span", "rules", "span", "word"]:
        readers.reader(kind)
    assert loads == ["span", "word", "choice", "dialogue", "rules", "word"]
