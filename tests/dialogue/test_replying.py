import json
from dataclasses import asdict

import pytest

from gaokao_qa.exam import Turn
from gaokao_qa.readers.dialogue.ranking import rank
from gaokao_qa.readers.dialogue.records import Ranking


def by_digit(turns, reply):
    return int(reply[-1])


def test_measures_follow_the_corpora(cli, scripted, tmp_path):
    scripted(by_digit)
    groups = {"甲": "100000", "乙": "010001", "丙": "000000", "丁": "111111"}
    rows = [
        f"{label}\t{turn}\t回复{9 - at}"
        for turn, own in groups.items()
        for at, label in enumerate(own)
    ]
    (tmp_path / "a.tsv").write_text("\n".join(rows), encoding="utf-8")
    scores = json.loads(cli("evaluate", tmp_path / "a.tsv", "--json")[1])
    expected = {"R@1": 50, "R@2": 75, "R@5": 75, "MAP": 70.83, "MRR": 75, "P@1": 50, "groups": 2}
    assert {name: scores[name] for name in expected} == expected


def test_reply_ranks_candidates(cli, scripted):
    scripted(by_digit)
    arguments = ["reply", "甲：你好 乙：几号？", "--option", "是1", "--option", "是5"]
    record = json.loads(cli(*arguments, "--json")[1])
    assert (record["answer"], record["reply"], record["answerable"]) == (1, "是5", True)
    assert [each["index"] for each in record["ranking"]] == [1, 0]
    assert record["evidence"] == [{"text": "几号？", "start": 0, "end": 3, "turn": 1, "weight": 1}]
    assert "建议回复：是5" in cli(*arguments)[1]


def test_reply_says_when_nothing_fits(cli, scripted, examples):
    scripted(lambda turns, reply: -4)
    status, shown, _ = cli("reply", "晚饭吃鱼吧", "--replies", examples / "stock-replies.txt")
    assert status == 0 and shown.startswith("没有合适的回复")


def test_a_stored_question_counts_for_its_reply(scripted, examples):
    readers = scripted(lambda turns, reply: -4)
    ranking = rank(readers, [Turn("", "课本丢了怎么办")], examples / "stock-replies.txt")
    assert ranking.fits and ranking.replies[0].index == 4
    assert Ranking.from_record(json.loads(json.dumps(asdict(ranking)))) == ranking


def test_a_long_file_is_searched_and_followed_as_it_changes(scripted, tmp_path):
    readers, path = scripted(lambda turns, reply: 3 * ("雨伞" in reply)), tmp_path / "a.txt"
    lines, asked = [f"第{n}号在楼上" for n in range(5000)], [Turn("", "我的雨伞在哪儿")]
    path.write_text("\n".join(lines), encoding="utf-8")
    assert len(rank(readers, asked, path).replies) <= 32
    assert rank(readers, [Turn("", "吃饭")], path) == Ranking(())
    path.write_text("\n".join([*lines, "雨伞放门口了"]), encoding="utf-8")
    assert rank(readers, asked, path).replies[0].index == 5000


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["甲：你好"], 2, "--replies"),
        (["甲： 乙：", "--option", "好"], 1, "对话是空的"),
        (["missing.txt", "--option", "好"], 1, "missing.txt"),
        (["你好", "--replies", "missing.txt"], 1, "missing.txt"),
        (["How are you", "--option", "I am fine, thank you"], 1, "不是中文"),
    ],
)
def test_bad_input_names_its_cause(cli, arguments, status, cause):
    found, _, message = cli("reply", *arguments)
    assert found == status and cause in message
