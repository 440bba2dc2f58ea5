import random

import pytest

from gaokao_models.tokenizer import Tokenizer
from gaokao_qa import Passage, Question, Readers, read_paper
from gaokao_qa.readers.selection import Pieces, best_first
from gaokao_qa.text.fold import fold
from gaokao_qa.training.span_calibration import without_answer
from gaokao_qa.training.span_examples import span_examples

ALPHABET = "江水，。！？；”  \n\r\u3000１a.Zİß①臺😀\u200d\ufe0f\u0301𠮷\x00\ud800"


@pytest.fixture(scope="module")
def tokenizer(tiny_encoder):
    return Tokenizer(tiny_encoder)


def test_folding():
    assert fold("ＤＮＡ“臺灣”①⼈") == 'dna"台湾"①人'


def test_windows_cover_any_text_exactly_once(tokenizer):
    draw = random.Random(0)
    for _ in range(200):
        text = "".join(draw.choices(draw.sample(ALPHABET, 6), k=draw.randrange(600)))
        assert len(fold(text)) == len(text)
        pieces = Pieces(text, tokenizer)
        scores = pieces.relevance("江水有多少？")
        windows = [
            [token for piece in window for token in pieces.tokens[piece]]
            for window in pieces.windows(scores, best_first(scores), 96, 176, 4)
        ]
        assert all(len(window) <= 176 for window in windows)
        assert sorted(token for window in windows for token in window) == [*range(len(pieces.ids))]


def test_the_sentence_asked_about_ranks_first(tokenizer, sample):
    pieces = Pieces(read_paper(sample).passages[0].text, tokenizer)
    first = pieces.tokens[best_first(pieces.relevance("都江堰的內江用於什麼？"))[0]]
    assert pieces.text[pieces.offsets[first.start][0] :].startswith("鱼嘴把江水")


def test_training_examples_point_at_the_answer_and_negatives_lack_it(tokenizer, sample):
    question = read_paper(sample).questions[2]
    pieces = Pieces(question.passage.text, tokenizer)
    positive, negative = span_examples(question, pieces, tokenizer, random.Random(0), 0, 1, 176)
    first, last = positive["gold"][0]
    answer = tokenizer.encode(question.references[0]).ids
    assert positive["ids"][first : last + 1].tolist() == answer
    assert negative["gold"].tolist() == [[0, 0]]
    assert answer[-2] not in negative["ids"]
    assert "泥沙" not in without_answer(question).passage.text


@pytest.mark.parametrize(
    "question",
    [
        Question("1", "请赏析文中画线的句子。", passage=Passage(1, "春风又绿江南岸。")),
        Question("1", "Who built it?", passage=Passage(1, "It was built by a local governor.")),
        Question("1", "三角形的内角和是多少？"),
    ],
)
def test_an_unsuited_question_is_skipped_without_loading_a_reader(question, tmp_path):
    (answer,) = Readers(weights=tmp_path).answer([question])
    assert answer.answer is None
    assert answer.skipped
