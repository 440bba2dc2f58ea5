"""Which lines head a section, as opposed to a paragraph of a passage or an explanation."""

import re

from gaokao_qa.formats.recognise.tokens import NOTES, Token
from gaokao_qa.formats.recognise.vocabulary import ORDINAL, ordinal, squeezed

PART, CHAPTER, SECTION, GROUP, TEXT = range(1, 6)

_TYPES = (
    r"(?:单项?选择?|多项?选择?|不定项选?择?|选择|非选择|判断|是非|填空|简答|问答|论述|计算|解答|实验|综合"
    r"|材料(?:分析|解析)?|案例(?:分析)?|辨析|应用|作图|探究|改错|配伍|匹配|连线|主观|客观|[ABX]\d?型)题"
)
_TOPICS = (
    r"单项填空|单项选择|[完][形型]填空|阅读理解|语法填空|短文改错|书面表达|名词解释|补全对话|七选五"
)
_EXAM_WORDS = re.compile(
    rf"{_TYPES}|{_TOPICS}|\d ?分|小题|最佳选项|^.{{0,6}}阅读下|完成.{{0,8}}(?:题|练习)"
    r"|^.{0,12}(?:阅读|默写|积累|运用|听力|作文|写作|填空|选择|判断|单选|多选|翻译|古诗文?|文言文|现代文)"
    r"[ ⅠⅡⅢⅣIV\d]{0,3}(?:$|[(:。.与及和])"
)
_FORMS = {
    PART: rf"第 ?({ORDINAL}|[ⅠⅡⅢIV]+|\d+) ?(?:卷|部分)|[AB]卷|(?i:part) ([A-Z\d]+|[Ⅰ-Ⅹ])\b",
    CHAPTER: rf"第 ?({ORDINAL}|\d+) ?(?:章|单元|课|套|篇)|专题({ORDINAL})|(?:Unit|Chapter) \d+",
    SECTION: rf"({ORDINAL}) ?[、.,: ]|第({ORDINAL})(?:节|大?题)"
    r"|(?:[Ⅰ-Ⅻ]|[IVX]{1,4})[.、]|Section [A-Z\d]",
    GROUP: rf"\( ?({ORDINAL}) ?\)|[A-E]\)(?=.*听)",
}
_UNNUMBERED = re.compile(rf"题型 ?:.{{2,12}}|[【\[]?(?:{_TYPES}|{_TOPICS})[】\]]?[ :]*(?:\(.*\))?")
_TEXT = re.compile(r"\(? ?[A-F] ?\)?|(?:Passage|Text) ?(?:\d+|[A-F]|One|Two|Three|Four)")


def mark_headings(tokens: list[Token]) -> None:
    latest: dict[int, int] = {}
    in_passage = after_question = in_notes = False
    for index, token in enumerate(tokens):
        level, count = _form(token)
        following = tokens[index + 1] if index + 1 < len(tokens) else token
        restarts = following.number == 1 and count > latest.get(level, 0) and not in_notes
        if level == TEXT:
            # A lone letter is also how a key or a picture's caption looks.
            sure = following.look in ("text", "lead") and (
                index == 0 or _may_head(tokens[index - 1])
            )
        elif not level:
            sure = False
        elif token.look == "property":
            sure = following.look not in NOTES and not (in_notes and token.text[0] == "【")
        elif _EXAM_WORDS.search(token.text):
            sure = len(token.text) < 40 or bool(
                re.search(r"\d ?分|小题|每题|选项|阅读下", token.text)
            )
        elif len(token.text) > 40 or in_passage:
            sure = False
        elif token.line.role == "heading" or level < SECTION or restarts:
            sure = following.look != "option" and (level != CHAPTER or token.text[-1] not in "。;")
        else:
            in_turn = count == latest.get(level, 0) + 1 and (count > 1 or not after_question)
            sure = in_turn and not (in_notes and token.text[-1] in "。;")
        if sure:
            token.look, token.level, token.start, token.number = "heading", level, 0, 0
            latest = {each: n for each, n in latest.items() if each < level} | {level: count}
            after_question = in_notes = False
            in_passage = bool(re.search("阅读下|阅读《", token.text))
        elif token.look == "lead":
            in_passage = True
        elif token.look == "number":
            in_passage, after_question, in_notes = False, True, False
        elif token.look in NOTES:
            in_notes = _is_note(token, following, after_question and not in_notes) or in_notes
            in_passage = in_passage and not in_notes


def _may_head(previous: Token) -> bool:
    return not (previous.look in ("answer", "number") and previous.start == len(previous.text))


def _is_note(token: Token, following: Token, in_stem: bool) -> bool:
    """Turn a label back into text where it is part of a passage, a stem or a solution."""
    if token.label in ("答", "解"):
        is_note = in_stem and "__" not in token.text and token.start < len(token.text)
    elif token.label in ("分析", "原文", "导语"):
        is_note = not in_stem or ("__" not in token.text + following.text and token.label == "分析")
    else:
        is_note = True
    if not is_note:
        token.look, token.start = "text", 0
    return is_note


def _form(token: Token) -> tuple[int, int]:
    """The level of heading that the line is written as, and its ordinal."""
    if token.look in ("number", "sub", "answer", "explanation") or len(token.text) > 200:
        return 0, 0
    if _TEXT.fullmatch(token.text):
        return TEXT, 0
    for level, pattern in _FORMS.items():
        if match := re.match(pattern, token.text):
            return level, ordinal(match[match.lastindex]) if match.lastindex else 0
    return (SECTION if _UNNUMBERED.fullmatch(token.text) else 0), 0


def heading_name(text: str) -> str:
    """A heading without its marks and instructions, for finding it again in a key."""
    return squeezed(re.split(r"(?<=...)[(:。,]", text.removeprefix("题型:"))[0])


def same_section(first: str, second: str) -> bool:
    """Whether two names, one perhaps shortened in the key, are of the same section."""
    if first.startswith(second) or second.startswith(first):
        return True
    return first[0] == second[0] in "一二三四五六七八九十" and bool(
        set(first[1:]) & set(second[1:]) - {"题"}
    )
