import random

import pytest

from gaokao_qa.bank import editing, importing, search
from gaokao_qa.bank.browse import Scope
from gaokao_qa.exam import Paper, Passage, Question
from gaokao_qa.text import pinyin


def found(bank, query, *scope, **options):
    return [each.id for each in search.questions(bank, query, *scope, **options).entries]


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        *[
            (query, [1])
            for query in ("亥", "亥革", "首先爆發於哪座城市？", "辛亥 长沙", "新军", "近代史")
        ],
        *[(query, [1]) for query in ("xinhai", "xhgm", "XinHai", "ｘｈ", "xin hai", "xin'hai")],
        *[(query, [1]) for query in ("xinhaig", "辛亥geming", "changsha", "xinhai wuchang")],
        *[(query, [5, 6]) for query in ("缆绳", "chongqing", "yinhang", "cqddk")],
        ("lvshui", [4]),
        ("钟敲", [6, 5]),
        *[(query, []) for query in ("南京武昌", "辛革", "zhongqing", "hai xin", "辛亥 李白")],
    ],
)
def test_queries(bank, paper_id, query, ids):
    assert found(bank, query) == search.question_ids(bank, query) == ids


def test_every_substring_is_found_and_nothing_else(bank):
    chance = random.Random(0)
    alphabet = "天地人山水12，%_\"*()-'𠮷"
    stems = ["".join(chance.choices(alphabet, k=12)) for _ in range(40)]
    importing.add_paper(bank, Paper("随机", questions=[Question(stem, stem) for stem in stems]))
    for _ in range(200):
        start = chance.randrange(12)
        query = chance.choice(stems)[start : start + chance.randint(1, 5)]
        assert found(bank, query) == [at for at, stem in enumerate(stems, 1) if query in stem]


@pytest.mark.parametrize(
    "query", ["a OR", "NEAR(a b)", "tokens:辛", "^", "辛\0x", "''", "ü", "\x7f辛x"]
)
def test_query_syntax_is_only_text(bank, paper_id, query):
    assert found(bank, query) == []


def test_words_of_english_and_of_a_sentence(bank, paper_id):
    importing.add_paper(bank, Paper("英语", questions=[Question("1", "She doesn't like Reading.")]))
    assert found(bank, "read") == found(bank, "doesn't like") == [7]
    assert (found(bank, "城市爆发"), found(bank, "城市爆发", by_words=True)) == ([], [1])


def test_the_index_follows_edits(bank, paper_id, edit):
    edit(1, stem="武昌起义在哪里？")
    editing.update_passage(bank, 1, "汽笛响了。")
    queries = ("辛亥", "qiyi", "缆绳", "汽笛")
    assert [found(bank, query) for query in queries] == [[], [1], [], [5, 6]]


def test_scopes(bank, paper_id):
    quiz = editing.assemble(bank, "小测", [6])
    scopes = (Scope(quiz), Scope(tag="文学"), Scope(kind="cloze"))
    assert [found(bank, "渡口", scope) for scope in scopes] == [[6], [5], []]


def test_paging_past_the_count(bank, monkeypatch):
    monkeypatch.setattr(search, "COUNTED_AHEAD", 3)
    importing.add_paper(bank, Paper("多", questions=[Question(str(n), f"题{n}") for n in range(9)]))
    pages = [search.questions(bank, "题", offset=offset, limit=3) for offset in (0, 3, 6)]
    assert [each.id for page in pages for each in page.entries] == list(range(1, 10))
    assert [(page.total, page.exact) for page in pages] == [(6, False), (9, True), (9, True)]


def test_a_passage_without_questions_is_found(bank, paper_id):
    importing.add_paper(bank, Paper("短文", [Passage(1, "另一个渡口。")]))
    assert len(search.passages(bank, "渡口")) == 2
    assert [hit.paper_title for hit in search.lone_passages(bank, "dukou")] == ["短文"]


def test_a_syllable_a_character():
    assert pinyin.syllables("銀行A，行走") == ["yín", "háng", "", "", "xíng", "zǒu"]
