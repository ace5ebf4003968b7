"""Measures that need no selection: a cell, a constant, arithmetic, a test, an earlier value."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from functools import partial, reduce
from typing import Any

from reteller.query.cast import Cast, Role
from reteller.query.nodes import Naming, Node
from reteller.query.queries import Measure, OnTimeline, Query, Value
from reteller.query.roles import EACH, Named
from reteller.query.timelines import Back, Timeline, back_gloss, back_option
from reteller.tables.table import Address, Cell, Heading

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
}
COMPARISON_GLOSSES = {
    ">": "is above",
    ">=": "is at least",
    "<": "is below",
    "<=": "is at most",
    "==": "is",
    "!=": "is not",
}


@dataclass(frozen=True)
class Constant(Measure):
    number: Decimal

    def evaluate(self, cast: Cast) -> Value[Decimal]:
        return Value(self.number)

    def as_formula(self, naming: Naming) -> str:
        return f"{self.number:f}"

    def gloss(self) -> str:
        return f"{self.number:,f}"

    def working(self, cast: Cast) -> str:
        return self.gloss()


ZERO, ONE = Constant(Decimal(0)), Constant(Decimal(1))


@dataclass(frozen=True)
class Revised(Measure):
    """A constant that has changed since the example, such as this year's target."""

    was: Measure
    now: Measure

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        return (self.was if cast.is_the_examples else self.now).evaluate(cast)

    def as_formula(self, naming: Naming) -> str:
        return naming.call("revised", self.was, self.now)

    def gloss(self) -> str:
        return self.now.gloss()

    def working(self, cast: Cast) -> str:
        return (self.was if cast.is_the_examples else self.now).working(cast)


@dataclass(frozen=True)
class CellValue(Measure, OnTimeline):
    timeline: Timeline
    row: Role
    column: Heading
    # The table's scale and the text's, where only the text knows that "48.0" is in millions.
    rescale: tuple[int, int] = (0, 0)

    def address(self, cast: Cast) -> Address | None:
        source, member = self.timeline.sheet, cast[self.row]
        sheet, row = cast.sheet(source), cast.row(source, member) if member else None
        column, period = cast.column(source, self.column), cast.period(self.timeline)
        if not sheet or not row or not column or (not period and (sheet.periods or cast.steps)):
            return None
        return Address(row, column, period)

    def cell(self, cast: Cast) -> Cell | None:
        sheet, address = cast.sheet(self.timeline.sheet), self.address(cast)
        return sheet.number(address) if sheet and address else None

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        cell = self.cell(cast)
        if not cell or cell.number is None:
            other: Measure | None = cast.stand_in(self)
            return other.evaluate(cast) if other else None
        noted, meant = self.rescale
        shift = meant - noted if cell.scale == noted else 0
        return Value(cell.number.scaleb(3 * shift) if shift else cell.number, (cell,))

    def as_formula(self, naming: Naming, back: Back = 0) -> str:
        row = self.row if isinstance(self.row, Named) else None
        is_the_only = self.timeline.sheet.columns == [self.column]
        return naming.call(
            "cell",
            row.label if row else self.row,
            **(row.options if row else {}),
            column=None if is_the_only else self.column.label,
            nth_column=self.column.repeat + 1 if self.column.repeat else None,
            back=back_option(back),
            **self.timeline.options(naming),
            rescale=self.rescale if self.rescale[0] != self.rescale[1] else None,
        )

    def gloss(self) -> str:
        row = "" if self.row == EACH else self.row.gloss()
        return " of ".join(filter(None, [self.column.label, row])) or "the figure"

    def working(self, cast: Cast) -> str:
        cell = self.cell(cast)
        return cell.text if cell else ""


@dataclass(frozen=True)
class Earlier(Measure):
    """A measure, some periods back."""

    measure: Measure
    back: Back

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        return self.measure.evaluate(cast.after(self.back))

    def as_formula(self, naming: Naming) -> str:
        if isinstance(self.measure, CellValue):
            return self.measure.as_formula(naming, self.back)
        return naming.call("earlier", self.measure, back=back_option(self.back))

    def gloss(self) -> str:
        return f"{_operand_gloss(self.measure)} {back_gloss(self.back)}"

    def working(self, cast: Cast) -> str:
        return _operand_working(self.measure, cast.after(self.back))


def earlier(measure: Measure, back: Back) -> Measure:
    return Earlier(measure, back) if back else measure


class Operation(Enum):
    """Each member holds how it is printed: in a formula, in a gloss and in a working."""

    SUM = ("+", "{} plus {}", "{} + {}")
    DIFFERENCE = ("-", "{} less {}", "{} − {}")
    PRODUCT = ("*", "{} times {}", "{} × {}")
    RATIO = ("/", "{} divided by {}", "{} ÷ {}")
    CHANGE = ("change", "the change in % from {1} to {0}", "change from {1} to {0}, in %")
    SHARE = ("share", "{} as a share of {}", "{} ÷ {}, in %")
    # Turned round where the right is negative: a loss "grows" as it falls.
    ORIENTED = ("oriented", "{}, turned round if {} is negative", "{}")

    def apply(self, left: Decimal, right: Decimal) -> Decimal | None:
        if self is Operation.ORIENTED:
            return -left if right < 0 else left
        if self in (Operation.DIFFERENCE, Operation.SUM):
            return left + right if self is Operation.SUM else left - right
        if self is Operation.PRODUCT:
            return left * right
        if not right:
            return None
        if self is Operation.CHANGE:  # a move from a loss to a profit has no percentage
            return 100 * (left - right) / abs(right) if left * right >= 0 else None
        return left * (100 if self is Operation.SHARE else 1) / right

    @property
    def is_infix(self) -> bool:
        return len(self.value[0]) == 1


