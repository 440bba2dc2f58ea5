"""Response selection: the Douban and E-commerce layout, and JSON Lines with turns.

A row of the table is a label, the turns and one candidate. Rows in a run share their turns.
"""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise
from statistics import median_high
from string import ascii_uppercase
from typing import NamedTuple

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Paper, Question, Turn
from gaokao_qa.formats.conversation import parse_conversation
from gaokao_qa.formats.records import (
    PaperBuilder,
    Record,
    as_record,
    identifier_of,
    list_field,
    text_field,
)
from gaokao_qa.messages import say

_LABELS = {"1": True, "0": False, "1.0": True, "0.0": False} | dict.fromkeys(("", "?", "-", "-1"))
_HEADER = re.compile(r"labels?|标签|y", re.I)
_SAMPLE_ROWS, _WIDEST_BANK = 200, 12


class _Row(NamedTuple):
    line: int
    label: str
    # The turns, then the candidate.
    cells: tuple[str, ...]

    @property
    def is_whole(self) -> bool:
        return self.label in _LABELS and len(self.cells) > 1


@dataclass
class _Run:
    turns: tuple[str, ...]
    rows: list[_Row] = field(default_factory=list)
    ragged: list[_Row] = field(default_factory=list)


def is_reply_table(text: str) -> bool:
    """A question bank has headings, or else rows that differ in more than their last cell."""
    rows = list(islice(_rows(text), _SAMPLE_ROWS)) if "\t" in text[:100_000] else []
    whole = [row for row in rows if row.is_whole]
    if not whole or 2 * len(whole) < len(rows):
        return False
    shared = sum(one.cells[:-1] == other.cells[:-1] for one, other in pairwise(whole))
    if not rows[0].is_whole and len(rows[0].cells) > 1 and _is_bank_heading(rows[0]):
        return False
    if any(_LABELS[row.label] is None for row in whole):
        return 4 * shared >= len(whole)
    # With one candidate each, spaces between words or very many cells tell it from a bank.
    cells = [cell for row in whole for cell in row.cells]
    spaced = len(" ".join(cells).split()) > 2 * len(cells)
    wide = len(cells) > _WIDEST_BANK * len(whole)
    return 10 * shared >= len(whole) or (len(rows) == len(whole) and (spaced or wide))


def _is_bank_heading(row: _Row) -> bool:
    from gaokao_qa.formats.sheet_reading import has_header

    return has_header([[row.label, *row.cells]])


def parse_reply_table(text: str, name: str) -> Paper:
    builder = PaperBuilder(name, "replies")
    for run in _runs(list(_rows(text))):
        if run.ragged:
            # Answering the rest of the run would shift the indexes of its candidates.
            row = run.ragged[0]
            cause = "ragged" if row.label in _LABELS else "bad_label"
            place = say("datasets.line", number=row.line)
            builder.add_broken(place, say(f"dialogue.{cause}", label=row.label[:20]))
        elif not any(run.turns):
            place = say("datasets.line", number=run.rows[0].line)
            builder.add_broken(place, say("dialogue.no_turns"))
        else:
            options, labels = zip(*((r.cells[-1], _LABELS[r.label]) for r in run.rows), strict=True)
            right = None if {*labels} == {None} else [at for at, on in enumerate(labels) if on]
            builder.append(_question("", [Turn("", t) for t in run.turns], [*options], right))
    return builder.finish()


def _rows(text: str) -> Iterator[_Row]:
    """Without blank lines, a title or headings, and the empty cells that spreadsheets pad with."""
    begun, line, end = False, 1, 0
    for found in re.finditer(r"[^\r\n]+", text):
        line += len(re.findall(r"\r\n?|\n", text[end : found.start()]))
        end = found.end()
        label, *cells = map(_cell, found[0].lstrip("\ufeff").rstrip().split("\t"))
        label = unicodedata.normalize("NFKC", label)
        front = not begun and line < 10 and label not in _LABELS
        if (label or cells) and not (front and (not cells or _HEADER.fullmatch(label))):
            begun = True
            yield _Row(line, label, tuple(cells))


def _cell(text: str) -> str:
    """A spreadsheet wraps a cell in quotes, and doubles those inside it."""
    text = text.strip()
    quoted = (
        len(text) > 1 and text[0] == text[-1] == '"' and '"' not in text[1:-1].replace('""', "")
    )
    return text[1:-1].replace('""', '"') if quoted else text


