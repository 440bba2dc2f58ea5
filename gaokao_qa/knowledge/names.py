"""The forms in which a name is matched."""

import re
from collections.abc import Iterator

from gaokao_qa.knowledge.entries import PERSON, STATE, Entry
from gaokao_qa.text.fold import fold

# People write these inside a name or leave them out.
SILENT = "《》〈〉<>\"'·.- \u200b"
_WITHOUT_SILENT = str.maketrans("", "", SILENT)
# A name that ends in the first may be written with any of the others.
_ENDINGS = {
    "制": ("制度",),
    "制度": ("制",),
    "之战": ("战役", "大战"),
    "战役": ("之战", "会战"),
    "会战": ("战役",),
    "变法": ("改革", "变法运动"),
    "改革": ("变法",),
    "和约": ("条约",),
    "运动": ("",),
    "政策": ("",),
    "思想": ("",),
    "学派": ("",),
    "遗址": ("",),
    "起义": ("农民起义",),
}
_SHORTEST_STEM = 4


def name_key(name: str) -> str:
    return fold(name).translate(_WITHOUT_SILENT)


def variants(entry: Entry) -> Iterator[str]:
    """Keys that nobody listed, but that mean the entry unless another one has them."""
    for key in map(name_key, [entry.name, *entry.aliases]):
        for ending, others in _ENDINGS.items():
            if len(stem := key.removesuffix(ending)) in range(2, len(key)):
                yield from (stem + each for each in others if each or len(stem) >= _SHORTEST_STEM)
        if entry.kind == STATE and re.fullmatch(".[朝代]", key):
            yield from (key[0] + each for each in ("朝", "代", "王朝"))
        elif re.match("[秦汉隋唐宋元明清][朝代]..", key):
            yield from (key[0] + each + key[2:] for each in "朝代")
        if "的" in key and entry.kind != PERSON:
            yield key.replace("的", "")
