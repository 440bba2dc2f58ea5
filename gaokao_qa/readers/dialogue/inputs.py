"""A conversation and its candidate replies, as the utterance aggregator's input."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from gaokao_models.batches import Example
from gaokao_models.tokenizer import Tokenizer
from gaokao_qa.exam import Turn
from gaokao_qa.readers.selection import match_lengths
from gaokao_qa.text.fold import fold

# As many as the network's recurrence has steps.
MOST_TURNS = 10
_MOST_CHARACTERS = 400
# Less than this of an old turn is not worth reading.
_SHORTEST_PART = 8
_REPLY_MARK = 7


@dataclass(frozen=True)
class DialogueSettings:
    """A recipe's `[reading]` table: tokens read of the conversation, of a turn and of a reply."""

    context: int
    turn: int
    reply: int
    # The conversation's last tokens are read again with each candidate, so that they can see it.
    echo: int


@dataclass(frozen=True)
class ReadTurn:
    # Its place in the conversation.
    index: int
    ids: list[int]
    # Where each token starts in the turn's text.
    starts: list[int]
    # Said by whoever spoke last.
    same_speaker: bool


class Context:
    """The latest turns, as many as fit. Older ones still count for the words that recur."""

    def __init__(self, turns: Sequence[Turn], tokenizer: Tokenizer, settings: DialogueSettings):
        self._tokenizer, self._settings = tokenizer, settings
        spoken = [index for index, turn in enumerate(turns) if turn.text.strip()]
        self.heard = spoken[-MOST_TURNS:]
        self.read: list[ReadTurn] = []  # The last turn first.
        heard: list[list[int]] = []
        room = settings.context
        for index in reversed(self.heard):
            text, speaker = turns[index].text.rstrip(), turns[index].speaker
            skipped = max(0, len(text) - _MOST_CHARACTERS)
            tokens = tokenizer.encode(fold(text[skipped:]))
            heard.append(ids := tokens.ids or [tokenizer.unk])
            if room >= min(_SHORTEST_PART, len(ids)) or not self.read:
                kept = _ends(len(ids), min(room, settings.turn))
                starts = [skipped + start for start, _ in tokens.offsets] or [0]
                named = speaker and turns[spoken[-1]].speaker
                same = (
                    speaker == turns[spoken[-1]].speaker if named else (spoken[-1] - index) % 2 == 0
                )
                self.read.append(
                    ReadTurn(index, [ids[at] for at in kept], [starts[at] for at in kept], same)
                )
            room -= min(len(ids), settings.turn) + 1
        self._last, self._earlier = heard[0], list(chain(*heard[1:]))

    def encode_reply(self, text: str) -> list[int]:
        ids = self._tokenizer.encode(fold(text.strip()[:_MOST_CHARACTERS])).ids
        return ids[: self._settings.reply]

    def example(
        self, replies: Sequence[Sequence[int]], read: Sequence[ReadTurn] | None = None
    ) -> Example:
        """`read` gives the turns in another order."""
        tokenizer = self._tokenizer
        ids, speakers, owners = [tokenizer.cls], [0], [0]
        for age, turn in reversed(list(enumerate(read or self.read))):
            owners += [age + 1] * len(turn.ids) + [0]
            ids += [*turn.ids, tokenizer.sep]
            speakers += [1 + 2 * min(age, 2) + turn.same_speaker] * (len(turn.ids) + 1)
        size, heads = len(ids), []
        positions, blocks, matches = list(range(size)), [0] * size, [0] * size
        segments = [0] * size
        for number, own in enumerate(replies, 1):
            heads.append(len(ids))
            owners += [0] + [number] * (len(own) + 1)
            ids += [tokenizer.cls, *own, tokenizer.sep]
            segments += [0] + [1] * (len(own) + 1)
            positions += [0, *range(size, size + len(own) + 1)]
            blocks += [number] * (len(own) + 2)
            speakers += [_REPLY_MARK] * (len(own) + 2)
            recurs = 4 * match_lengths(own, self._last) + match_lengths(own, self._earlier)
            matches += [1, *(2 + recurs), 0]
        echoed = slice(max(1, size - self._settings.echo), size)
        length = size - echoed.start
        unechoed, sources = ids.copy(), list(range(len(ids)))
        blocks[echoed] = [-1] * length
        for number in range(1, len(replies) + 1):
            blocks += [number] * length
            for column in (ids, segments, positions, speakers, matches, sources):
                column += column[echoed]
        tokens = list(enumerate(owners))
        columns: dict[str, list] = {
            "ids": ids,
            "segments": segments,
            "positions": positions,
            "blocks": blocks,
            "speakers": speakers,
            "matches": matches,
            "unechoed": unechoed,
            "sources": sources,
            "heads": heads,
            "turns": tokens[:size],
            "replies": tokens[size:],
        }
        return {name: np.array(column, np.int64) for name, column in columns.items()}


def _ends(length: int, room: int) -> list[int]:
    """A long turn answers at its start and asks at its end, so its middle goes."""
    if length <= room:
        return list(range(length))
    return [*range(room // 2), *range(length - room + room // 2, length)]
