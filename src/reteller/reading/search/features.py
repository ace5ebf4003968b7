"""The named features by which readings are ranked: of a figure's words, and of labels near it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from reteller.documents.document import Part
from reteller.language.clauses import Kind
from reteller.language.words import FUNCTION_WORDS, stem
from reteller.reading.cues import Cue
from reteller.reading.line import Line
from reteller.reading.search.candidates import Features
from reteller.reading.search.coverage import Coverage
from reteller.reading.search.limits import is_a_threshold
from reteller.reading.zones import OWN, ZONES, Zones
from reteller.statements.vocabulary import CUE_STEMS, DESCRIBING, GENERAL, QUALIFIERS

LEADING = FUNCTION_WORDS | {"(", ":", ",", "-", "against", "all", "only", "just", "first", "month"}
FOLLOWING = frozenset(["of", "per", "a", "an", "-", ")", "x", "out", "more", "times", "or", "to"])
SHARED_SORTS = ("total", "sum", "mean", "all")


def cues_of(line: Line, cue: Cue) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*_of_the_figure(line, cue), *_of_its_words(line, cue)]))


def _of_the_figure(line: Line, cue: Cue) -> Iterator[str]:
    figure, style = cue.form.figure, cue.form.figure.style
    kinds = {
        "points": cue.points == 1,
        "basis points": cue.points == 100,
        "percent": style.percent,
        "money": style.currency,
        "duration": style.clock,
        "decimal": style.decimals or style.scale,
        "spelled": style.spelled_below,
    }
    kind = next((name for name, is_so in kinds.items() if is_so), "whole number")
    yield from ("any", kind, f"{min(figure.digits, 4)} digits")
    role = "amount" if cue.is_amount else "earlier" if cue.is_earlier else "level"
    yield from (role, f"{role} {kind}")
    flags = {
        "signed": figure.is_signed,
        "hedged": cue.form.hedge,
        "round": figure.value and not figure.value % 5,
        "compares": cue.move and cue.move.word.compares,
        "values": cue.move and cue.move.word.is_valuing,
        "in a cell": line.block.part is Part.CELL,
        "dated": cue.period is not None,
    }
    yield from (name for name, is_so in flags.items() if is_so)


def _of_its_words(line: Line, cue: Cue) -> Iterator[str]:
    sentence, place, segment = line.sentence, cue.place, line.segment(cue.place)
    before, after = sentence.word(cue.start - 1), sentence.word(place + 1)
    yield f"after {before if before in LEADING else sentence.tag(cue.start - 1)[:2] or 'nothing'}"
    yield from [f"before {after}"] * (after in FOLLOWING)
    start = max([segment.start, *(unit.stop for at, unit in line.units.items() if at < place)])
    end = min([segment.stop, *(at for at in line.figures if at > place)])
    yield from (f"{hint} before" for hint in sorted(line.hints(range(min(start, place), place))))
    yield from (f"{hint} after" for hint in sorted(line.hints(range(place + 1, end))))
    yield from (f"{hint} about" for hint in sorted(line.all_hints))
    if line.heading and "to_date" in line.heading.all_hints:
        yield "to_date above"
    counted = [stem(sentence.word(i)) for i in line.units[place] if sentence.tokens[i].is_word]
    verbs = {
        stem(token.word) for token in sentence.tokens if token.tag in ("VBZ", "VBP", "VBN", "VB")
    }
    topic = _topic(line, place)
    foreign = {word for word in topic - GENERAL if not line.index.knows(word)}
    flags = {
        "counts periods": counted[:1] and counted[0] in CUE_STEMS["durations"],
        "timeless": line.is_timeless,
        "likely standing text": line.is_standing,
        "surely standing text": line.standing > 0.9,
        "surely news": line.standing < 0.1,
        "describes": line.is_timeless and verbs & DESCRIBING,
        "out of": sentence.words[max(0, place - 2) : place] == ["out", "of"],
        "threshold": is_a_threshold(line, place, cue.form.figure),
        "numbers a name": _numbers_a_name(line, cue),
        "joined": "-" in (before, after),
        "of a row": any(at in line.names for at in [*line.subject(place), *line.units[place]]),
        "alone": len(line.figures) == 1,
        "in a cause": line.clauses[place].around(Kind.CAUSE).kind is Kind.CAUSE,
        "no label about": not line.all_meant and not line.labels,
        "foreign topic": foreign and 2 * len(foreign) > len(topic),
        "qualified": foreign & QUALIFIERS,
        "ahead": not {"will", "expect", "expects", "next"}.isdisjoint(sentence.words),
        "last paragraph": line.block is line.document.blocks[-1] and line.previous,
    }
    yield from (name for name, is_so in flags.items() if is_so)


def _numbers_a_name(line: Line, cue: Cue) -> bool:
    """ "Category 1", "Plant 2"."""
    before = line.sentence.tokens[cue.place - 1]
    is_bare = cue.form.figure.text.isdigit() and cue.place > 0
    return is_bare and before.is_noun and before.text.istitle()


def _topic(line: Line, place: int) -> set[str]:
    """The words that say what a figure measures: its subject, and the noun that it counts."""
    places = [*line.subject(place), *line.units[place]]
    nouns = (i for i in places if line.sentence.tag(i).startswith(("NN", "JJ")))
    return {word for i in nouns if i not in line.names for word in line.stems(i)}


def link_between(before: Line, first: Cue, line: Line, cue: Cue) -> str:
    if before is not line:
        if before.block is line.block:
            return "next sentence"
        return "next item" if line.is_an_item or line.labels else "apart"
    between = line.sentence.words[line.units[first.place].stop : cue.start]
    if 0 < len(between) <= 3 and between[0] in "-–" and between[-1] in "-–":
        return "dashed"
    if cue.is_earlier:
        return "then earlier"
    if any(first.place < place < cue.place for place in line.names) or cue.partners:
        return "another name"
    nouns = (
        i for i in range(line.units[first.place].stop, cue.start) if line.sentence.tokens[i].is_noun
    )
    return "same sentence" if any(True for _ in nouns) else "close"


class Sighting:
    """One axis of a plane, as the words around one figure cover it."""

    def __init__(self, axis: str, coverage: Coverage, zones: Zones) -> None:
        self.axis, self.terms = axis, coverage.terms
        own = frozenset().union(*(zones[zone] for zone in OWN))
        sentence = own.union(*(zones[zone] for zone in ZONES[:-2]))
        around = sentence | zones["previous"] | zones["heading"]
        covered = coverage.of([*(zones[zone] for zone in ZONES), own, sentence, around])
        self._zones, self._context = covered[0, :, : len(ZONES)], covered[1, :, len(ZONES) :]
        self.own, self.anywhere, self.around = covered[0, :, len(ZONES) :].T
        self._known: dict[tuple[int, str], Features] = {}

    @cached_property
    def interest(self) -> np.ndarray[tuple[int], np.dtype[np.float64]]:
        """By which the readings worth ranking are picked out."""
        is_unnamed = [not term.words or term.sort == "total" for term in self.terms]
        covered = self.own + self.anywhere + self.around / 2 + self._context[:, 1]
        return np.maximum(covered, np.array(is_unnamed) * (1 + self._context[:, 1]))  # type: ignore[no-any-return]

    @cached_property
    def _choices(self) -> int:
        return sum(term.sort not in SHARED_SORTS for term in self.terms)

    def is_settled(self, number: int) -> bool:
        """Whether the words point to this term, or there is no other."""
        term, best = self.terms[number], self.own.max()
        if self._choices <= 1 or (best < 0.5 and (term.sort in SHARED_SORTS or not term.words)):
            return True
        return bool(max(self.own[number], self.around[number] * (best < 0.5)) >= max(best, 0.5))

    def is_passed_over(self, number: int) -> bool:
        """Whether the words name another in full, and not this one."""
        term, best = self.terms[number], self.own.max()
        is_of_one = bool(term.words) and term.sort not in SHARED_SORTS
        return is_of_one and bool(best > 0.99 and self.own[number] < 0.7)

    def naming(self, number: int) -> Iterator[str]:
        """Whether the words name it in full, or not at all though there is a choice."""
        term = self.terms[number]
        if self.anywhere[number] > 0.99:
            yield f"{self.axis} named"
        elif not self.around[number] and self._choices > 1 and term.sort not in SHARED_SORTS:
            yield from [f"{self.axis} unnamed"] * bool(term.words)

    def features(self, number: int, part: str = "") -> Features:
        """`part` is "other " for the second series of a pair."""
        if (number, part) not in self._known:
            found = dict(self._features(number))
            self._known[number, part] = {f"{part}{self.axis} {k}": v for k, v in found.items() if v}
        return self._known[number, part]

    def _features(self, number: int) -> Iterator[tuple[str, float]]:
        term, own, best = self.terms[number], self.own[number], self.own.max()
        yield from zip((f"in {zone}" for zone in ZONES), self._zones[number].tolist(), strict=True)
        yield "in its own words", own
        yield "in the sentence", self.anywhere[number]
        yield "named in full", own > 0.99
        yield "words named", own * math.log1p(len(term.words))
        yield "carried over", self.around[number] * (self.anywhere.max() < 0.5)
        if term.context:
            yield "context in its own words", self._context[number, 0]
            yield "context in the sentence", self._context[number, 1]
            yield f"{term.sort} context unnamed", 1 - self._context[number, 2]
        if term.sort in SHARED_SORTS or not term.words:
            yield "is of all, where one is named", best - own
        else:
            yield "passed over", best - own
            yield "passed over nearby", self.around.max() - self.around[number]
            yield "unnamed", (1 - self.around[number]) * math.log(max(1, self._choices))
        yield "is the first", not number
