"""Part a file into questions and the keys that follow them, perhaps several times over."""

import re
from collections.abc import Iterator

from gaokao_qa.exam import PICTURE
from gaokao_qa.formats.recognise.tokens import NOTES, Token, starts_options
from gaokao_qa.formats.recognise.vocabulary import LETTERS, TRUTH, squeezed

_KEY_TITLE = re.compile(
    r"[^。?,]{0,50}?(?:答案|答案?[与及和]?(?:试题|详细)?(?:解析|详解|提示)|评分(?:标准|参考|细则|意见|建议))"
    r"(?:部分|速查|汇总|要点|卷|版|页)?[】\]:)]*(?: ?\(.{0,20}\))?|(?i:answerkeys?|keys?|answers):?"
)
_LONE_KEY = re.compile(rf" ?(?:{LETTERS}|{TRUTH})(?:[。.]?$|\s*\(\d+分\))")
_UNDER_TITLE = re.compile(r"评分|[阅评]卷|说明|注意|.{0,20}(?:年级|学年|试[卷题])")
_UNANSWERED = re.compile(r"\(\s*+\)|__|\?$")


def is_key_title(token: Token) -> bool:
    text = token.text.replace(" ", "")
    return (
        token.look in ("text", "answer", "heading")
        and len(text) < 70
        and bool(_KEY_TITLE.fullmatch(text))
        and not re.search("[选写填出的]出?.{0,4}答案|^【答案】", text)
    )


def fingerprint(token: Token) -> str:
    """The same for a line and its reprint among the keys."""
    return squeezed(token.text.replace(PICTURE, ""))[:40]


def reprints(token: Token, stems: dict[int, list[str]]) -> bool:
    """Whether a numbered line is the stem of that number again, perhaps with blanks filled in."""
    for stem in stems.get(token.number, ()) if token.look == "number" else ():
        remaining = iter(token.text)
        if fingerprint(token) == stem or (len(stem) > 8 and all(c in remaining for c in stem)):
            return len(stem) > 3
    return False


def numbered_stems(tokens: list[Token]) -> dict[int, list[str]]:
    stems: dict[int, list[str]] = {}
    for token in tokens:
        if token.look == "number":
            stems.setdefault(token.number, []).append(fingerprint(token))
    return stems


def split_parts(tokens: list[Token]) -> Iterator[tuple[list[Token], list[Token]]]:
    """Pairs of questions and the keys printed after them."""
    start = 0
    while start < len(tokens):
        keys = _keys_start(tokens, start)
        end = _keys_end(tokens, start, keys)
        yield tokens[start:keys], tokens[keys:end]
        start = end


def _keys_start(tokens: list[Token], start: int) -> int:
    unanswered = 0
    in_notes = False
    seen: set[str] = set()
    for index in range(start, len(tokens)):
        token, following = tokens[index], tokens[index + 1 : index + 4]
        if unanswered and is_key_title(token) and _heads_keys(token, following, unanswered):
            return _back_over_reprint(tokens, index, start)
        if unanswered and not in_notes and _is_key(token, following):
            return _back_over_headings(tokens, index, start)
        if unanswered > 2 and _title_again(tokens, index, start):
            return index
        if token.look == "number":
            printed = fingerprint(token)
            # The whole paper over again, this time with its answers.
            again = token.number == 1 and unanswered > 2 and printed in seen and len(printed) > 12
            if again and _reprint_follows(tokens, index, seen):
                return _back_over_reprint(tokens, index, start)
            seen.add(printed)
            unanswered += 1
        elif token.look in NOTES:
            unanswered, in_notes = 0, True
        if token.look in ("heading", "lead") or (token.look == "option" and unanswered):
            in_notes = False
    return len(tokens)


def _title_again(tokens: list[Token], index: int, start: int) -> bool:
    """Publishers open the answer part by printing the paper's title again."""
    if tokens[index].look != "text" or tokens[index].text != tokens[start].text:
        return False
    again = [token.text for token in tokens[index : index + 2]]
    return again == [token.text for token in tokens[start : start + 2]] and any(
        token.look in NOTES for token in tokens[index : index + 400]
    )


def _heads_keys(token: Token, following: list[Token], unanswered: int) -> bool:
    if not following:
        return False
    if token.look != "answer":
        return any(each.look in ("heading", "number", *NOTES) for each in following) or (
            "参考答案" in token.text
        )
    first = following[0]
    # Without a colon it is a title, even if a subject's name or advice to markers comes next.
    if unanswered > 1 and token.text == "参考答案" and _UNDER_TITLE.match(first.text):
        return True
    return (
        first.look == "heading" or bool(first.keys) or (first.look == "number" and unanswered > 1)
    )


def _is_key(token: Token, following: list[Token]) -> bool:
    if token.look == "answer":
        return bool(token.number) or not token.label
    if token.look != "number":
        return False
    if token.start == len(token.text):
        return bool(following) and following[0].look in NOTES
    options_next = any(each.look == "option" and each.label == "B" for each in following[:1])
    return bool(_LONE_KEY.match(token.text, token.start)) and not options_next


def _reprint_follows(tokens: list[Token], index: int, seen: set[str]) -> bool:
    later = tokens[index + 1 : index + 400]
    numbers = [fingerprint(token) for token in later if token.look == "number"][:3]
    return sum(each in seen for each in numbers) > 1 and any(t.look in NOTES for t in later)


def _back_over_headings(tokens: list[Token], index: int, start: int) -> int:
    while index > start + 1 and tokens[index - 1].look == "heading":
        index -= 1
    return _back_over_reprint(tokens, index, start)


def _back_over_reprint(tokens: list[Token], index: int, start: int) -> int:
    first: dict[str, int] = {}
    for at in range(start, index):
        first.setdefault(tokens[at].text, at)
    at = index
    while at > start + 1 and first[tokens[at - 1].text] < at - 1:
        at -= 1
    # A reprint starts from the top; the last question may merely end as an earlier one does.
    while at < index and tokens[at].look != "heading":
        if tokens[at].look != "option" and first[tokens[at].text] <= start + 1:
            break
        at += 1
    return at


def _keys_end(tokens: list[Token], start: int, keys: int) -> int:
    """Where questions that are not reprints begin again."""
    stems = numbered_stems(tokens[start:keys]) if keys < len(tokens) else {}
    last = max(stems, default=0)
    opening = None
    for index in range(keys + 1, len(tokens)):
        token = tokens[index]
        if token.look in ("heading", "lead") and opening is None:
            opening = index
        elif token.look == "number" and not reprints(token, stems):
            fresh = token.number == last + 1 or (token.number == 1 and opening is not None)
            if fresh and _is_question(tokens, index):
                return opening or index
            opening = None
        elif token.look in ("number", *NOTES):
            opening = None
    return len(tokens)


def _is_question(tokens: list[Token], index: int) -> bool:
    text = tokens[index].text
    if re.match(
        rf" ?{LETTERS}(?![a-zA-Z.、 ])|.*(?:本题|考查|故选|解析)", text[tokens[index].start :]
    ):
        return False
    has_options = any(
        starts_options(tokens, at) for at in range(index, min(index + 2, len(tokens)))
    )
    return has_options or bool(_UNANSWERED.search(text))
