"""The top of a paper: its title, and the notices that are not part of any question."""

import re

from gaokao_qa.formats.recognise.headings import CHAPTER
from gaokao_qa.formats.recognise.sequence import NOTICE, NOTICE_HEADING
from gaokao_qa.formats.recognise.tokens import Token

_NAMES_A_PAPER = re.compile(
    r"试[卷题]|考试|[测检]试|检测|测验|练习|习题|题库|真题|[月联模统中高]考|期[中末]|学年|模拟|作业|训练|调研|竞赛"
    r"|^(?:语文|数学|英语|物理|化学|生物学?|历史|地理|(?:思想)?政治|道德与法治|科学)$|(?i:\b(?:test|exam|quiz)\b)"
)
_SMALL_PRINT = re.compile(
    r"[绝机保]密.{0,3}启用前|(?:考试|答题)?(?:时间|时长|时量|用时).{0,4}\d+ ?分钟|[满总]分.{0,3}\d+"
    r"|^本试题?卷|^\(?全卷|命题人|审[题核]人|^使用地区|^分类:|^\(?\d{4}[.年] ?\d+[\d.月日]*\)?$"
)


def take_title(tokens: list[Token]) -> tuple[str, list[Token]]:
    """The paper's title, if it has one, and the lines without it."""
    parts: list[Token] = []
    for index, token in enumerate(tokens[:6]):
        unit = not index and token.level == CHAPTER and _NAMES_A_PAPER.search(token.text)
        if token.opens or token.blanks or len(parts) == 3:
            break
        if token.look not in ("text", "option") and not unit:
            break
        if _SMALL_PRINT.search(token.text):
            continue
        if len(token.text) > 70 or token.text[-1] in "。?:" or NOTICE_HEADING.match(token.text):
            break
        following = tokens[index + 1] if index + 1 < len(tokens) else token
        stands_alone = not parts and (
            token.line.role in ("title", "heading")
            or following.look in ("heading", "lead")
            or (following.opens == "question" and len(token.text) < 30)
        )
        spaceless = token.text if token.text.isascii() else token.text.replace(" ", "")
        names = _NAMES_A_PAPER.search(spaceless) or _NAMES_A_PAPER.search(following.text[:30])
        if token.line.pictures or not (stands_alone or names):
            break
        parts.append(token)
    taken = {id(part) for part in parts}
    title = " ".join(" ".join(part.line.text.split()) for part in parts)
    return title, [token for token in tokens if id(token) not in taken]


def without_examples(tokens: list[Token]) -> list[Token]:
    """Drop the worked example, answer and all, that opens a listening test."""
    shown: set[int] = set()
    for index, token in enumerate(tokens):
        if token.text.startswith(("例:", "例如:")):
            ends = (at for at in range(index, index + 6) if at < len(tokens))
            end = next((at for at in ends if re.match("答案[是为]", tokens[at].text)), -1)
            shown.update(range(index, end + 1))
    return [token for index, token in enumerate(tokens) if index not in shown]


def without_notices(tokens: list[Token]) -> list[Token]:
    """Drop instructions about the sitting itself, at the top or under 注意事项."""
    kept = []
    at_top, in_notice, in_question = True, False, False
    for token in tokens:
        if token.opens or token.blanks or token.look in ("heading", "lead"):
            at_top = in_notice = False
            in_question = token.opens == "question"
        elif NOTICE_HEADING.match(token.text) and (not in_question or "须知" in token.text):
            in_notice = at_top or not token.text.startswith(("说明", "温馨"))
            if in_notice:
                continue
        elif len(token.text) < 200 and (at_top or in_notice):
            listed = token.look in ("number", "sub") and (in_notice or NOTICE.search(token.text))
            if (
                listed
                or _SMALL_PRINT.search(token.text)
                or (in_notice and NOTICE.search(token.text))
            ):
                continue
            in_notice = in_notice and len(token.text) < 20
        kept.append(token)
    return kept
