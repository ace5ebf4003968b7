"""Expressions as text: the formulas of a saved style, and the arithmetic that a page shows."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from reteller.language.periods import Period
from reteller.query.aggregates import Aggregate, Rank
from reteller.query.expressions import (
    At,
    Computed,
    Constant,
    Expression,
    Number,
    Operation,
    Test,
    Times,
    Together,
    Unanimous,
)
from reteller.query.roles import Cast, Namesake, Ranking, Role
from reteller.tables.table import Heading, Sheet

SIGNS = {
    Operation.SUM: "+",
    Operation.DIFFERENCE: "-",
    Operation.PRODUCT: "*",
    Operation.RATIO: "/",
}
ARITHMETIC = {
    Operation.SUM: "{} + {}",
    Operation.DIFFERENCE: "{} − {}",
    Operation.PRODUCT: "{} × {}",
    Operation.RATIO: "{} ÷ {}",
    Operation.CHANGE: "change from {1} to {0}, in %",
    Operation.SHARE: "{} ÷ {}, in %",
}


class _UnwrittenError(Exception):
    """An expression for which formulas have no words."""


def formula_of(expression: Number, *, names_sheets: bool) -> str:
    """Rows are named as in the table that the text was read against. Empty if it has no formula."""
    try:
        return _Printer(names_sheets).print(expression)
    except _UnwrittenError:
        return ""


def cell_formula(
    sheet: Sheet, row: Heading, column: Heading, period: Period | None, *, names_sheets: bool
) -> str:
    places = [*_row(row, repr), *_column(sheet, column), *_period(sheet, period)]
    return _call("cell", *places, *[f"sheet={sheet.name!r}"] * names_sheets)


def working_of(expression: Expression[Any], cast: Cast) -> str:
    """The same with the cells' own figures. Empty for what is not worked out."""
    try:
        return _working(expression, cast)
    except _UnwrittenError:
        return ""


def _working(expression: Expression[Any], cast: Cast) -> str:
    def inner(part: Expression[Any]) -> str:
        return f"({_working(part, cast)})" if _is_compound(part) else _working(part, cast)

    match expression:
        case At() if cell := expression.cell(cast):
            return cell.text
        case Constant(content):
            return f"{content:f}"
        case Computed(Operation.ORIENTED, part) | Together((part, *_)) | Unanimous(part):
            return _working(part, cast)
        case Computed(operation, left, right):
            return ARITHMETIC[operation].format(inner(left), inner(right))
        case Times(part, factor):
            return f"−{inner(part)}" if factor == -1 else f"{inner(part)} × {factor}"
        case Test(left, comparison, right):
            return f"{inner(left)} {comparison} {inner(right)}"
        case Aggregate(summary, measure) if value := expression.evaluate(cast):
            name = "count" if isinstance(measure, Test) else summary.name.lower()
            return f"{value.content:,.10g} ({name} of {len(value.cells):,} cells)"
        case Rank(measure):
            return f"rank of {inner(measure)}"
    raise _UnwrittenError


def _is_compound(expression: Expression[Any]) -> bool:
    return isinstance(expression, Computed | Times | Test)


class _Printer:
    def __init__(self, names_sheets: bool) -> None:
        self.names_sheets = names_sheets
        self.each: Aggregate | None = None

    def print(self, expression: Expression[Any]) -> str:
        match expression:
            case At():
                return _call("cell", *self._places(expression))
            case Constant(content):
                return f"{content:f}"
            case Computed(operation, left, right) if operation in SIGNS:
                return f"{self._operand(left)} {SIGNS[operation]} {self._operand(right)}"
            case Computed(Operation.CHANGE | Operation.SHARE as operation, left, right):
                return _call(operation.name.lower(), self.print(left), self.print(right))
            case Times(inner, factor):
                operand = self._operand(inner)
                return f"-{operand}" if factor == -1 else f"{operand} * {factor}"
            case Test(left, comparison, right):
                return f"{self._operand(left)} {comparison} {self._operand(right)}"
            case Aggregate() if not self.each:
                return self._aggregate(expression)
        raise _UnwrittenError

    def _operand(self, expression: Expression[Any]) -> str:
        text = self.print(expression)
        is_a_call = isinstance(expression, Computed) and expression.operation not in SIGNS
        return f"({text})" if _is_compound(expression) and not is_a_call else text

    def _aggregate(self, aggregate: Aggregate) -> str:
        self.each = aggregate
        measure, self.each = self.print(aggregate.measure), None
        over, group, among = aggregate.over, aggregate.group, []
        if over.heading and group and group.heading:
            among = [f"same={group.heading.label!r}", f"like={over.heading.label!r}"]
        return _call(aggregate.summary.name.lower(), measure, *among)

    def _places(self, at: At) -> Iterator[str]:
        sheet, row, column = at.row.sheet, at.row.heading, at.column.heading
        if not row or not column:
            raise _UnwrittenError
        if self.each and at.row is self.each.over:
            yield from ["each", *[f"section={row.section!r}"] * bool(row.section)]
        else:
            yield from _row(row, _ranked if _is_ranked(at.row) else repr)
        yield from _column(sheet, column)
        is_each = bool(self.each and at.period is self.each.over)
        yield from _period(sheet, at.when, is_each=is_each)
        yield from [f"sheet={sheet.name!r}"] * self.names_sheets
        yield from [f"rescale={at.rescale}"] * (at.rescale[0] != at.rescale[1])


def _is_ranked(role: Role) -> bool:
    return isinstance(role.rule, Ranking | Namesake)


def _ranked(label: str) -> str:
    return f"ranked({label!r})"


def _call(name: str, *arguments: str) -> str:
    return f"{name}({', '.join(arguments)})"


def _row(row: Heading, quoted: Callable[[str], str]) -> list[str]:
    section = [f"section={row.section!r}"] * bool(row.section)
    return [quoted(row.label), *section, *[f"nth={row.repeat + 1}"] * bool(row.repeat)]


def _column(sheet: Sheet, column: Heading) -> list[str]:
    named = [f"column={column.label!r}"] * (len(sheet.columns) > 1)
    return [*named, *[f"nth_column={column.repeat + 1}"] * bool(column.repeat)]


def _period(sheet: Sheet, period: Period | None, *, is_each: bool = False) -> list[str]:
    if not period or not (latest := sheet.latest(period)):
        return []
    back = "each" if is_each else sheet.place(latest) - sheet.place(period)
    track = list(sheet.tracks).index(period.length)
    return [*[f"back={back}"] * bool(back), *[f"track={track + 1}"] * bool(track)]
