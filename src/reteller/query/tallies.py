"""What a pivot table gives: a sum or a count of a sheet's records, filtered and grouped."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

from reteller.query.aggregates import Summary
from reteller.query.cast import Cast, Role
from reteller.query.measures import COMPARISON_GLOSSES, COMPARISONS
from reteller.query.nodes import Naming, Node
from reteller.query.queries import Measure, OnTimeline, Query, Value
from reteller.query.roles import EACH
from reteller.query.selections import field_of, groups_of
from reteller.query.timelines import Timeline
from reteller.tables.records import Field, Records
from reteller.tables.table import Cell, Heading, Sheet

MOST_CITED = 1_000  # records; more are cited as one range
Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Condition(Node):
    """On one column of a record. Words are compared without case."""

    column: Heading
    comparison: str
    value: Decimal | str

    def passing(self, field: Field) -> NDArray[np.bool_]:
        compare = COMPARISONS[self.comparison]
        if isinstance(self.value, str):
            wanted = self.value.casefold()
            verdicts = [compare(text.casefold(), wanted) for text in field.texts]
            return np.array([*verdicts, compare("", wanted)], dtype=bool)[field.codes]
        passes: NDArray[np.bool_] = compare(field.floats, float(self.value))
        return passes & ~np.isnan(field.floats)

    def as_formula(self, naming: Naming) -> str:
        value = repr(self.value) if isinstance(self.value, str) else f"{self.value:f}"
        return f"{naming.call('field', self.column.label)} {self.comparison} {value}"

    def gloss(self) -> str:
        return f"{self.column.label} {COMPARISON_GLOSSES[self.comparison]} {self.value}"


@dataclass(frozen=True)
class Tally(Measure, OnTimeline):
    """Of the records of the period in hand. Without `per`, an export's records all count."""

    timeline: Timeline
    summary: Summary
    column: Heading | None = None  # none, to count the records themselves
    where: tuple[Condition, ...] = ()
    by: Heading | None = None
    group: Role | None = None  # only the records that have its label under `by`

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        sheet, chosen = cast.sheet(self.timeline.sheet), self.records(cast)
        if not sheet or chosen is None:
            return None
        key = (self, cast.steps, cast[self.group] if self.group else None)
        return cast.once(key, lambda: self._summarised(cast, sheet, chosen))

    def _summarised(self, cast: Cast, sheet: Sheet, chosen: Indices) -> Value[Decimal] | None:
        if not self.column:
            cited = field_of(cast, self.timeline.sheet, self.by) if self.by else None
            cells = self._cited(sheet, cited or sheet.records.fields[0], chosen)
            return Value(Decimal(len(chosen)), cells)
        if not (field := field_of(cast, self.timeline.sheet, self.column)):
            return None
        chosen = chosen[field.codes[chosen] >= 0]
        codes = field.codes[chosen].tolist()
        numbers = [field.numbers[code] if field.numbers else Decimal(code) for code in codes]
        known = [number for number in numbers if number is not None]
        is_counted = self.summary in (Summary.COUNT, Summary.DISTINCT)
        if len(known) < len(numbers):
            unread = field.texts[codes[numbers.index(None)]]
            cast.passed_over[f"“{unread}”", self.column.label] = None
            if self.summary.needs_every_value:
                return None
        result = self.summary.of(known) if field.numbers or is_counted else None
        return None if result is None else Value(result, self._cited(sheet, field, chosen))

    def _cited(self, sheet: Sheet, field: Field, chosen: Indices) -> tuple[Cell, ...]:
        if not 0 < len(chosen) <= MOST_CITED:
            return (Cell(sheet.name, f"{len(chosen):,} rows", field.heading.label),)
        return tuple(sheet.records.cell(field, index) for index in chosen.tolist())

    def records(self, cast: Cast) -> Indices | None:
        key = (self.timeline, self.where, cast.steps)
        chosen = cast.once(key, lambda: self._filtered(cast))
        if chosen is None or not self.by or not self.group:
            return chosen
        field, member = field_of(cast, self.timeline.sheet, self.by), cast[self.group]
        if not field or not member:
            return None
        return cast.once((*key, field), lambda: _split(cast, field, chosen)).get(member.words)

    def _filtered(self, cast: Cast) -> Indices | None:
        sheet = cast.sheet(self.timeline.sheet)
        if not sheet or (passes := self._in_period(cast, sheet.records, sheet)) is None:
            return None
        for condition in self.where:
            if not (field := field_of(cast, self.timeline.sheet, condition.column)):
                return None
            passes &= condition.passing(field)
        return np.flatnonzero(passes)

    def _in_period(self, cast: Cast, records: Records, sheet: Sheet) -> NDArray[np.bool_] | None:
        if not self.timeline.per and not sheet.periods:
            return None if cast.steps else np.ones(records.size, dtype=bool)
        period, (periods, codes) = cast.period(self.timeline), records.periods(self.timeline.per)
        return np.equal(codes, periods.index(period)) if period and period in periods else None

    def as_formula(self, naming: Naming) -> str:
        return naming.call(
            f"{self.summary.value}_of",
            *([self.column.label] if self.column else []),
            where=list(self.where) or None,
            by=self.by.label if self.by else None,
            group=self.group,
            **self.timeline.options(naming),
        )

    def gloss(self) -> str:
        label = self.column and (self.column.label or "the figures")
        what = f"the {self.summary.noun} of {label}" if label else ""
        group = f" for {self.group.gloss()}" if self.group and self.group != EACH else ""
        where = " and ".join(condition.gloss() for condition in self.where)
        period = f" in the {self.timeline.per}" * bool(self.timeline.per)
        return f"{what or 'the number of rows'}{group}{period}{f' where {where}' * bool(where)}"

    def working(self, cast: Cast) -> str:
        value, chosen = self.evaluate(cast), self.records(cast)
        if not value or chosen is None:
            return ""
        return f"{value.content:,.10g} ({self.summary.noun} of {len(chosen):,} rows)"


