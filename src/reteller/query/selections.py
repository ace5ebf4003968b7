"""Selections give rows: all peers, the groups of a column, those that pass a test."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain

from reteller.language.words import join_words
from reteller.query.cast import Cast, Role
from reteller.query.nodes import Naming
from reteller.query.queries import Measure, Query, Value
from reteller.query.roles import Named
from reteller.tables.labels import label_words, make_heading
from reteller.tables.records import Field
from reteller.tables.table import Cell, Heading, Sheet

Rows = tuple[Heading, ...]


class Selection(Query[Rows]):
    def evaluate(self, cast: Cast) -> Value[Rows] | None:
        return cast.once((self, cast.steps), lambda: self.select(cast))

    @abstractmethod
    def select(self, cast: Cast) -> Value[Rows] | None: ...


@dataclass(frozen=True)
class Peers(Selection):
    """A sheet's rows, totals apart. Each option narrows them."""

    sheet: Sheet
    section: str = ""
    adding_to: Named | None = None  # a total
    starting: str = ""  # the first word of their labels
    but: tuple[Named, ...] = ()

    def select(self, cast: Cast) -> Value[Rows] | None:
        if not (sheet := cast.sheet(self.sheet)):
            return None
        rows = [row for row in sheet.rows if not row.is_total]
        if self.adding_to:
            total = cast.row(self.sheet, self.adding_to.heading)
            rows = sheet.parts.get(total, []) if total else []
        elif self.section:
            words = label_words(self.section)
            rows = [row for row in rows if row.section_words == words]
        elif any(not row.section for row in self.sheet.rows if not row.is_total):
            rows = [row for row in rows if not row.section] or rows
        if self.starting:
            rows = [row for row in rows if row.words[:1] == label_words(self.starting)]
        left_out = {cast.row(self.sheet, role.heading) for role in self.but}
        return Value(tuple(row for row in rows if row not in left_out)) if rows else None

    def as_formula(self, naming: Naming) -> str:
        return naming.call(
            "rows",
            section=self.section or None,
            adding_to=self.adding_to,
            starting=self.starting or None,
            but=list(self.but) or None,
            sheet=naming.sheet(self.sheet),
        )

    def gloss(self) -> str:
        parts = [
            self.section and f"under {self.section}",
            self.adding_to and f"that add up to {self.adding_to.gloss()}",
            self.starting and f"that start with {self.starting}",
            self.but and f"but {join_words([role.gloss() for role in self.but])}",
        ]
        return " ".join(["the rows", *(part for part in parts if isinstance(part, str) and part)])


@dataclass(frozen=True)
class Groups(Selection):
    """The values of a column of text, each standing for the records that have it."""

    sheet: Sheet
    column: Heading

    def select(self, cast: Cast) -> Value[Rows] | None:
        field = field_of(cast, self.sheet, self.column)
        return Value(groups_of(cast, field)) if field else None

    def as_formula(self, naming: Naming) -> str:
        return naming.call("groups", self.column.label, sheet=naming.sheet(self.sheet))

    def gloss(self) -> str:
        return f"the values of {self.column.label}"


def field_of(cast: Cast, source: Sheet, column: Heading) -> Field | None:
    sheet, wanted = cast.sheet(source), cast.column(source, column)
    if not sheet or not wanted:
        return None
    return next((f for f in sheet.records.fields if f.heading.key == wanted.key), None)


def groups_of(cast: Cast, field: Field) -> Rows:
    return cast.once(field, lambda: tuple(map(make_heading, field.texts)))


@dataclass(frozen=True)
class Listed(Selection):
    members: tuple[Role, ...]

    def select(self, cast: Cast) -> Value[Rows] | None:
        rows = [row for role in self.members if (row := cast[role])]
        return Value(tuple(rows)) if len(rows) == len(self.members) else None

    def as_formula(self, naming: Naming) -> str:
        return naming.of(list(self.members))

    def gloss(self) -> str:
        return join_words([role.gloss() for role in self.members])


@dataclass(frozen=True)
class Those(Selection):
    provides_each = True

    among: Selection
    test: Measure

    def select(self, cast: Cast) -> Value[Rows] | None:
        if not (values := measured(cast, self.test, self.among)):
            return None
        passing = tuple(row for row, value in values.items() if value.content)
        return Value(passing, cells_of(values))

    def as_formula(self, naming: Naming) -> str:
        return naming.call("those", self.among, where=self.test)

    def gloss(self) -> str:
        return f"{self.among.gloss()} where {self.test.gloss()}"


@dataclass(frozen=True)
class Others(Selection):
    """Some rows, less those that have other parts."""

    among: Selection
    but: tuple[Role, ...]

    def select(self, cast: Cast) -> Value[Rows] | None:
        if not (rows := self.among.evaluate(cast)):
            return None
        taken = {row.key for role in self.but if (row := cast[role])}
        return Value(tuple(row for row in rows.content if row.key not in taken), rows.cells)

    def as_formula(self, naming: Naming) -> str:
        return naming.call("others", self.among, but=list(self.but))

    def gloss(self) -> str:
        return f"{self.among.gloss()}, less those told of already"


Measured = dict[Heading, Value[Decimal]]


def row_values(cast: Cast, measure: Measure, among: Selection) -> Measured | None:
    """The measure's value for each of the rows that has one."""

    def work() -> Measured | None:
        rows = among.content(cast)
        return None if rows is None else dict(_values(cast, measure, rows))

    return cast.once((measure, among, cast.steps), work)


def measured(cast: Cast, measure: Measure, among: Selection) -> Measured | None:
    """The same, for what goes on without the other rows. The cast is told, so a user can be."""

    def work() -> Measured | None:
        if values := row_values(cast, measure, among):
            missing = (row for row in among.content(cast) or () if row not in values)
            cast.passed_over |= dict.fromkeys((row.label, measure.gloss()) for row in missing)
        return values

    return cast.once(("passed over", measure, among, cast.steps), work)


def _values(cast: Cast, measure: Measure, rows: Rows) -> Iterator[tuple[Heading, Value[Decimal]]]:
    return ((row, value) for row in rows if (value := measure.evaluate(cast.for_row(row))))


def cells_of(values: Measured) -> tuple[Cell, ...]:
    return tuple(chain.from_iterable(value.cells for value in values.values()))
