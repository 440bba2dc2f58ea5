"""Hand each answer, explanation and tag to its question, wherever it is printed."""

import re
from collections import defaultdict

from gaokao_qa.formats.lines import join
from gaokao_qa.formats.recognise.drafts import Draft, Problems, excerpt
from gaokao_qa.formats.recognise.key_reader import ITEM, KEY_FIRST, KeyReader
from gaokao_qa.formats.recognise.key_runs import lone_key
from gaokao_qa.formats.recognise.parts import fingerprint, is_key_title, numbered_stems, reprints
from gaokao_qa.formats.recognise.reprints import take_from_reprint
from gaokao_qa.formats.recognise.tokens import NOTES, Token
from gaokao_qa.formats.recognise.vocabulary import narrow
from gaokao_qa.messages import say

_ONLY_KEYS = re.compile(r"[A-K√× ]{4,}|\d+ \| .+")
_DOTLESS = re.compile(r"(?:^|(?<=\s\s))(\d{1,3}) ++(?=[^\d|+=-])")
_KEY_IN_STEM = re.compile(r"\( *[A-H√×]+ *\)")
_MARKING_RULES = re.compile(r"(?:(?:评分|[阅评]卷)?(?:说明|须知|要求)|注意事项)(?::? ?$|: ?1[.、])")
_APPENDIX = re.compile(r"[【\[]?附?:?(?:听力(?:原文|材料|文稿)|录音(?:原文|稿|材料))")


def read_notes(tokens: list[Token], group: list[Draft], problems: Problems, sub: int = 0) -> int:
    """Read the notes printed after `group`; returns how many questions they answer."""
    _restore_dots(tokens, group)
    group, by_number = _addressed(tokens, group)
    reader = KeyReader(group, problems)
    reader.by_number = by_number
    if group and not by_number:
        reader.turn_to(len(group) - 1)
    for token in tokens:
        if sub and token.look in ("answer", "explanation"):
            reader.label(token)
            reader.revisiting = False
            reader.add(token.content.splice(0, 0, f"（{sub}）"))
        else:
            reader.read(token)
    # A recording's script explains every question on it.
    if by_number and any(token.label == "原文" for token in tokens):
        for draft in group[:-1]:
            if draft.answer and not draft.explanation:
                draft.explanation = list(group[-1].explanation)
    return sum(bool(draft.answer) for draft in group)


def _restore_dots(tokens: list[Token], drafts: list[Draft]) -> None:
    """Give a number its dot back, if the keys have its neighbour and no other place for it."""
    if len(drafts) < 2:
        return
    dotted = {number for token in tokens for number, _ in token.keys}
    dotless: dict[int, list[tuple[Token, int]]] = defaultdict(list)
    for token in tokens:
        if token.look in ("answer", "number", "text", "sub") and not token.keys:
            start = token.start if token.look == "answer" else 0
            dotted.update(int(match[1]) for match in ITEM.finditer(token.text[start:]))
            for match in _DOTLESS.finditer(token.text[start:]):
                dotless[int(match[1])].append((token, start + match.end(1)))
    for number in dotless.keys() & {draft.value for draft in drafts} - dotted:
        if len(dotless[number]) == 1 and dotted & {number - 1, number + 1}:
            token, at = dotless[number][0]
            token.line = token.line.splice(at, at + 1, ".")
            token.text = narrow(token.line.text)


def _addressed(tokens: list[Token], group: list[Draft]) -> tuple[list[Draft], bool]:
    """The questions that notes may be about, and whether the notes name them by number."""
    if tokens[0].keys or tokens[0].number:
        return group, True
    answers = (t for t in tokens[:3] if t.look in ("answer", "number") and t.start < len(t.text))
    text = next((t.text[t.start if t.look == "answer" else 0 :].strip() for t in answers), "")
    if not (first := ITEM.match(text)):
        return group, False
    # Only short keys reach back into earlier sections; anything else may be a list in an answer.
    if not KEY_FIRST.match(text, first.end()):
        group = [draft for draft in group if draft.headings == group[-1].headings]
    number = int(first[1])
    lists = number == 1 and any(t.number == 2 or re.search(r"\s2[.、]", t.text) for t in tokens)
    if len(group) == 1 and (lists or re.match(r"\d+\.\d", text)):
        return group, False
    return group, any(draft.value == number for draft in group)


