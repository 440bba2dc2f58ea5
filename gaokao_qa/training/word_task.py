"""Training the character-word fused reader and the SAW reader."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import Any

from gaokao_models.batches import Example
from gaokao_models.calibration import fit_logistic
from gaokao_models.tokenizer import Tokenizer
from gaokao_qa.exam import Passage, Question
from gaokao_qa.metrics import percent
from gaokao_qa.readers.cloze.document import Document
from gaokao_qa.readers.cloze.filling import Offer, signals
from gaokao_qa.readers.cloze.inputs import Asked, Sheet, Vocabulary
from gaokao_qa.readers.cloze.locate import locate
from gaokao_qa.readers.cloze.word_reader import WordReader, WordSettings, sheets_for
from gaokao_qa.readers.routing import route
from gaokao_qa.text.fold import fold
from gaokao_qa.text.subwords import learn_subwords
from gaokao_qa.training import word_examples as generated
from gaokao_qa.training.task import Figures, Task

_SHORTEST_STORY = 100
_CHARACTERS_A_BLANK = 40
# A word is rare if it is not among this many of the training stories' commonest.
_COMMON_WORDS = 3000


class WordTask(Task):
    settings_type = WordSettings

    def __init__(self, config: dict[str, Any], tokenizer: Tokenizer) -> None:
        super().__init__(config, tokenizer)
        self._vocabulary = Vocabulary(config)

    @staticmethod
    def usable(question: Question) -> bool:
        return bool(question.passage and question.gold()) and route(question) == "word"

    @staticmethod
    def vocabulary(network: dict[str, Any], stories: Sequence[Passage]) -> dict[str, str]:
        words = (
            fold(story.text[slice(*w)]) for story in stories for w in generated.story_words(story)
        )
        counts = Counter(word for word in words if word.isalnum())
        size = network["subwords"] if network["units"] == "subwords" else 0
        return {
            "words": " ".join(word for word, _ in counts.most_common(network["short_list"])),
            "subwords": " ".join(learn_subwords(counts, size, network["goodness"])),
        }

    def examples(
        self,
        item: Question | Passage,
        draw: random.Random,
        *,
        unsegmented: float = 0.45,
        with_options: int = 1,
        quoted: float = 0.2,
        flatten: float = generated.FLATTEN,
    ) -> Iterator[Example]:
        """A story's window gets several blanks, so that one pass of the encoder teaches more."""
        if isinstance(item, Question):
            yield from self._from_question(item)
            return
        text, words, size = fold(item.text), generated.story_words(item), self.settings.window
        for _ in range(max(1, round(len(text) / size)) if len(text) >= _SHORTEST_STORY else 0):
            start = max(0, min(draw.randrange(len(text)) - size // 2, len(text) - size))
            within = range(start, min(len(text), start + size))
            places = generated.recurring_nouns(
                text, words, within, len(within) // _CHARACTERS_A_BLANK, draw, flatten
            )
            asked, whole = list(map(Asked, places)), text
            for _ in range(with_options):
                if free := generated.content_words(text, words, within, places):
                    places.append(draw.choice(free))
                    asked.append(
                        Asked(places[-1], generated.options_for(text[slice(*places[-1])], draw))
                    )
            if draw.random() < quoted and (
                free := generated.content_words(text, words, within, places)
            ):
                places.append(draw.choice(free))
                whole, blank = generated.with_quoted_sentence(text, places[-1], draw)
                asked.append(blank)
            if asked:
                ends = [] if draw.random() < unsegmented else item.word_ends
                document = Document(
                    whole, len(text), [a.blank for a in asked], ends, self.tokenizer
                )
                stretches = [(within.start, within.stop), (len(text), len(whole))]
                window = [
                    token for edges in stretches for token in range(*map(document.token_at, edges))
                ]
                sheet = Sheet(document, window, asked, self.tokenizer, self.settings.outside)
                yield from generated.labelled(
                    sheet, self._vocabulary, [text[slice(*p)] for p in places]
                )

    def _from_question(self, question: Question) -> Iterator[Example]:
        gaps, key = locate(question), (question.gold() or [""])[0]
        assert gaps is not None
        offer = Offer.of(question, gaps) if question.options else None
        answers = (
            dict(zip(ascii_uppercase, offer.parts, strict=False)).get(key, [])
            if offer
            else key.split("\n")
        )
        sheets = sheets_for(question, gaps, offer, self.tokenizer, self.settings)
        for sheet, answer in zip(sheets, answers, strict=False):
            yield from generated.labelled(sheet, self._vocabulary, [answer])

    def calibrate(
        self, reader: WordReader, held_out: Sequence[Question | Passage]
    ) -> tuple[dict[str, Any], Figures]:
        draw = random.Random(0)
        questions = [item for item in held_out if isinstance(item, Question)]
        for story in (item for item in held_out if isinstance(item, Passage)):
            questions += generated.held_out_questions(story, 3, draw)
        common = set(self.config["vocabulary"]["words"].split()[:_COMMON_WORDS])
        cases: dict[str, list[tuple[float, bool]]] = {"words": [], "options": []}
        rare = []
        for start in range(0, len(questions), 64):
            group = questions[start : start + 64]
            for question, filled in zip(group, reader.fill(group), strict=True):
                gold = question.gold() or []
                right = reader.conclude(question, filled).answer in gold
                if filled.options is not None:
                    cases["options"].append((filled.options.max(), right))
                elif len(filled.words) == 1:
                    cases["words"].append((filled.words[0][1], right))
                    rare += [right] * (fold(gold[0]) not in common)
        calibration = {
            name: fit_logistic(
                [signals(p) for p, _ in own], [r for _, r in own], reader.calibration[name]
            )
            for name, own in cases.items()
        }
        return calibration, {
            "questions": len(cases["words"]),
            "accuracy": percent([right for _, right in cases["words"]]),
            "rare_questions": len(rare),
            "rare_accuracy": percent(rare),
            "option_questions": len(cases["options"]),
            "option_accuracy": percent([right for _, right in cases["options"]]),
        }