def _runs(rows: list[_Row]) -> list[_Run]:
    """A ragged row stays with the run that it belongs to, so that later runs keep their ids."""
    sizes = Counter(row.cells[:-1] for row in rows)
    usual = median_high([sizes[row.cells[:-1]] for row in rows] or [0])
    runs: list[_Run] = []
    for at, row in enumerate(rows):
        before, turns = runs[-1].turns if runs else None, row.cells[:-1]
        after = next((each.cells[:-1] for each in rows[at + 1 : at + 4] if each.is_whole), None)
        # Where lone candidates are usual, a row on its own is no cause for doubt.
        lone = usual > 1 and turns not in (before, after)
        homes = [
            own
            for own in (before, after)
            if own is not None and (before == after or _is_torn(row.cells, own))
        ]
        if row.is_whole and not (lone and homes):
            home, ragged = turns, False
        elif homes:
            home, ragged = homes[0], True
        else:
            unfinished = runs and len(runs[-1].rows) + len(runs[-1].ragged) < usual
            home, ragged = runs[-1].turns if unfinished else after or (), True
        if home != before:
            runs.append(_Run(home))
        (runs[-1].ragged if ragged else runs[-1].rows).append(row)
    return runs


def _is_torn(cells: tuple[str, ...], turns: tuple[str, ...]) -> bool:
    """A row of the run with these turns, but for its label, its end or one of its turns."""
    own, remaining = cells[:-1], iter(turns)
    lacks_one = len(own) + 1 == len(turns) > 1 and all(cell in remaining for cell in own)
    return bool(cells) and (own == turns or cells == turns[: len(cells)] or lacks_one)


def parse_conversations(records: Iterable[tuple[str, object]], name: str) -> Paper:
    """`records` pairs each place with its value, or with the error that reading it gave."""
    builder = PaperBuilder(name, "replies")
    for place, value in records:
        identifier = ""
        try:
            if isinstance(value, json.JSONDecodeError):
                raise GaokaoError("datasets.bad_line", column=value.colno, cause=value.msg)
            record = as_record(value)
            identifier = identifier_of(record)
            turns, options = _turns(record), _options(record)
            builder.append(_question(identifier, turns, options, _right(record, options)))
        except GaokaoError as error:
            builder.add_broken(place, error, identifier)
    return builder.finish()


def _turns(record: Record) -> list[Turn]:
    if isinstance(typed := record.get("turns"), str):
        turns = parse_conversation(typed)
    else:
        given = list_field(record, "turns")
        speakers = list_field(record, "speakers") if record.get("speakers") else []
        named = dict(enumerate(speakers))
        turns = [_turn(value, named.get(at)) for at, value in enumerate(given)]
    if not any(turn.text.strip() for turn in turns):
        raise GaokaoError("dialogue.no_turns")
    return turns


def _turn(value: object, speaker: object) -> Turn:
    record = as_record({"text": value} if isinstance(value, str | None) else value)
    speaker = record.get("speaker", record.get("role", speaker))
    empty = record.get("text", "") is None
    return Turn(
        "" if speaker is None else str(speaker),
        "" if empty else text_field(record, "text", "content"),
    )


def _options(record: Record) -> list[str]:
    given = list_field(record, "candidates" if "candidates" in record else "options")
    if any(isinstance(option, dict | list) for option in given):
        raise GaokaoError("datasets.not_text", field="options")
    options = ["" if option is None else str(option) for option in given]
    if not any(map(str.strip, options)):
        raise GaokaoError("dialogue.no_replies")
    return options


def _right(record: Record, options: list[str]) -> list[int] | None:
    """`labels` has a 0 or 1 for each option; `answer` is an index, a letter, a text or several."""
    if isinstance(labels := record.get("labels"), list) and len(labels) == len(options):
        return [at for at, label in enumerate(labels) if label in (1, "1")]
    given = record.get("answer", record.get("answers", record.get("label")))
    names = {str(at): at for at in range(len(options))}
    names |= zip(ascii_uppercase, range(len(options)), strict=False)
    texts = {text: at for at, text in enumerate(options)}
    found = [
        (names | texts if isinstance(each, str) else names).get(str(each))
        for each in (given if isinstance(given, list) else [given])
    ]
    # Read leniently, since answering does not need them.
    return None if None in found else sorted({at for at in found if at is not None})


def _question(
    identifier: str, turns: list[Turn], options: list[str], right: list[int] | None
) -> Question:
    references = None if right is None else [options[at] for at in right]
    return Question(identifier, "", "choice", options=options, references=references, turns=turns)
