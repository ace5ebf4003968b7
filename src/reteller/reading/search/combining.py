"""Readings that are built on other figures of the text: "between them, 62% of the total"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial, reduce
from itertools import permutations, product

import numpy as np

from reteller.query.measures import Computed, Operation, difference, times
from reteller.query.queries import Measure
from reteller.reading.cues import Cue
from reteller.reading.search.candidates import Candidate, Features, Keys
from reteller.reading.search.catalogue import apply
from reteller.reading.search.lookup import Found, Lookup, agreement_of, range_of
from reteller.reading.search.scalings import is_a_rate

MOST_FOUND = 12  # readings of one figure
MOST_CELLS = 40  # that are tried with another figure, the likeliest first
LONGEST_SUM = 5  # figures in a row that may be added up
NEAR = ("differs, within 0.1", "differs, within 0.3")


@dataclass(frozen=True)
class Operand:
    query: Measure
    value: float  # as the author saw it
    sort: str  # "told", "constant", "sum of told", or "cell"
    keys: Keys
    distance: int = 0  # in figures
    unit: str = ""  # as the figure was printed: "%", a currency, or nothing
    features: Sequence[Features] = ()


def with_sums(told: Sequence[Operand]) -> list[Operand]:
    """And the sums of each run of like figures before, and of such a run less its last."""
    alike: dict[object, list[Operand]] = {}
    for own in (own for own in told if own.distance > 0 and own.sort == "told"):
        keys = own.keys
        alike.setdefault((own.unit, keys.timing, keys.sheet, keys.quantity), []).append(own)
    runs = (
        own[start:end]
        for own in alike.values()
        for end in range(2, len(own) + 1)
        for start in range(max(0, end - LONGEST_SUM), end - 1)
    )
    distinct = (run for run in runs if len({part.query for part in run}) == len(run))
    return [*told, *(total for run in distinct for total in _totals(run))]


def _totals(run: Sequence[Operand]) -> Iterator[Operand]:
    *parts, last = run
    total = reduce(partial(Computed, Operation.SUM), [part.query for part in parts])
    value, keys = sum(part.value for part in parts), last.keys._replace(series=None, subject=None)
    like = partial(Operand, keys=keys, distance=last.distance, unit=last.unit)
    yield like(Computed(Operation.SUM, total, last.query), value + last.value, "sum of told")
    if len(run) > 2:
        yield like(difference(total, last.query), value - last.value, "net of told")


def combined(cue: Cue, told: Sequence[Operand], lookups: Sequence[Lookup]) -> Iterator[Found]:
    low, high = range_of(cue.form)
    found: list[tuple[float, Operand, Operation | None, Operand | None, int]] = [
        (1, operand, None, None, 1)
        for operand in told
        if operand.sort.endswith("of told") and low <= abs(operand.value) <= high
    ]
    firsts = [operand for operand in told if operand.sort != "net of told"]
    cells = [(lookup, number) for lookup in lookups for number in _likeliest_cells(lookup)]
    left = np.array([operand.value for operand in firsts])
    right = np.array([*left, *(lookup.catalogue.proof[number, 0] for lookup, number in cells)])
    for operation, factor in _operations(cue):
        share = 100 if operation is Operation.SHARE else 1
        plain = Operation.RATIO if share > 1 else operation
        sizes = np.abs(apply(plain, left[:, None], right[None, :])) * share * factor
        for a, b in np.argwhere((sizes >= low) & (sizes <= high)).tolist():
            first = firsts[a]
            second = firsts[b] if b < len(firsts) else _cell(*cells[b - len(firsts)])
            if _join(first, second, operation, cue):
                distance = abs(first.distance) + abs(second.distance)
                interest = (first.sort == "sum of told") - (second.sort == "cell") - distance / 4
                found.append((interest, first, operation, second, factor))
    for entry in sorted(found, key=lambda entry: -entry[0])[:MOST_FOUND]:
        interest, first, joining, other, factor = entry
        orders = [(first, other)]
        if other and other.sort == "cell" and joining in (Operation.DIFFERENCE, Operation.CHANGE):
            orders.append((other, first))
        candidates = (_candidate(cue, one, joining, two, factor) for one, two in orders)
        yield from ((interest, own) for own in candidates if own.status.is_proved)


def slipped(cue: Cue, told: Sequence[Operand]) -> Iterator[Found]:
    """What the last few figures come to, where a checked one is near that and no more."""
    near = [operand for operand in told if 0 < operand.distance <= 3]
    for (first, second), (operation, factor) in product(permutations(near, 2), _operations(cue)):
        if _join(first, second, operation, cue) and second.value:
            candidate = _candidate(cue, first, operation, second, factor)
            if any(name.startswith(NEAR) for group in candidate.features for name in group):
                yield 0, candidate


def _join(first: Operand, second: Operand, operation: Operation, cue: Cue) -> bool:
    """Whether the two, so joined, could be the figure's kind of thing."""
    if first.query == second.query or not {first.sort, second.sort} & {"told", "sum of told"}:
        return False
    percents = [side.unit == "%" for side in (first, second)]
    if operation is Operation.DIFFERENCE:
        is_in_points = is_a_rate(cue) or cue.is_amount
        return percents[0] == percents[1] and (is_in_points if percents[0] else not is_a_rate(cue))
    if operation is Operation.PRODUCT:
        return not any(percents) and second.sort != "sum of told"
    return not any(percents) and (first.sort != "constant" or operation is Operation.RATIO)


