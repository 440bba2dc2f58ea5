import time

import pytest

from gaokao_qa.bank import Bank, attempts, browse, students, trash
from gaokao_qa.bank.browse import Scope
from gaokao_qa.errors import GaokaoError
from gaokao_qa.practice import progress, selection, sessions

DAY = 86400


@pytest.fixture
def start(bank, paper_id, student):
    return lambda **options: sessions.start(bank, student, Scope(paper_id), **options)


@pytest.fixture
def answered(bank, paper_id, student):
    def record(question_id, response, days_ago=0):
        question, at = browse.entry(bank, question_id).question, time.time() - days_ago * DAY
        attempts.record(bank, student, question, response, paper_id=1, mode="practice", at=at)

    return record


def test_a_practice_from_start_to_finish(start):
    session = start()
    assert (session.item().question.answer, session.item().question.explanation) == (None, "")
    assert session.answer("B").question.explanation == "新军在此起事，故选B。"
    assert session.answer("A").grade.outcome == "right"
    session.answer("A", 1)
    assert session.item(3).blanks == 2
    assert session.answer(["海内存之己", "白毛浮绿水"], 3).grade.miswritten == (("之", "知"),)
    assert session.answer("写得生动", 4).grade.outcome == "self_mark"
    session.mark(0.5, 4)
    session.answer("B", 5)
    assert session.card() == ["right", "wrong", "blank", "partial", "partial", "no_key"]
    summary = session.finish()
    assert (summary.answered, summary.right, summary.points, summary.possible) == (5, 1, 5, 11)


def test_only_an_undecided_answer_can_be_self_marked(start):
    session = start()
    session.answer("A", 0)
    session.answer("A", 5)
    for position in (0, 4, 5):
        with pytest.raises(GaokaoError):
            session.mark(1, position)


def test_a_session_resumes_as_it_was_left(bank, student, start):
    session = start(shuffle=True)
    session.answer("A")
    session.go(1)
    with Bank.open() as reopened:
        resumed = sessions.unfinished(reopened, student)
        assert resumed.position == 1
        assert [resumed.item(at) for at in range(6)] == [session.item(at) for at in range(6)]
        resumed.finish()
    assert sessions.unfinished(bank, student) is None


def test_shuffled_answers_are_stored_in_the_printed_letters(bank, start):
    shown = set()
    for _ in range(12):
        session = start(pick="all", shuffle=True)
        letter = "ABCD"[session.item().question.options.index("武昌")]
        item = session.answer(letter)
        assert (item.grade.outcome, item.response, item.question.answer) == (
            "right",
            letter,
            letter,
        )
        shown.add(letter)
    assert len(shown) > 1
    assert set(bank.values("select response from attempts")) == {"B"}


def test_an_exam_is_graded_only_when_handed_in(bank, student, start):
    exam = start(mode="exam", minutes=30)
    exam.answer("A")
    item = exam.answer("B")
    assert (item.grade, item.question.answer, exam.card()[:2]) == (
        None,
        None,
        ["answered", "blank"],
    )
    assert selection.counts(bank, student).unseen == 6
    start().finish()
    exam = sessions.unfinished(bank, student)
    summary = exam.finish()
    assert (summary.right, summary.wrong, summary.no_key, summary.possible) == (1, 4, 1, 12)
    assert exam.finish() == summary
    assert bank.value("select count(*) from attempts") == 6
    with pytest.raises(GaokaoError):
        exam.answer("C")


def test_an_exam_keeps_its_time_and_closes_when_it_is_up(bank, student, start, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    exam = start(mode="exam", minutes=1)
    now[0] = 40
    exam.answer("B")
    now[0] = 5000
    exam = sessions.unfinished(bank, student)
    assert exam.seconds_left == 20
    now[0] += 21
    with pytest.raises(GaokaoError):
        exam.answer("A")
    assert (exam.finish().right, exam.seconds_used) == (1, 60)


def test_reciting_shows_keys_and_records_nothing(bank, start):
    session = start(mode="recite")
    assert session.item().question.answer == "B"
    session.finish()
    assert bank.value("select count(*) from attempts") == 0


def test_unseen_first_mistakes_and_due(bank, student, answered):
    answered(1, "A", days_ago=1)
    answered(2, "AC", days_ago=30)
    answered(3, "错误", days_ago=0.2)
    answered(3, "正确", days_ago=0.1)
    picks = {"unseen": [4, 5, 6, 2, 1], "mistakes": [1], "due": [2, 1]}
    for scope in (Scope(), Scope(1)):
        assert {pick: selection.choose(bank, student, scope, pick, 5) for pick in picks} == picks
        assert selection.counts(bank, student, scope) == selection.Counts(6, 3, 1, 2)
    assert selection.choose(bank, student, Scope(tag="文学"), "unseen", 5) == [5, 2]
    assert selection.choose(bank, student, Scope(kind="choice"), "unseen", 5) == [6, 1]
    assert selection.counts(bank, students.add(bank, "学生乙").id).unseen == 6
    trash.delete_questions(bank, [1])
    with pytest.raises(GaokaoError):
        sessions.start(bank, student, pick="mistakes")


def test_progress(bank, student, answered):
    answered(1, "A", days_ago=2)
    answered(1, "B")
    answered(2, "AC")
    answered(6, "A")
    assert [(each.attempts, each.accuracy) for each in progress.by_day(bank, student)] == [
        (1, 0),
        (2, 1),
    ]
    assert len(progress.by_day(bank, student, days=1)) == 1
    assert progress.by_tag(bank, student) == [
        progress.Tally("近代史", 2, 0.5),
        progress.Tally("文学", 1, 1),
    ]
