"""What several questions share: options, and a passage with its numbered blanks."""

import re
from bisect import bisect_right
from itertools import groupby

from gaokao_qa.formats.lines import Line, join
from gaokao_qa.formats.recognise.drafts import Draft, Material, Problems
from gaokao_qa.formats.recognise.options import split_options
from gaokao_qa.formats.recognise.sequence import NUMBERED_BLANK
from gaokao_qa.formats.recognise.vocabulary import narrow
from gaokao_qa.text.sentences import sentence_spans

_MATCHING = re.compile(r"匹配|配对|配伍|多余|方框|选五|还原|备选|共用|选项|B\d?型|(?i:match)")
_REFERS = re.compile(
    r"文中|文段|语段|[上本选原全短]文|文章|材料|资料|上[面述]|作者|诗人|(?i:passage|text|writer)"
)
_IN_TEXT = re.compile(r"[画划].{0,3}线|加点|第.段|[甲乙]】?处")
_POINTS_BACK = re.compile(r"[该此这其图表甲乙丙]|当地|实验|推[测断]")
_STOCK_WORDS = re.compile(
    r"下列|关于|说法|叙述|正确|错误|属于|主要|可能|完成|小题|[的是了在和与有为]"
)
_SHORT_TEXT = 300
_MOST_QUESTIONS = 20
_REACH = 300


def share_options(drafts: list[Draft]) -> None:
    for (material, _), each in groupby(drafts, lambda draft: (draft.material, draft.headings)):
        group = list(each)
        if material:
            _from_material(material, group)
        _from_last_question(group)


def release_strangers(drafts: list[Draft], problems: Problems) -> None:
    """Take a passage away from the questions that merely come after it."""
    for material, each in groupby(drafts, lambda draft: draft.material):
        group = list(each)
        if material is None or material.last:
            continue
        is_reading = re.search("阅读|完[形型]", group[0].section)
        announced = material.lead or is_reading
        # Such a section goes from a short text to questions that bring their own.
        is_mixed = not is_reading and bool(re.search("运用|积累|基础", group[0].section))
        is_mixed = is_mixed and material.lead.startswith("阅读")
        stray = not announced and len(group) > _MOST_QUESTIONS and not group[0].is_blank
        for draft in group if stray else group[1:]:
            stem = split_options(join(draft.body)).before.text
            own_subject = "默写" in stem[:20] or (not announced and len(stem) > 100)
            own_subject = own_subject or (is_mixed and len(stem) > 80 and not _IN_TEXT.search(stem))
            if stray or (own_subject and not _REFERS.search(stem)):
                draft.material = None
        if not stray and (strangers := _unrelated_tail(material, group)):
            problems.about(strangers[0].number, "passage_ended")
            for draft in strangers:
                draft.material = None


def _unrelated_tail(material: Material, group: list[Draft]) -> list[Draft]:
    """The last questions after a short text among choice questions, if nothing ties them to it."""
    text = join(material.lines).text
    if len(text) > _SHORT_TEXT or not re.search("选择|[单多]选", group[0].section):
        return []
    words = _word_pairs(text)
    # A lead that speaks of questions has at least two.
    end = 2 if material.lead else 1
    for index, draft in enumerate(group):
        body = join(draft.body)
        found = split_options(body)
        stem = found.before.text
        own = _word_pairs(stem)
        points_back = _REFERS.search(stem) or _POINTS_BACK.search(stem)
        if (
            index < end
            or points_back
            or not (found.options and own)
            or words & _word_pairs(body.text)
        ):
            end, words = max(end, index + 1), words | own
    return [draft for draft in group[end:] if draft.material]


def _word_pairs(text: str) -> set[str]:
    return set(re.findall(r"(?=([\u4e00-\u9fff]{2}))", _STOCK_WORDS.sub(" ", text)))


def _lacks_options(draft: Draft) -> bool:
    keyed_otherwise = draft.answer and not re.match(r"[A-K]+\b", narrow(draft.answer[0].text))
    return not (draft.options or keyed_otherwise or split_options(join(draft.body)).options)


def _invited(draft: Draft) -> bool:
    lead = draft.material.lead if draft.material else ""
    return bool(draft.answer or _MATCHING.search(draft.section + lead))


def _from_material(material: Material, group: list[Draft]) -> None:
    takers = [draft for draft in group if draft.is_blank] or group
    takers = [draft for draft in takers if _lacks_options(draft)]
    if not takers or not (takers[0].is_blank or _invited(takers[0])):
        return
    found = split_options(join(material.lines))
    if len(found.options) >= 3 and (not found.before.text or found.before.text[-1:] != "、"):
        material.lines = [part for part in (found.before, found.after) if part.text]
        for draft in takers:
            draft.options = found.options


def _from_last_question(group: list[Draft]) -> None:
    if len(group) < 3 or not _invited(group[0]) or not all(map(_lacks_options, group[:-1])):
        return
    found = split_options(join(group[-1].body))
    if len(found.options) >= max(len(group), 4):
        group[-1].body = [found.before, found.after]
        for draft in group:
            draft.options = found.options


def blank_sentences(material: Material) -> dict[str, Line]:
    """The sentence around each numbered blank, by number."""
    sentences: dict[str, Line] = {}
    for line in material.lines:
        spans = sentence_spans(line.text) if "_" in line.text or "＿" in line.text else []
        starts = [start for start, _ in spans]
        for blank in NUMBERED_BLANK.finditer(narrow(line.text)):
            first, last = (bisect_right(starts, at) - 1 for at in (blank.start(), blank.end() - 1))
            start = max(spans[first][0], blank.start() - _REACH)
            end = min(spans[last][1], blank.end() + _REACH)
            sentences.setdefault(str(int(blank[1] or blank[2])), line.cut(start, end))
    return sentences
