"""Subject, verb and object, found by word order and parts of speech, without a parser."""

import re
from collections.abc import Iterator

from gaokao_qa.text.fold import fold
from gaokao_qa.text.lexicon import part_of_speech
from gaokao_qa.text.words import word_spans

_CLAUSE = re.compile(r"[^\s,.!?;:。…]+")
_AUXILIARIES = frozenset(["想", "要", "会", "能", "可以", "应该", "可能", "能够", "得", "请"])
_ASKING = frozenset(["什么", "怎么", "哪", "哪里", "哪儿", "多少", "怎么样", "为什么"])


def triples(text: str) -> Iterator[tuple[int, int, int]]:
    """Where the three words start, for each clause that has them.

    The verb is the first full verb behind a noun or pronoun, the subject the nearest such word
    before it, and the object the clause's last.
    """
    for clause in _CLAUSE.finditer(fold(text)):
        subject = verb = target = None
        for start, end in word_spans(clause[0], guess=False):
            word = clause[0][start:end]
            tag, place = part_of_speech(word), clause.start() + start
            if tag[:1] in ("n", "r", "s") or tag == "vn":
                if verb is not None:
                    target = place
                elif word not in _ASKING:
                    subject = place
            elif tag == "v" and verb is None and subject is not None and word not in _AUXILIARIES:
                verb = place
        if subject is not None and verb is not None and target is not None:
            yield subject, verb, target
