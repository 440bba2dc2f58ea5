"""Whether a question is one of history. Quick, and needs no model."""

import re

from gaokao_qa.exam import Question
from gaokao_qa.knowledge.cues import NAME_ENDING
from gaokao_qa.knowledge.dates import periods_in
from gaokao_qa.text.fold import fold

_LONGEST = 600
_HISTORY = re.compile(
    r"[夏商周秦汉晋隋唐宋辽金元明清][朝代]|[东西两][周汉晋]|[南北两]宋|[秦汉唐宋元明清][初末]|[晚盛中][清唐明]"
    r"|先秦|春秋|战国|秦汉|魏晋|隋唐|唐宋|宋元|明清|民国|清政府|清廷|古代|近代|中世纪|古希腊|罗马|雅典|苏[联俄]"
    r"|[一二]战|抗战|抗日|冷战|新中国成立|建国初|国民[党政]|列强|殖民|封建|专制|君[主权]|皇[帝权]|王[权室]|宰相|丞相"
    r"|诸侯|贵族|奴隶|士大夫|朝廷|科举|儒[家学]|理学|[史考][学料古书实]|遗址|石器|[远上]古|史前|古人类|先民|文明|学者|出土|记载|史载|[资无]产阶级|资本主义"
    r"|中央集权|小农|自然经济|手工业|根据地|红军|通商|这一时期|该时期|当时|启蒙|教[会皇]|议会|内阁|官[僚吏府营]"
)
_EVENT = re.compile(NAME_ENDING.replace("|运动", "").replace("|计划", "").replace("|事件", ""))
_INFERS = re.compile(
    r"(?:反映|表明|说明|体现|旨在|意在|可知|推知|印证|原因|背景|目的)[了出是]?.{0,8}$"
)
# The wording of the other subjects' papers.
_OTHER = re.compile(
    r"加点|画线|划线|横线|词语|成语|语病|病句|错别字|读音|注音|字形|标点|修辞|衔接|语序|句式|默写|翻译|文学常识|文化常识"
    r"|下列(?:各)?句|这首[诗词]|诗句|意境|赏析|仿写|作文|语段|得体|依次填入|[名原]句|排列组合"
    r"|函数|方程|集合|数列|向量|概率|不等式|三角形|椭圆|[=∈≤≥√△∠^\\]|溶液|离子|化学式|反应物|细胞|基因|染色体|蛋白质"
    r"|加速度|电[场路阻流]|磁场|洋流|等[高温压]线|区位|哲学道理|哲理|价值[量规]|供给侧|这启示我们|新发展理念|核心价值观"
    r"|最能(?:削弱|支持|加强|质疑|解释)|上述(?:论[证断]|定义|断定|结论)|为真|可以推出|[文生]活的?知识"
    r"|写一[篇段封则]|\d字(?:左右|以[上内])|不少于\d+字|[人物主角]形象|名著|化合价|化学用语|[氧氢碳个]原子|元素"
    r"|对(?:材料|文本|原文|这篇).{0,8}(?:理解|分析|概[述括])|下列句子|文段|文中"
)
# Likelier there, but history has them too.
_SHARED = re.compile(
    "[纬经]度|气候|地[貌形质]|降水|板块|植被|气[温压]|河流|哲学|唯[物心]|辩证|矛盾的|意识[是对的]|认识[是的]"
    "|公民[的有依应]|消费者|宏观调控|财政政策|货币政策|汇率|依法|民法典|企业|我国坚持"
)
_RECENT = 2013


def is_history(question: Question) -> bool:
    headings = " ".join([question.section, *question.tags])
    if re.search("历史|[代国界]史", headings):
        return True
    stem = fold(question.stem[-_LONGEST:])
    # Under a passage, a question on a matter of history is as likely one of 语文.
    if question.passage and not re.search("所学|史实|历史(?:背景|意义|原因)", stem):
        return False
    text = f"{stem} {fold(' '.join(question.options)[:_LONGEST])}"
    if len(re.findall("[一-鿿]", text)) < 0.3 * len(text.replace(" ", "")):
        return False
    return _signs(stem, text) >= 1.5


def _signs(stem: str, text: str) -> float:
    from gaokao_qa.knowledge.linking import tokens
    from gaokao_qa.knowledge.opening import shipped_graph

    graph = shipped_graph()
    names = {each.text for each in tokens(graph, text) if each.entry is not None}
    starts = [period.start for period in periods_in(stem)]
    return (
        min(3.0, sum(1.5 if len(name) > 2 else 1.0 for name in names))
        + min(3.0, len(set(_HISTORY.findall(text))))
        + min(1.0, 0.5 * len(set(_EVENT.findall(text))))
        + 1.5 * any(start < 2000 for start in starts)
        - 1.0 * any(start >= _RECENT for start in starts)
        + 0.5 * bool(_INFERS.search(stem.rstrip(" ()_。?")))
        + 0.5 * ("历史" in text)
        - 3.0 * len(set(_OTHER.findall(stem)))
        - 1.0 * len({*_OTHER.findall(text[len(stem) :]), *_SHARED.findall(text)})
    )
