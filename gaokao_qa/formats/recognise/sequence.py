"""Which numbers are questions.

Notices, passages, writing hints and answers are numbered too. Each number is scored by how much
it looks like a question, and the best-scoring chain through the paper is taken, where a step to
anything but the next number has a cost.
"""

import re
from dataclasses import dataclass
from itertools import pairwise

from gaokao_qa.formats.recognise.headings import TEXT
from gaokao_qa.formats.recognise.tokens import NOTES, Token, starts_options
from gaokao_qa.formats.recognise.vocabulary import ASKS, POINTS, named_kind

# What a number earns. _SURE has options or a key; _LISTED is an item in some other list.
_SURE, _WITH_MARKS, _ASKING, _DOTLESS = 6.0, 3.0, 1.5, 1.0
_NUMBERED_BLANK, _PLAIN, _LISTED = 0.8, 0.3, -0.05
# What a step costs.
_GAP, _REPEAT, _RESTART, _JUMP = 2.0, 2.0, 3.0, 5.0

_TICKED = re.compile(r"\( *+[√×✓✗] *+\)")
NUMBERED_BLANK = re.compile(
    r"(?<!_)_++ ?\(?(\d{1,3})\)? ?_++"
    r"|(?<![\w.])\(?(\d{1,3})[.)]? ?(?:[a-zA-Z] ?)?_{2,}+(?! ?\d+ ?_)",
    re.ASCII,
)
NOTICE_HEADING = re.compile(
    r"[【\[]?(?:注意事项|考生须知|答题须知|考生注意|答卷须知|温馨提示|说明:)"
)
NOTICE = re.compile(
    r"答题[卡纸卷]|试题?卷|考生|准考证|考试(?:时间|结束|形式)|铅笔|签字笔|监考|[全本]卷|满分"
)


@dataclass
class _Candidate:
    index: int
    number: int
    # How many headings and leads come before it: numbering may restart at each.
    stretch: int
    score: float
    is_blank: bool = False
    total: float = 0.0
    previous: "_Candidate | None" = None


def mark_questions(tokens: list[Token]) -> None:
    candidates = _without_twins(_candidates(tokens), tokens)
    chain = _best_chain(candidates)
    named = any(token.look == "heading" and named_kind(token.text) for token in tokens)
    if not named and sum(each.score > _PLAIN for each in chain) * 3 < len(chain):
        return
    chain = _with_misprints(chain, candidates)
    for at, candidate in enumerate(chain):
        token = tokens[candidate.index]
        if candidate.is_blank:
            token.blanks.append(candidate.number)
            continue
        token.opens = "question"
        if 0 < at < len(chain) - 1 and chain[at + 1].number == chain[at - 1].number + 2:
            expected = chain[at - 1].number + 1
            if token.number != expected:
                token.misprint, token.number, candidate.number = token.number, expected, expected


def _evidence(tokens: list[Token], index: int) -> float:
    """How much the lines from this number to the next look like a question."""
    asks = False
    for at in range(index, min(index + 60, len(tokens))):
        token = tokens[at]
        if at > index and (token.look in ("number", "heading") or _is_twin(tokens[index], token)):
            break
        if token.look in NOTES:
            return _SURE if token.look == "answer" else _ASKING
        if at > index and token.look == "lead" and asks:
            break
        if starts_options(tokens, at) or (at == index and _TICKED.search(token.text)):
            return _SURE
        asks = asks or (at <= index + 1 and bool(ASKS.search(token.text))) or token.look == "sub"
    return _ASKING if asks else _PLAIN


def _is_twin(first: Token, other: Token) -> bool:
    return first.look != "number" and other.look == first.look and other.number > 0


def _candidates(tokens: list[Token]) -> list[_Candidate]:
    candidates: list[_Candidate] = []
    stretch = listed = 0
    in_notes = in_notice = numbered = False
    for index, token in enumerate(tokens):
        if token.look in ("heading", "lead"):
            stretch, in_notes, in_notice, listed = stretch + 1, False, False, 0
            numbered = numbered and token.look == "lead"
        elif token.look in NOTES:
            in_notes = True
            continue
        in_notice = in_notice or bool(NOTICE_HEADING.match(token.text))
        if token.look == "number":
            score = _evidence(tokens, index)
            if (in_notice or not candidates) and _is_notice(token, score):
                continue
            numbered = True
            introduced = index > 0 and _introduces_list(tokens[index - 1], score)
            in_list = introduced if token.number == 1 else token.number == listed + 1
            listed = token.number if in_list and score < _SURE else 0
            if score == _SURE:
                in_notes = in_notice = False
            elif listed or in_notes:
                score = _PLAIN if score == _ASKING and not listed else _LISTED
            elif POINTS.search(token.text):
                score = _WITH_MARKS
            candidates.append(_Candidate(index, token.number, stretch, score))
        elif token.number and (token.look == "text" or not (numbered or in_notes)):
            score = _evidence(tokens, index)
            if token.look == "sub" and score > _PLAIN and not _numbers_follow(tokens, index):
                candidates.append(_Candidate(index, token.number, stretch, score))
            elif token.look == "text":
                numbered = numbered or (index > 0 and tokens[index - 1].look == "heading")
                score = _DOTLESS if score == _SURE else _LISTED
                candidates.append(_Candidate(index, token.number, stretch, score))
        if "_" in token.text and not (in_notes and re.search("故[选填]|根据|句意", token.text)):
            for match in NUMBERED_BLANK.finditer(token.text, token.start):
                number = int(match[1] or match[2])
                candidates.append(_Candidate(index, number, stretch, _NUMBERED_BLANK, True))
    return candidates


