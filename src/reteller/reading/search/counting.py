"""Readings of a figure as a number of rows: of all peers, or of those that pass a test."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import NamedTuple

import numpy as np

from reteller.query.aggregates import RowCount
from reteller.query.measures import COMPARISONS, Computed, Constant, Operation, Test
from reteller.query.queries import Measure
from reteller.query.roles import EACH
from reteller.query.selections import Selection, Those
from reteller.reading.line import Line
from reteller.reading.search.candidates import Candidate, Keys, Status
from reteller.reading.search.catalogue import OPERATIONS, Item
from reteller.reading.search.limits import Threshold
from reteller.reading.search.lookup import Found, Glance
from reteller.reading.search.timings import Timing
from reteller.statements.vocabulary import CUE_STEMS, Polar, Sense

MOST_TESTS = 16  # that are offered for one count, the likeliest first
MOST_KINDS = 160  # of measure that the rows may be tested by
STRICT = {1: ">", -1: "<", 0: "=="}


class Wanted(NamedTuple):
    """What the words say of the rows that pass."""

    number: int | None  # None for all of them
    named: Collection[tuple[str, ...]]  # the labels' words of the rows that the sentence names
    word: Polar | None  # the direction or the verdict that they share
    thresholds: Sequence[Threshold]
    is_of_a_target: bool = False  # "reached the target"
    is_over_time: bool = False  # "beat last year"
    is_exact: bool = False  # the rows named are those that pass
    is_of_a_column: bool = False  # "exceeded their estimate", which the table has
    counted: frozenset[str] = frozenset()  # the words of labels that its noun stands for


def whole_counts(glance: Glance, line: Line, place: int, told: int) -> Iterator[Found]:
    """ "our five shops"."""
    nouns = {word for i in line.units[place] for word in line.stems(i)}
    if not nouns.isdisjoint(CUE_STEMS["durations"]):
        return
    for peers, members in glance.plane.peers.items():
        context = {*glance.plane.subjects[members[0]].context}
        is_grouped = glance.plane.timeline.sheet.is_export
        is_named = not nouns.isdisjoint(context if is_grouped else line.index.background | context)
        status = Status.AGREES if len(members) == told else Status.DIFFERS
        features = {f"rows are what it counts, {status.value}": float(is_named)}
        keys = Keys(glance.plane.timeline.sheet, "all", other_subject=peers, series=peers)
        if is_named or (status.is_proved and not is_grouped):
            shape = ("all rows", status.value)
            yield 9, Candidate(status, shape, [features], keys, partial(RowCount, peers))


def passing_counts(glance: Glance, wanted: Wanted, *, must_agree: bool) -> Iterator[Found]:
    found = [
        entry
        for peers, members in glance.plane.peers.items()
        if (wanted.number or 0) <= len(members) and _could_be_counted(glance, members, wanted)
        for entry in _Tests(glance, peers, members, wanted).found(must_agree=must_agree)
    ]
    for interest, build in sorted(found, key=lambda entry: -entry[0])[:MOST_TESTS]:
        yield interest, build()


def _could_be_counted(glance: Glance, members: list[int], wanted: Wanted) -> bool:
    """Where an export's lines are tickets, "two tickets" are not two of its technicians."""
    context = glance.plane.subjects[members[0]].context
    is_grouped = glance.plane.timeline.sheet.is_export and bool(context)
    return not (is_grouped and wanted.counted and wanted.counted.isdisjoint(context))


