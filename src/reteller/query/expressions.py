"""Expressions over a table. Each gives a value with the cells it came from, or nothing."""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, Self, TypeVar

from reteller.language.dates import date_orders, find_periods
from reteller.language.periods import Period
from reteller.language.words import split_words, stem
from reteller.query.roles import Cast, Role
from reteller.tables.table import Address, Cell

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Value(NamedTuple, Generic[T_co]):
    content: T_co
    cells: tuple[Cell, ...] = ()


@dataclass(frozen=True)
class Expression(ABC, Generic[T_co]):
    @abstractmethod
    def evaluate(self, cast: Cast) -> Value[T_co] | None: ...

    def rebind(self, swaps: Mapping[Role, Role]) -> Self:
        """The same expression about other roles."""
        return type(self)(*(_rebound(part, swaps) for part in vars(self).values()))

    def roles(self) -> Iterator[Role]:
        return (node for node in self.walk() if isinstance(node, Role))

    def walk(self) -> Iterator[Expression[Any] | Role]:
        yield self
        for field in vars(self).values():
            for part in field if type(field) is tuple else [field]:
                if isinstance(part, Expression):
                    yield from part.walk()
                elif isinstance(part, Role):
                    yield part


Number = Expression[Decimal]


def _rebound(part: Any, swaps: Mapping[Role, Role]) -> Any:
    if isinstance(part, Role):
        return swaps.get(part, part)
    if type(part) is tuple:
        return tuple(_rebound(item, swaps) for item in part)
    return part.rebind(swaps) if isinstance(part, Expression) else part


@dataclass(frozen=True)
class Constant(Expression[T_co]):
    content: T_co

    def evaluate(self, cast: Cast) -> Value[T_co]:
        return Value(self.content)


@dataclass(frozen=True)
class At(Number):
    row: Role
    column: Role
    period: Role | None = None
    # The table's scale and the text's, where only the text knows that "48.0" is in millions.
    rescale: tuple[int, int] = (0, 0)

    @property
    def when(self) -> Period | None:
        """Its period in the table that the text was read against."""
        return self.period.period if self.period else None

    def cell(self, cast: Cast) -> Cell | None:
        sheet, row, column = cast.sheet(self.row), cast.heading(self.row), cast.heading(self.column)
        period = cast.period(self.period)
        if not sheet or not row or not column or (self.period and not period):
            return None
        return sheet.number(Address(row, column, period or sheet.latest()))

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        cell = self.cell(cast)
        if not cell or cell.number is None:
            return None
        noted, meant = self.rescale
        shift = meant - noted if cell.scale == noted else 0
        return Value(cell.number.scaleb(3 * shift) if shift else cell.number, (cell,))


@dataclass(frozen=True)
class Label(Expression[str]):
    """A row's name or, with `column`, its text in that column."""

    row: Role
    column: Role | None = None

    def evaluate(self, cast: Cast) -> Value[str] | None:
        sheet, row = cast.sheet(self.row), cast.heading(self.row)
        if not sheet or not row:
            return None
        if self.column:
            column = cast.heading(self.column)
            cell = sheet.text(Address(row, column, sheet.latest())) if column else None
            return Value(cell.text, (cell,)) if cell else None
        named = self.row.heading if cast.is_namesake(self.row) else None
        return Value((named or row).label, (row.cell,) if row.cell else ())


@dataclass(frozen=True)
class Moment(Expression[Period]):
    """A period of the text, which moves as far as one of the table's does."""

    anchor: Role
    said: Period

    def evaluate(self, cast: Cast) -> Value[Period] | None:
        sheet, old, new = cast.sheet(self.anchor), self.anchor.period, cast.period(self.anchor)
        if not sheet or not old or not new:
            return None
        cell = sheet.periods.get(new)
        return Value(
            self.said if new == old else self.said.moved(old, new), (cell,) if cell else ()
        )


@dataclass(frozen=True)
class DateIn(Expression[Period]):
    """The date in a cell of text. `order` settles 03/04/2025."""

    text: Label
    order: str

    def evaluate(self, cast: Cast) -> Value[Period] | None:
        if not (value := self.text.evaluate(cast)):
            return None
        orders = date_orders(value.content)
        written = None if orders else next(iter(find_periods(value.content, label=True)), None)
        mention = orders.get(self.order, written)
        return Value(mention.period(), value.cells) if mention else None


class Operation(Enum):
    DIFFERENCE = auto()
    CHANGE = auto()  # in percent
    SHARE = auto()  # in percent
    RATIO = auto()
    SUM = auto()
    PRODUCT = auto()
    ORIENTED = auto()  # turned round where the right is negative: a loss "grows" as it falls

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
        return left / right * (100 if self is Operation.SHARE else 1)


@dataclass(frozen=True)
class Computed(Number):
    operation: Operation
    left: Number
    right: Number

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        left = self.left.evaluate(cast)
        right = self.right.evaluate(cast) if left else None
        if not left or not right:
            return None
        result = self.operation.apply(left.content, right.content)
        return None if result is None else Value(result, left.cells + right.cells)


def difference(left: Number, right: Number) -> Computed:
    return Computed(Operation.DIFFERENCE, left, right)


@dataclass(frozen=True)
class Times(Number):
    """By 100 for a fraction told as a percentage; by -1 for an outflow stored as a negative."""

    inner: Number
    factor: int

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        value = self.inner.evaluate(cast)
        return Value(value.content * self.factor, value.cells) if value else None


@dataclass(frozen=True)
class Together(Expression[tuple[Any, ...]]):
    """Several values, for words that depend on more than one."""

    parts: tuple[Expression[Any], ...]

    def evaluate(self, cast: Cast) -> Value[tuple[Any, ...]] | None:
        values = [value for part in self.parts if (value := part.evaluate(cast))]
        if len(values) < len(self.parts):
            return None
        cells = dict.fromkeys(cell for value in values for cell in value.cells)
        return Value(tuple(value.content for value in values), tuple(cells))


@dataclass(frozen=True)
class Unanimous(Number):
    """The first of several differences, if they all have its sign: "North and South grew"."""

    parts: Together

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        value = self.parts.evaluate(cast)
        if not value or len({part.compare(0) for part in value.content}) > 1:
            return None
        return Value(value.content[0], value.cells)


COMPARISONS: dict[str, Callable[[Decimal, Decimal], bool]] = {
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
}


@dataclass(frozen=True)
class Test(Number):
    """1 where the comparison holds and 0 where it doesn't, so that a sum of tests is a count."""

    left: Number
    comparison: str
    right: Number

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        left, right = self.left.evaluate(cast), self.right.evaluate(cast)
        if not left or not right:
            return None
        holds = COMPARISONS[self.comparison](left.content, right.content)
        return Value(Decimal(holds), left.cells + right.cells)


@dataclass(frozen=True)
class Side(Number):
    """1 where a text starts with one of the words `for_`, -1 with one of those `against`."""

    text: Label
    for_: frozenset[str]
    against: frozenset[str]

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        value = self.text.evaluate(cast)
        word = stem(next(iter(split_words(value.content)), "")) if value else ""
        side = (word in self.for_) - (word in self.against)
        return Value(Decimal(side), value.cells) if value and side else None
