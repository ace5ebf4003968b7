"""Expressions over all of a row's or a period's peers: sums, means, counts and ranks."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import Enum, auto
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from reteller.query.expressions import Expression, Number, Value
from reteller.query.roles import Cast, Role
from reteller.tables.table import Heading, Member


@dataclass
class Measured:
    """One measure of each peer that has a value."""

    peers: list[Member]
    values: dict[Member, Value[Decimal]]

    @property
    def has_gap(self) -> bool:
        return len(self.values) < len(self.peers)

    @cached_property
    def total(self) -> Value[Decimal]:
        values = self.values.values()
        cells = tuple(chain.from_iterable(value.cells for value in values))
        return Value(sum((value.content for value in values), Decimal(0)), cells)


def measure_each(cast: Cast, measure: Number, role: Role, peers: list[Member]) -> Measured:
    """A reader tries the same sum for every figure of a text, so the cast remembers it."""
    others = tuple(cast[other] for other in measure.roles() if other is not role)
    anyone = cast.worked_out.setdefault(role.axis, replace(role, original=None))
    key = (measure.rebind({role: anyone}), others, id(peers))
    if key not in cast.worked_out:
        values = ((peer, measure.evaluate(cast.trying(role, peer))) for peer in peers)
        cast.worked_out[key] = Measured(peers, {peer: value for peer, value in values if value})
    measured: Measured = cast.worked_out[key]
    return measured


class Summary(Enum):
    SUM = auto()
    MEAN = auto()
    COUNT = auto()


@dataclass(frozen=True)
class Aggregate(Number):
    """`measure`, with each of the peers of `over` in its place. A sum with a gap is no sum."""

    summary: Summary
    measure: Number
    over: Role
    group: Role | None = None

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        measured = measure_each(cast, self.measure, self.over, cast.peers(self.over, self.group))
        count = len(measured.values)
        if not count or (self.summary is not Summary.COUNT and measured.has_gap):
            return None
        total, cells = measured.total
        results = {Summary.SUM: total, Summary.MEAN: total / count, Summary.COUNT: Decimal(count)}
        return Value(results[self.summary], cells)


class Standing(NamedTuple):
    position: int  # 1, and one more for each who is ahead
    tied_with: tuple[str, ...]
    out_of: int


@dataclass(frozen=True)
class Rank(Expression[Standing]):
    measure: Number
    of: Role
    largest_first: bool = True
    group: Role | None = None

    def evaluate(self, cast: Cast) -> Value[Standing] | None:
        sheet, member = cast.sheet(self.of), cast[self.of]
        values = measure_each(cast, self.measure, self.of, cast.peers(self.of, self.group)).values
        if not sheet or not member or member not in values:
            return None
        own, cells = values[member]
        numbers = (value.content for value in values.values())
        ahead = sum(n > own if self.largest_first else n < own for n in numbers)
        tied = sorted(
            peer.label if isinstance(peer, Heading) else sheet.periods[peer].text
            for peer, value in values.items()
            if value.content == own and peer != member
        )
        return Value(Standing(ahead + 1, tuple(tied), len(values)), cells)

    def order(self, cast: Cast, peers: list[Member], seeds: Mapping[Member, int]) -> list[Member]:
        """Best first. A tie goes by `seeds` and then by label, never by the order of the file."""
        values = measure_each(cast, self.measure, self.of, peers).values
        sign, unseeded = -1 if self.largest_first else 1, len(values) + 1
        return sorted(
            values, key=lambda p: (sign * values[p].content, seeds.get(p, unseeded), str(p))
        )
