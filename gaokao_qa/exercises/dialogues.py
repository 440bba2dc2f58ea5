"""补全对话: whole turns of a dialogue become blanks, with replies that do not fit beside them."""

import math
import random
from collections.abc import Callable, Sequence

from gaokao_corpora.everyday_lines import everyday_lines
from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Passage, Question
from gaokao_qa.exercises import fit
from gaokao_qa.exercises.distractors import DISTRACTORS
from gaokao_qa.exercises.exercise import Exercise, Gap, note
from gaokao_qa.exercises.levels import Settings
from gaokao_qa.exercises.making import check_passage, even_keys, opening, script_of
from gaokao_qa.formats.conversation import Placed, placed_turns
from gaokao_qa.knowledge.bm25 import Bm25, build_index
from gaokao_qa.messages import say
from gaokao_qa.readers.dialogue.wording import bare, likeness
from gaokao_qa.text.blanks import find_blanks
from gaokao_qa.text.fold import fold

# The least log odds of the real turn against a distractor.
_MARGINS = {"easy": 3.5, "normal": 2.7, "hard": 2.0}
_SHORTEST_DIALOGUE, _SHORTEST_TURN, _LONGEST_TURN = 8, 3, 60
_USUAL_BLANKS, _TRIED_A_BLANK = 5, 3
# Rivals tried in a blank: other turns of the dialogue, and everyday lines.
_OWN_RIVALS, _OUTSIDE_RIVALS = 8, 16
_SAME_MEANING = 0.5
_QUOTED = 40


def check_dialogue(text: str) -> None:
    check_passage(text, _SHORTEST_DIALOGUE)
    if not _sites(placed_turns(text)):
        raise GaokaoError("dialogue.no_sites")


def generate(
    passage: Passage,
    reader: fit.Reader,
    settings: Settings = Settings(),  # noqa: B008
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Exercise:
    """The same dialogue, settings and weights give the same exercise."""
    check_dialogue(passage.text)
    count = settings.count(_USUAL_BLANKS)
    placed, draw = placed_turns(passage.text), random.Random(settings.seed)
    sites = _sites(placed)
    sites = sorted(draw.sample(sites, min(len(sites), _TRIED_A_BLANK * count)))
    rivals = _Rivals(placed, sites, script_of(passage.text), draw)
    questions = [rivals.question(site) for site in sites]
    safe: dict[int, dict[str, float]] = {}
    for site, question, answer in zip(sites, questions, reader.answer(questions), strict=True):
        odds = [math.log(max(score, 1e-30)) for score in answer.scores]
        margins = {text: odds[0] - own for text, own in zip(question.options, odds, strict=False)}
        safe[site] = {text: m for text, m in margins.items() if m >= _MARGINS[settings.difficulty]}
        progress(len(safe), len(sites))

    chosen = _choose(placed, safe, count, draw)
    if not chosen:
        raise GaokaoError("dialogue.no_safe_blank")
    shown = {each.turn.text for at, each in enumerate(placed) if at not in chosen}
    gaps, used = [], set[str]()
    for site, key in zip(chosen, even_keys(len(chosen), draw), strict=True):
        # A turn that can be read in the dialogue would be ruled out at a glance.
        usable = sorted(safe[site].keys() - shown, key=lambda text: (safe[site][text], text))
        usable = usable[::-1] if settings.difficulty == "easy" else usable
        usable.sort(key=used.__contains__)
        used.update(usable[:DISTRACTORS])
        gaps.append(_gap(placed, site, key, usable, draw))
    notes = []
    if settings.blanks and len(gaps) < count:
        notes.append(note(say("dialogue.fewer", made=len(gaps), wanted=count)))
    title = say("dialogue.title", name=passage.title or opening(placed[0].turn.text))
    return Exercise(title, passage, tuple(gaps), tuple(notes))


def _sites(placed: Sequence[Placed]) -> list[int]:
    """Turns that answer another, and that cannot be read elsewhere in the dialogue."""
    texts = [bare(each.turn.text) for each in placed]
    named = any(each.turn.speaker for each in placed)
    return [
        at
        for at, (turn, _) in enumerate(placed)
        if at
        and texts[at - 1]
        and (placed[at - 1].turn.speaker or not named)
        and _SHORTEST_TURN <= len(texts[at]) <= _LONGEST_TURN
        and texts.count(texts[at]) == 1
        and "\n" not in turn.text
        and not find_blanks(placed[at - 1].turn.text + turn.text)
    ]


class _Rivals:
    def __init__(
        self,
        placed: Sequence[Placed],
        sites: list[int],
        written: Callable[[str], str],
        draw: random.Random,
    ) -> None:
        self._turns = [each.turn for each in placed]
        self._sites, self._written, self._draw = sites, written, draw
        self._lines = everyday_lines()
        self._index = Bm25("lines", build_index("lines", list(map(fold, self._lines))))

    def question(self, site: int) -> Question:
        """The real turn, other turns, and everyday lines of its subject, length and mood."""
        right = self._turns[site].text
        related = self._index.scores(
            [fold(t.text) for t in self._turns[max(0, site - 2) : site + 2]]
        )
        merit = {
            line: 2 * own / max(related.max(), 1)
            - abs(math.log(len(line) / len(right))) * 1.5
            + (_asks(line) == _asks(right))
            + self._draw.random()
            for line, own in zip(self._lines, related, strict=True)
        }
        outside = sorted(merit, key=lambda line: -merit[line])[:_OUTSIDE_RIVALS]
        if right[-1].isalnum():
            outside = [line.rstrip("。？！") for line in outside]
        others = [self._turns[at].text for at in self._sites if abs(at - site) > 1]
        rivals = [
            *self._draw.sample(others, min(len(others), _OWN_RIVALS)),
            *map(self._written, outside),
        ]
        rivals = [text for text in dict.fromkeys(rivals) if likeness(text, right) < _SAME_MEANING]
        return Question(str(site), "", "choice", options=[right, *rivals], turns=self._turns[:site])


def _asks(text: str) -> bool:
    return fold(text).endswith(("?", "吗", "呢"))


def _choose(
    placed: Sequence[Placed], safe: dict[int, dict[str, float]], count: int, draw: random.Random
) -> list[int]:
    """Those that the context decides best, and never two running."""
    own = {each.turn.text for each in placed}
    usable = [site for site in safe if len(safe[site].keys() - own) >= DISTRACTORS]
    chosen: list[int] = []
    for site in sorted(usable, key=lambda site: -len(safe[site]) - 6 * draw.random()):
        if len(chosen) < count and all(abs(site - other) > 1 for other in chosen):
            chosen.append(site)
    return sorted(chosen)


def _gap(
    placed: Sequence[Placed], site: int, key: int, wrong: list[str], draw: random.Random
) -> Gap:
    (turn, start), before = placed[site], placed[site - 1].turn.text
    options = draw.sample(wrong[:DISTRACTORS], DISTRACTORS)
    options.insert(key, turn.text)
    quoted = before if len(before) <= _QUOTED else f"……{before[-_QUOTED:]}"
    # Like a printed paper's own words, this is Chinese in either interface language.
    explanation = f"上一句是“{quoted}”，原对话接着说“{turn.text}”"
    place = (start, start + len(turn.text))
    return Gap(place, tuple(options), key, tuple(wrong[DISTRACTORS:]), explanation)
