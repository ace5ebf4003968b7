"""A sentence's dependency tree, in ClearNLP's relations."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
OBJECTS = ("dobj", "attr", "acomp", "oprd", "pobj", "pcomp", "ccomp", "xcomp")
AUXILIARIES = ("aux", "auxpass")


@dataclass(frozen=True)
class Tree:
    governors: Sequence[int | None]
    relations: Sequence[str]

    def dependents(self, place: int, *relations: str) -> list[int]:
        return [i for i in self._dependents[place] if self.relations[i] in relations]

    def lineage(self, place: int | None) -> Iterator[int]:
        """This word, its governor, and so on up to the root."""
        while place is not None:
            yield place
            place = self.governors[place]

    def head_of(self, places: range) -> int:
        """The highest word above the first of these that is still one of them."""
        return [place for place in self.lineage(places.start) if place in places][-1]

    def conjuncts(self, first: int) -> list[int]:
        later = (self.conjuncts(place) for place in self.dependents(first, "conj") if place > first)
        return [first, *(place for places in later for place in places)]

    def subtree(self, place: int) -> range:
        first = last = place
        while (below := self._dependents[first]) and below[0] < first:
            first = below[0]
        while (below := self._dependents[last]) and below[-1] > last:
            last = below[-1]
        return range(first, last + 1)

    @cached_property
    def _dependents(self) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in self.governors]
        for place, governor in enumerate(self.governors):
            if governor is not None:
                found[governor].append(place)
        return found
