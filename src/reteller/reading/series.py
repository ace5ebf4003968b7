"""The rows and columns that the words around a figure point to."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from heapq import nlargest

from reteller.reading.index import SheetIndex
from reteller.reading.scene import Scene
from reteller.statements.vocabulary import (
    CUE_STEMS,
    GENERAL,
    MEASURES,
    QUALIFIERS,
    SYNONYMS,
    YARDSTICKS,
)
from reteller.tables.table import Address, Axis, Heading

ONLY_CHOICE = 0.5  # a sheet's one column needn't be named
BY_NAME = 0.1  # a label as it stands, and not just its words
TOTAL = 0.3  # nor need a total
PASSED_OVER = 0.6  # a row that isn't named, where another is
NAMED = 0.6  # how near a name has to be to count as the figure's
YARDSTICK = 0.31
FEW = 6


@dataclass(frozen=True)
class Series:
    """One row in one column, in any period."""

    index: SheetIndex
    row: Heading
    column: Heading
    row_score: float
    column_score: float

    @property
    def score(self) -> float:
        return self.row_score + self.column_score

    @property
    def is_change(self) -> bool:
        return self.index.is_change(self.row) or self.index.is_change(self.column)

    @property
    def words(self) -> set[str]:
        return {*self.row.words, *self.row.section_words, *self.column.words}


class Search:
    """One figure's words, held against one sheet."""

    def __init__(
        self,
        scene: Scene,
        index: SheetIndex,
        place: int,
        nearness: Mapping[int, float],
        hits: Iterable[Address] = (),
        *,
        of_a_change: bool = False,
    ) -> None:
        self.index, self.hits = index, list(hits)
        self.words = scene.context.words(place, nearness)
        if of_a_change:
            self.words |= dict.fromkeys(CUE_STEMS["change"] - {"impact"}, 0.9)
        self.named: dict[Heading, float] = {}  # rows, each with the nearness of its name
        for at, names in scene.mentions.names.items():
            own = [name for name in names if name.sheet is index.sheet]
            for name in own if len(own) == 1 else [name for name in own if not name.column]:
                self.named[name.row] = max(min(nearness[at], 1), self.named.get(name.row, 0))
        self.rows = self._rows()
        self.columns = self._scores(Axis.COLUMN, [hit.column for hit in self.hits])
        self._set_yardsticks_aside(scene, place)

    def _set_yardsticks_aside(self, scene: Scene, place: int) -> None:
        """In "Revenue was 124, ahead of budget", the column that is named is not the one meant."""
        context = scene.context
        words = {word for i in context.yardsticks(place) for word in context.stems(i)}
        against = [column for column in self.columns if words.intersection(column.words)]
        others = [column for column in self.index.sheet.columns if column not in against]
        if against and others:
            self.columns |= dict.fromkeys(against, YARDSTICK)
            if max(self.columns.values()) < ONLY_CHOICE:
                self.columns[others[0]] = ONLY_CHOICE

    def best(self, count: int = FEW) -> list[Series]:
        """The best by their words, and those that hold a figure of the sentence."""
        rows, columns = (
            nlargest(FEW, axis, key=axis.__getitem__) for axis in (self.rows, self.columns)
        )
        pairs = [(row, column) for row in rows for column in columns]
        pairs = nlargest(count, pairs, key=lambda pair: self.rows[pair[0]] + self.columns[pair[1]])
        pairs += [(hit.row, hit.column) for hit in self.hits]
        return [self.series(*pair) for pair in dict.fromkeys(pairs)]

    def series(self, row: Heading, column: Heading) -> Series:
        return Series(self.index, row, column, self.rows[row], self.columns[column])

    def has(self, cue: str) -> bool:
        return any(self.words.get(word, 0) > NAMED for word in CUE_STEMS[cue])

    @property
    def names_a_row(self) -> bool:
        return any(near > NAMED and not row.is_total for row, near in self.named.items())

    def _rows(self) -> dict[Heading, float]:
        scores = self._scores(Axis.ROW, [*self.named, *(hit.row for hit in self.hits)])
        names_a_row = self.names_a_row
        spelt_out = {word for row, score in scores.items() if score > 0.95 for word in row.words}
        for row, score in scores.items():
            near = self.named.get(row, 0)
            if near > NAMED:
                scores[row] = max(score, near - 0.1 * bool(row.section)) + BY_NAME
            elif score > 0.85 and any(set(row.words) > set(other.words) for other in self.named):
                scores[row] += (
                    BY_NAME + TOTAL * row.is_total
                )  # the name was only a part of this label
            elif names_a_row and (row.is_total or score < 0.75):
                scores[row] -= PASSED_OVER
            elif row.is_total:
                scores[row] += TOTAL
            elif score < 0.75 and spelt_out.intersection(row.words):  # opened, for "closed tickets"
                scores[row] -= PASSED_OVER / 3
        return scores

    def _scores(self, axis: Axis, more: list[Heading]) -> dict[Heading, float]:
        headings = self.index.sheet.headings(axis)
        unnamed = [h for h in headings[: 2 * FEW] if len(headings) <= FEW or not h.words]
        scores = self.index.axes[axis].scores(self.words, [*more, *unnamed])
        for heading in unnamed:
            if len(headings) == 1 or not heading.words:
                scores[heading] = ONLY_CHOICE + scores[heading] / 2
        # A sum over the rows needs one to start from, even where none is named.
        return scores or dict.fromkeys(headings[:1] if axis is Axis.ROW else (), 0.0)


