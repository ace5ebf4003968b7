"""The lists of matches.toml, ready to be looked up."""

from __future__ import annotations

import re
from typing import NamedTuple

from reteller.language.margins import MARGIN_VERBS
from reteller.language.verbs import Inflection, inflected
from reteller.language.words import Phrases, load_lexicon, stem

WORDS = load_lexicon("reteller.reading.matches", "matches.toml")


def listed(text: str) -> list[str]:
    return [" ".join(entry.split()) for entry in text.split(",")]


def stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, text.replace(",", " ").split()))


def in_any_form(verbs: list[str]) -> set[tuple[str, ...]]:
    forms = (inflected(verb, form) for verb in verbs for form in Inflection)
    return {tuple(map(stem, form.split())) for form in forms}


def phrases(text: str) -> Phrases[str]:
    return Phrases((entry.split(), entry) for entry in listed(text))


def senses(*tables: dict[str, str]) -> dict[str, frozenset[str]]:
    found: dict[str, frozenset[str]] = {}
    for words, meant in (entry for table in tables for entry in table.items()):
        found |= {word: found.get(word, frozenset()) | stems(meant) for word in stems(words)}
    return found


class Outcomes(NamedTuple):
    sign: int  # of the words that were found
    won: str
    lost: str
    drawn: str = ""


def outcomes(text: str) -> Phrases[Outcomes]:
    rows = [entry.split("/") for entry in listed(text)]
    return Phrases(
        (words.split(), Outcomes(sign, *row))
        for row in rows
        for words, sign in zip(row, (1, -1, 0), strict=False)
        if words
    )


OUT_VERB = re.compile(r"out[a-z]+(?:ed|ing)|outshot|outhit|outran")
DECIDING = listed(WORDS["deciding"])
HALF_TIME, PART_NOUNS = stems(WORDS["half_time"]), stems(WORDS["part_nouns"])
WINNING_PARTS = listed(WORDS["winning_parts"])
OTHER_UNITS, ENTRANTS = stems(WORDS["other_units"]), stems(WORDS["entrants"])
CONCEDING, NEUTRAL = stems(WORDS["conceding"]), stems(WORDS["neutral"])
NEUTRAL_PHRASES = phrases(WORDS["neutral_phrases"])
NARROWING = {kind: phrases(text) for kind, text in WORDS["narrowing"].items()}
HEADERS = {key: [stems(own) for own in text.split("|")] for key, text in WORDS["headers"].items()}
NOUN_SENSES, SENSES = senses(WORDS["nouns"]), senses(WORDS["nouns"], WORDS["verbs"])
USUAL_PAIRS = [tuple(map(stem, pair.split("/"))) for pair in listed(WORDS["pairs"]["usual"])]

_contests, _sides, _people = WORDS["contests"], WORDS["sides"], WORDS["people"]
RESULTS, NOUNS, STANDINGS, DISTANCES, MOVES, RECORDS, TAKING = (
    outcomes(_contests[key])
    for key in ("results", "nouns", "standings", "distances", "moves", "records", "taking")
)
PLAIN = in_any_form(listed(_contests["plain"]))
WIDE = in_any_form([*MARGIN_VERBS["wide"], *listed(_contests["one_sided"])])
NARROW = in_any_form(MARGIN_VERBS["narrow"])
GAINING, MARGINS = stems(_contests["gaining"]), stems(_contests["margins"])
EPITHETS, VENUES, BY_RESULT = (outcomes(_sides[k]) for k in ("epithets", "venues", "by_result"))
RIVALS, TOP, BOTTOM, SEASONS = (phrases(_sides[k]) for k in ("rivals", "top", "bottom", "seasons"))
SCORING, IN_TURN, REPLYING, SHUTOUTS, LEADING = (
    phrases(_people[key]) for key in ("scoring", "in_turn", "replying", "shutouts", "leading")
)
PROVIDING, HOLDING = phrases(_people["providing"]), phrases(_sides["holding"])
ALL_OUT, HONOURS = phrases(_sides["all_out"]), phrases(_people["honours"])
SECOND_INNINGS = phrases(_sides["second_innings"])
DEEDS = Phrases(
    (words.split(), stems(meant))
    for key, meant in _people["deeds"].items()
    for words in listed(key)
)
PLACES = Phrases(
    (words.split(), place) for place in (1, 2, 3) for words in listed(WORDS["places"][str(place)])
)
ORDER_WORDS = phrases(WORDS["places"]["order"])
SEATS, GROUPS = phrases(WORDS["places"]["seats"]), listed(WORDS["places"]["groups"])
