"""vocabulary.toml, as tables to look words up in."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple

from reteller.language.words import Phrases, load_lexicon, phrases, stem

_LEXICON = load_lexicon("reteller.statements", "vocabulary.toml")


class Sort(Enum):
    PLAIN = auto()
    COMPARING = auto()
    VALUING = auto()
    VIVID = auto()


class Polar(NamedTuple):
    """A word that tells a sign, and the words for either sign."""

    sign: int
    up: str
    down: str
    sort: Sort = Sort.PLAIN

    def word_for(self, value: Decimal) -> str:
        return self.up if value > 0 else self.down


class Hedge(Enum):
    ABOUT = "about"
    OVER = "over"
    UNDER = "under"
    AT_LEAST = "at_least"
    AT_MOST = "at_most"


def _polar(listed: str, sort: Sort, plain: str = "") -> Iterator[tuple[list[str], Polar]]:
    for pair in listed.split(","):
        up, down = pair.strip().split("/")
        printed = plain.split("/") if plain else (up, down)
        yield up.split(), Polar(1, printed[0], printed[1], sort)
        yield down.split(), Polar(-1, printed[0], printed[1], sort)


def _moves() -> Iterator[tuple[list[str], Polar]]:
    moves = _LEXICON["moves"]
    for sort in (Sort.PLAIN, Sort.COMPARING, Sort.VALUING):
        yield from _polar(moves[sort.name.lower()], sort)
    for plain, listed in moves["vivid"].items():
        yield from _polar(listed, Sort.VIVID, plain)
    for name, sort in (("flat", Sort.PLAIN), ("nearly_flat", Sort.VIVID)):
        for plain, listed in moves[name].items():
            up, down = plain.split("/")
            yield from ((phrase.split(), Polar(0, up, down, sort)) for phrase in listed.split(","))


def _stems(listed: str) -> frozenset[str]:
    return frozenset(stem(word) for word in listed.replace(",", " ").split())


MOVES = Phrases(_moves())
CONTESTS = Phrases(_polar(_LEXICON["contests"]["pairs"], Sort.PLAIN))
DECIDING = _stems(_LEXICON["contests"]["decided_by"])
SIDES = Phrases(_polar(_LEXICON["contests"]["sides"], Sort.PLAIN))
AT_HOME, AWAY = (_stems(_LEXICON["contests"][side]) for side in ("at_home", "away"))
SIGNS = Phrases(_polar(_LEXICON["signs"]["pairs"], Sort.PLAIN))
OUTFLOWS = _stems(_LEXICON["signs"]["outflows"])
HEDGES = Phrases(
    (phrase.split(), hedge)
    for hedge in Hedge
    for phrase in _LEXICON["hedges"][hedge.value].split(",")
)
FRACTIONS = {word: Decimal(a) / b for word, (a, b) in _LEXICON["fractions"].items()}
MULTIPLES = {word: Decimal(str(times)) for word, times in _LEXICON["multiples"].items()}
RANKS = {name: phrases(listed) for name, listed in _LEXICON["ranks"].items()}
CUES = {name: phrases(listed) for name, listed in _LEXICON["cues"].items()}
CUE_STEMS = {name: _stems(listed) for name, listed in _LEXICON["cues"].items()}
CONTINUITY = Phrases(
    (phrase.split(), instead)
    for instead, listed in _LEXICON["continuity"].items()
    for phrase in listed.split(",")
)
OCCASIONS = {name: phrases(listed) for name, listed in _LEXICON["occasions"].items()}
DEFINING = _stems(_LEXICON["occasions"]["defining"])
DESCRIBING = DEFINING | _stems(_LEXICON["occasions"]["describing"])
GENERAL = _stems(_LEXICON["topics"]["general"])
MEASURES = _stems(_LEXICON["topics"]["measures"])
YARDSTICKS = _stems(_LEXICON["topics"]["yardsticks"])
QUALIFIERS = _stems(_LEXICON["topics"]["qualifiers"])
SYNONYMS = {
    word: group - {word} for group in map(_stems, _LEXICON["topics"]["synonyms"]) for word in group
}
