"""Queries that give words: a row's name, and its text in a column."""

from __future__ import annotations

from dataclasses import dataclass

from reteller.query.cast import Cast, Role
from reteller.query.nodes import Naming
from reteller.query.queries import Query, Value
from reteller.query.roles import Named
from reteller.query.selections import field_of, groups_of
from reteller.tables.table import Address, Heading, Sheet


@dataclass(frozen=True)
class Words(Query[str]):
    text: str

    def evaluate(self, cast: Cast) -> Value[str]:
        return Value(self.text)

    def as_formula(self, naming: Naming) -> str:
        return naming.of(self.text)

    def gloss(self) -> str:
        return self.text


@dataclass(frozen=True)
class Label(Query[str]):
    """Of one of the sheet's rows or groups, so a name that the sheet lacks has no value."""

    sheet: Sheet
    row: Role

    def evaluate(self, cast: Cast) -> Value[str] | None:
        member = cast[self.row]
        row = (cast.row(self.sheet, member) or self._group(cast, member)) if member else None
        if not member or not row:
            return None
        # A row that is spelt another way now is still the one that the example named.
        label = member.label if isinstance(self.row, Named) else row.label
        return Value(label, (row.cell,) if row.cell else ()) if label else None

    def _group(self, cast: Cast, member: Heading) -> Heading | None:
        fields = (field_of(cast, self.sheet, column) for column in self.sheet.attributes)
        fewest_first = sorted(filter(None, fields), key=lambda field: len(field.texts))
        groups = (group for field in fewest_first for group in groups_of(cast, field))
        return next((group for group in groups if group.words == member.words), None)

    def as_formula(self, naming: Naming) -> str:
        return naming.call("name", self.row, sheet=naming.sheet(self.sheet))

    def gloss(self) -> str:
        return self.row.gloss()


@dataclass(frozen=True)
class CellText(Query[str]):
    sheet: Sheet
    row: Role
    column: Heading

    def evaluate(self, cast: Cast) -> Value[str] | None:
        sheet, member = cast.sheet(self.sheet), cast[self.row]
        row = cast.row(self.sheet, member) if member else None
        column = cast.column(self.sheet, self.column)
        cell = (
            sheet.text(Address(row, column, sheet.latest())) if sheet and row and column else None
        )
        return Value(cell.text, (cell,)) if cell else None

    def as_formula(self, naming: Naming) -> str:
        sheet = naming.sheet(self.sheet)
        return naming.call("text", self.row, column=self.column.label, sheet=sheet)

    def gloss(self) -> str:
        return f"{self.column.label} of {self.row.gloss()}"
