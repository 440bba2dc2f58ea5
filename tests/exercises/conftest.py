import zlib
from pathlib import Path

import numpy as np
import pytest

from gaokao_qa.readers import routing
from gaokao_qa.readers.cloze import filling
from gaokao_qa.readers.cloze.locate import locate


class FakeReader:
    """The real readers' routing and calibration around made-up scores.

    `fits(text, word)` says whether another word suits the blank as well as the author's does.
    """

    def __init__(self, fits=lambda text, word: False):
        self.fits, self.asked = fits, []

    def answer(self, questions):
        for question in questions:
            assert routing.route(question) == "word"
            self.asked.append(question)
            gaps = locate(question)
            offer = filling.Offer.of(question, gaps)
            ((key, *rivals),) = offer.fillers
            scores = [0, *(self.score(gaps.text, key, word) for word in rivals)]
            odds = offer.probabilities([np.array(scores)])
            best = int(odds.argmax())
            yield filling.option_answer(question, gaps, odds, best, odds[best], "fake@1")

    def score(self, text, key, word):
        return -0.5 if self.fits(text, word) else -6 - zlib.crc32((key + word).encode()) % 300 / 100


@pytest.fixture
def make_reader():
    return FakeReader


@pytest.fixture
def story():
    return Path(__file__).with_name("story.txt").read_text(encoding="utf-8").rstrip()


@pytest.fixture
def science():
    return Path(__file__).with_name("science.txt").read_text(encoding="utf-8").rstrip()
