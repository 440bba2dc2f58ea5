import random

from gaokao_models.tokenizer import Tokenizer
from gaokao_qa.exam import Turn
from gaokao_qa.readers.dialogue.inputs import Context, DialogueSettings
from gaokao_qa.readers.dialogue.phrases import Phrases
from gaokao_qa.training.dialogue.associations import fit_phrases
from gaokao_qa.training.dialogue.backbone import triples
from gaokao_qa.training.dialogue.corpus import read_cuts
from gaokao_qa.training.dialogue.examples import labelled_example
from gaokao_qa.training.dialogue.negatives import Negatives


def test_a_triple_for_each_clause_that_has_one():
    text = "好的，我想买苹果。哥哥喜欢足球"
    assert ["".join(text[at] for at in each) for each in triples(text)] == ["我买苹", "哥喜足"]


def test_shuffled_turns_are_labelled_with_where_they_belong(tiny_encoder, dialogues):
    tokenizer, turns = Tokenizer(tiny_encoder), [Turn("", text) for text in dialogues[0]]
    context = Context(turns, tokenizer, DialogueSettings(200, 40, 40, 20))
    made = [
        labelled_example(context, turns, ["好"], ["行"], 0.3, random.Random(seed))
        for seed in range(20)
    ]
    shuffled = [example for example in made if example["shuffled"].any()]
    assert 0 < len(shuffled) < len(made)
    for example in shuffled:
        for end, age in example["shuffled"]:
            own = [*context.read[age].ids, tokenizer.sep]
            assert example["ids"][: end + 1].tolist()[-len(own) :] == own


def test_each_kind_of_wrong_reply(dialogue_file, dialogues):
    cuts = [cut for _, cut in read_cuts(dialogue_file)]
    negatives, cut, draw = Negatives(cuts), cuts[2], random.Random(0)
    assert set(negatives.draw(cut, 3, draw, own=1)) < set(dialogues[0])
    assert negatives.draw(cut, 1, draw, alike=1)[0] in dialogues[1] + dialogues[2]
    assert dialogues[0][cut.at] not in negatives.draw(cut, 30, draw)
    assert len(read_cuts(dialogue_file, leave_out="航天")) == len(cuts) - 4


def test_the_phrase_table_learns_what_answers_what(dialogue_file, dialogues):
    phrases = fit_phrases([cut for _, cut in read_cuts(dialogue_file, weight=1)])
    for right, turns in enumerate(dialogues):
        clues, _ = phrases.clues(turns[:2], [other[2] for other in dialogues])
        assert clues[:, 0].argmax() == right


def test_a_rare_phrase_counts_only_if_it_sets_a_reply_apart():
    clues, turns = Phrases.from_record(None).clues, ["你好", "去过敦煌吗"]
    apart, shared = clues(turns, ["敦 煌 很 美", "我饿了", "去过敦煌吗？"])
    assert (shared > 0).tolist() == [[False, True], [False, False], [False, False]]
    assert apart[0, 1] > 0 and not clues(turns, ["敦煌很美", "敦煌很远"])[0].any()
