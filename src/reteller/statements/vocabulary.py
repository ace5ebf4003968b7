"""vocabulary.toml, as tables to look words up in."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple

from reteller.language.words import Phrases, load_lexicon, phrases, stem

_LEXICON = load_lexicon("reteller.statements", "vocabulary.toml")


class Sense(Enum):
    PLAIN = auto()  # "rose"
    COMPARING = auto()  # "higher than", "above"
    VALUING = auto()  # "improved": up or down, by what is measured
    VERDICT = auto()  # "met": likewise, and to equal the target is to meet it
    LARGE = auto()  # "soared"
    SMALL = auto()  # "edged up", or with no sign, "little changed"
    UNLISTED = auto()  # "ballooned": the annotator found it, and may have its direction wrong


class Polar(NamedTuple):
    """A word that tells a sign, and the words for either sign."""

    sign: int
    up: str
    down: str
    sense: Sense = Sense.PLAIN

    @property
    def is_valuing(self) -> bool:
        return self.sense in (Sense.VALUING, Sense.VERDICT)

    @property
    def compares(self) -> bool:
        return self.sense in (Sense.COMPARING, Sense.VERDICT)


class Hedge(Enum):
    ABOUT = "about"
    OVER = "over"
    UNDER = "under"
    AT_LEAST = "at_least"
    AT_MOST = "at_most"


def _pairs(listed: str) -> Iterator[list[str]]:
    return (" ".join(pair.split()).split("/") for pair in listed.split(","))


def _words(phrase: str) -> list[str]:
    return phrase.replace("-", " - ").split()


def _polar(listed: str, sense: Sense, plain: str = "") -> Iterator[tuple[list[str], Polar]]:
    for up, down in _pairs(listed):
        printed = plain.split("/") if plain else (up, down)
        yield _words(up), Polar(1, printed[0], printed[1], sense)
        yield _words(down), Polar(-1, printed[0], printed[1], sense)


def _moves() -> Iterator[tuple[list[str], Polar]]:
    moves = _LEXICON["moves"]
    for sense in (Sense.PLAIN, Sense.COMPARING, Sense.VALUING, Sense.VERDICT):
        yield from _polar(moves[sense.name.lower()], sense)
    for sense in (Sense.LARGE, Sense.SMALL):
        for plain, listed in moves[sense.name.lower()].items():
            yield from _polar(listed, sense, plain)
    for name, sense in (("flat", Sense.PLAIN), ("nearly_flat", Sense.SMALL)):
        for plain, listed in moves[name].items():
            up, down = plain.split("/")
            yield from ((_words(phrase), Polar(0, up, down, sense)) for phrase in listed.split(","))


def _stems(listed: str) -> frozenset[str]:
    return frozenset(stem(word) for word in listed.replace(",", " ").split())


def _by_phrase(section: dict[str, str]) -> Phrases[str]:
    return Phrases(
        (_words(phrase), key) for key, listed in section.items() for phrase in listed.split(",")
    )


def _hedges(section: dict[str, str]) -> Phrases[Hedge]:
    return Phrases(
        (phrase.split(), Hedge(name))
        for name, listed in section.items()
        for phrase in listed.split(",")
    )


MOVES = Phrases(_moves())
LEVEL_WORDS = {
    (up, following): words
    for words, listed in _LEXICON["moves"]["level"].items()
    for up, following in _pairs(listed)
}
PAST_TENSES = dict(_pairs(_LEXICON["moves"]["past_tenses"]))
CONTESTS = Phrases(_polar(_LEXICON["contests"]["pairs"], Sense.PLAIN))
DECIDING = _stems(_LEXICON["contests"]["decided_by"])
SIDES = Phrases(_polar(_LEXICON["contests"]["sides"], Sense.PLAIN))
AT_HOME, AWAY = (_stems(_LEXICON["contests"][side]) for side in ("at_home", "away"))
SIGNS = Phrases(_polar(_LEXICON["signs"]["pairs"], Sense.PLAIN))
OUTFLOWS = _stems(_LEXICON["signs"]["outflows"])
HEDGES = _hedges(_LEXICON["hedges"])
BOUNDS, BOUNDS_AFTER = (_hedges(_LEXICON["bounds"][side]) for side in ("before", "after"))
FRACTIONS = {word: Decimal(a) / b for word, (a, b) in _LEXICON["fractions"].items()}
MULTIPLES = {word: Decimal(str(times)) for word, times in _LEXICON["multiples"].items()}
RANKS = {name: phrases(listed) for name, listed in _LEXICON["ranks"].items()}
FINDINGS = {name: phrases(listed) for name, listed in _LEXICON["findings"].items()}
EXTREMES = Phrases(_polar(_LEXICON["records"]["pairs"], Sense.PLAIN))
CUES = {name: phrases(listed) for name, listed in _LEXICON["cues"].items()}
CUE_STEMS = {name: _stems(listed) for name, listed in _LEXICON["cues"].items()}
HINTS = _by_phrase(_LEXICON["hints"])
CONTINUITY = _by_phrase(_LEXICON["continuity"])
INTENSIFIERS = CUES["intensifiers"]
GENERAL = _stems(_LEXICON["topics"]["general"])
YARDSTICKS = _stems(_LEXICON["topics"]["yardsticks"])
QUALIFIERS = _stems(_LEXICON["topics"]["qualifiers"])
SYNONYMS: dict[str, frozenset[str]] = {}
for _group in map(_stems, _LEXICON["topics"]["synonyms"]):
    SYNONYMS |= {word: SYNONYMS.get(word, frozenset()) | _group - {word} for word in _group}