def read_key_part(
    tokens: list[Token], drafts: list[Draft], paper: list[Token], problems: Problems
) -> None:
    """Read keys that stand apart from the questions, which `paper` holds and they may reprint."""
    if not tokens:
        return
    tokens = _without_marking_rules(_without_script(tokens, problems))
    _restore_dots(tokens, drafts)
    reader = KeyReader(drafts, problems)
    printed = {fingerprint(token) for token in paper}
    stems = numbered_stems([token for token in paper if token.opens == "question"])
    # Reprinted lines that run up to a reprinted question, or to the keys of a passage's blanks.
    passages: set[int] = set()
    for index in range(len(tokens) - 2, -1, -1):
        following = tokens[index + 1]
        leads = index + 1 in passages or following.label == "答案" or reprints(following, stems)
        if leads and fingerprint(tokens[index]) in printed and not reprints(tokens[index], stems):
            passages.add(index)
    passages -= {index for index in passages if tokens[index].look in NOTES}
    reprinting = True
    copies: dict[Draft, list[Token]] = {}
    for index, token in enumerate(tokens):
        mark = fingerprint(token)
        reader.upcoming = _after_list(tokens, index)
        # After a number these could have been part of a stem, but not among the keys.
        if token.text.startswith(("【导语】", "【原文】")) and mark not in printed:
            token.look, token.start = "explanation", len("【导语】")
        if token.look == "heading":
            reader.heading(token)
            reprinting = False
        elif token.text.startswith("评分") and reader.current:
            reader.explaining = True
            reader.add(token.line)
        elif is_key_title(token) and (token.look != "answer" or not (index or token.number)):
            reader.leave()
        elif reprints(token, stems):
            reader.reprinted(token.number)
            reprinting = True
            if reader.current:
                copies[reader.current] = [token]
        elif token.look in NOTES or (token.look == "number" and mark not in printed):
            reader.read(token)
            reprinting = False
        elif reprinting and reader.current in copies and not _is_keys(token):
            copies[reader.current].append(token)
        elif index in passages or (mark in printed and reader.current is None):
            continue
        elif not reprinting or _is_keys(token):
            reader.read(token)
    for draft, (first, *rest) in copies.items():
        added = [token.line for token in rest if fingerprint(token) not in printed]
        take_from_reprint(draft, [first.content, *(each.line for each in rest)], added, problems)


def _is_keys(token: Token) -> bool:
    return bool(lone_key(token.text) or _ONLY_KEYS.fullmatch(token.text))


def _without_script(tokens: list[Token], problems: Problems) -> list[Token]:
    """Drop the script of the listening test, which may come before the keys or among them."""
    kept, in_script = [], False
    for token in tokens:
        if _APPENDIX.match(token.text):
            problems.at(say("import.key_part"), "unplaced_key", text=excerpt(token.line.text))
            in_script = True
        elif token.keys or token.look == "answer" or is_key_title(token):
            in_script = False
        if not in_script:
            kept.append(token)
    return kept


def _without_marking_rules(tokens: list[Token]) -> list[Token]:
    """Drop the numbered advice to markers that may open the keys."""
    for start, token in enumerate(tokens[:6]):
        if token.look == "number" or token.keys:
            break
        if _MARKING_RULES.match(token.text):
            end, count = start + 1, int(token.text[-1] != ":" and len(token.text) > 6)
            while end < len(tokens) and (tokens[end].look, tokens[end].number) == (
                "number",
                count + 1,
            ):
                end, count = end + 1, count + 1
            after = tokens[end] if end < len(tokens) else token
            if after.look == "heading" or after.number == 1 or after.keys:
                return tokens[:start] + tokens[end:]
    return tokens


def _after_list(tokens: list[Token], index: int) -> int:
    """The first number that does not count on from this line's."""
    number = tokens[index].number
    for token in tokens[index + 1 : index + 30] if number else ():
        if token.look == "heading" or (token.look == "number" and token.number != number + 1):
            return token.number
        number += token.look == "number"
    return 0


def take_unlabelled_answers(drafts: list[Draft], problems: Problems) -> None:
    """A bank with keys often prints a short answer straight under its question."""
    stems = (narrow(line.text) for draft in drafts for line in draft.body[:1])
    if not any(draft.answer for draft in drafts) and not any(map(_KEY_IN_STEM.search, stems)):
        return
    for draft in drafts:
        if (
            draft.answer
            or len(draft.body) < 2
            or not re.search("简答|问答|名词解释", draft.section)
        ):
            continue
        question, *rest = draft.body
        asks_more = re.search(r"\?|__|\d分\)|请|\[图\]|简述|为什么", narrow(join(rest).text))
        if question.text.endswith(("？", "?", "。")) and not asks_more:
            draft.body, draft.answer = [question], rest
            problems.about(draft.number, "unlabelled_answer")
