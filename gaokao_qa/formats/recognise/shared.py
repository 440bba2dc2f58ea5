"""Options that several questions share, and the sentences that numbered blanks stand in."""

import re
from itertools import groupby

from gaokao_qa.formats.lines import Line, join
from gaokao_qa.formats.recognise.drafts import Draft, Material
from gaokao_qa.formats.recognise.options import split_options
from gaokao_qa.formats.recognise.sequence import NUMBERED_BLANK
from gaokao_qa.formats.recognise.vocabulary import narrow

_MATCHING = re.compile(r"匹配|配对|配伍|多余|方框|选五|还原|备选|共用|选项|B\d?型|(?i:match)")
_SENTENCE_END = re.compile(r"[。!?\n]|(?<!Mr|Ms|Dr)(?<!Mrs)(?<!\d)\.[”\"]?(?=\s)")


def share_options(drafts: list[Draft]) -> None:
    for (material, _), each in groupby(drafts, lambda draft: (draft.material, draft.headings)):
        group = list(each)
        if material:
            _from_material(material, group)
        _from_last_question(group)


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
    for line in (part for each in material.lines for part in each.split("\n")):
        text = narrow(line.text)
        for blank in NUMBERED_BLANK.finditer(text):
            window = max(blank.start() - 300, 0)
            ends = [end.end() for end in _SENTENCE_END.finditer(text, window, blank.start())]
            closing = _SENTENCE_END.search(text, blank.end(), blank.end() + 300)
            end = closing.end() if closing else min(len(text), blank.end() + 300)
            sentence = line.cut(ends[-1] if ends else window, end).strip()
            sentences.setdefault(str(int(blank[1] or blank[2])), sentence)
    return sentences
