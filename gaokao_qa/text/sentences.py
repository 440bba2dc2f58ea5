"""Split text into sentences, as offsets."""

import re

Span = tuple[int, int]

_SENTENCE = re.compile(r".*?(?:[。！？!?]+[”’」』）)]*|\.(?= )|[\r\n]|\Z)", re.DOTALL)
# A full line that stops in mid-sentence was wrapped, unless a new item or speaker follows.
_WRAP = re.compile(
    r"(?<=[^\r\n]{27}[^\r\n。！？!?”’」』）)：: ])\r?\n(?=[^\s①-⑳(（])(?!\w{1,4}[：:.．])"
)
_REACH = 200
_BREAKS = ("；;", "，,", "、：: ")


def sentence_spans(text: str) -> list[Span]:
    """Each sentence without the white space around it."""
    spans = []
    for match in _SENTENCE.finditer(_WRAP.sub(lambda wrap: " " * len(wrap[0]), text)):
        if sentence := match[0].strip():
            start = match.start() + match[0].index(sentence[0])
            spans.append((start, start + len(sentence)))
    return spans


def evidence_span(place: Span, sentences: list[Span]) -> Span:
    """The sentences that hold `place`, cut short where a text has no punctuation."""
    touched = [span for span in sentences if span[0] < place[1] and span[1] > place[0]]
    return max(touched[0][0], place[0] - _REACH), min(touched[-1][1], place[1] + _REACH)


def split_long(text: str, span: Span, longest: int) -> list[Span]:
    """Cut a sentence into parts of at most `longest` characters, at the strongest breaks."""
    start, end = span
    parts = []
    while end - start > longest:
        low, high = start + longest // 3, min(start + longest, end - longest // 8)
        cuts = (max(text.rfind(mark, low, high) for mark in marks) + 1 for marks in _BREAKS)
        cut = next((cut for cut in cuts if cut), high)
        parts.append((start, cut))
        start = cut
    return [*parts, (start, end)]
