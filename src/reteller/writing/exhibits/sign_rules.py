"""What the colours or the arrows of a table's column may follow: the sign of some figure."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from reteller.documents.document import Row
from reteller.language.numbers import find_figures
from reteller.language.spans import Span
from reteller.query.cast import Cast
from reteller.query.measures import CellValue, difference, earlier
from reteller.query.queries import Measure
from reteller.statements.account import Gap
from reteller.statements.comparison import Comparison
from reteller.statements.level import Level
from reteller.statements.statement import Statement
from reteller.statements.vocabulary import YARDSTICKS
from reteller.tables.labels import label_words
from reteller.tables.table import Heading
from reteller.writing.script import Script

FALLING = re.compile(r"[▼▽▾↓⬇↘]|\(\W?\d[^()]*\)$|\bdown\b")
SIGNED = re.compile(r"(?<!\d)[-+−–▲△▴↑⬆↗▼▽▾↓⬇↘(] ?\W?\d")


class Figures:
    """A document's cells as numbers: as printed or, given `new`, as they are about to be."""

    def __init__(self, script: Script, new: Cast | None = None) -> None:
        self.script, self.new, self.cast = script, new, new or script.before

    def text(self, cell: Span) -> str:
        return cell.of(self.script.example.prose)

    def statements(self, cell: Span) -> Sequence[Statement]:
        return self.script.statements.get(cell, ())

    def formula(self, cell: Span) -> Measure | None:
        told = (own for own in self.statements(cell) if isinstance(own, Level | Comparison))
        return next((own.formula for own in told), None)

    def number(self, cell: Span) -> Decimal | None:
        if self.new and (formula := self.formula(cell)):
            return formula.content(self.new)
        figure = next(iter(find_figures(self.text(cell))), None)
        if not figure or (self.new and any(isinstance(s, Gap) for s in self.statements(cell))):
            return None
        return -abs(figure.value) if FALLING.search(self.text(cell)) else figure.value


class Rule(NamedTuple):
    value: Callable[[Figures, Row], Decimal | None]  # whose sign is followed
    is_of_a_target: bool = False  # which is met at zero
    is_evident: bool = False  # even from a column that is all of one colour


def rules_for(column: int, rows: Sequence[Row], figures: Figures) -> Iterator[Rule]:
    """The likeliest first. `rows` are the example's, with its header."""
    header, *body = rows
    numeric = [
        place
        for place in range(len(header.cells))
        if any(_own(place, figures, row) is not None for row in body)
    ]
    numeric.sort(key=lambda place: abs(place - column))
    signed = [p for p in numeric if any(SIGNED.search(figures.text(_at(r, p))) for r in body)]
    labels = [label_words(figures.text(cell)) for cell in header.cells]
    targets = [p for p in numeric if p not in signed and not YARDSTICKS.isdisjoint(labels[p])]
    levels = [place for place in numeric if place not in (*signed, *targets)]
    judged = [column] if column in levels else levels
    if column in signed:
        yield Rule(partial(_own, column), is_evident=True)
    for own in judged:
        yield from (Rule(partial(_less, own, other), True, True) for other in targets)
        if not YARDSTICKS.isdisjoint(labels[own]) or column in targets:
            continue
        formulas = (figures.formula(_at(row, own)) for row in body)
        if isinstance(cell := next(filter(None, formulas), None), CellValue):
            for other in cell.timeline.sheet.columns:
                if not YARDSTICKS.isdisjoint(other.words) and other != cell.column:
                    yield Rule(partial(_against, own, partial(_in_column, other)), True, True)
    if column in targets and (bar := figures.number(header.cells[column])) is not None:
        yield Rule(partial(_over, column, bar), True, True)  # "On time (target 95%)"
    yield from (Rule(partial(_own, place)) for place in signed if place != column)
    for own in judged:
        yield from (Rule(partial(_less, own, other)) for other in levels if other < own)
        yield Rule(partial(_against, own, partial(earlier, back=1)))


def _at(row: Row, column: int) -> Span:
    return row.cells[column] if column < len(row.cells) else Span(0, 0)


def _own(column: int, figures: Figures, row: Row) -> Decimal | None:
    return figures.number(_at(row, column))


def _over(column: int, bar: Decimal | None, figures: Figures, row: Row) -> Decimal | None:
    own = _own(column, figures, row)
    return None if own is None or bar is None else own - bar


def _less(column: int, other: int, figures: Figures, row: Row) -> Decimal | None:
    return _over(column, _own(other, figures, row), figures, row)


def _against(
    column: int, other: Callable[[Measure], Measure], figures: Figures, row: Row
) -> Decimal | None:
    """Against a figure that the table has, and the document doesn't show."""
    formula = figures.formula(_at(row, column))
    return difference(formula, other(formula)).content(figures.cast) if formula else None


def _in_column(column: Heading, formula: Measure) -> Measure:
    return formula.mapped(lambda n: replace(n, column=column) if isinstance(n, CellValue) else None)
