"""pypinyin's sounds as a cached array, which loads in a hundredth of the time."""

from functools import cache

import numpy as np

from gaokao_qa.stored_arrays import Arrays, cached

_FIRST_HAN, _LAST_HAN = 0x4E00, 0x9FFF


def sound_of(text: str) -> str:
    """Equal for texts that are read alike, tones aside; as long as `text`."""
    return text.translate(_table())


@cache
def _table() -> dict[int, int]:
    return dict(enumerate(cached("sounds", "1", _build)["sounds"].tolist(), _FIRST_HAN))


def _build() -> Arrays:
    from gaokao_qa.text.pinyin import toneless

    first_with: dict[str, int] = {}
    sounds = [
        first_with.setdefault(toneless(chr(code))[0] or chr(code), code)
        for code in range(_FIRST_HAN, _LAST_HAN + 1)
    ]
    return {"sounds": np.array(sounds, np.uint16)}
