"""Cells that a sentence speaks of without giving their figures."""

from __future__ import annotations

from collections.abc import Iterator

from reteller.language.periods import Period
from reteller.query.expressions import At
from reteller.query.times import locate
from reteller.reading.cues import is_base_period
from reteller.reading.scene import Fact, Scene
from reteller.reading.series import NAMED, Search, is_surely_meant
from reteller.statements.vocabulary import OUTFLOWS
from reteller.tables.table import Axis, Sheet


def facts_by_words(scene: Scene, place: int) -> Iterator[Fact]:
    """The cells that a word without a figure speaks of, as in "Sales rose in May"."""
    from_words = []
    nearness = scene.context.nearness(place)
    for index in scene.index.sheets:
        search = Search(scene, index, place, nearness)
        from_words += [(series, search) for series in search.best(2)]
    for series, search in sorted(from_words, key=lambda pair: -pair[0].score)[:2]:
        sheet = series.index.sheet
        if is_surely_meant(scene, series, place, exactly=True) and not series.is_change:
            row, column = (
                scene.roles.of(sheet, *on)
                for on in zip(Axis, (series.row, series.column), strict=False)
            )
            at = At(row, column, scene.roles.when(sheet, _period(scene, sheet, nearness)))
            is_negated = (scene.value(at) or 0) < 0 and not OUTFLOWS.isdisjoint(search.words)
            yield Fact(at, at, is_negated=is_negated)


def _period(scene: Scene, sheet: Sheet, nearness: dict[int, float]) -> Period | None:
    periods = scene.mentions.periods
    own = [i for i in periods if nearness[i] > NAMED and not is_base_period(scene.context, i)]
    found = locate(periods[own[0]], sheet) if own else None
    return found[0] if found else sheet.latest()