def _split(cast: Cast, field: Field, chosen: Indices) -> dict[tuple[str, ...], Indices]:
    """The records of each group, by its label's words."""
    codes = field.codes[chosen]
    order = np.argsort(codes, kind="stable")
    bounds = np.searchsorted(codes[order], np.arange(len(field.texts) + 1))
    found: dict[tuple[str, ...], Indices] = {}
    for code, group in enumerate(groups_of(cast, field)):
        own = chosen[order[bounds[code] : bounds[code + 1]]]
        found[group.words] = np.append(found[group.words], own) if group.words in found else own
    return found


@dataclass(frozen=True)
class FieldAt(Query[str]):
    """A column's text in the record at which a tally reaches its extreme."""

    column: Heading
    extreme: Tally

    def evaluate(self, cast: Cast) -> Value[str] | None:
        source, measure = self.extreme.timeline.sheet, self.extreme.column
        sheet, field = cast.sheet(source), field_of(cast, source, self.column)
        index = extreme_record(cast, self.extreme) if measure else None
        if not sheet or not field or index is None or field.codes[index] < 0:
            return None
        return Value(field.texts[field.codes[index]], (sheet.records.cell(field, index),))

    def as_formula(self, naming: Naming) -> str:
        return naming.call("field_at", self.column.label, self.extreme)

    def gloss(self) -> str:
        return f"the {self.column.label} with {self.extreme.gloss()}"


def extreme_record(cast: Cast, extreme: Tally) -> int | None:
    chosen = extreme.records(cast)
    field = field_of(cast, extreme.timeline.sheet, extreme.column) if extreme.column else None
    if chosen is None or not field or np.isnan(numbers := field.floats[chosen]).all():
        return None
    find = np.nanargmin if extreme.summary is Summary.MIN else np.nanargmax
    return int(chosen[find(numbers)])
