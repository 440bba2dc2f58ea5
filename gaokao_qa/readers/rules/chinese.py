"""The grammar of Chinese notices: sentences, and the leads and items of lists."""

import re

from gaokao_qa.readers.rules.chinese_conditions import (
    ANYONE,
    MODAL,
    conditions,
    is_anyone,
    is_identity,
)
from gaokao_qa.readers.rules.chinese_sentences import (
    bracketed_waivers,
    is_procedure,
    last_resort,
    plain_provisions,
    provisions,
)
from gaokao_qa.readers.rules.chinese_words import (
    ABOUT_CONDITIONS,
    ANY,
    GRANTED,
    LISTED,
    OTHER_CASE,
    OTHER_MATTERS,
    PROCEDURE,
    REFUSED,
    SCOPE,
    WAIVER,
)
from gaokao_qa.readers.rules.grammar import Force, Lead, Piece, Provision
from gaokao_qa.readers.rules.logic import Logic, all_of
from gaokao_qa.readers.rules.quantities import number

__all__ = ["bracketed_waivers", "last_resort", "provisions"]


def sentences(piece: Piece) -> list[Piece]:
    """Semicolons part sentences only where each side has an outcome or a demand of its own."""
    found = []
    # A question that the notice asks itself provides nothing.
    for sentence in (own for own in piece.split("[。!?]") if own.folded[own.end :][:1] != "?"):
        parts = sentence.split(";")
        concluding = sum(bool(part.find(f"{REFUSED}|{GRANTED}|{MODAL}|{WAIVER}")) for part in parts)
        found += (
            parts
            if concluding > 1 and not sentence.find(f"({LISTED}).*:|另一[类种]")
            else [sentence]
        )
    return found


def stated_count(piece: Piece) -> int | None:
    """How many of a list's items the words ask for; 0 is all."""
    if match := re.search(
        r"(?:至少|任意|任何|其中|中的?)(?:满足|符合|具备|达到)?(?:下列|以下"
        r"|[^,]{0,6}中的?)?([2-9两二三四五])[项条个]|([2-9两二三四五])[项条]及?以上",
        piece.text,
    ):
        return int(number(match[1] or match[2]))
    if re.search("缺一不可", piece.text):
        return 0
    if re.search(ANY, piece.text) and not re.search("(?:同时|全部)[^,]*[类种]", piece.text):
        return 1
    return 0 if re.search("同时|全部|所有条件|各项|均[须需应]", piece.text) else None


def looks_back(sentence: Piece) -> bool:
    """It only says how to count the list before it: 以上条件满足其一即可."""
    about = re.match(
        r"(?:注:|\()?[^,]{0,8}(?:以上|上述|前述|其中|[两二三四五]者|[两三四五][项条])",
        sentence.text,
    )
    adds = sentence.find("[,的](?:还|且|并|但|同时)|外,|,.*[须需应]")
    adds = adds or sentence.find(f"{LISTED}|多项|最高|{REFUSED}")
    return bool(about) and not adds and stated_count(sentence) is not None


def is_other_matter(heading: Piece) -> bool:
    if listed := heading.find(LISTED):
        return bool(
            OTHER_MATTERS.match(heading.bare[listed.end() :])
            or heading.find(f"(?:{OTHER_MATTERS.pattern}).?{listed[0]}$")
        ) and not heading.find("条件|符合|满足|达到")
    return bool(OTHER_MATTERS.search(heading.bare)) and not heading.find(
        "条件|情形|之一|任一|对象|资格|(?:符合|满足|达到).*标准"
        f"|{REFUSED}|(?:认定|评选|评定|入选)标准"
    )


def lead(piece: Piece) -> Lead | None:
    """None if the words introduce no list of conditions."""
    listed, refused, granted = piece.find(LISTED), piece.find(REFUSED), piece.find(GRANTED)
    count = stated_count(piece)
    demands = piece.find(f"{MODAL}(?:同时)?(?:(?:满足|符合|具备|达到|做到).{{0,4}}|是|为)?$")
    if is_other_matter(piece) or piece.find(
        "通知如下|公告如下|同等条件|优先(?:考虑|安排|$)|如下通知"
    ):
        return None
    if not (listed or refused or demands or count is not None or piece.find(ABOUT_CONDITIONS)):
        return None
    own = _beside_list(piece, listed.start()) if listed else None
    barred = piece.find(
        "(?:不得|不能|不应|没有|不存在|不属于|无)(?:有|存在|具有|属于)?(?:下列"
        "|以下)|除外|排除|例外|限制(?:条件|情形)|负面清单"
    )
    if refused or barred:
        return Lead("exclude", 1 if count is None else count, piece, own, concludes=True)
    if (
        count is None
        and listed
        and piece.find(f"(?:{LISTED})(?:[几各两三四五]?[类种])?(?!.{{0,4}}(?:条件|要求|标准|规定))")
    ):
        count = 1 if granted or piece.find("情[形况]|人员|考生|学生|对象") else None
    force: Force = "require"
    if granted and not piece.find(f"{MODAL}|还|上述|基础上|前提下|方可|才"):
        force = "instead" if piece.find("[也亦]可|破格|直接") else "grant"
    if case := piece.find(f"^({OTHER_CASE}[^,]*),[^,]{{0,4}}{MODAL}"):
        force, own = "instead", conditions(piece[: case.end(1)])
    return Lead(force, count, piece, own, concludes=bool(granted))