@dataclass(frozen=True)
class Computed(Measure):
    operation: Operation
    left: Measure
    right: Measure

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        left = self.left.evaluate(cast)
        right = self.right.evaluate(cast) if left else None
        if not left or not right:
            return None
        result = self.operation.apply(left.content, right.content)
        return None if result is None else Value(result, left.cells + right.cells)

    def as_formula(self, naming: Naming) -> str:
        sign = self.operation.value[0]
        if not self.operation.is_infix:
            return naming.call(sign, self.left, self.right)
        return f"{operand(self.left, naming)} {sign} {operand(self.right, naming)}"

    def gloss(self) -> str:
        parts = map(_operand_gloss, (self.left, self.right))
        return self.operation.value[1].format(*parts)

    def working(self, cast: Cast) -> str:
        if self.operation is Operation.ORIENTED:
            return self.left.working(cast)
        parts = [_operand_working(part, cast) for part in (self.left, self.right)]
        return self.operation.value[2].format(*parts) if all(parts) else ""


def difference(left: Measure, right: Measure) -> Computed:
    return Computed(Operation.DIFFERENCE, left, right)


def total_of(parts: Iterable[Measure]) -> Measure:
    return reduce(partial(Computed, Operation.SUM), parts)


def all_of(tests: Iterable[Measure]) -> Measure:
    """Their product, which is 0 unless every test holds."""
    return reduce(partial(Computed, Operation.PRODUCT), tests)


def times(measure: Measure, factor: int | Decimal) -> Measure:
    if factor == 1:
        return measure
    return Computed(Operation.PRODUCT, measure, Constant(Decimal(factor)))


@dataclass(frozen=True)
class Negated(Measure):
    """An outflow that is stored as a negative, and told as a size."""

    measure: Measure

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        value = self.measure.evaluate(cast)
        return Value(-value.content, value.cells) if value else None

    def as_formula(self, naming: Naming) -> str:
        return f"-{operand(self.measure, naming)}"

    def gloss(self) -> str:
        return f"minus {_operand_gloss(self.measure)}"

    def working(self, cast: Cast) -> str:
        return f"−{inner}" if (inner := _operand_working(self.measure, cast)) else ""


@dataclass(frozen=True)
class Size(Measure):
    measure: Measure

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        value = self.measure.evaluate(cast)
        return Value(abs(value.content), value.cells) if value else None

    def as_formula(self, naming: Naming) -> str:
        return naming.call("abs", self.measure)

    def gloss(self) -> str:
        return f"the size of {_operand_gloss(self.measure)}"

    def working(self, cast: Cast) -> str:
        return self.measure.working(cast)


@dataclass(frozen=True)
class Test(Measure):
    """1 where the comparison holds and 0 where it doesn't. Texts are compared without case."""

    __test__ = False  # for pytest

    left: Query[Any]
    comparison: str
    right: Query[Any]

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        left, right = self.left.evaluate(cast), self.right.evaluate(cast)
        if not left or not right:
            return None
        sides = [v.casefold() if isinstance(v, str) else v for v in (left.content, right.content)]
        return Value(Decimal(COMPARISONS[self.comparison](*sides)), left.cells + right.cells)

    def as_formula(self, naming: Naming) -> str:
        return f"{operand(self.left, naming)} {self.comparison} {operand(self.right, naming)}"

    def gloss(self) -> str:
        return f"{self.left.gloss()} {COMPARISON_GLOSSES[self.comparison]} {self.right.gloss()}"

    def working(self, cast: Cast) -> str:
        left, right = (_operand_working(part, cast) for part in (self.left, self.right))
        return f"{left} {self.comparison} {right}" if left and right else ""


@dataclass(frozen=True)
class Agreed(Measure):
    """The first of several differences, if they all have its sign: "North and South grew"."""

    differences: tuple[Measure, ...]

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        values = [value for part in self.differences if (value := part.evaluate(cast))]
        if len(values) < len(self.differences) or len({v.content.compare(0) for v in values}) > 1:
            return None
        return Value(values[0].content, tuple(cell for value in values for cell in value.cells))

    def as_formula(self, naming: Naming) -> str:
        return naming.call("agreed", *self.differences)

    def gloss(self) -> str:
        return f"{' and '.join(map(_operand_gloss, self.differences))}, if they go the same way"

    def working(self, cast: Cast) -> str:
        return self.differences[0].working(cast)


def _is_compound(node: Node) -> bool:
    return isinstance(node, Computed | Negated | Test)


def operand(node: Node, naming: Naming) -> str:
    is_a_call = isinstance(node, Computed) and not node.operation.is_infix
    text = naming.of(node)
    return f"({text})" if _is_compound(node) and not is_a_call else text


def _operand_gloss(node: Node) -> str:
    return f"({node.gloss()})" if _is_compound(node) else node.gloss()


def _operand_working(query: Query[Any], cast: Cast) -> str:
    text = query.working(cast)
    return f"({text})" if text and _is_compound(query) else text
