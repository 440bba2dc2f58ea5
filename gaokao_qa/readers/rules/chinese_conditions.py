"""Cut a Chinese phrase into conditions, at 且, 或, 但, 除外 and the commas between predicates."""

import re

from gaokao_qa.readers.rules.grammar import Piece
from gaokao_qa.readers.rules.logic import Leaf, Logic, all_of, any_of, negation
from gaokao_qa.text.lexicon import part_of_speech
from gaokao_qa.text.words import words

MODAL = (
    r"(?:必须|应当|应该|需要|(?<![无不必])[须需](?![求知])"
    r"|(?<![相对适供响反答])应(?![届聘征急用试])|要求)"
)
PERSON = (
    "(?:子女|考生|学生|(?<![出发卫产招陌])生|军人|士兵|[博硕]士|民工|人员"
    "|家庭|[保困难农测档贫]户|孤儿|孩子|疾人|年人|老人|侨|侨眷"
    "|[党团队成会学动防职]员|儿童|少年|青年|教师|职工|居民|对象"
    "|[得愿读患业作奖]者|干部|家属|遗属|配偶|同学|选手|公民|孕妇|观众"
    "|游客|老师|农民|村民|妇女|商户|企业)"
)
ANYONE = (
    "(?:凡|所有|全体|各类?|广大|其他|其余|以下|下列|上述|该|其"
    "|每[位名个]?|本|我|[本我全][校院馆市省县区]|在[校籍读]|普通|的)*"
    "(?:(?:申请|申报|报名|报考|参评|参赛|应聘|借款|候选)?(?:学生|考生"
    "|同学|人员?|者|对象|居民|市民|职工|员工|教师|读者"
    "|在校生|[大中小]学生|家庭|毕业生|本科生|研究生|新生|儿童|选手"
    "|用户|个人|家长|学员|老年?人)|你|您|其子女"
    "|本人|[^,的]{2}[人者]$(?<![军疾年老愿患]..)(?<![军疾年老愿患].))"
)
VERB = (
    "(?:具有|具备|持有|拥有|获得|取得|通过|参加|完成|达到|符合|属于|患有"
    "|就读|居住|缴纳|提供|提交|签订|担任|从事|享受|遵守"
    "|热爱|拥护|年满|未|无|没有|不|已|曾|在|有|是|为|经|被|受|持|获|能|会|愿|自愿|同意"
    "|来自|连续|累计|修满|服从|签署|发表|代表|[拖欠][欠缴]|荣立|加入|购买"
    "|办理|遭[受遇]|处于|正在|按时|承诺|掌握|熟悉|善于|积极|因|患"
    "|选[考修]|修读|创办|注册|毕业于|违反|使用|承担|主持|带)"
)
_PREDICATE = re.compile(
    rf"^{VERB}|具有|持有|获得|取得|通过|达到|[未已无满]|没有|不[低少高超得]|以[上下内]|超过"
    r"|低于|高于|排名|为|在|是|[低少大小]于|加入|发表|参加|遭受|获奖|签订|缴|患|受到|录取"
    r"|务工|发生|一致|冲突|作弊|休学|住院|去世|不便|创办|以外|残疾$"
    "|(?:良好|优良|优秀|优异|合格|及格|健康|困难|端正|守信"
    "|守法|齐全|正常|突出|达标|俭朴|同意|推荐)$"
)
_OPENING = (
    r"(?:[ ,]|但是?|并且|而且|且|并(?!列)|同时|或者|或|以及|另外|此外|其中|你|所有|还|也"
    r"|又|既|要么|另?一[类种][是为]|要(?![求素])|(?:学生|考生)(?=[已既因在如若未本只获具通无有])"
    r"|均|都|凡是?|如果|若|如(?![实期])|只要|只有|对于"
    r"|对(?![口外象])|原则上|一般(?:情况下)?|[只仅]限于?"
    rf"|{ANYONE}(?=.{{0,2}}{MODAL})|申请[人者]|{MODAL})*"
)
_CLOSING = (
    rf"(?:[,;]? ?(?:或者?|并且|且|以及|即可|(?<!分)之一|的话|的{ANYONE}"
    r"|的情[形况]|的|(?<![愿读患作得业有])者))+"
)
_ASIDE = re.compile(
    r"^(?:即|无论|不论|不管|.{0,4}缺一不可|如(?![实期果])|例如|包括|含|其中|具体|详见|以.{2,16}为准"
    r"|.{0,6}(?:截至|计算至|截止到)|下同|注:)|优先|为准$"
)
_EXCEPT = (
    r"[,;(]? ?(?:但是?)?(?:(?<=[,;(但是])(?P<a>[^,;()]+?)的?(?:除外|不在此[限列])|"
    r"(?:不含|不包括|除非)(?P<b>[^,;()]+))\)?"
)
_ONE_WILL_DO = (
    ",[^,]{0,8}(?:其一|其中任?何?意?一|任一|任[何意]一|者之一|[有足合]一[项条种])[^,]{0,4}$"
)
# Words about the conditions, which are none themselves.
_QUALIFIED = (
    "(?:符合|满足|具备)(?:上述|以上|前款)?.{0,3}(?:条件|要求"
    "|[点项条])(?:之一)?|申请[人者]|在此基础上"
    "|[^遵违符达按反]{0,10}(?:规定|通知)"
    "|.{0,4}[两三四五各][个项条点者](?:条件"
    "|要求)?[须需应必均都缺同].*"
    "|.{0,4}(?:标准|金额|额度|名额|期限)[为是].*"
)
_UNFINISHED = "(?:级|类|一方|本人|父母|学校|学院|警告|[本全][省市县区]|[等银金]奖)$"
_SHARED_VERB = re.compile("(?:具有|持有|拥有|患有|属于|来自|就读于|是|为)(?=[^的]{3,}$)")


