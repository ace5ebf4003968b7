"""Every value that a plane offers, worked out at once as an array: series and pairs, by timing."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from reteller.language.periods import Period
from reteller.query.measures import Computed, Operation
from reteller.query.queries import Measure
from reteller.reading.search.coverage import Coverage
from reteller.reading.search.pairing import WHOLES, Ints, pairs
from reteller.reading.search.planes import Floats, Plane
from reteller.reading.search.timings import Timing, View

OPERATIONS = (
    None,
    Operation.RATIO,
    Operation.DIFFERENCE,
    Operation.CHANGE,
    Operation.SUM,
    Operation.PRODUCT,
)
MOST_VALUES = 100_000  # of one kind of pair in a plane; past it, the least likely are not tried


class Item(NamedTuple):
    """A series, or two joined by an operation. They share their subject or their quantity."""

    subject: int
    quantity: int
    operation: Operation | None = None
    other_subject: int = 0
    other_quantity: int = 0


def apply(operation: Operation | None, left: Floats, right: Floats) -> Floats:
    """`Operation.apply`, for arrays."""
    with np.errstate(all="ignore"):
        if operation is Operation.CHANGE:
            found = np.where(left * right >= 0, 100 * (left - right) / np.abs(right), np.nan)
        elif operation is Operation.RATIO:
            found = left / right
        elif operation is Operation.PRODUCT:
            found = left * right
        else:
            found = left + right if operation is Operation.SUM else left - right
    return np.where(np.isfinite(found), found, np.nan)


class Catalogue:
    """`values` are at the report's period. `proof` are those that the text was written from."""

    def __init__(
        self,
        plane: Plane,
        timings: Sequence[Timing],
        mentioned: Collection[str],
        now: Period | None,
        then: Period | None,
        *,
        is_own: bool,
    ) -> None:
        """Unless the plane is the text's own, its values for `then` are all the proof there is."""
        self.plane, self.timings, self.now = plane, timings, now
        self.subjects, self.quantities = Coverage(plane.subjects), Coverage(plane.quantities)
        self.views = list(dict.fromkeys(v for t in timings for v in (t.view, t.base) if v))
        self.columns = self._columns(mentioned)
        self.levels, self.values = self._worked_out(now)
        self.proof = self.values
        if not is_own:
            self.proof = self._worked_out(then)[1] if then else np.full_like(self.values, np.nan)

    def _columns(self, mentioned: Collection[str]) -> Ints:
        """(5, items): the fields of `Item`, with the operation as its place in OPERATIONS."""
        exists = np.asarray(~np.isnan(self.plane.values).all(axis=2))
        subject, quantity = np.nonzero(exists)
        blocks = [np.stack([subject, quantity, 0 * subject, subject, quantity])]
        subjects = self.subjects.in_order(mentioned, first=WHOLES)
        quantities = self.quantities.in_order(mentioned, first=("count", "sum"))
        for code, operation in enumerate(OPERATIONS):
            for a, b, c, d in (
                pairs(self.plane, subjects, quantities, operation) if operation else ()
            ):
                kept = np.flatnonzero(exists[a, b] & exists[c, d])[
                    : MOST_VALUES // len(self.timings)
                ]
                blocks.append(np.stack([a, b, np.full_like(a, code), c, d])[:, kept])
        return np.concatenate(blocks, axis=1)

    def _worked_out(self, now: Period | None) -> tuple[Floats, Floats]:
        """(items, views) and (items, timings)"""
        plane, (subject, quantity, codes, other_subject, other_quantity) = self.plane, self.columns
        seen = np.stack([view.values(plane.values, plane.periods, now) for view in self.views], -1)
        levels = seen[subject, quantity]
        for code, operation in enumerate(OPERATIONS[1:], start=1):
            own = np.flatnonzero(codes == code)
            levels[own] = apply(
                operation, levels[own], seen[other_subject[own], other_quantity[own]]
            )
        at = {view: levels[:, place] for place, view in enumerate(self.views)}
        columns = [
            apply(t.operation, at[t.view], at[t.base]) if t.base else at[t.view]
            for t in self.timings
        ]
        values = np.stack(columns, axis=1)
        values[np.ix_(codes > 0, [not timing.suits_a_pair for timing in self.timings])] = np.nan
        return levels, values

    @cached_property
    def sorts(self) -> dict[tuple[Operation | None, bool], Ints]:
        """The items of each operation, apart by whether they join two subjects."""
        is_across = self.columns[0] != self.columns[3]
        return {
            (operation, side): np.flatnonzero((self.columns[2] == code) & (is_across == side))
            for code, operation in enumerate(OPERATIONS)
            for side in (False, True)
        }

    @cached_property
    def _by_size(self) -> tuple[Floats, Ints]:
        sizes = np.abs(self.proof).ravel()
        known = np.flatnonzero(~np.isnan(sizes))
        order = known[np.argsort(sizes[known])]
        return sizes[order], order

    def sized(self, low: float, high: float) -> Ints:
        """Where `proof`, flattened, has a size from one to the other."""
        sizes, order = self._by_size
        return np.sort(order[sizes.searchsorted(low) : sizes.searchsorted(high, "right")])

    def item(self, number: int) -> Item:
        subject, quantity, code, other_subject, other_quantity = self.columns[:, number].tolist()
        return Item(subject, quantity, OPERATIONS[code], other_subject, other_quantity)

    def level(self, number: int, view: View) -> float:
        return float(self.levels[number, self.views.index(view)])

    def query(self, item: Item, timing: Timing, *, as_share: bool = False) -> Measure:
        """A window is taken of each series, and a change of the pair: a margin's, say."""
        left = self.plane.series(item.subject, item.quantity)
        if not item.operation:
            return timing.of(left)
        right = self.plane.series(item.other_subject, item.other_quantity)
        operation = Operation.SHARE if as_share else item.operation

        def seen(view: View) -> Measure:
            window = View(0, view.summary, view.window)
            return View(view.back).of(Computed(operation, window.of(left), window.of(right)))

        if timing.operation and timing.base:
            return Computed(timing.operation, seen(timing.view), seen(timing.base))
        return seen(timing.view)
