"""Put a condition as a yes-or-no question, by rules of grammar.

A denial is asked the other way up (无违纪记录 as 你有违纪记录吗), since 是 and 没有 are both
ambiguous answers to a negative question.
"""

import re
from typing import NamedTuple

from gaokao_qa.readers.rules.chinese_words import MODAL, PERSON, VERB, is_predicate
from gaokao_qa.readers.rules.overlap import is_chinese
from gaokao_qa.readers.rules.piece import Piece


class Asking(NamedTuple):
    text: str
    # Yes to the question means that the condition does not hold.
    flipped: bool = False


_DENIAL = re.compile(
    "(?P<reach>不得?(?:低于|少于|小于))|(?P<have>(?:无(?![偿线锡人法论业故力])"
    "|没有(?![受被获享参违发申领办拖挂在])|不得有|不能有|不存在)(?:任何)?)"
    "|(?P<other>从未|未曾|不曾|尚未|未(?!成年|来|婚)|没有|不得|不能(?!自理)|不(?!便|幸|良"
    "|及格|合格|端|同|动产|足|满(?!\\d)|能|限|含|可抗))|(?P<be>^非(?!物质|遗))"
)
_OWNED = (
    "年龄|成绩|[平学]均|总[分成]|综合(?:测评|素质|成绩)|家庭(?!经济困难)|父|母|监护人"
    "|户[籍口]|学[籍历分]|身高|体[重测育]|[裸双矫]|视力|作品|项目|论文|课程"
    "|必修|绩点|高考[成总分]|子女|孩子|配偶|房屋|住房|月|年收入|人均|[英外]语"
    "|所[在学报]|专业|志愿服务时|出勤|信用|企业|团队|单科|各科"
)
_LACKING_VERB = {
    "学历|学位|职称|文化程度|户籍|户口|学籍|经验": "有",
    "专业|年级及?以上|[男女]性": "是",
    "期间": "处于",
}
_DONE = "^已?经?(?:通过|获得|取得|完成|签订|签署|提交|办理|缴清|修满|加入)|(?:同意|批准)$"
_AUXILIARY = "am|are|is|was|were|can|could|will|would|do|does|did|has|had"
_PARTICIPLE = (
    r"(?:\w+ed|been|got|had|paid|made|taken|given|left|lost|become|spent|sold|bought|won|met)\b"
)
_VERBS = (
    r"(?:have|get|live|work|meet|receive|need|want|pay|claim|make"
    r"|hold|own|earn|provide|use|apply|take|keep"
    r"|give|show|submit|complete|register|tell|send|follow|qualify"
    r"|possess|attend|sell|buy|intend|plan|agree"
    r"|notify|include|care|expect|reside|demonstrate|obtain|file"
    r"|report|sign|pass|know|stay|study|run)\b"
)
_ENGLISH_SUBJECT = (
    r"(?i)^(you|they|it|he|she|there|(?:your|their|the|this|an?) "
    r"(?:(?!who|that|which)\S+ ){0,4}?\S+) "
)
_THIRD_PERSON = "(?:(?<=o)|(?<=[cs]h|ss))es$|s$"
_COMPLEMENT = r"(?i)(?:\w+ing|\w+ed|under|over|in|on|at|(?:un)?able|an? \w+ (?:who|born|with|of))\b"
_IN_FULL = {
    "can't|cannot": "can not",
    "won't": "will not",
    "n't": " not",
    "'re": " are",
    "'ve": " have",
    "'ll": " will",
    r"(?<=\bit)'s": " is",
    r"\bmust | *\(PDF[^)]*\)": "",
}


def question_for(condition: str, stem: str = "") -> Asking:
    condition = condition.strip(" ，,。.；;：:")
    return _chinese(condition) if is_chinese(condition) else _english(condition, stem)


def _chinese(condition: str) -> Asking:
    asker = (
        "(?:申请[人者]|考生|学生(?![会干证])|本人(?![及和或])"
        "|其(?![他它中]))?(?:本人(?![及和或]))?的?"
    )
    text = Piece.of(condition).without(asker).written or condition
    text = re.sub(f"{MODAL}(?=[在为是达具有不满]|年满)", "", text, count=1)
    piece = Piece.of(text)
    negatives = [own for own in _DENIAL.finditer(piece.bare) if not _describes(piece, own)]
    denials = [match for match in negatives if not match["reach"]]
    quoted = Asking(f"你符合“{condition}”这一条吗？")
    if len(denials) > 1 or (denials and not _turns_round(piece, denials[0])):
        return quoted
    for match in reversed(negatives):
        word = {"reach": "达到", "have": "有", "be": "是"}.get(str(match.lastgroup), "")
        text = text[: match.start()] + word + text[match.end() :]
    text = re.sub("^(?:系|为)", "是", re.sub("^本人", "", text))
    subject = _subject(Piece.of(text)) or "你" * len(denials)
    text += "了" * bool(re.search(_DONE, text) and "，" not in text)
    return Asking(f"{subject}{text}吗？", bool(denials)) if subject else quoted


