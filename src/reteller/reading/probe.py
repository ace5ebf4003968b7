"""One figure held against one sheet, and the quantities that it might stand for."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from reteller.language.periods import Period
from reteller.query.expressions import At, Number
from reteller.reading.cues import Cue
from reteller.reading.scene import Scene
from reteller.reading.series import FEW, ONLY_CHOICE, Search, Series
from reteller.statements.vocabulary import YARDSTICKS, Sort
from reteller.tables.table import Axis, Heading

# Priors, on the scale of a label's score, where 1 is a whole label.
CUED = 0.2  # the words ask for this reading
SECOND_BEST = -0.1
DOUBTFUL = -0.2
UNLIKELY = -0.35  # only an agreeing value can carry it
FAR_FETCHED = 2 * UNLIKELY
HINTED = 0.3  # the score of a label that the words at least touch


class Quantity(NamedTuple):
    expression: Number
    at: At
    series: Series
    prior: float  # how likely, before its value is looked at; 0 for the plain reading
    is_percent: bool = False
    is_amount: bool = False

    @property
    def score(self) -> float:
        return self.series.score + self.prior


class Probe:
    def __init__(self, scene: Scene, cue: Cue, search: Search) -> None:
        self.scene, self.cue, self.search = scene, cue, search
        self.sheet, self.figure = search.index.sheet, cue.form.figure
        self.as_percent = bool(self.figure.style.percent or cue.points)

    def at(self, row: Heading, column: Heading, period: Period | None) -> At:
        roles, sheet = self.scene.roles, self.sheet
        when = roles.when(sheet, period)
        return At(roles.of(sheet, Axis.ROW, row), roles.of(sheet, Axis.COLUMN, column), when)

    def rivals(self, series: Series, period: Period | None) -> Iterator[tuple[At, float]]:
        """Other columns and rows to hold a cell against: "5 over budget", "2 more than South"."""
        search, sheet, move = self.search, self.sheet, self.cue.move
        is_backwards = move is not None and not YARDSTICKS.isdisjoint(series.column.words)
        for order, (column, score) in enumerate(search.columns.items()):
            is_close = score > HINTED or (not period and len(sheet.columns) <= FEW)
            if column is not series.column and is_close and column.words:
                # Where there are periods, a change is more likely one over time.
                doubt = min(0, score - ONLY_CHOICE) / 3 - 0.15 * bool(period) - 0.01 * order
                yield self.at(series.row, column, period), doubt + 3 * UNLIKELY * is_backwards
        compares = move and (
            move.word.sort is Sort.COMPARING or "than" in self.scene.sentence.words
        )
        for row in sheet.rows if len(sheet.rows) == 2 else list(search.named)[:FEW]:
            if row.words != series.row.words and row.section == series.row.section:
                doubt = 0.05 if compares and row in search.named else UNLIKELY
                yield self.at(row, series.column, period), doubt
