"""Many keys on a line: `1-5 ABCDA`, `1.A 2.B`, and 题号/答案 tables."""

import re

from gaokao_qa.formats.recognise.vocabulary import THROUGH, TRUTH

Keys = list[tuple[int, str]]

_KEY = rf"(?:[A-K]{{1,8}}(?![a-zA-Z])|{TRUTH})"
_RANGE = re.compile(rf"(\d{{1,4}}){THROUGH}(\d{{1,4}}) ?题?[ .:、]*")
_PAIR = re.compile(rf"(\d{{1,4}})[ .、:|]*\(? ?({_KEY}) ?\)?[\s,;。、|]*")
_NUMBER_ROW = re.compile(r"(?:题 ?[号目次]|序号|小题)?[ |\t:]*+((?:\d{1,4}(?:[ |\t]++|$)){2,})")
_KEY_ROW = re.compile(r"(?:(?:正确|参考)?答 ?案|选项)?[ |\t:]*")


def short_keys(text: str, count: int) -> list[str]:
    """`count` keys written without numbers, or nothing if `text` is not that."""
    words = re.findall(r"[^\s,;、。.|]+", text)
    for keys in (words, list("".join(words))):
        if len(keys) == count and all(re.fullmatch(_KEY, key) for key in keys):
            return keys
    return []


def is_range(text: str) -> bool:
    """Whether the line sets out to be a run, even if its keys do not add up."""
    match = _RANGE.match(text)
    return bool(match and re.fullmatch(r"[A-KT√×\d\s,;、.:~—–-]+", text[match.end() :]))


def run_keys(text: str) -> Keys:
    """The keys of a line that holds nothing else."""
    if _RANGE.match(text):
        return _ranges(text)
    keys, position = [], 0
    while match := _PAIR.match(text, position):
        keys.append((int(match[1]), match[2]))
        position = match.end()
    return keys if position == len(text) and len(keys) > 1 else []


def lone_key(text: str) -> Keys:
    """A number and its key with no dot between them, as in a column of a table."""
    match = re.fullmatch(rf"(\d{{1,4}})[ \t|]*({_KEY})", text)
    return [(int(match[1]), match[2])] if match else []


def _ranges(text: str) -> Keys:
    keys: Keys = []
    matches = list(_RANGE.finditer(text))
    for match, end in zip(matches, [*(m.start() for m in matches[1:]), len(text)], strict=True):
        first, last = int(match[1]), int(match[2])
        run, *singles = re.split(r"(?<!\d)(?=\d)", text[match.end() : end], maxsplit=1)
        found = short_keys(run, last - first + 1)
        pairs = [(int(number), key) for number, key in _PAIR.findall("".join(singles))]
        if not found or (singles and not pairs):
            return []
        keys += [*enumerate(found, first), *pairs]
    return keys


def table_keys(numbers: str, keys: str) -> Keys:
    """The keys of a row of numbers and the row under it."""
    row, label = _NUMBER_ROW.fullmatch(numbers), _KEY_ROW.match(keys)
    if not (row and label):
        return []
    found = [int(number) for number in re.findall(r"\d+", row[1])]
    # A table may list only the choice questions, if it says that these are numbers.
    rising = "号" in numbers and found == sorted(set(found))
    if not rising and found != list(range(found[0], found[0] + len(found))):
        return []
    cells = short_keys(keys[label.end() :], len(found))
    if not cells and "答" in label[0] and "|" in keys:
        cells = [cell.strip() for cell in keys.split("|")[1:]]
    return [(number, cell) for number, cell in zip(found, cells, strict=False) if cell]