class _Tests:
    def __init__(
        self, glance: Glance, peers: Selection, members: list[int], wanted: Wanted
    ) -> None:
        self.glance, self.peers, self.members, self.wanted = glance, peers, members, wanted
        self.catalogue, self.plane = glance.catalogue, glance.plane
        words = (self.plane.subjects[member].words for member in members)
        self.named = np.array([own in wanted.named for own in words])

    def _kinds(self) -> Iterator[tuple[float, list[int]]]:
        """For each thing that all members have, such as a column or two compared, their items."""
        subject, quantity, code, other_subject, other = self.catalogue.columns
        usable = [OPERATIONS.index(o) for o in (None, Operation.DIFFERENCE, Operation.RATIO)]
        own = np.isin(subject, self.members) & (subject == other_subject) & np.isin(code, usable)
        kinds: dict[tuple[int, int, int], dict[int, int]] = {}
        for number in np.flatnonzero(own).tolist():
            kinds.setdefault((quantity[number], code[number], other[number]), {})[
                subject[number]
            ] = number
        interest = self.glance.quantities.interest
        ranked = [
            (
                interest[a] + (min(interest[b], 2) / 2 - 1) * bool(c),
                [items[m] for m in self.members],
            )
            for (a, c, b), items in kinds.items()
            if len(items) == len(self.members)
        ]
        yield from sorted(ranked, key=lambda entry: -entry[0])[:MOST_KINDS]

    def found(self, *, must_agree: bool) -> Iterator[tuple[float, partial[Candidate]]]:
        catalogue, wanted = self.catalogue, self.wanted
        timings = [n for n, timing in enumerate(catalogue.timings) if _is_testable(timing)]
        lacks_some = wanted.is_exact and self.named.sum() != len(wanted.named)
        if lacks_some or not (kinds := list(self._kinds())):
            return
        items = np.array([own for _, own in kinds])
        values = catalogue.proof[items][:, :, timings]  # (kinds, members, timings)
        is_known = ~np.isnan(values).all(axis=1)
        is_a_ratio = catalogue.columns[2, items[:, 0]] == OPERATIONS.index(Operation.RATIO)
        for threshold in [Threshold(Decimal(0), False, "zero"), *wanted.thresholds]:
            scaled = values * np.where(is_a_ratio & threshold.is_percent, 100, 1)[:, None, None]
            for comparison in (">", "<", ">=", "<=", "==")[: 5 if threshold.where == "zero" else 4]:
                passes = COMPARISONS[comparison](scaled, float(threshold.value))
                count = len(self.members) if wanted.number is None else wanted.number
                is_named = (passes == self.named[None, :, None]).all(axis=1)
                agrees = is_named if wanted.is_exact else passes.sum(axis=1) == count
                for kind, at in np.argwhere((agrees & is_known) | (not must_agree)).tolist():
                    item, timing = catalogue.item(items[kind, 0]), catalogue.timings[timings[at]]
                    if _is_sensible(item, timing, threshold) and self._is_meant(
                        item, timing, comparison, threshold
                    ):
                        status = Status.AGREES if agrees[kind, at] else Status.DIFFERS
                        status = status if is_known[kind, at] else Status.UNKNOWN
                        test = (item, timing, comparison, threshold)
                        own = self._features(*test, is_named=bool(is_named[kind, at]))
                        interest = kinds[kind][0] + sum(own.values()) + 2 * status.is_proved
                        yield (
                            interest - len(comparison),
                            partial(self._candidate, *test, status, own),
                        )

    def _is_meant(self, item: Item, timing: Timing, comparison: str, threshold: Threshold) -> bool:
        """Whether the test is of the kind that the words describe."""
        word, wanted = self.wanted.word, self.wanted
        stated = [own for own in wanted.thresholds if own.where == "in the sentence"]
        if stated and threshold not in stated:
            return False
        if threshold.comparison and (not word or threshold.comparison in (">=", "<=")):
            return comparison == threshold.comparison
        if not word:
            return bool(threshold.value) or not (timing.base or item.operation) or not stated
        if not word.is_valuing and comparison[0] != STRICT[word.sign][0]:
            return False
        if not word.is_valuing and word.sign and len(comparison) > 1 and not threshold.value:
            return False
        if word.sense is Sense.VERDICT and comparison == ">" and not wanted.is_over_time:
            return False  # to meet a target, it is enough to equal it
        if wanted.is_of_a_target and threshold.value and not (threshold.is_a_target or stated):
            return False
        if wanted.is_of_a_column and not wanted.is_over_time and not stated:
            return bool(item.operation) and not timing.base
        if wanted.is_over_time and not wanted.is_of_a_target:
            return bool(timing.base) or len(self.plane.periods) < 2
        if wanted.is_of_a_target or word.sense is Sense.VERDICT:
            return not timing.base and bool(threshold.value or item.operation)
        return (
            word.compares
            or bool(timing.base)
            or len(self.plane.periods) < 2
            or "change" in self.plane.quantities[item.quantity].sort
        )

    def _features(
        self, item: Item, timing: Timing, comparison: str, threshold: Threshold, *, is_named: bool
    ) -> dict[str, float]:
        word = self.wanted.word
        goes_its_way = word and comparison[0] == STRICT[word.sign][0]
        is_a_move = bool(timing.base) or item.operation is Operation.DIFFERENCE
        has_threshold = any(own.where == "in the sentence" for own in self.wanted.thresholds)
        flags = {
            "test passes the rows named": is_named and self.named.any(),
            "test goes the word's way": goes_its_way,
            "test includes equals, as a verdict does": word
            and word.is_valuing == (len(comparison) == 2),
            "test is over time, as the word is": word and word.compares != bool(timing.base),
            "test has the sentence's threshold": has_threshold
            == (threshold.where == "in the sentence"),
            "test of a move has no threshold": is_a_move == (threshold.where == "zero"),
        }
        return {name: 1.0 for name, is_so in flags.items() if is_so}

    def _candidate(
        self,
        item: Item,
        timing: Timing,
        comparison: str,
        threshold: Threshold,
        status: Status,
        features: dict[str, float],
    ) -> Candidate:
        glance, plane = self.glance, self.plane
        operation = (
            f"{item.operation.name.lower()} with {plane.quantities[item.other_quantity].sort}"
            if item.operation
            else "one"
        )
        base = f" from {timing.base.name}" if timing.base else ""
        about = {
            f"test of {operation}": 1.0,
            f"test at {timing.view.name}{base}": 1.0,
            f"test against a threshold {threshold.where}": 1.0,
            f"test {comparison}": 1.0,
            f"test of a {plane.quantities[item.quantity].sort} quantity": 1.0,
        }
        keys = glance.keys(item, timing)._replace(
            subject="all", series=None, other_subject=self.peers
        )
        build = partial(self._query, item, timing, comparison, threshold)
        labels = glance.features(item)[1:]
        return Candidate(
            status, ("passing rows", status.value), [*labels, features, about], keys, build
        )

    def _query(self, item: Item, timing: Timing, comparison: str, threshold: Threshold) -> Measure:
        is_a_share = item.operation is Operation.RATIO and threshold.is_percent
        own = self.catalogue.query(item, timing, as_share=is_a_share)
        own = own.swapped({self.plane.subjects[item.subject].row: EACH})
        test = Test(own, comparison, Constant(threshold.value))
        if (
            not threshold.value
            and isinstance(own, Computed)
            and own.operation is Operation.DIFFERENCE
        ):
            test = replace(test, left=own.left, right=own.right)
        return RowCount(Those(self.peers, test))


def _is_testable(timing: Timing) -> bool:
    if timing.base:
        return timing.view.name == "now" and timing.base.name in ("previous", "year")
    return timing.view.name in ("now", "mean over Last", "sum over YearToDate")


def _is_sensible(item: Item, timing: Timing, threshold: Threshold) -> bool:
    if timing.operation is Operation.CHANGE:
        return threshold.is_percent and not item.operation
    if item.operation is Operation.DIFFERENCE or timing.operation:
        return not threshold.value and not (
            item.operation is Operation.DIFFERENCE and timing.operation
        )
    return bool(threshold.value) or not item.operation
