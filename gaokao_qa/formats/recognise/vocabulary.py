"""The conventions that several steps of recognition look for.

Patterns apply to `narrow(text)`, so each is written once for both widths and scripts.
"""

import re

from gaokao_qa.exam import FALSE, TRUE, Kind

_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\u3000\u00a0\u2002\u2003\u2009﹒﹑〔〕〖〗﹙﹚參題選單項閱讀詳確錯誤對斷簡寫點識標準節與為",
    "     .、[]【】()参题选单项阅读详确错误对断简写点识标准节与为",
)


def narrow(text: str) -> str:
    """One character for one, keeping case, which `text.fold` does not and option letters need."""
    return text.translate(_NARROW)


CIRCLED = "①-⑳㉑-㉟"
ORDINAL = "[一二三四五六七八九十]{1,3}"
SECTION_NUMBER = rf"(?:{ORDINAL}|[Ⅰ-Ⅻ]|[IVX]{{1,4}})[、.]|\({ORDINAL}\)"
THROUGH = r" ?(?:[-~—–─至到]{1,2}) ?"
NAMED_BY_LETTER = "[组点区处图项物端球]|装置|试管|同学|方案|选项"

BLANK = re.compile(r"_{2,}+(?: ?\d{1,3} ?_++)?|▲")
ANSWER_ROW = re.compile(r"(?:\d+[.、]\s*+_++\s*+)+")
EMPTY_BRACKETS = re.compile(r"\(\s*+\)")
POINTS = re.compile(r"\( ?(?:本小?题)?(?:满分|共|计)? ?(\d{1,3}(?:\.\d+)?) ?分 ?\)")
SUB_NUMBER = re.compile(r"(?:\( ?|【小题)(\d{1,2})(?: ?\)|】)|([⑴-⒇])")
MATERIAL_LABEL = re.compile(
    rf"[【\[]?(?:材料|资料|文本|语段|选文|片段|史料|案例|病例) ?(?:{ORDINAL}|\d|[】:\s]|$)"
)
ACTIVITY_LABEL = re.compile(
    rf"[【\[(]?(?:活动|任务|环节|[板版]块|专栏|篇章|展[区厅板])(?:{ORDINAL}|\d)(?:[】\]):、·\s]|$)"
)
WRITING = re.compile(r"作文|写作|书面表达|文段表达|习作|续写|(?i:writing)")
ASKS = re.compile(
    r"\(\s*+\)|__|\?|\d分\)|请|下列|简[述要析答]|[试论阐概]述|概括|分析|说明|谈谈|赏析|解释|翻译|指出|写出"
    r"|什么|如何|哪|为何|默写|填[空写入]|补写|求|计算|证明|作文|阅读|写一"
)

_TRUE = "√✓✔☑∨V"
_FALSE = "×✗✘✕╳☒Xx"
TRUTH = rf"正确|错误|不对|不正确|[对错是否{_TRUE}{_FALSE}TFYN]|(?i:true|false)"
LETTERS = r"[A-K](?:[ ,、;/和]{0,2}[A-K]){0,10}"

KIND_NAMES: dict[Kind, str] = {
    "choice": "单选题",
    "multiple": "多选题",
    "true_false": "判断题",
    "cloze": "填空题",
    "open": "简答题",
}
_KIND_WORDS: dict[Kind, str] = {
    "multiple": r"(?<![、或])多选(?![、或均不])|多项|不定项|双选|(?i:multiple$)",
    "choice": r"单选|单项|(?i:choice)",
    "true_false": r"判断|是非|(?i:true.?false)",
    "cloze": r"填空|默写|(?i:cloze)",
    "open": r"简答|问答|论述|名词解释|计算|解答|分析题|辨析|(?i:open$|essay)|" + WRITING.pattern,
}


def named_kind(text: str) -> Kind | None:
    """The kind of question that a heading or a cell names."""
    kinds = [kind for kind, words in _KIND_WORDS.items() if re.search(words, text)]
    return None if not kinds or kinds[:2] == ["multiple", "choice"] else kinds[0]


def truth(text: str) -> str | None:
    """TRUE or FALSE, if `text` is one of the ways to write them."""
    text = narrow(text).strip(" ()。.")
    if not re.fullmatch(TRUTH, text):
        return None
    return TRUE if text.upper() in ("正确", "对", "是", "T", "Y", "TRUE", *_TRUE) else FALSE


def letters(text: str) -> str:
    return "".join(sorted(set(re.findall("[A-Z]", text.upper()))))


def sub_number(match: re.Match[str]) -> int:
    return int(match[1]) if match[1] else ord(match[2]) - ord("⑴") + 1


def ordinal(text: str) -> int:
    """The value of 一 to 九十九."""
    digits = {digit: value for value, digit in enumerate("一二三四五六七八九", 1)}
    tens, has_ten, ones = text.rpartition("十")
    return (digits.get(tens, 1) * 10 if has_ten else 0) + digits.get(ones, 0)


def squeezed(text: str) -> str:
    """`text` with only its words, for telling whether two lines say the same."""
    return re.sub(r"[\W_]+", "", text)


def split_tags(text: str) -> list[str]:
    return [tag for part in re.split(r"[；;、，,\n]", text) if (tag := part.strip(" 。．\t"))]