def _beside_list(piece: Piece, place: int) -> Logic | None:
    """The conditions in 具有本省户籍且符合下列条件之一，并且无违纪记录的."""
    after = piece[place:].find(f"(?:并且|且|并)(.+?)(?:的{ANYONE}?|者)?,?(?:{GRANTED}|{REFUSED}|$)")
    added = conditions(piece[place:][slice(*after.span(1))]) if after else None
    return all_of([_before_list(piece, place), added])


def _before_list(piece: Piece, end: int) -> Logic | None:
    closing = (
        "(?:[ ,]|且|并且?|同时|此外|另外|要|只|属|还|凡|如果?|若"
        f"|{MODAL}|符合|满足|具备|具有|属于|达到"
        "|存在|出现|有|至少|的|但是?|不得|不能)+"
    )
    before = piece[:end].without(closing=closing)
    if before.find(f"{GRANTED}|{REFUSED}|{SCOPE}|上述|以上条件|基本条件|除.*外"):
        return None
    if before.find(f"{MODAL}..."):
        return all_of(each.logic for each in plain_provisions(before) if each.force == "require")
    parts = [p for p in before.split(",") if not (is_anyone(p) or PROCEDURE.search(p.text))]
    telling = "具有|持有|年满|户籍|学籍|全日制|应届|[未已无满]|以上|困难|在职|年级"
    return all_of(conditions(part) for part in parts if part.find(telling))


def count_by_items(items: list[Piece], stated: int | None) -> int:
    """Unless the lead says, kinds of people are alternatives and anything else is required."""
    if stated is not None:
        return stated
    if any(item.find("[,;] ?或者?$|^或") for item in items):
        return 1
    kinds = sum(bool(is_identity(item[:]) or item.find("[者的]$")) for item in items)
    return int(kinds > 1 and kinds >= 0.7 * len(items))


def item(piece: Piece, stem: str = "") -> Logic | None:
    label = piece.find("^[^,:]{0,6}(?:条件|要求|方面|情况|类):(?=.{2})")
    return conditions(piece[label.end() :] if label else piece, listed=True)


def concludes(piece: Piece) -> bool:
    """A list item that names an outcome of its own is read as a sentence."""
    acts = "申请|申报|报名|报考|参评|参加|享受|获得|领取|办理|加|免|资格|受理|发放|范围|之列|评"
    found = piece.find(f"(?<=.{{3}})(?:{REFUSED}|(?=[均都即方才也亦]?可|给予|加\\d){GRANTED})")
    return bool(found and re.search(acts, piece.bare[found.start() :])) or bool(piece.find(WAIVER))


def asks_opposite(question: str, found: list[Provision]) -> bool:
    """Whether the question is about being refused, or about a duty that the rule lifts."""
    outcomes = " ".join(each.outcome.text for each in found)
    if re.search(
        "(?<!会不)(?<!能不)(?<!可不)(?:被?取消|失去|丧失|被拒"
        "|被禁止|停发|终止|撤销|(?<!能)不能)|会不会被",
        question,
    ):
        return True
    lifted = re.search("免|无需|不需|不必|不用", outcomes) and not re.search(
        "免|无需|不[需必用交缴]", question.replace("需不需", "需")
    )
    return bool(
        lifted
        and re.search(
            "(?:需要?|要|必须|得|用)(?:再|去)?(?:交|缴|付|支付|参加|考|买|修|上)", question
        )
    )


def unmarked(sentence: Piece) -> Logic | None:
    """A paragraph under a heading such as 申请条件."""
    aside = is_procedure(sentence) or OTHER_MATTERS.search(sentence.bare[:8])
    return None if aside or sentence.find("^每|优先|的,") else conditions(sentence)