def is_anyone(piece: Piece) -> bool:
    """Names whoever might ask, and so is no condition."""
    applying = r"(?:凡|拟)?(?:申请|申报|报名|报考|参评|办理|参加本|享受本|入选)(?![人者时].)[^,]*"
    return bool(
        re.fullmatch(f"{ANYONE}|{applying}|(?:本|该|此)[^,]{{0,3}}(?:目|划|金|款|策)|", piece.bare)
    )


def is_identity(piece: Piece) -> bool:
    acts = re.match(f"{VERB}(?<!在)", piece.bare) and "的" not in piece.bare
    return bool(piece.find(f"{PERSON}_*$")) and not acts


def conditions(piece: Piece, listed: bool = False) -> Logic | None:
    """`listed`: it is an item of a list, whose commas join the parts of one condition."""
    piece = piece[:]
    if counted := piece.find(_ONE_WILL_DO):
        return any_of(_phrase(own, True) for own in piece[: counted.start()].split("[,;、]|或者?"))
    if piece.find("[,;]另一[类种]"):
        return any_of(map(_phrase, piece.split("[,;](?=另一[类种])")))
    if match := re.search(_EXCEPT, piece.text):
        exception = conditions(piece[slice(*match.span("a" if match["a"] else "b"))])
        main = all_of(
            _alternatives(own, listed) for own in (piece[: match.start()], piece[match.end() :])
        )
        # An exception to a demand excuses from it; an exception to a class shuts out of it.
        excuses = "不含" not in match[0] and "不包括" not in match[0]
        if excuses and piece[: match.start()].find(f"{MODAL}|[无未]|没有|不"):
            return any_of([main, exception])
        return all_of([main, negation(exception)])
    return _alternatives(piece, listed)


def _alternatives(piece: Piece, listed: bool) -> Logic | None:
    if len(parts := piece.split("[,;] ?(?:并且|而且|且|同时|但是?|还须|并(?!列))")) > 1:
        return all_of(_alternatives(part, listed) for part in parts)
    if len(parts := piece.split("[,;] ?(?:或者|或是|或|要么)")) > 1:
        return any_of(_alternatives(part, listed or not part.find("[,且]")) for part in parts)
    parts = piece.without("如(?![实期])果?").split("[,;]")
    parts = [part for part in parts if not _ASIDE.search(part.bare)]
    if not parts:
        return None
    if len(parts) > 1 and all(map(is_identity, parts)) and not listed:
        return any_of(map(_phrase, parts))
    runs = parts[:1]
    for part in parts[1:]:
        last = runs[-1]
        measured = all(
            own.find(r"\d|[满过于][一二两三四五六七八九十]|^[无未]|没有") for own in (last, part)
        )
        unfinished = last.find(
            "(?:期间|以来|[年月]内|[时中前后起]|情况下)$|^因|^经(?!济)"
        ) and not last.find("以[上下内]")
        if unfinished or (listed and not measured):
            runs[-1] = piece[last.start - piece.start : part.end - piece.start]
        else:
            runs.append(part)
    runs = [run for run in runs if listed or not is_anyone(run)]
    # A limit for men and one for women are alternatives.
    by_sex = [run for run in runs if run.find("^[男女][生性].*\\d")]
    common = (_phrase(run, listed) for run in runs if run not in by_sex)
    return all_of([*common, any_of(run.leaf() for run in by_sex)])


