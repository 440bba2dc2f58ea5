"""A query, sentences and statements to judge against them, as the choice network's input."""

from collections.abc import Sequence

import numpy as np

from gaokao_models.batches import Example
from gaokao_models.tokenizer import Tokenizer
from gaokao_qa.readers.selection import claim_marks, match_lengths
from gaokao_qa.text.fold import fold

LONGEST_QUERY = 96
LONGEST_STATEMENT = 128
_LAST_POSITION = 511


def choice_example(
    tokenizer: Tokenizer,
    query: str,
    sentences: Sequence[Sequence[int]],
    statements: Sequence[str],
    rivals: bool,
) -> Example:
    """`sentences` are token ids. `rivals` says that exactly one statement is right."""
    asked = tokenizer.encode(fold(query)).ids[-LONGEST_QUERY:]
    offered = [tokenizer.encode(fold(each)).ids[:LONGEST_STATEMENT] for each in statements]
    sentences = sentences or [[tokenizer.unk]]
    passage = [token for sentence in sentences for token in sentence]

    lead = 1 + len(asked)
    # The statements' positions lie between the query's and the passage's.
    resume = lead + max(map(len, offered))
    ids = [tokenizer.cls, *asked, tokenizer.sep, *passage, tokenizer.sep]
    segments = [0] * (lead + 1) + [1] * (len(passage) + 1)
    positions = [*range(lead), *range(resume, resume + len(passage) + 2)]
    mentioned = np.max([match_lengths(passage, own) for own in (asked, *offered)], axis=0)
    matches = [0, *claim_marks(asked, passage), 0, *mentioned, 0]
    blocks = [0] * len(ids)
    options = np.zeros((len(offered), 1 + resume - lead), np.int16)
    for row, own in enumerate(offered):
        options[row, : 1 + len(own)] = range(len(ids), len(ids) + 1 + len(own))
        ids += [tokenizer.cls, *own]
        segments += [0] * (1 + len(own))
        positions += [0, *range(lead, lead + len(own))]
        blocks += [row + 1] * (1 + len(own))
        matches += [0, *claim_marks(own, passage)]

    members = np.zeros((len(ids), len(sentences)), np.int8)
    owners = np.repeat(range(len(sentences)), [len(sentence) for sentence in sentences])
    members[lead + 1 + np.arange(len(passage)), owners] = 1
    return {
        "ids": np.array(ids),
        "segments": np.array(segments),
        "positions": np.minimum(positions, _LAST_POSITION),
        "blocks": np.array(blocks),
        "matches": np.array(matches),
        "members": members,
        "question": np.array([range(1, lead + 1)]),
        "options": options,
        "rivals": (1 - np.eye(len(offered), dtype=np.int8)) * np.int8(rivals),
    }