def _is_notice(token: Token, score: float) -> bool:
    return bool(NOTICE.search(token.text)) and (score < _SURE or token.text[-1] in "。;")


def _introduces_list(token: Token, score: float) -> bool:
    hint = re.search(r"(提示|要求|要点|注意|内容|包括|步骤|如下).{0,3}$", token.text)
    colon = score == _PLAIN and token.text[-1] == ":" and "题" not in token.text
    return token.look not in ("heading", "lead") and bool(hint or colon)


def _numbers_follow(tokens: list[Token], index: int) -> bool:
    """Whether the section goes on to plain numbers, so that (1) is only a paragraph's."""
    for token in tokens[index + 1 : index + 100]:
        if token.look == "number" or (token.look == "heading" and token.level < TEXT):
            return token.look == "number"
    return False


def _without_twins(candidates: list[_Candidate], tokens: list[Token]) -> list[_Candidate]:
    """Drop a numbered blank that has a row of options, or another blank, to stand for it."""
    rows = {(c.stretch, c.number) for c in candidates if not c.is_blank and c.score == _SURE}
    stretch = 0
    for token in tokens:
        stretch += token.look in ("heading", "lead")
        if token.look == "sub" and re.match(r"[ .]*A[.、]", token.text[token.start :]):
            rows.add((stretch, token.number))
    kept, blanks = [], set()
    for candidate in candidates:
        place, token = (candidate.stretch, candidate.number), tokens[candidate.index]
        if candidate.is_blank:
            if place in rows or place in blanks:
                continue
            blanks.add(place)
        elif place in blanks and not token.text[token.start :].strip("_ "):
            token.look, token.number, token.start = "text", 0, 0
            continue
        kept.append(candidate)
    return kept


def _best_chain(candidates: list[_Candidate]) -> list[_Candidate]:
    best: _Candidate | None = None
    before_stretch: _Candidate | None = None
    by_number: dict[int, _Candidate] = {}
    stretch = 0
    for candidate in candidates:
        if candidate.stretch != stretch:
            stretch, before_stretch = candidate.stretch, best
        number = candidate.number
        onward = before_stretch and number > before_stretch.number
        steps = [
            (by_number.get(number - 1), 0.0),
            (before_stretch, 0.1 if number == 1 else _GAP / 2 if onward else _GAP),
            (by_number.get(number), _REPEAT),
            *((by_number.get(number - skipped), _GAP) for skipped in (2, 3, 4)),
            (best, _RESTART if number == 1 else _JUMP),
        ]
        total = 0.0 if number == 1 else -1.0
        for previous, cost in steps:
            if previous and previous.total - cost > total:
                total, candidate.previous = previous.total - cost, previous
        candidate.total = total + candidate.score
        if number not in by_number or candidate.total > by_number[number].total:
            by_number[number] = candidate
        if candidate.total > (best.total if best else 0):
            best = candidate
    chain = []
    while best:
        chain.append(best)
        best = best.previous
    return chain[::-1]


def _with_misprints(chain: list[_Candidate], candidates: list[_Candidate]) -> list[_Candidate]:
    """Add a question that stands where one number is missing, whatever it is numbered."""
    place = {id(candidate): at for at, candidate in enumerate(candidates)}
    mended = chain[:1]
    for first, second in pairwise(chain):
        between = candidates[place[id(first)] + 1 : place[id(second)]]
        asking = [each for each in between if each.score >= _ASKING]
        if asking and second.number == first.number + 2:
            mended += [max(asking, key=lambda each: each.score), second]
        elif asking and second.is_blank and second.index - asking[-1].index <= 2:
            # The blank under a misnumbered question is its answer line.
            mended.append(asking[-1])
        else:
            mended.append(second)
    return mended