def _operations(cue: Cue) -> list[tuple[Operation, int]]:
    if is_a_rate(cue):
        rates = (Operation.SHARE, Operation.CHANGE)[: 0 if cue.points else 2]
        return [(Operation.DIFFERENCE, cue.points or 1), *((operation, 1) for operation in rates)]
    return [(o, 1) for o in (Operation.DIFFERENCE, Operation.RATIO, Operation.PRODUCT)]


def _likeliest_cells(lookup: Lookup) -> list[int]:
    """Plain series that have a value at the report's period."""
    catalogue = lookup.catalogue
    numbers = np.flatnonzero((catalogue.columns[2] == 0) & ~np.isnan(catalogue.proof[:, 0]))
    return list(numbers[np.argsort(-lookup.interest[numbers], kind="stable")][:MOST_CELLS])


def _cell(lookup: Lookup, number: int) -> Operand:
    catalogue = lookup.catalogue
    item, timing = catalogue.item(number), catalogue.timings[0]
    features = [
        lookup.subjects.features(item.subject, "other "),
        lookup.quantities.features(item.quantity, "other "),
    ]
    unit = "%" * lookup.plane.units[item.subject, item.quantity].name.endswith("PERCENT")
    query, value = catalogue.query(item, timing), float(catalogue.proof[number, 0])
    return Operand(query, value, "cell", lookup.keys(item, timing), 0, unit, features)


def _candidate(
    cue: Cue, first: Operand, operation: Operation | None, second: Operand | None, factor: int
) -> Candidate:
    query, value, name = first.query, first.value, first.sort
    features = {"steps": 2.0 + sum(isinstance(n, Computed) for n in first.query.walk()) / 2}
    features |= {"built on a figure far away": float(np.log(max(1, abs(first.distance))))}
    if operation and second:
        query = times(Computed(operation, first.query, second.query), factor)
        value = float(operation.apply(Decimal(first.value), Decimal(second.value)) or 0) * factor
        name = f"{first.sort}, {operation.name.lower()}, {second.sort}"
        features["built on a second figure far away"] = float(np.log(max(1, abs(second.distance))))
        features["built on the figures on either side"] = float(
            first.distance * second.distance == -1
        )
        features["built on one quantity"] = float(first.keys.quantity == second.keys.quantity)
    status, agreement = agreement_of(cue, value, is_worked_out=True)
    features[f"built to {min(cue.form.figure.digits, 4)} digits"] = 1.0
    shape: tuple[str, ...] = ("built", f"built on {first.sort}", status.value)
    shape += (operation.name.lower(),) if operation else ()
    own = [features | {f"built of {name}": 1.0}, agreement, *(second.features if second else ())]
    return Candidate(status, shape, own, first.keys._replace(series=None), lambda: query)
