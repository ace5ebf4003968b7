"""Which two series of a plane an operation may join, so that the result means something."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from reteller.query.measures import Operation
from reteller.reading.search.planes import Plane, Quantity, Subject
from reteller.tables.table import Unit

Ints = NDArray[np.int_]
MOST_PAIRED = 16  # subjects, or quantities, each of which is paired with each
WHOLES = ("total", "subtotal", "sum", "all")
SYMMETRIC = (Operation.SUM, Operation.PRODUCT)
ADDITIVE = (Operation.SUM, Operation.DIFFERENCE, Operation.CHANGE)


def pairs(
    plane: Plane, subjects: Sequence[int], quantities: Sequence[int], operation: Operation
) -> Iterator[list[Ints]]:
    """Blocks of subject, quantity, other subject and other quantity, the likeliest first."""
    wholes = [s for s in subjects if plane.subjects[s].sort in WHOLES][:3]
    shares = [(s, w) for s in subjects[MOST_PAIRED:] for w in wholes] * (
        operation is Operation.RATIO
    )
    joined = _couples(
        subjects[:MOST_PAIRED],
        operation,
        lambda a, b: _subjects_join(plane.subjects[a], plane.subjects[b], operation),
    )
    plain = [
        q for q in quantities if not plane.quantities[q].sort.endswith(("max", "min", "distinct"))
    ]
    quantity, subject, other = _crossed(plain, [*joined, *shares])
    yield _with_like_units(plane, operation, [subject, quantity, other, quantity])
    is_grouped = plane.subjects[0].sort == "all"
    joined = _couples(
        quantities[: None if is_grouped else MOST_PAIRED],
        operation,
        lambda a, b: _quantities_join(plane.quantities[a], plane.quantities[b], operation),
    )
    if operation in (Operation.RATIO, Operation.CHANGE):  # of two means, as of their sums
        summed = {own.peers for own in plane.subjects if own.sort == "sum"}
        is_new = [own.sort != "mean" or own.peers not in summed for own in plane.subjects]
        subjects = [number for number in subjects if is_new[number]]
    subject, quantity, other = _crossed(subjects, joined)
    yield _with_like_units(plane, operation, [subject, quantity, subject, other])


def _couples(
    members: Sequence[int], operation: Operation, join: Callable[[int, int], bool]
) -> list[tuple[int, int]]:
    is_ordered = operation not in SYMMETRIC
    return [
        (a, b) for a in members for b in members if (a < b or (a > b and is_ordered)) and join(a, b)
    ]


def _crossed(outer: Sequence[int], inner: Sequence[tuple[int, int]]) -> tuple[Ints, Ints, Ints]:
    first, second = np.tile(np.array(inner, dtype=int).reshape(-1, 2), (len(outer), 1)).T
    return np.repeat(np.array(outer, dtype=int), len(inner)), first, second


def _subjects_join(first: Subject, second: Subject, operation: Operation) -> bool:
    """A row is a share of a sum and differs from a mean, but neither is added to it."""
    if first.sort == "subtotal":
        return operation is Operation.RATIO
    if first.summary or first.sort == "all":
        return False
    if second.summary or second.sort == "all":
        return operation is Operation.RATIO or (
            second.sort == "mean" and operation not in SYMMETRIC
        )
    return first.by is second.by and (operation is not Operation.PRODUCT or not first.by)


def _quantities_join(first: Quantity, second: Quantity, operation: Operation) -> bool:
    (own, _, kind), (other, _, other_kind) = (q.sort.rpartition(" ") for q in (first, second))
    if own or other:  # a filtered part, over the whole or over another part
        is_alike = kind == other_kind and first.words == second.words and kind in ("count", "sum")
        return bool(own) and is_alike and operation is Operation.RATIO
    if {kind, other_kind} & {"max", "min"}:
        return False
    if "mean" in (kind, other_kind):
        return kind == other_kind and operation in ADDITIVE
    if {kind, other_kind} & {"count", "distinct"}:
        return operation is Operation.RATIO
    return operation is not Operation.PRODUCT or "sum" not in (kind, other_kind)


def _with_like_units(plane: Plane, operation: Operation, block: list[Ints]) -> list[Ints]:
    """Percentages and durations are added only to their own kind."""
    if operation not in ADDITIVE:
        return block
    own, other = plane.units[block[0], block[1]], plane.units[block[2], block[3]]
    is_firm = [(side == Unit.PERCENT) | (side == Unit.DURATION) for side in (own, other)]
    is_percent = [(side == Unit.PERCENT) | (side == Unit.LIKELY_PERCENT) for side in (own, other)]
    fits = (own == other) | (is_percent[0] & is_percent[1]) | ~(is_firm[0] | is_firm[1])
    return [side[fits] for side in block]
