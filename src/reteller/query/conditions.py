"""Measures whose value depends on which of their parts hold, or have a value at all."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal

from reteller.query.cast import Cast
from reteller.query.nodes import Naming
from reteller.query.queries import Measure, Value


@dataclass(frozen=True)
class Either(Measure):
    """1 if any test holds. It is 0 only if all of them are known to fail."""

    tests: tuple[Measure, ...]

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        failed = []
        for test in self.tests:
            if value := test.evaluate(cast):
                if value.content:
                    return Value(Decimal(1), value.cells)
                failed.append(value)
        cells = tuple(cell for value in failed for cell in value.cells)
        return Value(Decimal(0), cells) if len(failed) == len(self.tests) else None

    def as_formula(self, naming: Naming) -> str:
        return f"({' or '.join(map(naming.of, self.tests))})"

    def gloss(self) -> str:
        return " or ".join(test.gloss() for test in self.tests)


@dataclass(frozen=True)
class Known(Measure):
    """The first of several measures that has a value."""

    measures: tuple[Measure, ...]

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        return next(filter(None, (measure.evaluate(cast) for measure in self.measures)), None)

    def as_formula(self, naming: Naming) -> str:
        return naming.call("known", *self.measures)

    def gloss(self) -> str:
        return ", or else ".join(measure.gloss() for measure in self.measures)


@dataclass(frozen=True)
class Provided(Measure):
    """A measure that has a value only while a test holds."""

    measure: Measure
    test: Measure

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        holds = self.test.evaluate(cast)
        value = self.measure.evaluate(cast) if holds and holds.content else None
        return value and holds and Value(value.content, value.cells or holds.cells)

    def as_formula(self, naming: Naming) -> str:
        return naming.call("provided", self.measure, self.test)

    def gloss(self) -> str:
        return f"{self.measure.gloss()}, provided that {self.test.gloss()}"

    def working(self, cast: Cast) -> str:
        return self.measure.working(cast)
