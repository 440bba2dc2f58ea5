"""Keys that a teacher has written into a second copy of the questions, with no label."""

import re

from gaokao_qa.formats.lines import Line, join
from gaokao_qa.formats.recognise.drafts import Draft, Problems, excerpt
from gaokao_qa.formats.recognise.options import split_options
from gaokao_qa.formats.recognise.vocabulary import narrow

_GAP = re.compile(r"\(\s*+\)|_{2,}+")
_AROUND_KEY = " \t\n_()（）\u3000\u00a0"


def take_from_reprint(
    draft: Draft, copy: list[Line], added: list[Line], problems: Problems
) -> None:
    """`copy` is the question as reprinted; `added` are its lines that the paper does not have."""
    if draft.answer or draft.explanation:
        return
    original, again = join(draft.body), join(copy[: len(draft.body)])
    is_same = again.text == original.text
    if is_same and again.accents:
        draft.body = copy[: len(draft.body)]
    if keys := _filled_in(original, again):
        draft.answer = keys
    elif not added or split_options(original).options:
        return
    elif is_same:
        draft.answer = added
        problems.about(draft.number, "unlabelled_answer")
    else:
        problems.about(draft.number, "unplaced_key", text=excerpt(added[0].text))


def _filled_in(original: Line, again: Line) -> list[Line]:
    """What `again` has in each gap of `original`; nothing, if it differs anywhere else."""
    first, *pieces = (piece.strip() for piece in _GAP.split(narrow(original.text)))
    text = narrow(again.text)
    if not text.startswith(first):
        return []
    keys, at = [], len(first)
    for count, piece in enumerate(pieces, 1):
        end = text.rfind(piece, at) if count == len(pieces) else text.find(piece, at + 1)
        key = again.cut(at, max(end, at)).strip(_AROUND_KEY)
        if not key.text:
            return []
        keys.append(key)
        at = end + len(piece)
    return keys