def is_surely_meant(scene: Scene, series: Series, place: int, *, exactly: bool = False) -> bool:
    """Whether the words alone are enough to call a figure wrong if the cell differs."""
    sheet, (topic, foreign) = series.index.sheet, _topic(scene, series, place)
    unit = scene.context.units.get(place, range(0))
    is_a_rate = bool(unit) and scene.sentence.word(unit[0]) == "per"
    is_rate_of_another = is_a_rate and not foreign.isdisjoint(scene.context.stems(unit[-1]))
    if is_another_measure(scene, series, place) or foreign & YARDSTICKS or is_rate_of_another:
        return False
    names_another = foreign & MEASURES and series.words - GENERAL and topic.isdisjoint(series.words)
    foreign -= GENERAL
    is_pointed_at = series.row_score > 0.45 and series.column_score > 0.4
    if exactly:
        is_named = series.row_score > 0.85 or series.column_score > 0.85 or bool(topic - foreign)
        return is_pointed_at and is_named and (not foreign or series.row_score > 0.85)
    if len(sheet.rows) == len(sheet.columns) == 1:
        return not names_another
    return (
        is_pointed_at
        and series.column_score > 0.48
        and (2 * len(foreign) <= len(topic) or series.row_score > 0.85)
    )


def is_another_measure(scene: Scene, series: Series, place: int) -> bool:
    """ "Organic sales" are not the row "Sales", nor are "operating costs" "Operating income"."""
    foreign = _topic(scene, series, place)[1]
    return bool(foreign & QUALIFIERS or (foreign & MEASURES and series.words & MEASURES))


def _topic(scene: Scene, series: Series, place: int) -> tuple[set[str], set[str]]:
    """The words that say what is measured, and those of them that no label accounts for."""
    context, axes = scene.context, series.index.axes.values()
    known = series.words | series.index.background | CUE_STEMS["change"]
    known |= {synonym for word in known for synonym in SYNONYMS.get(word, ())}
    places = [i for i in context.topic(place) if i not in context.wholes]
    unnamed = {
        word
        for i in places
        if i not in scene.mentions.names and not context.initials[i] & known
        for word in context.stems(i)
    }
    foreign = {word for word in unnamed - known if not any(axis.shortens(word) for axis in axes)}
    return {word for i in places for word in context.stems(i)}, foreign
