"""Basketball's TOML files, as a rulebook and as tables to look words up in."""

from __future__ import annotations

from collections.abc import Mapping
from importlib.resources import files

from reteller.domains.predicates import listed
from reteller.domains.rulebook import Rulebook
from reteller.language import period_spellings
from reteller.language.verbs import Inflection, inflected
from reteller.language.words import Phrases, load_lexicon

RULES = Rulebook(*(files(__package__) / f"{n}.toml" for n in ("measures", "predicates", "stories")))
_WORDS = load_lexicon(__package__, "words.toml")

COUNTED = ("PTS", "REB", "AST", "STL", "BLK")  # in a double-double
QUARTERS = ("PTS_QTR1", "PTS_QTR2", "PTS_QTR3", "PTS_QTR4")
OF_A_GAME = ("ATTENDANCE", "LEAD_CHANGES", "TIES")
RECORD = ("WINS", "LOSSES")
WEEKDAYS = tuple(day.lower() for day in period_spellings.WEEKDAYS)
# Nouns of a result, each with the side that has it.
OUTCOMES = {
    "win": 0,
    "victory": 0,
    "triumph": 0,
    "winners": 0,
    "loss": 1,
    "defeat": 1,
    "setback": 1,
}
WHOLE_RECAP = 60  # words; a shorter example is an extract, and nothing is added to it


def _table(*lists: Mapping[str, str]) -> Phrases[str]:
    entries = (entry for own in lists for entry in own.items())
    return Phrases((words, name) for name, text in entries for words in listed(text))


# Each form of a verb that only reports a figure, with its infinitive.
REPORTING = {inflected(v, form): v for v in _WORDS["reporting"].split() for form in Inflection}
PLAIN_WORDS = frozenset(_WORDS["plain"].split())
PLAIN = PLAIN_WORDS | frozenset(REPORTING)
LOADED, NEGATIONS, OF_FIXTURES, OF_RUNS, ANY_FIGURE = (
    frozenset(_WORDS[name].split())
    for name in ("loaded", "negations", "ahead", "runs", "any_figure")
)
GENERAL_VERBS = {REPORTING[verb] for verb in ANY_FIGURE} | set(_WORDS["general"].split())
ASIDES = _table({"asides": _WORDS["asides"]})
IDIOMS = _table({"idioms": _WORDS["idioms"]})
NOUNS, SHOTS, STRETCHES = (_table(_WORDS[name]) for name in ("nouns", "shots", "stretches"))
TOPICS = _table(_WORDS["stretches"], _WORDS["topics"])
CUES = {name: _table({name: text}) for name, text in _WORDS["cues"].items()}
BY_VERB = {
    name: (_table({name: verbs}), nouns.split())
    for name, (verbs, nouns) in _WORDS["by_verb"].items()
}
FLOORS: dict[str, int] = _WORDS["floors"]
LEAST: dict[str, int] = _WORDS["least"]
ASSERTING = _table({"asserting": _WORDS["asserting"]})
NOTABLE: dict[str, tuple[int, str]] = _WORDS["notable"]
REGIONS = frozenset(_WORDS["regions"])
ALIASES: dict[str, list[str]] = _WORDS["aliases"]
_VERBS = {words[0] for own in RULES.data["predicate"] for words in listed(own.get("verbs", ""))}
_INFINITIVES = REPORTING | {inflected(verb, form): verb for verb in _VERBS for form in Inflection}


def past_of(verb: str) -> str:
    """Of any form of a verb that the lists hold. Another is returned as it is."""
    return inflected(_INFINITIVES[verb], Inflection.PAST) if verb in _INFINITIVES else verb