def _describes(piece: Piece, denial: re.Match[str]) -> bool:
    """In 患有不宜运动的疾病 it belongs to the noun, and the whole is no denial."""
    before, after = piece.bare[: denial.start()], piece.bare[denial.end() :]
    governed = re.search("[有无是]|属于", before) or re.search(f"{PERSON}$", after)
    return bool(governed and re.match("[^,]*的", after)) and not denial["reach"]


def _turns_round(piece: Piece, denial: re.Match[str]) -> bool:
    """Whether dropping the denial gives the opposite of the whole; not so in 因病不能考试."""
    if piece.find(",") and not piece.find("^[^,]*(?:期间|以来|内|[时中前后]),[^,]*$"):
        return False
    return not (piece.find("^因") or "或" in piece.bare[: denial.start()][4:])


def _subject(piece: Piece) -> str:
    acts = piece.find(
        f"^(?!在[校读职籍]){VERB}(?!.*的)|^(?:[^的]*[是为]|属于)|^(?:{_OWNED})[^的]*[有在][^的]*$"
    )
    if piece.find("(?:持有|获得)者$") or (piece.find(f"{PERSON}_*$") and not acts):
        return "你是"
    if piece.find(f"^(?:{_OWNED})"):
        return "你的"
    for ending, verb in _LACKING_VERB.items():
        if piece.find(f"(?:{ending})_*$") and not piece.find(f"^{VERB}|[有是为在于]"):
            return f"你{verb}"
    sentence = len(piece) < 7 or piece.find("[,过了于]") or is_predicate(piece)
    return "你" if sentence else ""


def _english(condition: str, stem: str) -> Asking:
    text = _with_subject(condition.replace("’", "'"), stem)
    for short, full in _IN_FULL.items():
        text = re.sub(short, full, text)
    text, denials = re.subn(r"(?i)^((?:\S+ ){1,5}?)(?:not|never) ", r"\1", text, count=1)
    asked = _inverted(re.sub(r"(?i)^(you|they) be\b", r"\1 are", text))
    return Asking(f"{asked[0].upper()}{asked[1:].rstrip()}?", bool(denials))


def _with_subject(text: str, stem: str) -> str:
    if re.match(r"(?i)(?:you|your|they|their|it|the|there)\b", text):
        return text
    # In "you are over 60 and live in Wales", the second condition brings its own verb.
    if re.match(f"(?i){_VERBS}", text):
        stem = re.sub(r"(?i)^(you|they)(?: are|['’]re)$", r"\1", stem)
    if re.match(r"(?i)\w+'|\w+ (?:are|is|were|have)$|your ", stem):
        return f"{stem} {_lower(text)}"
    if re.match(rf"(?i)(?:be|not|{_AUXILIARY})(?:n't)?\b|can't|{_VERBS}", text):
        return f"{stem or 'you'} {_lower(text)}"
    return f"{stem} {text}" if stem and re.match(_PARTICIPLE, text) else text


def _inverted(text: str) -> str:
    auxiliary = rf"((?:{_AUXILIARY})(?<!has)(?<!had)|ha(?:ve|s|d)(?= {_PARTICIPLE}))\b"
    if match := re.match(f"{_ENGLISH_SUBJECT}{auxiliary} ?(.*)", text):
        return f"{match[2]} {_lower(match[1])} {match[3]}"
    if match := re.match(r"(?i)(you|they) (.*)", text):
        helper = "have" if re.match(f"(?!need){_PARTICIPLE}", match[2]) else "do"
        return f"{helper} {match[1].lower()} {match[2]}"
    if match := re.match(rf"{_ENGLISH_SUBJECT}(?<=s )((?:have|go|stop|exceed)\b.*)", text):
        return f"do {_lower(match[1])} {match[2]}"
    if match := re.match(rf"{_ENGLISH_SUBJECT}(has|\w+[^s]s)\b ?(.*)", text):
        verb = "have" if match[2] == "has" else re.sub(_THIRD_PERSON, "", match[2])
        return f"does {_lower(match[1])} {verb} {match[3]}"
    return f"are you {_lower(text)}" if re.match(_COMPLEMENT, text) else f"is it {text}"


def _lower(text: str) -> str:
    return text[:1].lower() + text[1:]
