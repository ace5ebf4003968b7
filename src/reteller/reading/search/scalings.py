"""The factors between a table's value and a figure: per cent, millions, a year's worth, a sign."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from reteller.language.numbers import find_figures
from reteller.language.periods import Period
from reteller.query.dates import Days
from reteller.query.measures import CellValue, Computed, Operation, times
from reteller.query.nodes import Node
from reteller.query.queries import Measure
from reteller.reading.cues import Cue
from reteller.reading.line import Line
from reteller.reading.search.catalogue import Item
from reteller.reading.search.planes import Plane
from reteller.reading.search.timings import Timing, View
from reteller.tables.table import Unit

ADDITIVE = (None, Operation.DIFFERENCE, Operation.SUM)
CENTS = ("cent", "cents", "pence", "p", "c", "penny")
DAILY = "a day"
METRIC = (
    "kg",
    "kilos",
    "grams",
    "tonnes",
    "kwh",
    "mwh",
    "gwh",
    "kw",
    "mw",
    "km",
    "metres",
    "litres",
    "gb",
    "tb",
)


class Scaling(NamedTuple):
    name: str
    factor: Decimal
    thousands: int = 0  # where the factor is a scale that only one of text and table notes

    def applied(self, query: Measure, noted: int) -> Measure:
        if self.name == DAILY:
            return Computed(Operation.RATIO, query, Days(next(query.timelines())))
        if not self.thousands or not any(query.find(CellValue)):
            return times(query, self.factor)

        def rescaled(node: Node) -> Node | None:
            scales = (noted, noted + self.thousands)
            return replace(node, rescale=scales) if isinstance(node, CellValue) else None

        return query.mapped(rescaled)


PLAIN = Scaling("as it is", Decimal(1))


def is_a_rate(cue: Cue) -> bool:
    return bool(cue.form.figure.style.percent or cue.points)


def scalings_for(line: Line, cue: Cue, now: Period | None) -> Iterator[Scaling]:
    figure = cue.form.figure
    if cue.points == 100:
        yield from (Scaling("basis points", Decimal(100)), Scaling("per cent", Decimal(10_000)))
        return
    yield PLAIN
    if is_a_rate(cue) or line.sentence.word(cue.place + 1) in ("point", "points"):
        yield Scaling("per cent", Decimal(100))
    if is_a_rate(cue):  # under a note such as "in thousands", which is not meant for the rates
        yield Scaling("unscaled", Decimal("0.001"), -1)
        return
    scale = figure.style.exponent // 3
    for power in range(max(1, scale - 2), scale + 2) if scale else (-1, -2, -3):
        name = "in the text's scale" if power == scale else "rescaled" if scale else "unscaled"
        yield Scaling(name, Decimal(1000) ** power, power)
    if not scale and figure.value >= 1000 and not figure.value % 100:
        yield Scaling("rescaled", Decimal(1000), 1)
    yield from _by_units(line, cue, now)


def _by_units(line: Line, cue: Cue, now: Period | None) -> Iterator[Scaling]:
    words = line.sentence.words
    if line.sentence.word(cue.place + 1) in CENTS:
        yield Scaling("cents", Decimal(100))
    if line.sentence.word(cue.place + 1) in METRIC:
        yield from (Scaling("converted", Decimal(1000) ** power) for power in (1, -1))
    hints = line.all_hints
    if "daily" in hints and now and now.days > 1:
        yield Scaling(DAILY, Decimal(1) / now.days)
    if "annual" in hints:
        yield from (Scaling("annual", Decimal(periods)) for periods in (12, 4, 52))
    if "mean" in hints:
        yield Scaling("halved", Decimal("0.5"))
    for place in range(cue.place + 1, min(cue.place + 6, len(words) - 1)):
        if words[place] == "per" and (base := next(find_figures(words[place + 1]), None)):
            yield Scaling("per many", base.value)


def fits(
    scaling: Scaling, cue: Cue, plane: Plane, item: Item, timing: Timing, level: float
) -> bool:
    """Whether the units could make such a figure."""
    unit, noted = (
        plane.units[item.subject, item.quantity],
        plane.scales[item.subject, item.quantity],
    )
    is_a_change = Operation.CHANGE in (item.operation, timing.operation)
    is_a_fraction = item.operation is Operation.RATIO or (
        item.operation in ADDITIVE and abs(level) <= 2 and unit not in (Unit.PERCENT, Unit.MONEY)
    )
    if scaling.name == "per cent":
        return is_a_fraction and not is_a_change
    if is_a_rate(cue) and not scaling.thousands:
        is_plain = item.operation in ADDITIVE and unit not in (Unit.MONEY, Unit.DURATION)
        return (is_a_change and item.operation is not timing.operation) or (
            is_plain and not is_a_change
        )
    if is_a_change or bool(cue.form.figure.style.clock) > (unit is Unit.DURATION):
        return False
    if scaling.thousands:
        is_scalable = item.operation in ADDITIVE and unit is not Unit.PERCENT
        return is_scalable and (noted == -scaling.thousands if scaling.thousands < 0 else not noted)
    if scaling.name == DAILY:
        return timing == Timing(View())
    wanted = {"halved": Operation.SUM, "per many": Operation.RATIO}
    return item.operation is wanted.get(scaling.name, item.operation)
