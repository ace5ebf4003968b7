"""Scorers: "Cadogan and Tolhurst", as many as there now are."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from reteller.language.spans import Span
from reteller.language.words import join_words
from reteller.query.cast import Cast
from reteller.query.queries import Measure, Query, Value
from reteller.query.selections import Selection
from reteller.statements.claims import Form, Wording
from reteller.statements.statement import Setting, Statement

Tallied = tuple[tuple[str, Decimal], ...]


@dataclass(frozen=True)
class Scorers(Statement):
    """`tally` is each one's count, which is told where it is more than one: "Musa (3)"."""

    provides_each = True

    formula: Selection
    tally: Measure | None = None

    def atoms(self, prose: str) -> Iterator[tuple[Span, str]]:
        yield self.words, "NNP"

    def tell(self, setting: Setting) -> None:
        setting.claim(self.words, WithTallies(self.formula, self.tally), ScorersForm())


@dataclass(frozen=True)
class WithTallies(Query[Tallied]):
    provides_each = True

    rows: Selection
    tally: Measure | None

    def evaluate(self, cast: Cast) -> Value[Tallied] | None:
        rows = self.rows.content(cast) or ()
        values = [self.tally and self.tally.evaluate(cast.for_row(row)) for row in rows]
        counts = [value.content if value else Decimal(1) for value in values]
        cells = [row.cell for row in rows if row.cell]
        cells += [cell for value in values if value for cell in value.cells]
        tallied = tuple(zip((row.label for row in rows), counts, strict=True))
        return Value(tallied, tuple(cells)) if rows else None


class ScorersForm(Form[Tallied]):
    def holds(self, content: Tallied) -> bool:
        return True

    def print(self, content: Tallied) -> Wording:
        return Wording(join_words([name + f" ({n})" * (n > 1) for name, n in content]))
