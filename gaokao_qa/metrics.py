"""Exact match and F1, as each data set's official scorer defines them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache
from typing import Any

from gaokao_qa.formats.answers import WORD_CLOZE
from gaokao_qa.formats.sharc import decision_of

_CMRC_IGNORED = str.maketrans("", "", "-:_*^/\\~`+=，。：？！“”；’《》·、「」（）－～『』")
_DUREADER_IGNORED = str.maketrans("", "", ":_`，。：？！()“”；’《》·、,「」（）－～『』|")
_CMRC_HAN = re.compile(r"([\u4e00-\u9fa5])")
_DUREADER_HAN = re.compile(
    r"([=\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002ceaf\U0002f800-\U0002fa1f])"
)


@dataclass(frozen=True)
class Metric:
    name: str
    normalise: Callable[[str], str]
    split: Callable[[str], list[str]]

    def exact(self, prediction: str, references: Sequence[str]) -> bool:
        return self.normalise(prediction) in map(self.normalise, references)

    def f1(self, prediction: str, references: Sequence[str]) -> float:
        """Both scorers count the longest common run of tokens, not all shared tokens."""
        given = self.split(self.normalise(prediction))
        best = 0.0
        for reference in references:
            wanted = self.split(self.normalise(reference))
            run = SequenceMatcher(None, given, wanted, autojunk=False).find_longest_match().size
            best = max(best, 2 * run / (len(given) + len(wanted)) if run else 0.0)
        return best


@cache
def _word_tokenizer() -> Any:
    from nltk.tokenize import NLTKWordTokenizer

    return NLTKWordTokenizer()


def _split_cmrc(text: str) -> list[str]:
    tokens: list[str] = []
    for index, part in enumerate(_CMRC_HAN.split(text)):
        if part:
            tokens += [part] if index % 2 else _word_tokenizer().tokenize(part)
    return tokens


CMRC = Metric("cmrc2018", lambda text: text.lower().strip().translate(_CMRC_IGNORED), _split_cmrc)
DUREADER = Metric(
    "dureader",
    lambda text: text.lower().translate(_DUREADER_IGNORED),
    lambda text: [part for part in _DUREADER_HAN.split(text) if part],
)


EXACT = Metric("accuracy", str.strip, list)
# Any follow-up question matches any other; BLEU judges the wording.
DECISION = Metric("sharc", decision_of, list)


def percent(values: Sequence[float]) -> float | None:
    return round(100 * sum(values) / len(values), 2) if values else None


def metric_for(dataset: str | None) -> Metric:
    """SQuAD's own scorer splits at spaces, which Chinese lacks, so its layout takes CMRC's."""
    if dataset == "sharc":
        return DECISION
    if dataset in (*WORD_CLOZE, "cmrc2019", "c3", "choice", "replies"):
        return EXACT
    return DUREADER if dataset and dataset.startswith("dureader") else CMRC
