"""How well the words around a figure name a column."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from reteller.language.numbers import ARTICLE_COUNTS
from reteller.language.words import FUNCTION_WORDS, split_words, stem
from reteller.reading.matches.lexicon import HEADERS, MARGINS, NOUN_SENSES, OTHER_UNITS, SENSES
from reteller.reading.matches.line import Line
from reteller.tables.matches.facts import LEFT, RIGHT

ARTICLES = tuple(ARTICLE_COUNTS)  # which may be figures
MOST_WORDS = 6  # of a header
# What some column of some sport counts.
MEASURES = frozenset().union(*(own for options in HEADERS.values() for own in options))


class Fit(NamedTuple):
    """How well a text names a header: counts of the header's words, compared in this order."""

    counted: int = 0  # that the figure's own noun has
    nearby: int = 0  # that other words near the figure have
    spare: int = 0  # less than 0: those that the text lacks, or only may abbreviate
    places: frozenset[int] = frozenset()  # of the words that name it

    @property
    def rank(self) -> tuple[int, int, int]:
        return self.counted, self.nearby, self.spare

    @property
    def is_named(self) -> bool:
        return bool(self.counted or self.nearby)


@lru_cache(maxsize=4096)
def meanings(header: str) -> list[frozenset[str]]:
    """The sets of words that a header may be short for."""
    header = header.removesuffix(LEFT).removesuffix(RIGHT).lower()
    words = [header] if header in HEADERS else split_words(header)[:MOST_WORDS]
    if len(words) > 1:
        words = [word for word in words if word not in FUNCTION_WORDS and word != "%"] or words
    options = (HEADERS.get(word, [frozenset([stem(word)])]) for word in words)
    return [frozenset[str]().union(*choice) for choice in product(*options)]


def means(header: str, word: str) -> bool:
    return any(stem(word) in own for own in meanings(header))


def unit_of(line: Line, place: int) -> range:
    """ "yellow cards" in "four yellow cards", "run" in "five-run"."""
    sentence = line.sentence
    if sentence.word(place + 1) == "-":
        return range(place + 2, min(place + 3, len(line.words)))
    end = place + 1
    while end not in line.mentions and end not in line.dates and end not in line.numbers:
        is_joined = "-" in (sentence.word(end), sentence.word(end - 1)) and end < len(line.words)
        is_a_noun = sentence.tag(end).startswith(("NN", "JJ")) or (
            end == place + 1 and sentence.word(end).endswith("s") and len(sentence.word(end)) > 3
        )
        is_a_participle = sentence.tag(end) == "VBN" and sentence.tag(end + 1) == "NNS"
        is_a_noun |= end == place + 1 and is_a_participle
        if not (is_a_noun or is_joined) or (end > place + 1 and line.stems[end] in MARGINS):
            break
        end += 1
        if sentence.tag(end - 1) == "NNS" and sentence.word(end) != "-":
            break
    return range(place + 1, end)


def noun_of(line: Line, place: int) -> range:
    """Its unit, or that of the whole, as in "six of our efforts" and "six of our 13 efforts"."""
    if line.sentence.word(place + 1) != "of":
        return unit_of(line, place)
    ends = (i for i in range(place + 2, len(line.words)) if i in line.numbers or i in line.mentions)
    leads = [i for i in ends if i <= place + 5 and i in line.segment(place)]
    return (
        unit_of(line, leads[-1] + (line.sentence.word(leads[-1] + 1) == "'s"))
        if leads
        else range(0)
    )


def context_of(line: Line, place: int) -> list[int]:
    """Its verb, and the words from the figure before it to the one after, less that one's noun."""
    segment, verb = line.segment(place), line.verb(place)
    figures = [i for i in line.numbers if i in segment and line.numbers[i].shape != "ordinal"]
    figures = [i for i in figures if line.words[i] not in ARTICLES or not line.is_free([i])]
    start = max((unit_of(line, i).stop for i in figures if i < place), default=segment.start)
    end = min((i for i in figures if i > place), default=segment.stop)
    if line.sentence.word(start - 1) == ":" or (start > 1 and len(segment) == 1):  # "Shots, 9-4"
        start = line.segment(start - 2).start
    places = [*range(start, end), *([] if verb is None else [verb])]
    # A title, such as "Goal shooter", says nothing of the figures after the name.
    names = [i for i in line.mentions if start <= i < place and line.mentions[i].entity.is_a_person]
    titles = {i for at in names for i in range(start, at) if line.sentence.tag(i)[:2] == "NN"}
    return [i for i in places if i not in line.mentions and i != place and i not in titles]


def fit(line: Line, header: str, unit: range, context: Iterable[int]) -> Fit:
    context = [i for i in context if i not in unit]
    best = max((_fit(line, own, unit, context) for own in meanings(header)), key=lambda f: f.rank)
    # "scored two minutes later" is not two goals.
    is_of_another = bool(unit) and line.stems[unit[-1]] in OTHER_UNITS | MEASURES
    is_of_another &= not (means(header, "rbi") and best.nearby)  # "drove in two runs"
    return Fit() if is_of_another and not best.counted else best


def _fit(line: Line, wanted: frozenset[str], unit: range, context: list[int]) -> Fit:
    counted, nearby, sure, places = 0, 0, 0, set[int]()
    initials = "".join(line.words[i][0] for i in unit) if len(unit) > 1 else ""
    for word in wanted:
        own = [i for i in unit if _stands_for(line, i, word, NOUN_SENSES)]
        near = [i for i in context if _stands_for(line, i, word, SENSES)]
        sure += bool(own or near)
        own = own or [
            i
            for i in unit
            if initials in (word, word.rstrip("s") or word) or _abbreviates(word, line.words[i])
        ]
        counted, nearby = counted + bool(own), nearby + bool(near and not own)
        places.update(own, near)
    return Fit(counted, nearby, sure - len(wanted), frozenset(places))


def _stands_for(line: Line, place: int, word: str, senses: Mapping[str, frozenset[str]]) -> bool:
    return word == line.stems[place] or word in senses.get(line.stems[place], ())


def _abbreviates(short: str, word: str) -> bool:
    """As "Tkl" does "tackles". A word that some sport counts is short for nothing."""
    if short in MEASURES or not short.isalpha() or len(short) > 4 or not word.startswith(short[0]):
        return False
    return bool(re.match(".*".join(short), word))
