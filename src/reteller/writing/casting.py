"""Give the example's sheets, rows and periods to the new table's."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

from reteller.errors import InputError
from reteller.language.dates import PeriodMention
from reteller.language.periods import Period
from reteller.query.aggregates import OverRows, Summary
from reteller.query.cast import Cast, Role
from reteller.query.labels import CellText, Words
from reteller.query.locating import locate
from reteller.query.measures import CellValue, Test
from reteller.query.nodes import Node
from reteller.query.queries import Measure
from reteller.query.rankings import Ranked, Ranking
from reteller.query.roles import EACH, Named
from reteller.query.selections import Peers, Selection, Those
from reteller.query.timelines import Timeline
from reteller.tables.table import Axis, Heading, Sheet, Table
from reteller.writing.alignment import SheetPair


class Recast(Cast):
    """A named row stays on its name, and a ranked one is chosen again.

    Where the rows are others altogether, such as another team's players, every row is ranked:
    by the column that the example tells first.
    """

    is_the_examples = False

    def __init__(
        self,
        queries: Sequence[Node],
        before: Cast,
        pairs: Mapping[Sheet, SheetPair],
        table: Table,
        wanted: PeriodMention | None,
    ) -> None:
        """`queries` are the example's, in order. `wanted` is the user's choice of period."""
        super().__init__(table=table)
        self.queries, self.before, self.pairs, self.wanted = queries, before, pairs, wanted
        dated = [Timeline(old) for old, pair in pairs.items() if pair.new.periods]
        if wanted and dated and not any(self._wanted_in(timeline) for timeline in dated):
            sheet = pairs[dated[0].sheet].new
            labels = [cell.text for cell in sheet.periods.values()]
            if not any(period.is_relative for period in sheet.periods):
                raise InputError(
                    f"{sheet.name} has no {wanted.text}: it runs from {labels[0]} to {labels[-1]}"
                )

    def sheet(self, sheet: Sheet) -> Sheet | None:
        return self.pairs[sheet].new if sheet in self.pairs else None

    def column(self, sheet: Sheet, column: Heading) -> Heading | None:
        known = self.pairs[sheet].counterparts.get(column) if sheet in self.pairs else None
        return known or super().column(sheet, column)

    def row(self, sheet: Sheet, row: Heading) -> Heading | None:
        if not (pair := self.pairs.get(sheet)):
            return None
        old = None if pair.new.find(Axis.ROW, row) else self.before.row(sheet, row)
        return (pair.counterparts.get(old) if old else None) or super().row(sheet, row)

    def stand_in(self, cell: Node) -> Measure | None:
        """The sum of the rows, for their total where the new table has no such row."""
        if not isinstance(cell, CellValue) or not isinstance(cell.row, Named):
            return None
        sheet, before = cell.timeline.sheet, self.before
        if not cell.row.heading.is_total or self.row(sheet, cell.row.heading):
            return None
        total = OverRows(Summary.SUM, cell.swapped({cell.row: EACH}), Peers(sheet))
        return total if total.content(before) == cell.content(before) else None

    def now(self, timeline: Timeline) -> Period | None:
        return self.once((timeline, "now"), lambda: self._wanted_in(timeline)) or super().now(
            timeline
        )

    def _wanted_in(self, timeline: Timeline) -> Period | None:
        """The wanted period or, among longer ones such as years to date, the last to end."""
        sheet, track = self.sheet(timeline.sheet), self.track(timeline)
        if not self.wanted or not sheet:
            return None
        found = locate(self.wanted, track if timeline.per else list(sheet.periods), sheet.forecasts)
        return max((p for p in track if found and p.end <= found.end), default=None)

    def choose(self, role: Role) -> Heading | None:
        if isinstance(role, Named) and not role.heading.is_total:
            for sheet, pair in self.pairs.items():
                if (row := self.before.row(sheet, role.heading)) and not sheet.is_export:
                    if row in pair.swapped:
                        return pair.counterparts.get(row)
                    link = self._link(sheet, row)
                    if not pair.has_other_rows and not (link and self._has_changed(link)):
                        break
                    if pair.is_of_another_subject and role not in self._told():
                        return None  # no figure of its own says why the example names it
                    return self._by_rank(sheet, row, link)
        return role.choose(self)

    def _by_rank(self, sheet: Sheet, row: Heading, link: Link | None) -> Heading | None:
        if row.is_total or not (cell := self._first_cells().get(sheet)):
            return row
        old: Selection = Peers(sheet, row.section)
        new = old
        if link:
            column, parent = link
            text = CellText(sheet, EACH, column)
            old, new = (
                Those(old, Test(text, "==", Words(parent.content(cast) or "")))
                for cast in (self.before, self)
            )
            new = new if new.content(self) else Peers(sheet, row.section)
        by = CellValue(cell.timeline, EACH, cell.column)
        order = Ranking(old, by).order(self.before) or ()
        return Ranked(Ranking(new, by), order.index(row) + 1).choose(self) if row in order else None

    def _told(self) -> set[Role]:
        return {cell.row for query in self.queries for cell in query.find(CellValue)}

    def _first_cells(self) -> dict[Sheet, CellValue]:
        """For each sheet, the column in which most of its named rows are first told of."""
        first: dict[Role, CellValue] = {}
        for cell in (cell for query in self.queries for cell in query.find(CellValue)):
            first.setdefault(cell.row, cell)
        uses = Counter(cell.column for role, cell in first.items() if role != EACH)
        found: dict[Sheet, CellValue] = {}
        for cell in sorted(first.values(), key=lambda cell: -uses[cell.column]):
            found.setdefault(cell.timeline.sheet, cell)
        return found

    def _link(self, sheet: Sheet, row: Heading) -> Link | None:
        """The column that ties a row to one of a smaller sheet, and that row's text for it."""
        smaller = [other for other in self.pairs if 1 < len(other.rows) < len(sheet.rows)]
        for other in smaller:
            for column in sheet.attributes:
                text = CellText(sheet, Named.of(row), column).content(self.before)
                text = None if text == row.label else text  # its namesake is not its parent
                for own in other.attributes:
                    texts = [CellText(other, Named.of(parent), own) for parent in other.rows]
                    if (
                        len(found := [t for t in texts if text and t.content(self.before) == text])
                        == 1
                    ):
                        return column, found[0].swapped({found[0].row: self._role_of(found[0].row)})
        return None

    def _role_of(self, row: Role) -> Role:
        """The part that the example gives a row, if it has one: the winner, say."""
        roles = (role for query in self.queries for role in query.find(Ranked))
        held = (r for r in roles if (own := self.before[r]) and Named.of(own) == row)
        return next(held, row)

    def _has_changed(self, link: Link) -> bool:
        return link[1].content(self.before) != link[1].content(self)


Link = tuple[Heading, CellText]
