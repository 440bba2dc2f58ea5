"""Which lines head a section, as opposed to a paragraph of a passage or an explanation."""

import re
import unicodedata
from dataclasses import dataclass, field
from itertools import takewhile

from gaokao_qa.formats.recognise.tokens import NOTES, Token
from gaokao_qa.formats.recognise.vocabulary import ORDINAL, SECTION_NUMBER, ordinal, squeezed

PART, CHAPTER, SECTION, GROUP, TEXT = range(1, 6)

_TYPES = (
    r"(?:单项?选择?|多项?选择?|不定项选?择?|选择|非选择|判断|是非|填空|简答|问答|论述|计算|解答|实验|综合"
    r"|材料(?:分析|解析)?|案例(?:分析)?|辨析|应用|作图|探究|改错|配伍|匹配|连线|主观|客观"
    r"|附加|[选必][做考]|[ABX]\d?型)题"
)
_TOPICS = (
    r"单项填空|单项选择|[完][形型]填空|阅读理解|语法填空|短文改错|书面表达|名词解释|补全对话|七选五"
    r"|句型转换|完成句子|单词拼写|连词成句|情景交际|读后续写"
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
# These head a section only straight above its questions or keys.
_ABOVE_QUESTIONS = re.compile(
    rf"{SECTION_NUMBER}|(?:知识点|考点|题型|题组) ?(?:{ORDINAL}|\d)[ :].{{2,25}}"
    r"|[【\[]?(?:基础|能力|巩固|拓展|素养)(?:巩固|提[升高]|达标|过关|[训演]练|练习?)[】\]]?"
)
_LETTERED_TASK = re.compile(
    r"[A-D][.)、] ?请?(?:根据|用|阅读|从).{0,50}"
    r"(?:填空|(?:写出|完成|拼写).{0,9}(?:单词|句子)|每空.{1,9})[。.]?(?:\(.*\))?"
)
_TEXT = re.compile(r"\(? ?[A-F] ?\)?|(?:Passage|Text) ?(?:\d+|[A-F]|One|Two|Three|Four)")


@dataclass
class _Context:
    # By level: the ordinal of the latest heading, and of the latest look-alike that was not one.
    latest: dict[int, int] = field(default_factory=dict)
    passed_over: dict[int, int] = field(default_factory=dict)
    in_passage: bool = False
    after_question: bool = False
    in_notes: bool = False
    # The value of the Roman numeral of the latest section's heading.
    numeral: int = 0


def mark_headings(tokens: list[Token]) -> None:
    context = _Context()
    for index, token in enumerate(tokens):
        level, count = _form(token)
        following = tokens[index + 1] if index + 1 < len(tokens) else token
        if level == TEXT:
            # A lone letter is also how a key or a picture's caption looks.
            prose = following.look == "option" and len(following.text) > 60
            heads = (prose or following.look in ("text", "lead")) and (
                not index or _may_head(tokens[index - 1])
            )
        elif _is_subheading(token, following):
            heads, level = True, level or GROUP
        else:
            heads = bool(level) and _heads_section(token, following, level, count, context)
        if heads:
            token.look, token.level, token.start, token.number = "heading", level, 0, 0
            latest = {each: n for each, n in context.latest.items() if each < level}
            numeral = _numeral(token.text) or (context.numeral if level > SECTION else 0)
            context = _Context(latest | {level: count}, numeral=numeral)
            context.in_passage = bool(re.search("阅读下|阅读《", token.text))
            continue
        context.passed_over[level] = count
        if token.look == "number" or re.search(r"_\d+_", token.text):
            context.in_passage, context.after_question, context.in_notes = False, True, False
        elif token.look == "lead":
            context.in_passage = True
        elif token.look in NOTES:
            in_stem = context.after_question and not context.in_notes
            if _is_note(token, tokens[index + 1 : index + 12], in_stem):
                context.in_passage, context.in_notes = False, True


def _is_subheading(token: Token, following: Token) -> bool:
    if token.look == "option":
        return following.look != "option" and bool(_LETTERED_TASK.fullmatch(token.text))
    return token.look == "text" and bool(
        _ABOVE_QUESTIONS.fullmatch(token.text)
        and (
            following.look == "number"
            or following.keys
            or following.text.startswith(("知识点", "考点"))
        )
    )


def _numeral(text: str) -> int:
    match = re.match(r"([Ⅰ-Ⅻ]|[IVX]{1,4})[.、]", text)
    numerals = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"]
    written = unicodedata.normalize("NFKC", match[1]) if match else ""
    return numerals.index(written) + 1 if written in numerals else 0


def _heads_section(
    token: Token, following: Token, level: int, count: int, context: _Context
) -> bool:
    text, latest = token.text, context.latest.get(level, 0)
    if token.look == "property":
        return following.look not in NOTES and not (context.in_notes and text[0] == "【")
    if _EXAM_WORDS.search(text):
        if context.in_passage and 0 < count <= latest and not re.search("[分题]", text):
            return False
        return len(text) < 40 or bool(re.search(r"\d ?分|小题|每题|选项|阅读下", text))
    if context.numeral and _numeral(text) == context.numeral + 1 and len(text) < 80:
        return True
    if len(text) > 40 or context.in_passage:
        return False
    restarts = following.number == 1 and count > latest and not context.in_notes
    if token.line.role == "heading" or level < SECTION or restarts:
        return following.look != "option" and (level != CHAPTER or text[-1] not in "。;")
    if count == 1:
        in_turn = not latest and not context.after_question
    else:
        # The one before it may have shared a line with its section's heading.
        first_unseen = count == 2 and not latest and context.passed_over.get(level) != 1
        in_turn = count == latest + 1 or first_unseen
        # A model essay, or the commentary on it, has counted up to the same point.
        if count > 1 and context.passed_over.get(level) == count - 1:
            goes_on = (
                following.look == "lead" or following.number > 1 or _form(following)[0] > level
            )
            in_turn = in_turn and goes_on
    return in_turn and not (context.in_notes and text[-1] in "。;")


def _may_head(previous: Token) -> bool:
    return not (previous.look in ("answer", "number") and previous.start == len(previous.text))


def _is_note(token: Token, later: list[Token], in_stem: bool) -> bool:
    """Turn a label back into text where it is part of a passage, a stem or a solution."""
    if token.label in ("答", "解"):
        is_note = in_stem and "__" not in token.text and token.start < len(token.text)
    elif token.label == "依据":
        is_note = "__" not in token.text and token.start < len(token.text)
    elif token.label in ("分析", "原文", "导语"):
        rest = takewhile(lambda each: each.look in ("text", "sub", "option"), later)
        asks = any("__" in each.text for each in (token, *rest))
        is_note = not in_stem or (not asks and token.label == "分析")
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
    if ordinal_only := re.match(f"{ORDINAL}$|[Ⅰ-Ⅻ]", first):
        return second.startswith(ordinal_only[0])
    if min(len(first), len(second)) <= 2:
        return False
    if first.startswith(second) or second.startswith(first):
        return True
    return first[0] == second[0] in "一二三四五六七八九十" and bool(
        set(first[1:]) & set(second[1:]) - {"题"}
    )
