"""How firmly the words around a figure point to each label, and the features that say so."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from reteller.reading.search.candidates import Features
from reteller.reading.search.coverage import Coverage
from reteller.reading.search.planes import Floats
from reteller.reading.zones import OWN, ZONES, Zones

IN_FULL, IN_PART = 0.99, 0.5  # of a label's words
SHARED_SORTS = ("total", "subtotal", "sum", "mean", "all")


class Pointing:
    """One axis of a plane, as the words around one figure cover it and the annotator links it."""

    def __init__(self, axis: str, coverage: Coverage, zones: Zones) -> None:
        self.axis, self.terms, words = axis, coverage.terms, zones.words
        own = frozenset().union(*(words[zone] for zone in OWN))
        sentence = own.union(*(words[zone] for zone in ZONES[:-2]))
        around = sentence | words["previous"] | words["heading"]
        covered = coverage.of([*(words[zone] for zone in ZONES), own, sentence, around])
        self._zones, self._context = covered[0, :, : len(ZONES)], covered[1, :, len(ZONES) :]
        self.own, self.anywhere, self.around = covered[0, :, len(ZONES) :].T
        self.linked, self._context_linked = coverage.linked(zones)
        logits = coverage.implied(zones)
        self._implied = np.exp(logits - np.logaddexp.reduce(logits))
        self._best, self._best_link = float(self.own.max()), float(self.linked.max())
        self._known: dict[tuple[int, str], Features] = {}

    @cached_property
    def interest(self) -> Floats:
        """A rough score for each label, by which the readings worth ranking are picked out."""
        is_unnamed = [not term.words or term.sort == "total" for term in self.terms]
        context = self._context[:, 1] + self._context_linked / 2
        covered = self.own + self.anywhere + self.around / 2 + self.linked + self._implied / 2
        interest: Floats = np.maximum(covered, np.array(is_unnamed) * 1.25) + context
        return interest

    @cached_property
    def _choices(self) -> int:
        return sum(term.sort not in SHARED_SORTS for term in self.terms)

    def is_settled(self, number: int) -> bool:
        """Whether the words point to this term, or there is no other."""
        term, best = self.terms[number], self._best
        if self._choices <= 1 or (best < IN_PART and (term.sort in SHARED_SORTS or not term.words)):
            return True
        if best < IN_PART:
            return bool(self.around[number] >= IN_PART or self.is_linked(number))
        return bool(self.own[number] >= best)

    def is_named(self, number: int) -> bool:
        """Whether they leave no doubt of it. A total needs no name, where no row has one."""
        term = self.terms[number]
        if term.sort in SHARED_SORTS:
            is_unrivalled = self._best < IN_PART and self._best_link < IN_PART
            return term.sort in ("total", "all") and (is_unrivalled or self.own[number] > IN_FULL)
        is_in_words = self.own[number] >= max(self._best, IN_PART)
        return self._choices <= 1 or bool(
            is_in_words and (self._best > IN_FULL or self.is_linked(number))
        )

    def is_linked(self, number: int) -> bool:
        return bool(self.linked[number] >= max(self._best_link, 0.4))

    def is_passed_over(self, number: int) -> bool:
        """Whether the words name another in full, and not this one."""
        term = self.terms[number]
        is_of_one = bool(term.words) and term.sort not in SHARED_SORTS
        return is_of_one and bool(self._best > IN_FULL and self.own[number] < 0.7)

    def is_ruled_out(self, number: int, *, may_be_a_target: bool) -> bool:
        """Whether the annotator too takes another label, or it is an unmentioned target."""
        if self.terms[number].sort == "yardstick" and self._choices > 1 and not may_be_a_target:
            return not self.anywhere[number]
        links = self.linked[(self.own > IN_FULL) & (self.linked > 0.8)]
        is_elsewhere = self.anywhere[number] > 0.7 and not (links > self.linked[number] + 0.4).any()
        return self.is_passed_over(number) and bool(links.size) and not is_elsewhere

    def naming(self, number: int) -> Iterator[str]:
        """Whether the words name it in full, or not at all though there is a choice."""
        term = self.terms[number]
        if self.anywhere[number] > IN_FULL:
            yield f"{self.axis} named"
        elif not self.around[number] and self._choices > 1 and term.sort not in SHARED_SORTS:
            yield from [f"{self.axis} unnamed"] * bool(term.words)

    def features(self, number: int, part: str = "") -> Features:
        """`part` is "other " for the second series of a pair."""
        if (number, part) not in self._known:
            found = [*self._of_words(number), *self._of_links(number)]
            self._known[number, part] = {f"{part}{self.axis} {k}": v for k, v in found if v}
        return self._known[number, part]

    def _of_words(self, number: int) -> Iterator[tuple[str, float]]:
        term, own, best = self.terms[number], float(self.own[number]), self._best
        yield from zip((f"in {zone}" for zone in ZONES), self._zones[number].tolist(), strict=True)
        yield "in its own words", own
        yield "in the sentence", self.anywhere[number]
        yield "named in full", own > IN_FULL
        yield "words named", own * math.log1p(len(term.words))
        yield "carried over", self.around[number] * (self.anywhere.max() < IN_PART)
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

    def _of_links(self, number: int) -> Iterator[tuple[str, float]]:
        term, linked = self.terms[number], float(self.linked[number])
        if term.sort in SHARED_SORTS or not term.labels[0]:
            yield "is of all, where one is linked", self._best_link - linked
        elif self._choices > 1:
            implied = math.log(max(self._implied[number] / self._implied.max(), 0.01)) / 4
            yield "linked", linked
            yield "linked best", linked >= max(self._best_link, 0.1)
            yield "linked less than another", self._best_link - linked
            yield "linked, though unnamed", linked * (1 - self.anywhere[number])
            yield "implied", implied
            yield "implied, where none is linked", implied * (1 - self._best_link)
        if term.labels[1]:
            own = float(self._context_linked[number])
            yield "context linked", own
            yield "context linked less than another", float(self._context_linked.max()) - own
