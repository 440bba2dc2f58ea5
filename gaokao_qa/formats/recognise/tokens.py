"""What each line looks like, taken by itself. Later steps weigh that against its context."""

import re
from dataclasses import dataclass, field
from typing import Literal

from gaokao_qa.formats.lines import Line
from gaokao_qa.formats.recognise.key_runs import Keys, is_range, run_keys, table_keys
from gaokao_qa.formats.recognise.vocabulary import (
    LETTERS,
    NAMED_BY_LETTER,
    SUB_NUMBER,
    THROUGH,
    TRUTH,
    narrow,
    sub_number,
)

Look = Literal[
    "text", "heading", "lead", "number", "sub", "option", "answer", "explanation", "property"
]
NOTES = ("answer", "explanation", "property")


@dataclass(slots=True)
class Token:
    line: Line
    # The line's text, narrowed.
    text: str
    look: Look = "text"
    # Where the content starts, after a number or a label.
    start: int = 0
    # Of a question or sub-question, or of the question that a label names.
    number: int = 0
    label: str = ""
    level: int = 0
    keys: Keys = field(default_factory=list)
    # Set by later steps: what begins on this line, and which of its numbered blanks are questions.
    opens: Literal["", "question", "material", "body"] = ""
    blanks: list[int] = field(default_factory=list)
    # The number as printed, where its neighbours show that it should be `number`.
    misprint: int = 0

    @property
    def content(self) -> Line:
        return self.line.cut(self.start).strip() if self.start else self.line


_BEFORE_NUMBER = (
    rf"(?:\( *(?:{LETTERS}|{TRUTH})? *\)|_{{2,9}}|[【\[(][^\d】\])]{{2,5}}题[】\])]"
    r"|[【\[(][单双多]选[】\])]|[★☆*]+)"
)
_NUMBER = re.compile(
    rf"(?P<before>{_BEFORE_NUMBER})? *"
    r"(?:(?P<a>\d{1,5}) {0,3}(?:[.、)]\.?(?!\.)|[.、]|[:,](?!\d)|(?=\(\d+分\)|【))"
    r"|第 ?(?P<b>\d{1,5}) ?题[.、: ]*|[【\[](?:例|题|第)?(?P<c>\d{1,5})题?[】\]]"
    r"|(?:例题?|题目?|问题|Q|Question) ?(?P<d>\d{1,5})[.、: ]|(?P<e>[⒈-⒛]))"
)
_BARE_NUMBER = re.compile(r"(\d{1,4})(?![\d年月日%.])[ |\t]*(?=\D)")
# "A bird" and "I think" start sentences, and "A组" names a thing.
_OPTION = re.compile(
    rf"\(([A-K])\)|([A-K])(?: {{0,3}}[.、):]|(?:\t| [ \t])\s*\S|\[图\]| (?![a-z])\S"
    rf"|(?!{NAMED_BY_LETTER}|’)[^\x00-\x7f])"
)

