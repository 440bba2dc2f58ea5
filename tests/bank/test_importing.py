from copy import deepcopy
from dataclasses import replace

import pytest

from gaokao_qa.bank import attempts, browse, editing, exporting, importing, search, trash
from gaokao_qa.bank.browse import Scope
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Paper, Passage, Question
from gaokao_qa.formats.keyless import without_keys


@pytest.fixture
def source(tmp_path):
    (path := tmp_path / "练习.docx").touch()
    return path


@pytest.fixture
def paper_id(bank, paper, source):
    return importing.add_paper(bank, paper, source).paper_id


@pytest.fixture
def answer(bank, paper_id, student):
    def give(question_id, response):
        question = browse.entry(bank, question_id).question
        attempts.record(bank, student, question, response, paper_id=paper_id, mode="practice")

    return give


def given(bank):
    return [tuple(row) for row in bank.rows("select question_id, response, score from attempts")]


def test_a_paper_comes_out_as_it_went_in(bank, paper, paper_id):
    assert exporting.gather(bank, Scope(paper_id)) == paper


def test_importing_again_keeps_attempts_and_edits(bank, paper, paper_id, source, edit, answer):
    answer(1, "B")
    edit(1, stem="完全改写过的题干", answer="C", number="一")
    editing.tag(bank, [2], add=["易错"], remove=["文学"])
    editing.update_passage(bank, 1, "老师重写的材料。")
    editing.rename_paper(bank, paper_id, "期中")
    trash.delete_questions(bank, [3])
    before = browse.paper(bank, paper_id)
    again = importing.add_paper(bank, paper, source)
    assert (again.is_new, again.added, again.updated) == (False, 0, 0)
    assert [each.where for each in again.problems] == ["第 3 题"]
    assert browse.paper(bank, paper_id) == before
    assert given(bank) == [(1, "B", 0)]


@pytest.mark.parametrize("how", ["saved over", "renamed", "copied"])
def test_a_changed_file_updates_its_paper(bank, paper, paper_id, source, edit, answer, how):
    answer(1, "B")
    edit(1, explanation="老师的解析")
    paper.questions[0].stem = "辛亥革命最先爆发于哪座城市？"
    paper.questions[2].answer = "错误"
    paper.passages[0].text += "雾散了。"
    paper.questions.insert(1, Question("1#2", "新加的一题", number="1"))
    path = source if how == "saved over" else source.with_stem("练习（改）")
    paper.title = path.stem
    if how == "renamed":
        source.rename(path)
    again = importing.add_paper(bank, paper, path)
    assert (again.paper_id, again.added, again.updated, again.problems) == (paper_id, 1, 2, [])
    stored = browse.paper(bank, paper_id)
    assert [each.stem for each in stored.questions] == [each.stem for each in paper.questions]
    assert stored.questions[0].explanation == "老师的解析"
    assert [each.text for each in stored.passages] == [paper.passages[0].text]
    assert given(bank) == [(1, "B", 1)]
    assert (search.questions(bank, "首先").total, search.questions(bank, "最先").total) == (0, 1)


def test_an_edit_stands_when_the_file_changes_the_same_part(bank, paper, paper_id, source, edit):
    edit(1, answer="C")
    paper.questions[0].answer = "D"
    assert len(importing.add_paper(bank, paper, source).problems) == 1
    assert browse.entry(bank, 1).question.answer == "C"
    assert importing.add_paper(bank, paper, source).problems == []


def test_answers_and_an_edited_key_follow_moved_options(bank, paper, source, edit, answer):
    answer(1, "C")
    edit(1, answer="C")
    paper.questions[0].options, paper.questions[0].answer = ["武昌", "南京", "长沙", "广州"], "A"
    for _ in range(2):
        assert importing.add_paper(bank, paper, source).problems == []
        assert browse.entry(bank, 1).question.answer == "D"
        assert given(bank) == [(1, "D", 1)]


def test_a_question_gone_from_the_file_stays_only_if_worked_on(bank, paper, source, answer):
    answer(1, "B")
    shorter = replace(paper, questions=paper.questions[2:])
    again = importing.add_paper(bank, shorter, source)
    assert (again.removed, len(again.problems)) == (1, 1)
    assert browse.question_ids(bank, Scope(1)) == [3, 4, 5, 6, 1]
    importing.add_paper(bank, paper, source)
    assert browse.question_ids(bank, Scope(1)) == [1, 2, 3, 4, 5, 6]


