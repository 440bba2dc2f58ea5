"""Yes, no or "not sure", from a reply as people type it."""

import re

from gaokao_qa.readers.rules.overlap import denies
from gaokao_qa.text.fold import fold

_TAIL = "[的了啊呀哦呢啦过滴]*"
_YES = re.compile(
    "(?:我|都|确实|当然|已经?)*(?:是|对|有|嗯|恩|能|会|行|好|可以|符合|满足"
    f"|正确|没错|不错|没有?问题|当然|确实|算|属于|达到)+{_TAIL}"
    r"|y|yes|yeah|yep|true|correct|sure|ok|i (?:do|am|have|did|can|was)|√|✓"
)
_NO = re.compile(
    "(?:我|都|还|并|从来?|暂时|目前|当然)*(?:否|无|未|错|没有?|不|不(?:是|对|能"
    f"|会|行|可以|符合|满足|算|属于|够)|[没未]有?达到)+{_TAIL}"
    r"|n|no|nope|false|never|not yet|i (?:don't|do not|am not|haven't|didn't)|×|✗"
)
_UNSURE = re.compile(
    "不太?(?:确定|清楚|知道|记得|好说|一定|了解|晓得|懂|明白)|不是很(?:确定|清楚)"
    "|说不[准好清]|记不[清得]|忘[了记]|没法确定|无法确定|可能|也许|大概是|好像"
    r"|应该|或许|跳过|待定|unsure|not sure|maybe|perhaps|(?:don't|do not) know|no idea|skip|unknown"
)
_LONGEST_ECHO = 7


def plain_answer(reply: str, question: str) -> tuple[bool | None, str]:
    """The answer to `question`, if the reply opens with one, and the words left to be read."""
    folded = fold(reply)
    opening = re.match(r"\W*?([\w√✓×✗][\w']*(?: [a-z']+)*)\W*", folded)
    if opening is None:
        return None, ""
    first, rest = opening[1], reply[opening.end() :]
    if _UNSURE.search(first) and not re.search(r"\d", first):
        return None, rest
    if folded[opening.end(1) :].startswith("?") or first.endswith("吗"):
        return None, ""
    for pattern, value in ((_YES, True), (_NO, False)):
        if pattern.fullmatch(first):
            # 是，但已经撤销了 is no plain yes.
            return (None, reply) if re.match("但|不过|可是|but", fold(rest)) else (value, rest)
    return (not denies(first), rest) if _echoes(first, fold(question)) else (None, reply)


def _echoes(words: str, question: str) -> bool:
    """Chinese answers by repeating the verb: 通过了, 没受过."""
    echo = re.sub(f"^(?:我|还|已经?|从来?|没有?|不|未)+|{_TAIL}$", "", words)
    # Denying one of two alternatives answers nothing.
    partial = "或" in question and len(echo) > 2
    if not echo or len(words) > _LONGEST_ECHO or re.search("[ -~]", words) or partial:
        return False
    telling = len(echo) > 1 or words != echo or echo in "在要想住"
    return telling and bool(re.search(f"(?<![不没未无非]){re.escape(echo)}", question))
