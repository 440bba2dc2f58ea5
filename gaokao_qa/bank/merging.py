"""Bringing a file's new version of a question into the bank without undoing the teacher's edits."""

from dataclasses import dataclass

from gaokao_qa.bank.records import Stored
from gaokao_qa.formats.plain_data import Record
from gaokao_qa.practice import letters

# Each part is taken or kept whole: its text, then what is attached to the text.
_PARTS = (
    ("stem", "stem_marks"),
    ("options", "option_marks"),
    ("pictures",),
    ("kind",),
    ("answer",),
    ("explanation", "answer_pictures"),
    ("references", "reference_start"),
    ("points",),
    ("passage_id",),
)


@dataclass(frozen=True)
class Merged:
    record: Record
    original: Record
    # The file and the teacher changed the same part, and the teacher's version stands.
    conflict: bool


def merge(old: Stored, incoming: Record) -> Merged:
    """What a file leaves out, as a student's copy leaves out the key, is never erased."""
    record, original = dict(old.record), dict(old.original)
    conflict = False
    if record["answer"] and not incoming["answer"]:
        # Without a key, a file can only guess whether a question has one answer or several.
        incoming = incoming | {"kind": None}
    for part in _PARTS:
        if part == ("answer",):
            # Letters are compared, and kept, as they apply to the options just settled on.
            incoming = incoming | _key(incoming, record)
            record |= _key(old.record, record)
            original |= _key(old.original, record)
        if _adds_nothing(incoming, record, part) or _adds_nothing(incoming, original, part):
            continue
        taken = {name: incoming[name] for name in part}
        if all(record[name] == original[name] for name in part):
            record |= taken
        else:
            conflict = True
        original |= taken
    if record["kind"] != old.record["kind"] and not incoming["options"]:
        for each in (record, original):
            each |= {"options": [], "option_marks": []}
    # The original's key goes back to the letters of its own options.
    original |= _key(record | {"answer": original["answer"]}, original)
    if incoming["tags"] and incoming["tags"] != record["tags"]:
        dropped = set(original["tags"]) - set(incoming["tags"])
        new = [tag for tag in incoming["tags"] if tag not in original["tags"] + record["tags"]]
        record["tags"] = [tag for tag in record["tags"] if tag not in dropped] + new
        original["tags"] = incoming["tags"]
    return Merged(record, original, conflict)


def only_fills_gaps(old: Stored, merged: Merged) -> bool:
    """Whether every paper that has the question can take the merged version."""
    return not merged.conflict and all(
        merged.record[name] == value
        or (name in ("answer", "explanation", "answer_pictures", "tags") and not value)
        for name, value in old.record.items()
    )


def _adds_nothing(incoming: Record, known: Record, part: tuple[str, ...]) -> bool:
    return all(incoming[name] in (known[name], None, "", []) for name in part)


def _key(source: Record, target: Record) -> Record:
    answer = source["answer"]
    return {
        "answer": answer and (letters.moved(answer, source["options"], target["options"]) or None)
    }
