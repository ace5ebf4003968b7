"""What a chart's author set by hand for the old data: the looks of points, and axes' bounds."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from copy import deepcopy

from reteller.documents.charts import Redrawn, Values
from reteller.documents.office.chart_reading import numbers_of
from reteller.documents.office.xml import Element, first, remove, select


def move_point_looks(holder: Element, values: Values, redrawn: Redrawn) -> None:
    """A point's own colour and label go where the point does. `holder` still has the old values."""
    old = numbers_of(holder)
    # A label that was typed over tells of the old value.
    remove(*select(holder, "../c:dLbls/c:dLbl/c:tx[not(.//a:fld)]"))
    for path in ("../c:dPt", "../c:dLbls/c:dLbl"):
        looks = {int(first(own, "c:idx/@val", -1)): own for own in select(holder, path)}
        if not looks:
            continue
        negative = {place for place, number in old.items() if number < 0}
        sources = _sources(looks, max(old, default=0), redrawn)
        if set(looks) == negative:
            sources = [min(looks) if value and value < 0 else None for value in values]
        for place, source in enumerate(sources):
            if source in looks:
                next(iter(looks.values())).addprevious(copy := deepcopy(looks[source]))
                first(copy, "c:idx").set("val", str(place))
                remove(*select(copy, "c:extLst/c:ext[*[local-name() = 'uniqueId']]"))
        remove(*looks.values())


def _sources(looks: Collection[int], last: int, redrawn: Redrawn) -> Sequence[int | None]:
    """In a ranking, a lone look at either end is that place's. A newcomer takes a free one."""
    like = redrawn.like_categories
    if redrawn.is_ranked and set(looks) in ({0}, {last}):
        others: list[int | None] = [None] * (len(like) - 1)
        return [0, *others] if 0 in looks else [*others, last]
    free = (place for place in looks if place not in like and len(looks) > last)
    return [next(free, None) if source is None else source for source in like]


def free_axes(space: Element) -> None:
    """An axis whose fixed bounds would now cut off a value finds its own."""
    for plot in select(space, "c:chart/c:plotArea/*[c:ser]"):
        grouping = first(plot, "c:grouping/@val")
        across = [n for own in select(plot, "c:ser/c:cat | c:ser/c:xVal") for n in _drawn([own])]
        heights = select(plot, "c:ser/c:val | c:ser/c:yVal")
        up = (
            [*_drawn(heights)]
            if grouping == "stacked"
            else [n for h in heights for n in _drawn([h])]
        )
        drawn = (across, [] if grouping == "percentStacked" else up)
        for name, numbers in zip(select(plot, "c:axId/@val"), drawn, strict=False):
            for axis in select(plot, "../*[c:scaling]"):
                if numbers and first(axis, "c:axId/@val") == name:
                    _free(axis, min(numbers), max(numbers))


def _drawn(stack: Sequence[Element]) -> Iterator[float]:
    """How far the series reach, one on another, above and below zero."""
    ends: dict[tuple[int, bool], float] = {}
    for place, number in (point for holder in stack for point in numbers_of(holder).items()):
        ends[place, number < 0] = ends.get((place, number < 0), 0) + float(number)
    return iter(ends.values())


def _free(axis: Element, lowest: float, highest: float) -> None:
    low, high = (float(first(axis, f"c:scaling/c:{end}/@val", "nan")) for end in ("min", "max"))
    if lowest < low or highest > high:
        remove(*select(axis, "c:scaling/c:min | c:scaling/c:max | c:majorUnit[../c:crossBetween]"))
