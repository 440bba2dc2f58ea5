"""Tell a notice's further conditions from its procedure, duties and penalties."""

import re

from gaokao_qa.readers.rules.chinese_conditions import PERSON
from gaokao_qa.readers.rules.grammar import Provision
from gaokao_qa.readers.rules.logic import Logic, leaves
from gaokao_qa.text.fold import fold

_TRAIT = re.compile(
    "户[籍口]|学籍|国籍|年龄|岁|成绩|绩点|学分|排名|收入|学历"
    "|学位|职称|处分|违纪|记录|健康|疾病|残疾"
    "|困难|同意|推荐|合格|及格|达标|在校|在读|就读|居住|社保"
    "|保险|住房|年级|身高|视力|原创|获奖|经验"
    f"|具有|具备|持有|属于|通过|^[是为无未已]|没有|不[得能]?[低少高超]|以[上下]|满\\d|{PERSON}"
)
_ERRAND = re.compile(
    "提出|提交|递交|出示|携带|填|办理|领取|报备|登记表|申请表|材料|复印件"
    "|原件|手续|审核|审批|公示|公布|初审|复试|入围|报到|缴费"
    "|按时|及时|如实|妥善|自行|自觉|注意|归还|退还|退回|转[让借]|规定时间|[日周月]前|[日周]内"
)
_KIND = re.compile(f".{{0,3}}{PERSON}")
_ADDS = re.compile("(?:还|同时|另|且|并|此外|前提|均|都)[^。]{0,6}$|\\W必?须$")
# What befalls those who were admitted, or who apply wrongly, is not asked beforehand.
_PENALTY = re.compile(
    "弄虚作假|虚假|伪造|不实|一经|查实|发现|违反(?:本|上述)?"
    "(?:规定|办法|约定)$|违者|^逾期|^过期|^其[余他]"
    "|材料不[全齐]|未按[时期要规].{0,3}(?:提交|申请|报名|申报)|名额|重复$|多项|同时符合"
)


def without_asides(found: list[Provision]) -> list[Provision]:
    """Beside a list or a first grant, a sentence counts only if it describes a person."""
    first = next((own for own in found if own.force in ("grant", "require", "instead")), None)
    lists = [own for own in found if own.listed and own.force != "exclude"]
    core = lists or [own for own in found if own is first]
    kept = [own for own in found if own.listed or own in core or _counts(own, first is None)]
    return kept or found


def _counts(provision: Provision, alone: bool) -> bool:
    texts = _texts(provision.then if provision.force == "duty" else provision.logic)
    if provision.force == "exclude":
        return _describes(provision, texts) and not any(map(_PENALTY.search, texts))
    if provision.force == "waive" or (alone and provision.force == "duty"):
        return True
    first = next(leaves(provision.logic)).clause
    rule = provision.outcome.folded
    if provision.force in ("grant", "instead"):
        idle = provision.outcome.find("咨询|申诉|复核|代[办领]|补交|委托")
        # 住校生和走读生都可以 and 复读生同样可以 lift a doubt, and waive nothing.
        reassures = provision.outcome.find("^(?:同样|都)") and all(map(_KIND.fullmatch, texts))
        return _describes(provision, texts) and not (idle or reassures)
    if all(_ERRAND.search(text) and not re.match("[无未已]|没有", text) for text in texts):
        return False
    applying = provision.outcome.find("申请|申报|报名|报考|参评|^方可|^才")
    adds = _ADDS.search(rule[: first.start][-12:])
    return bool(applying or adds) or any(map(_TRAIT.search, texts))


def _describes(provision: Provision, texts: list[str]) -> bool:
    rule, clauses = provision.outcome.folded, [leaf.clause for leaf in leaves(provision.logic)]
    marked = re.search("[的者]", rule[max(own.end for own in clauses) - 1 :][:2]) or re.search(
        "(?:如果?|若|凡|但|除|想|不得|不能).{0,2}$", rule[: clauses[0].start][-4:]
    )
    return bool(marked) or any(_TRAIT.search(own) or re.match("[有曾受患正]", own) for own in texts)


def _texts(logic: Logic | None) -> list[str]:
    return [fold(leaf.clause.text) for leaf in leaves(logic)]
