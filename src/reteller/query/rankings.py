"""Rows in order of a measure: who has a place, which place a row has, and the first few."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from reteller.language.numbers import ordinal
from reteller.query.cast import Cast, Role
from reteller.query.nodes import Naming, Node
from reteller.query.queries import Measure, Query, Value
from reteller.query.roles import Named
from reteller.query.selections import Rows, Selection, cells_of, measured
from reteller.tables.table import Heading


@dataclass(frozen=True)
class Ranking(Node):
    provides_each = True

    among: Selection
    by: Measure
    lowest: bool = False  # first
    favoured: tuple[Named, ...] = ()  # in a tie, in this order: whoever had a place keeps it
    then: tuple[Measure, ...] = ()  # which settle a tie before that, highest first

    def order(self, cast: Cast) -> Rows | None:
        """Other ties go by label, never by the order of the file."""

        def work() -> Rows | None:
            if (values := measured(cast, self.by, self.among)) is None:
                return None
            seeds = {role.heading.words: seed for seed, role in enumerate(self.favoured)}
            sign = 1 if self.lowest else -1
            return tuple(
                sorted(
                    values,
                    key=lambda r: (
                        sign * values[r].content,
                        [-(key.content(cast.for_row(r)) or 0) for key in self.then],
                        seeds.get(r.words, len(seeds)),
                        str(r),
                    ),
                )
            )

        return cast.once((self, cast.steps), work)

    def as_formula(self, naming: Naming) -> str:
        return naming.call("ranking", self.among, by=self.by, **self._options)

    @property
    def _options(self) -> dict[str, object]:
        ties = {"then": list(self.then) or None, "ties_to": list(self.favoured) or None}
        return {"lowest": self.lowest, **ties}

    def gloss(self) -> str:
        return f"{'lowest' if self.lowest else 'highest'} by {self.by.gloss()}"


@dataclass(frozen=True)
class Ranked(Role):
    ranking: Ranking
    place: int = 1

    def choose(self, cast: Cast) -> Heading | None:
        order = self.ranking.order(cast) or ()
        return order[self.place - 1] if self.place <= len(order) else None

    def as_formula(self, naming: Naming) -> str:
        return naming.call("ranked", self.place, self.ranking)

    def gloss(self) -> str:
        place = f"{ordinal(self.place, in_words=True)} " * (self.place > 1)
        return f"the row that is {place}{self.ranking.gloss()}"


@dataclass(frozen=True)
class Besides(Role):
    """A named row, unless it now has one of the first `places`: then the one that it displaced.

    So a text that tells of the leaders and then of another row never tells of one row twice.
    """

    named: Named
    ranking: Ranking
    places: int

    def choose(self, cast: Cast) -> Heading | None:
        own, order = cast[self.named], self.ranking.order(cast) or ()
        if not own or own.words not in {row.words for row in order[: self.places]}:
            return own
        leaders = {role.heading.words for role in self.ranking.favoured[: self.places]}
        others = order[self.places :]
        return next((row for row in others if row.words in leaders), next(iter(others), None))

    def as_formula(self, naming: Naming) -> str:
        return naming.call("besides", self.named, self.ranking, self.places)

    def gloss(self) -> str:
        return self.named.gloss()


@dataclass(frozen=True)
class Top(Selection):
    ranking: Ranking
    count: int | None = None  # all of them, in order

    def select(self, cast: Cast) -> Value[Rows] | None:
        order = self.ranking.order(cast)
        if order is None or len(order) < (self.count or 0):
            return None
        among = self.ranking.among.evaluate(cast)
        values = measured(cast, self.ranking.by, self.ranking.among) or {}
        return Value(order[: self.count], (among.cells if among else ()) or cells_of(values))

    def as_formula(self, naming: Naming) -> str:
        return naming.call("top", self.ranking, count=self.count)

    def gloss(self) -> str:
        rows = f"the {self.count} rows" if self.count else self.ranking.among.gloss()
        return f"{rows}, {self.ranking.gloss()} first"


class Position(NamedTuple):
    position: int  # 1, and one more for each who is ahead
    tied_with: tuple[str, ...]
    out_of: int


@dataclass(frozen=True)
class Place(Query[Position]):
    row: Role
    ranking: Ranking

    def evaluate(self, cast: Cast) -> Value[Position] | None:
        member, values = cast[self.row], measured(cast, self.ranking.by, self.ranking.among)
        if not member or not values:
            return None
        row = member if member in values else _namesake(member, values)
        if not row:
            return None
        own, cells = values[row]
        numbers = (value.content for value in values.values())
        ahead = sum(n < own if self.ranking.lowest else n > own for n in numbers)
        tied = sorted(r.label for r, value in values.items() if value.content == own and r != row)
        return Value(Position(ahead + 1, tuple(tied), len(values)), cells)

    def as_formula(self, naming: Naming) -> str:
        return naming.call("place", self.row, self.ranking)

    def gloss(self) -> str:
        return f"the place of {self.row.gloss()}, {self.ranking.gloss()} first"

    def working(self, cast: Cast) -> str:
        row = cast[self.row]
        inner = self.ranking.by.working(cast.for_row(row)) if row else ""
        return inner and f"rank of {inner}"


@dataclass(frozen=True)
class RankOf(Measure):
    """A row's place as a number. Rows that tie have the same."""

    place: Place

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        value = self.place.evaluate(cast)
        return Value(Decimal(value.content.position), value.cells) if value else None

    def as_formula(self, naming: Naming) -> str:
        return naming.call("rank", self.place.row, self.place.ranking)

    def gloss(self) -> str:
        return self.place.gloss()


def _namesake(member: Heading, rows: Iterable[Heading]) -> Heading | None:
    alike = [row for row in rows if row.words == member.words]
    return next((row for row in alike if row.key == member.key), next(iter(alike), None))
