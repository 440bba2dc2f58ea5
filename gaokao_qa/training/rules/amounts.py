"""Numeric limits in words, and amounts on either side of them."""

import random
from dataclasses import dataclass

# Each wording, and whether the limit itself is within it.
_WORDINGS = {
    (">", True): {
        "不低于{}": True,
        "不少于{}": True,
        "达到{}": True,
        "满{}": True,
        "在{}以上": True,
        "在{}（含）以上": True,
        "达到{}及以上": True,
        "超过{}": False,
    },
    ("<", True): {
        "不超过{}": True,
        "不高于{}": True,
        "在{}以下": True,
        "在{}以内": True,
        "低于{}": False,
        "未满{}": False,
    },
    (">", False): {"at least {}": True, "over {}": False, "more than {}": False},
    ("<", False): {"under {}": False, "less than {}": False, "no more than {}": True},
}
_SPOKEN = {
    "周岁": ("岁", "岁", "周岁"),
    "元": ("元", "块", "块钱", ""),
    "分": ("分", "分", ""),
    "厘米": ("厘米", "cm", "公分"),
    "小时": ("小时", "个小时"),
    "平方米": ("平方米", "平米"),
    "学分": ("学分", "个学分"),
}
_NUMERALS = "零一两三四五六七八九十"


@dataclass(frozen=True)
class Limit:
    direction: str
    value: float
    step: float
    unit: str

    @classmethod
    def drawn(cls, fields: list[str], draw: random.Random) -> "Limit":
        direction, *numbers, unit = fields
        least, most, step = map(float, numbers)
        return cls(
            direction, least + step * draw.randint(0, round((most - least) / step)), step, unit
        )

    def in_words(self, draw: random.Random) -> str:
        chinese = not (self.unit.isascii() and self.unit.isalpha()) and self.unit not in "£$"
        wordings = list(_WORDINGS[self.direction, chinese])
        if self.direction == "<" and self.unit in ("%", "名"):
            wordings = ["前{}", "在前{}", "在前{}以内"]
        return draw.choice(wordings).format(self._written(self.value, self.unit, draw))

    def amount(self, within: bool, draw: random.Random) -> str:
        """Never the limit itself, which some wordings admit and others do not."""
        above = within == (self.direction == ">")
        gap = draw.randint(1, 4) * self.step
        if self.step >= 5 and self.step < 100:
            gap = draw.randint(1, int(3 * self.step))
        value = self.value + gap if above else max(self.value - gap, min(self.step, self.value / 2))
        if self.unit == "%":
            value = min(value, 100)
        if self.unit == "年" and value < 1:
            return draw.choice(["半年", "三个月", "8个月"])
        return self._written(value, draw.choice(_SPOKEN.get(self.unit, (self.unit,))), draw)

    @staticmethod
    def _written(value: float, unit: str, draw: random.Random) -> str:
        number = f"{round(value, 1):g}"
        if unit in ("£", "$"):
            return unit + number
        if unit.isascii() and unit.isalpha() and unit != "cm":
            return f"{number} {unit}"
        if value >= 10_000 and draw.random() < 0.8:
            number = f"{value / 10_000:g}万"
        elif (
            value in range(11)
            and unit in ("年", "个月", "次", "门", "天", "篇")
            and draw.random() < 0.6
        ):
            number = _NUMERALS[int(value)]
        return number + unit.strip("-")