def test_a_copy_without_keys_erases_none_and_one_with_keys_fills_them(bank, paper):
    keyless = without_keys(paper)
    keyless.questions[1].kind = "choice"
    for version in (keyless, paper, keyless):
        importing.add_paper(bank, version)
    assert exporting.gather(bank, Scope()) == paper


def test_a_related_paper_shares_questions_and_takes_none_away(bank, paper, paper_id, source):
    other = Paper("理科卷", paper.passages, [*paper.questions[1:], Question("7", "只在理科卷")])
    imported = importing.add_paper(bank, other, source.with_stem("other"))
    assert (imported.is_new, imported.added, browse.count(bank)) == (True, 1, 7)
    assert browse.paper(bank, paper_id).questions[0].stem == paper.questions[0].stem


def test_changing_one_file_leaves_a_paper_from_another_alone(bank, paper, paper_id, source):
    quiz = Paper("小测", paper.passages, [paper.questions[0], paper.questions[5]])
    quiz, path = deepcopy(quiz), source.with_stem("quiz")
    quiz_id = importing.add_paper(bank, quiz, path).paper_id
    quiz.questions[0].answer = "D"
    quiz.passages[0].text += "小测里多了一句。"
    importing.add_paper(bank, quiz, path)
    assert exporting.gather(bank, Scope(paper_id)) == paper
    assert exporting.gather(bank, Scope(quiz_id)) == quiz


def test_the_same_questions_in_another_order_are_another_paper(bank, paper, paper_id, source):
    paper.questions.reverse()
    imported = importing.add_paper(bank, paper, source.with_stem("B"))
    assert (imported.is_new, imported.added) == (True, 0)


def test_a_file_name_used_again_for_new_sums_is_a_new_paper(bank, source):
    for week in (1, 2):
        sums = [
            Question(str(n), f"计算 {week}{n} + 5 的结果", answer=f"{week}{n + 5}") for n in (1, 2)
        ]
        assert importing.add_paper(bank, Paper("作业", questions=sums), source).is_new


def test_repeats_within_a_file_are_all_kept_once(bank):
    repeats = Paper("重复", questions=[Question(str(n), "同一题") for n in range(8)])
    assert [importing.add_paper(bank, repeats).added for _ in range(2)] == [8, 0]


def test_a_plain_passage_imports_once(bank, source):
    for text in ("山中有一座小小的邮局。", "山中有一座小小的邮局。", "山中有一座很小的邮局。"):
        importing.add_paper(bank, Paper("邮局", [Passage(1, text)]), source)
    [info] = browse.papers(bank)
    assert [each.text for each in browse.passages(bank, info.id)] == [text]


def test_importing_a_deleted_paper_brings_it_back(bank, paper, paper_id):
    trash.delete_paper(bank, paper_id)
    assert importing.add_paper(bank, paper).paper_id == paper_id
    assert (browse.count(bank), trash.deletions(bank)) == (6, [])


def test_fixes_made_in_the_preview_outlast_the_next_import(bank, paper, source):
    fixed = deepcopy(paper)
    fixed.title, fixed.questions[0].answer = "改过的标题", "A"
    fixed.passages[0].text += "补上一句。"
    fixed.passages.append(Passage(2, "另一篇材料。"))
    fixed.questions[3].passage = fixed.passages[1]
    fixed.questions[2] = Question("new", "预览时加的题", number="3")
    importing.add_paper(bank, fixed, source, as_read=paper)
    importing.add_paper(bank, paper, source)
    stored = exporting.gather(bank, Scope())
    stored.questions[2].id = "new"
    assert stored == fixed


def test_a_failed_import_leaves_nothing(bank, paper):
    paper.questions[-1].explanation = "残缺\ud800"
    with pytest.raises(GaokaoError):
        importing.add_paper(bank, paper)
    assert (browse.papers(bank), browse.count(bank)) == ([], 0)


def test_a_broken_record_is_reported_and_left_out(bank, paper):
    paper.questions[0].error = "缺少题干"
    imported = importing.add_paper(bank, paper)
    assert imported.added == 5
    assert "缺少题干" in imported.problems[0].message
