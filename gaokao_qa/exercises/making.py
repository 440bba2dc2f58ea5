"""From a passage to an exercise: try many words as blanks, then check the best ones together."""

import random
import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from gaokao_qa.errors import GaokaoError
from gaokao_qa.exam import Passage
from gaokao_qa.exercises import distractors, fit
from gaokao_qa.exercises.distractors import DISTRACTORS
from gaokao_qa.exercises.exercise import Exercise, Gap, note
from gaokao_qa.exercises.levels import LEVELS, Settings
from gaokao_qa.exercises.sites import Site, find_sites, is_classical, spread
from gaokao_qa.messages import say
from gaokao_qa.text.blanks import find_blanks
from gaokao_qa.text.fold import fold

SHORTEST, LONGEST = 30, 20_000
_HAN = re.compile(r"[\u3400-\u9fff]")
_CHARACTERS_A_BLANK = 35
_USUAL_BLANKS = 10
# Words tried for each blank wanted: at a time, and at most.
_TRIED, _MOST_TRIED = 3, 9
_SHORT_LIST = 8
# Margins shrink a little once the other blanks are hidden.
_LEEWAY = 0.5
# A rival this close to the word where the word stands again is taken for its near-synonym.
_INTERCHANGEABLE = 1.0


def generate(
    passage: Passage,
    reader: fit.Reader,
    settings: Settings = Settings(),  # noqa: B008
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Exercise:
    """The same passage, settings and weights give the same exercise.

    `progress` is told how many readings are done, and how many are planned so far.
    """
    check_passage(passage.text)
    count = settings.count(_usual_count(passage.text))
    gaps = _Maker(passage.text, reader, settings, progress).gaps(count)
    if not gaps:
        raise GaokaoError("exercises.no_words")
    notes = []
    if len(gaps) < count and settings.blanks:
        notes.append(note(say("exercises.fewer", made=len(gaps), wanted=count)))
    if is_classical(passage.text):
        notes.append(note(say("exercises.classical")))
    if any(not blank.bracket for blank in find_blanks(passage.text)):
        notes.append(note(say("exercises.had_blanks")))
    name = say("exercises.title", name=passage.title or opening(passage.text))
    return Exercise(name, passage, tuple(gaps), tuple(notes))


def check_passage(text: str, shortest: int = SHORTEST) -> None:
    if not text.strip():
        raise GaokaoError("exercises.empty")
    if len(text) > LONGEST:
        raise GaokaoError("exercises.too_long", length=len(text), limit=LONGEST)
    characters = len(_HAN.findall(text))
    if characters * 4 < sum(map(str.isalpha, text)) or re.search("[ぁ-ん]{3}", text[:200]):
        raise GaokaoError("exercises.not_chinese")
    if characters < shortest:
        raise GaokaoError("exercises.too_short", length=characters, limit=shortest)


def _usual_count(text: str) -> int:
    return max(2, min(_USUAL_BLANKS, len(_HAN.findall(text)) // _CHARACTERS_A_BLANK))


def opening(text: str) -> str:
    match = re.search(r"[^\W_①-⑳][^\n\r，。！？；：]{,19}", text)
    return match[0].strip() if match else ""


class _Maker:
    def __init__(
        self,
        text: str,
        reader: fit.Reader,
        settings: Settings,
        progress: Callable[[int, int], object],
    ) -> None:
        self._text, self._folded, self._reader = text, fold(text), reader
        self._level, self._draw = LEVELS[settings.difficulty], random.Random(settings.seed)
        self._progress, self._done, self._planned = progress, 0, 0
        # The safe rivals of each site that can still become a blank, with their margins.
        self._usable: dict[Site, dict[str, float]] = {}
        self._checked: set[Site] = set()

    def gaps(self, count: int) -> list[Gap]:
        untried = find_sites(self._text, self._folded, self._level, self._draw)
        chosen: list[Site] = []
        for _ in range(_MOST_TRIED // _TRIED):
            if len(chosen) < count and untried:
                batch = spread(untried, _TRIED * count + 6, len(self._text), apart=0)
                untried = [site for site in untried if site not in batch]
                self._try(batch)
                chosen = self._choose(count)
        return list(self._lettered(sorted(chosen, key=lambda site: site.place)))

    def _try(self, sites: list[Site]) -> None:
        rivals = (
            distractors.rivals_for(site.word, self._folded, self._level, self._draw)
            for site in sites
        )
        trials = {site: own for site, own in zip(sites, rivals, strict=True) if own}
        found = self._read([fit.Trial(site.place, own) for site, own in trials.items()], [])
        for site, margins in zip(trials, found, strict=True):
            if len(safe := distractors.safe(site.word, margins, self._level)) >= DISTRACTORS:
                decided = min(min(margins.values()) / self._level.margin, 1)
                worth = site.worth + decided + distractors.merit(site.word, safe, self._level)
                self._usable[replace(site, worth=worth)] = safe

    def _choose(self, count: int) -> list[Site]:
        while True:
            best = sorted(self._usable, key=lambda site: -site.worth)
            chosen = spread(best, count, len(self._text))
            if not (new := [site for site in chosen if site not in self._checked]):
                return chosen
            self._check(new, chosen)

    def _check(self, sites: list[Site], chosen: list[Site]) -> None:
        """A second reading, of the short list, with the other blanks in place."""
        trials = []
        for site in sites:
            rivals = distractors.ranked(site.word, self._usable[site], self._level)[:_SHORT_LIST]
            self._usable[site] = {word: self._usable[site][word] for word in rivals}
            least = distractors.least_margin(site.word, self._level) - _LEEWAY
            trials.append((site, fit.Trial(site.place, rivals), least))
            if again := self._elsewhere(site, chosen):
                trials.append((site, fit.Trial(again, rivals), _INTERCHANGEABLE))
        found = self._read([trial for _, trial, _ in trials], chosen)
        for (site, _, least), margins in zip(trials, found, strict=True):
            passed = {word for word, margin in margins.items() if margin >= least}
            self._usable[site] = {w: m for w, m in self._usable[site].items() if w in passed}
        self._checked.update(sites)
        self._usable = {site: own for site, own in self._usable.items() if len(own) >= DISTRACTORS}

    def _elsewhere(self, site: Site, chosen: list[Site]) -> tuple[int, int] | None:
        places = (match.span() for match in re.finditer(re.escape(site.word), self._folded))
        taken = {at for each in chosen for at in range(*each.place)}
        return next((place for place in places if taken.isdisjoint(range(*place))), None)

    def _read(self, trials: list[fit.Trial], hidden: list[Site]) -> list[dict[str, float]]:
        self._planned += len(trials)
        found = []
        for margins in fit.margins(self._reader, self._text, trials, [s.place for s in hidden]):
            found.append(margins)
            self._done += 1
            self._progress(self._done, self._planned)
        return found

    def _lettered(self, sites: list[Site]) -> Iterator[Gap]:
        keys = even_keys(len(sites), self._draw)
        written, used = script_of(self._text), set[str]()
        for site, key in zip(sites, keys, strict=True):
            best = distractors.ranked(site.word, self._usable[site], self._level)
            best.sort(key=used.__contains__)
            used.update(best[:DISTRACTORS])
            options = self._draw.sample([*map(written, best[:DISTRACTORS])], DISTRACTORS)
            options.insert(key, self._text[slice(*site.place)])
            yield Gap(site.place, tuple(options), key, tuple(map(written, best[DISTRACTORS:])))


def even_keys(count: int, draw: random.Random) -> list[int]:
    """Each letter is the key about equally often."""
    letters = draw.sample(range(DISTRACTORS + 1), DISTRACTORS + 1)
    keys = [letters[at % len(letters)] for at in range(count)]
    draw.shuffle(keys)
    return keys


def script_of(text: str) -> Callable[[str], str]:
    """In a traditional passage, simplified distractors would give the key away."""
    characters = _HAN.findall(text)
    if sum(fold(each) != each for each in characters) * 10 < len(characters):
        return str
    import opencc

    return opencc.OpenCC("s2t").convert
