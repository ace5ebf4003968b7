"""Readings that a figure's value doesn't bear out, for a text that may be wrong or out of date."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, islice

import numpy as np

from reteller.query.measures import Operation
from reteller.reading.search.catalogue import OPERATIONS, Item
from reteller.reading.search.lookup import Found, Lookup, range_of
from reteller.reading.search.pairing import Ints
from reteller.reading.search.planes import Floats
from reteller.reading.search.scalings import Scaling, is_a_rate

MOST_SERIES = 5  # that are guessed by their labels alone
MOST_PAIRS = 3  # of series, likewise
MOST_NEAR = 14  # values that are guessed for being near the figure
SLIP = 1.5  # the factor within which a wrong figure usually lies
PARTS_BY_OPERATION = {
    Operation.RATIO: ("share", "ratio", "mean"),
    Operation.DIFFERENCE: ("gap", "change"),
    Operation.CHANGE: ("gap", "change"),
    Operation.SUM: ("sum",),
}


class Guess(Lookup):
    def by_words(self) -> Iterator[Found]:
        """The series that its words name best."""
        found = self._best_named(self.interest, self.catalogue.sorts[None, False], MOST_SERIES, 3)
        return (own for own in found if not own[1].status.is_proved)

    def by_context(self, neighbours: Sequence[Item]) -> Iterator[Found]:
        """Likewise, helped by the figures around it; and any value that a slip might hide."""
        catalogue, interest = self.catalogue, self.interest + self._sharing(neighbours)
        is_possible = np.zeros(len(interest), dtype=bool)
        for (operation, _), numbers in catalogue.sorts.items():
            if not operation or self._may_be(operation):
                is_possible[numbers] = True
                most, each = (MOST_PAIRS, 1) if operation else (MOST_SERIES, 3)
                yield from self._best_named(interest, numbers, most, each)
        low, high = range_of(self.form)
        for scaling in self._usual_scalings:
            hits, own = self.between(low / SLIP, high * SLIP, scaling)
            items, timings = np.divmod(hits, len(catalogue.timings))
            own = np.where(is_possible[items], own + (interest - self.interest)[items], -np.inf)
            found = (
                (own[n], candidate)
                for n in np.argsort(-own, kind="stable")[: 6 * MOST_NEAR].tolist()
                for candidate in self.candidates(int(items[n]), int(timings[n]), scaling)
            )
            yield from islice(found, MOST_NEAR)

    def _sharing(self, neighbours: Sequence[Item]) -> Floats:
        """For each item, how much it has in common with the most similar of these."""
        columns, codes = self.catalogue.columns, [OPERATIONS.index(o.operation) for o in neighbours]
        shared = [
            (columns[0] == own.subject) * 0.5
            + (columns[1] == own.quantity) * 0.75
            + (columns[2] == code) * (columns[4] == own.other_quantity) * bool(code)
            for own, code in zip(neighbours, codes, strict=True)
        ]
        most: Floats = np.max([np.zeros(columns.shape[1]), *shared], axis=0)
        return most

    def _best_named(self, interest: Floats, numbers: Ints, most: int, each: int) -> Iterator[Found]:
        """`each` timings of the `most` items whose units could make the figure."""
        order = numbers[np.argsort(-interest[numbers], kind="stable")[: 4 * most]].tolist()
        fitting = filter(None, (self._at_likely_times(n, interest[n], each) for n in order))
        return chain.from_iterable(islice(fitting, most))

    def _at_likely_times(self, number: int, interest: float, most: int) -> list[Found]:
        timings = self._likely_times[~np.isnan(self.catalogue.values[number, self._likely_times])]
        found = (
            (interest + self.dating.interest[timing], candidate)
            for timing in timings[: 2 * most + 2].tolist()
            for scaling in self._usual_scalings
            for candidate in self.candidates(number, timing, scaling)
        )
        return list(islice(found, most))

    @cached_property
    def _likely_times(self) -> Ints:
        likeliest = np.argsort(-self.dating.interest, kind="stable")
        return likeliest[self.dating.is_spoken_of[likeliest]]

    @cached_property
    def _usual_scalings(self) -> list[Scaling]:
        return [own for own in self.scalings if own.name not in ("rescaled", "halved")]

    def _may_be(self, operation: Operation) -> bool:
        """Whether the annotator leaves room for two series that are joined so."""
        parts = self.line.marks.parts(self.cue.place)
        is_a_rate_of_two = (
            operation is Operation.RATIO and is_a_rate(self.cue) and not self.cue.is_amount
        )
        return (
            is_a_rate_of_two or sum(parts[p] for p in PARTS_BY_OPERATION.get(operation, ())) > 0.02
        )