def _phrase(piece: Piece, listed: bool = False) -> Logic | None:
    piece = piece.without(_OPENING, _CLOSING)
    if inner := re.fullmatch(r"(?:符合|满足|具备).{0,4}条件\((.+)\)", piece.text):
        return conditions(piece[slice(*inner.span(1))])
    if other := re.search(rf"\([未不][^()]*?{MODAL}([^()]+)\)$", piece.text):
        return any_of(
            [_phrase(piece[: other.start()], True), _phrase(piece[slice(*other.span(1))], True)]
        )
    if note := re.search(r"\([^()]*(?:放宽|不受)[^()]*\)$", piece.text):
        piece = piece[: note.start()]
    if not piece or re.fullmatch(_QUALIFIED if listed else f"{ANYONE}|{_QUALIFIED}", piece.bare):
        return None
    if not listed and (match := piece.find(f"(?<=.{{4}})的(?=[^的]{{0,20}}{PERSON}$)")):
        quality, head = piece[: match.start()], piece[match.end() :]
        apart = quality.find(f"{PERSON}(?:[、和及或]|$)") or head.find(f"^{ANYONE}[、和及或]")
        if not (apart or head.find("^(?:子女|配偶|家属|遗属)$")) and is_predicate(quality):
            return all_of([_phrase(quality), _phrase(head)])
    parts = piece.split("并且|而且|且|(?<![合一兼])并(?![列发入])")
    if len(parts) > 1 and min(map(len, parts)) >= 2:
        return all_of(_phrase(part, listed) for part in parts)
    return _enumeration(piece, listed)


def _enumeration(piece: Piece, listed: bool) -> Logic | None:
    if piece.find(","):
        return piece.leaf()
    parts = piece.split("、|或者|或是|或|以及|(?<!涉)及(?!格|以[上下]|其)|(?<!共)和")
    if len(parts) > 1 and all(map(is_identity, parts)):
        return any_of(part.without(closing=_CLOSING).leaf() for part in parts)
    either = piece.find("或(?!以[上下])")
    parts = piece.split("、|或者|或是|或(?!以[上下])")
    if len(parts) < 2 or min(map(len, parts)) < 3:
        return piece.leaf()
    # 未受过警告或记过 denies both, so it is one condition.
    denial = either and re.search("[无未]|没有|不[得曾存]", parts[0].bare)
    whole = [is_identity(part) or is_predicate(part) for part in parts]
    # In 获得省级或国家级奖励 and 本人或父母患病, the two sides share words and cannot stand alone.
    alone = all(whole) or (
        min(map(len, parts)) > 3 and (piece.find("或者") or whole[-1] > _shares_verb(parts))
    )
    if either and alone and not denial and not any(part.find(_UNFINISHED) for part in parts[:-1]):
        return any_of(_phrase(part, True) for part in parts)
    if all(whole) and not (either or listed or piece.find("等|[无未][^、]*(?:、[^、无未]{1,5})+$")):
        return all_of(_phrase(part, True) for part in parts)
    if either and (verb := _SHARED_VERB.match(parts[0].bare)) and not piece.find("的|等|证明$"):
        shared = parts[0][: verb.end()].written
        return any_of([parts[0].leaf(), *(part.leaf(shared) for part in parts[1:])])
    return piece.leaf()


def _shares_verb(parts: list[Piece]) -> bool:
    return not is_predicate(parts[0]) and not parts[0].find(
        f"(?:以[上下内外]|户[籍口]|学[历位]|{PERSON})$"
    )


def is_predicate(piece: Piece) -> bool:
    text = piece.bare.rstrip("_")
    if len(piece) < 4 or _PREDICATE.search(text):
        return len(piece) > 3
    # The dictionary takes a second to load, so the commonest verbs are listed above.
    own = words(text) or [""]
    return part_of_speech(own[0]) in ("v", "l", "i") or part_of_speech(own[-1]) in ("v", "a")


def denials_apart(leaf: Leaf, whole: Piece) -> Logic | None:
    """遵守校规，无违纪记录 as two conditions."""
    piece = whole[leaf.clause.start : leaf.clause.end]
    parts = piece.split("(?<!期间)(?<!以来)(?<![内时中前后])[,、](?=[^,、]{0,6}?(?:[无未]|没有))")
    if len(parts) < 2 or piece.written != leaf.clause.text:
        return None
    logic = all_of(part.leaf() for part in parts)
    return negation(logic) if leaf.negated else logic
