from itertools import permutations

import pytest

from gaokao_qa.bank import attempts, browse, editing, search, students, suggestions, trash
from gaokao_qa.bank.browse import Scope
from gaokao_qa.bank.revising import revise, revise_passage
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Answer, Evidence
from gaokao_qa.practice import selection


class FakeReaders:
    def __init__(self, answers):
        self.answers = answers

    def answer(self, questions):
        for question in questions:
            text, confidence = self.answers.get(question.number, (None, 0))
            evidence = (Evidence("重庆", 0, 2),)
            yield Answer(question.id, text, confidence, True, evidence, weights="span@0001")


@pytest.mark.parametrize(
    ("position", "typed", "key"),
    [(0, " ｃ ", "C"), (1, "c、a", "AC"), (2, "×", "错误"), (0, "", None)],
)
def test_a_typed_key_is_normalised(paper, position, typed, key):
    assert revise(paper.questions[position], answer=typed).answer == key


@pytest.mark.parametrize(
    "changes",
    [{"answer": "E"}, {"answer": "AB"}, {"options": ["独一"]}, {"points": "nan"}, {"points": "-1"}],
)
def test_a_bad_edit_is_refused(paper, changes):
    with pytest.raises(GaokaoError):
        revise(paper.questions[0], **changes)


def test_marks_stay_on_their_characters(paper):
    old = paper.passages[0]
    new = revise_passage(old, "那年，" + old.text.replace("解开", "慢慢解开") + "完")
    assert [new.text[mark.start : mark.end] for mark in new.marks] == ["渡口", "船工慢慢解开缆绳"]
    assert revise_passage(old, "别的。").marks == []


def test_correcting_a_key_regrades_and_updates_the_mistakes(bank, paper_id, student, edit):
    attempts.record(bank, student, browse.entry(bank, 1).question, "C", paper_id=1, mode="exam")
    assert selection.counts(bank, student).mistakes == 1
    assert edit(1, answer="C") == 1
    assert selection.counts(bank, student).mistakes == 0
    assert edit(1, answer="") == 1
    assert bank.value("select score from attempts") is None
    assert browse.papers(bank)[0].keyless == 2


def test_an_answer_survives_its_option_being_removed_and_put_back(bank, paper_id, student, edit):
    attempts.record(bank, student, browse.entry(bank, 1).question, "A", paper_id=1, mode="exam")
    edit(1, options=["武昌", "广州", "长沙"])
    assert (browse.entry(bank, 1).question.answer, bank.value("select score from attempts")) == (
        "A",
        0,
    )
    edit(1, options=["武昌", "广州", "长沙", "南京"], answer="D")
    assert bank.value("select score from attempts") == 1


def test_pages_by_tag_and_kind(bank, paper_id):
    editing.tag(bank, [1, 6], add=["文学"])
    assert browse.tags(bank)[0] == browse.tags(bank, paper_id)[0] == ("文学", 4)
    page = browse.page(bank, Scope(tag="文学"), offset=1, limit=2)
    assert ([each.id for each in page.entries], page.total) == ([2, 5], 4)
    for paper in (None, paper_id):
        assert browse.question_ids(bank, Scope(paper, "文学", "choice")) == [1, 6]


def test_an_assembled_paper_shares_its_questions(bank, paper_id, edit):
    quiz = editing.assemble(bank, "小测", [6, 1, 5])
    edit(1, answer="D")
    questions = browse.paper(bank, quiz).questions
    assert [(each.id, each.number) for each in questions] == [("6", "1"), ("5", "2"), ("1", "3")]
    assert questions[2].answer == "D"
    trash.delete_paper(bank, paper_id)
    assert browse.question_ids(bank) == [1, 5, 6]
    assert browse.entry(bank, 1).paper_title == "小测"


def test_an_assembled_cloze_question_keeps_its_blanks_number(bank, paper_id):
    editing.update_passage(bank, 1, "钟敲了___6___。")
    quiz = editing.assemble(bank, "小测", [3, 6])
    assert [each.number for each in browse.paper(bank, quiz).questions] == ["1", "6"]


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_deletions_are_undone_in_any_order(bank, paper_id, order):
    quiz = editing.assemble(bank, "小测", [1, 2])

    def state():
        found = search.questions(bank, "辛亥").total
        return browse.papers(bank), browse.page(bank), browse.tags(bank), found

    before = state()
    deletions = [
        trash.delete_paper(bank, paper_id),
        trash.delete_questions(bank, [1]),
        trash.delete_paper(bank, quiz),
    ]
    assert state() == ([], browse.Page([], 0), [], 0)
    for at in order:
        assert trash.undo(bank, deletions[at].id) == deletions[at]
    assert state() == before
    assert trash.undo(bank) is None


def test_a_passage_leaves_with_its_last_question(bank, paper_id):
    trash.delete_questions(bank, [5, 6])
    assert browse.paper(bank, paper_id).passages == []


def test_profiles(bank, student):
    other = students.add(bank, " 学生乙 ")
    with pytest.raises(GaokaoError):
        students.add(bank, "學生 乙")
    students.use(bank, student)
    assert [each.name for each in students.profiles(bank)] == ["学生甲", "学生乙"]
    trash.delete_student(bank, student)
    assert students.profiles(bank) == [other]
    trash.undo(bank)
    assert len(students.profiles(bank)) == 2


def test_a_suggestion_is_a_key_only_once_accepted(bank, paper_id, student):
    attempts.record(bank, student, browse.entry(bank, 6).question, "B", paper_id=1, mode="exam")
    answers = {"1": ("C", 0.9), "2": ("A", 0.3), "5": ("拟人", 0.9), "6": ("B", 0.8)}
    found = suggestions.check_paper(bank, paper_id, FakeReaders(answers))
    verdicts = ["disagrees", "unsure", "skipped", "skipped", "agrees", "suggests"]
    assert [each.verdict for each in found] == verdicts
    assert found[5].answer == Answer(
        "6", "B", 0.8, True, (Evidence("重庆", 0, 2),), weights="span@0001"
    )
    assert browse.entry(bank, 6).question.answer is bank.value("select score from attempts") is None
    assert suggestions.accept(bank, 6) == 1
    assert browse.entry(bank, 6).question.answer == "B"


def test_dismissed_and_outdated_suggestions_are_not_shown(bank, paper_id):
    readers = FakeReaders({"1": ("C", 0.9), "6": ("B", 0.8)})
    suggestions.check_paper(bank, paper_id, readers)
    suggestions.dismiss(bank, 1)
    suggestions.check_paper(bank, paper_id, readers)
    editing.update_passage(bank, 1, "换了材料。")
    assert [each.entry.id for each in suggestions.findings(bank, paper_id)] == [2, 3, 4]
    with pytest.raises(GaokaoError):
        suggestions.accept(bank, 6)


def test_a_cancelled_check_keeps_what_was_done(bank, paper_id):
    def cancel(done, total):
        if done == 2:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        suggestions.check_paper(bank, paper_id, FakeReaders({}), cancel)
    assert len(suggestions.findings(bank, paper_id)) == 2


def test_saved_answers_are_kept_for_each_set_of_weights(bank, paper):
    for weights in ("span@0001", "span@0002", "span@0002"):
        bank.save_answers(
            paper, [Answer(each.id, "B", weights=weights) for each in paper.questions]
        )
    assert (browse.count(bank), bank.value("select count(*) from suggestions")) == (6, 12)
    assert suggestions.findings(bank, 1)[0].answer.weights == "span@0002"
