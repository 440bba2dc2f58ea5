"""Training the dialogue reader, on whole dialogues or on groups that come with their labels."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from gaokao_models.batches import Example
from gaokao_models.trainer.recipe import Source
from gaokao_qa.exam import Question, Turn
from gaokao_qa.readers.dialogue.inputs import Context, DialogueSettings
from gaokao_qa.readers.dialogue.reader import DialogueReader
from gaokao_qa.training.dialogue.associations import fit_phrases
from gaokao_qa.training.dialogue.calibration import Trial, calibrate
from gaokao_qa.training.dialogue.corpus import Cut, read_cuts
from gaokao_qa.training.dialogue.examples import labelled_example, unpunctuated, untidy_speakers
from gaokao_qa.training.dialogue.negatives import Negatives
from gaokao_qa.training.task import Figures, Task

_UNTIDY_SPEAKERS = 0.15
# Tokens of context. Reading only the latest turns buys more examples for the same time.
_ROOMS = (51, 64, 76, 96, 128)
_LONGEST_REPLY = 40


class DialogueTask(Task):
    settings_type = DialogueSettings

    @staticmethod
    def read(source: Source, path: Path) -> list[tuple[str, Cut]] | None:
        return read_cuts(
            path, source.options.get("leave_out", ""), source.options.get("counted", 0)
        )

    @staticmethod
    def usable(question: Question) -> bool:
        spoken = any(turn.text.strip() for turn in question.turns)
        return spoken and bool(question.options) and question.gold() is not None

    def survey(self, training: Mapping[str, Sequence[Any]]) -> None:
        files = {own[0].source: own for own in training.values() if own and isinstance(own[0], Cut)}
        self._negatives = {source: Negatives(cuts) for source, cuts in files.items()}
        items = (item for own in training.values() for item in own)
        self._counted = [item for item in items if isinstance(item, Cut) and item.weight]

    def examples(
        self,
        item: Cut | Question,
        draw: random.Random,
        *,
        negatives: int = 4,
        own: float = 0.1,
        alike: float = 0.4,
        plain: float = 0.3,
        shuffle: float = 0.12,
        echo: int = 20,
        counted: float = 0,
        leave_out: str = "",
    ) -> Iterator[Example]:
        """`own` and `alike` are shares of the negatives, `plain` of groups without punctuation.

        `shuffle` is the share whose turns are put out of order. With an `echo` of 0, a group
        costs a third less. `counted` and `leave_out` have been dealt with by `read`.
        """
        turns: Sequence[Turn]
        if isinstance(item, Cut):
            turns, right = item.dialogue[: item.at], [item.dialogue[item.at].text]
            wrong = self._negatives[item.source].draw(item, negatives, draw, own, alike)
            if draw.random() < _UNTIDY_SPEAKERS:
                turns = untidy_speakers(turns, draw)
            if draw.random() < plain:
                turns = [Turn(turn.speaker, unpunctuated(turn.text)) for turn in turns]
                right, wrong = ([*map(unpunctuated, texts)] for texts in (right, wrong))
        else:
            turns, (right, wrong) = item.turns, _labelled(item)
            right, wrong = right[:negatives], draw.sample(wrong, min(len(wrong), 2 * negatives))
        room = draw.choice(_ROOMS)
        settings = replace(self.settings, context=room, reply=_LONGEST_REPLY, echo=echo)
        shuffle *= self.config["network"]["order_loss"] > 0
        context = Context(turns, self.tokenizer, settings)
        yield labelled_example(context, turns, right, wrong, shuffle, draw)

    def calibrate(
        self, reader: DialogueReader, held_out: Sequence[Cut | Question]
    ) -> tuple[dict[str, Any], Figures]:
        """Each cut gets nine wrong replies from its domain, and every third look-alikes too."""
        trials, draw = [], random.Random(0)
        for number, item in enumerate(held_out):
            if isinstance(item, Question):
                trials.append(Trial("own groups", item.turns, *_labelled(item)))
            elif pool := self._negatives.get(item.source):
                turns, right = item.dialogue[: item.at], [item.dialogue[item.at].text]
                trials.append(Trial(Path(item.source).stem, turns, right, pool.draw(item, 9, draw)))
                if number % 3 == 0:
                    wrong = pool.draw(item, 9, draw, alike=1)
                    trials.append(Trial("look-alikes of all sources", turns, right, wrong))
        if self._counted:
            reader.phrases = fit_phrases(self._counted)
        return calibrate(reader, [trial for trial in trials if trial.right and trial.wrong])


def _labelled(question: Question) -> tuple[list[str], list[str]]:
    right = question.gold() or []
    return right, [option for option in question.options if option not in right]