_ANSWER = (
    r"(?:正确|参考|标准|试题|本题)?答案(?:要点|示例)?|答题要点|参考范文"
    r"|(?i:(?:correct )?answers?|keys?)"
)
_EXPLANATION = r"(?:答案|试题|题目|参考)?(?:解析|详解)|试题分析|(?i:explanation)"
_ASIDE = (
    r"分析|解答|点睛|点评|导语|思路点拨|命题意图|解题思路|评分(?:标准|说明|参考|细则)|参考译文|原文"
)
_PROPERTY = r"知识点|考点|标签|专题|来源|(?:试题)?难度|难易程?度|题型|分值|我的答案"
_LABELS: dict[Look, re.Pattern[str]] = {
    "answer": re.compile(
        rf"[【\[](?:第? ?(?P<n>\d+)(?:{THROUGH}\d+)? ?题)?(?P<a>{_ANSWER})[】\]]:?"
        rf"|(?P<b>{_ANSWER}) ?(?::|$|(?<=案)(?:\s|[是为选]?:?(?= ?(?:{LETTERS}|{TRUTH})[。.]?$)))"
        r"|(?P<c>[答解]) ?:"
    ),
    "explanation": re.compile(
        rf"[【\[](?:第? ?(?P<n>\d+) ?题)?(?P<a>{_EXPLANATION}|{_ASIDE}|小问 ?\d+ ?详解)[】\]]:?"
        rf"|(?P<b>{_EXPLANATION}|(?:法律)?依据(?=:)|出处(?=:)) ?(?::|\s|$)"
    ),
    "property": re.compile(rf"[【\[](?P<a>{_PROPERTY})[】\]]:?|(?P<b>{_PROPERTY}) ?:"),
}
RANGE = re.compile(rf"(\d{{1,4}}) ?题?(?:{THROUGH}|[、和,])第? ?(\d{{1,4}}) ?[)]?(?:小|两|各)?题")
_LEAD = re.compile(
    r"^(?:请你?|认真|仔细)?(?:阅读|读|听|根据|浏览|观察)(?![上完]|以上).{0,70}?"
    r"(?:(?:完成|回答|作答).{0,14}(?:题目?|练习|任务)|最佳选项|填[空入写]|补全|单词|正确形式|判断正误).{0,50}$"
    r"|^阅读(?:下[面列]|以下|短文|材料|文言文|《).{0,25}$|^(?:Read|Listen to) the .{0,120}$"
    r"|(?:完成|回答)(?:下[面列]|以下|后面)?的?(?:[小各]题|第? ?\d[\d\-~—–、至第题 ]{1,9}小?题)"
    r"[。.:]?(?:\(.{1,9}\))?$"
    r"|据此(?:完成|回答).{0,8}题|共用(?:题干|备选答案|选项)|^Questions? \d+ (?:to|and) \d+"
)
_REASONS = re.compile(r"可知|得知|故[选填]|应该?[填选用]|需要?[填用]|此处[应需是指]|即可")


def tokenise(lines: list[Line]) -> list[Token]:
    tokens: list[Token] = []
    for line in lines:
        token = Token(line, narrow(line.text))
        if tokens and (keys := table_keys(tokens[-1].text, token.text)):
            tokens[-1] = Token(line, token.text, "answer", keys=keys)
        else:
            tokens.append(_classified(token))
    return tokens


def _classified(token: Token) -> Token:
    text = token.text
    for look, pattern in _LABELS.items():
        if match := pattern.match(text):
            found = match.groupdict()
            token.look, token.start, token.number = look, match.end(), int(found.get("n") or 0)
            token.label = found["a"] or found["b"] or found["c"]
            token.keys = run_keys(text[match.end() :].strip()) if look == "answer" else []
            return token
    if (keys := run_keys(text)) or is_range(text):
        token.look, token.keys = "answer", keys
    elif (match := _NUMBER.match(text)) and not RANGE.match(text):
        digits = match["a"] or match["b"] or match["c"] or match["d"]
        token.number = int(digits) if digits else ord(match["e"]) - ord("⒈") + 1
        token.look, token.start, token.label = "number", match.end(), match["before"] or ""
    elif match := SUB_NUMBER.match(text):
        token.look, token.start, token.number = "sub", match.end(), sub_number(match)
    elif match := _OPTION.match(text):
        token.look, token.label = "option", match[1] or match[2]
    elif _LEAD.search(text) and not _REASONS.search(text[-120:]):
        token.look = "lead"
    elif match := _BARE_NUMBER.match(text):
        # It stays text unless it turns out to be a question that lost its dot.
        token.number = int(match[1])
    return token


def number_end(token: Token) -> int:
    """Where the stem starts, also after a number without its dot."""
    bare = _BARE_NUMBER.match(token.text) if token.look == "text" and token.number else None
    return bare.end() if bare else token.start


def starts_options(tokens: list[Token], index: int) -> bool:
    """Whether a list of options begins on this line. Dialogue (`A:`, `B:`, `A:`) is not one."""
    token = tokens[index]
    if token.look != "option":
        column = [each.label for each in tokens[index + 1 : index + 3] if each.look == "option"]
        if column == ["B", "C"] and re.search(r"(?<![A-Za-z])A[.、]", token.text):
            return True
        return bool(
            re.search(r"(?<![A-Za-z])A[.、](?!\s*B)[^\n]{1,200}?B[.、]|A\[图\]", token.text)
        )
    if token.label != "A":
        return False
    following = [each.label for each in tokens[index + 1 : index + 8] if each.look == "option"]
    if token.text[1:2] == ":":
        return following[:2] == ["B", "C"] or "C:" in token.text
    return following[:1] in (["B"], ["C"]) or bool(
        re.search(r"B[.、)\[ ]|\sB(?![a-z])", token.text)
    )
