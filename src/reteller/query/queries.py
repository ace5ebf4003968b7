"""A query gives a value with the cells that it came from, or nothing."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Generic, NamedTuple, TypeVar

from reteller.query.cast import Cast, Role
from reteller.query.nodes import Node
from reteller.query.timelines import Timeline
from reteller.tables.table import Cell

T_co = TypeVar("T_co", covariant=True)


class Value(NamedTuple, Generic[T_co]):
    content: T_co
    cells: tuple[Cell, ...] = ()


class Query(Node, ABC, Generic[T_co]):
    @abstractmethod
    def evaluate(self, cast: Cast) -> Value[T_co] | None: ...

    def content(self, cast: Cast) -> T_co | None:
        value = self.evaluate(cast)
        return value.content if value else None

    def working(self, cast: Cast) -> str:
        """The arithmetic, with the cells' own figures. Empty where there is none to show."""
        return ""

    def roles(self) -> Iterator[Role]:
        return self.find(Role)

    def timelines(self) -> Iterator[Timeline]:
        return (node.timeline for node in self.walk() if isinstance(node, OnTimeline))


class OnTimeline(Node):
    """A part that reads one sheet, in the period in hand."""

    timeline: Timeline


Measure = Query[Decimal]


@dataclass(frozen=True)
class Together(Query[tuple[Any, ...]]):
    """Several values, for words that depend on more than one."""

    queries: tuple[Query[Any], ...]

    def evaluate(self, cast: Cast) -> Value[tuple[Any, ...]] | None:
        values = [value for query in self.queries if (value := query.evaluate(cast))]
        if len(values) < len(self.queries):
            return None
        cells = dict.fromkeys(cell for value in values for cell in value.cells)
        return Value(tuple(value.content for value in values), tuple(cells))

    def working(self, cast: Cast) -> str:
        return self.queries[0].working(cast)
