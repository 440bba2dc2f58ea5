"""The set phrases of Chinese conditions, as patterns over folded text."""

import re

from gaokao_qa.readers.rules.piece import Piece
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


def is_predicate(piece: Piece) -> bool:
    text = piece.bare.rstrip("_")
    if len(piece) < 4 or _PREDICATE.search(text):
        return len(piece) > 3
    # The dictionary takes a second to load, so the commonest verbs are listed above.
    own = words(text) or [""]
    return part_of_speech(own[0]) in ("v", "l", "i") or part_of_speech(own[-1]) in ("v", "a")
