"""A value that a text speaks of, taken apart: whose it is, of when, and whether it is a change."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from reteller.query.aggregates import OverPeriods, OverRows, RowCount, Summary
from reteller.query.cast import Cast
from reteller.query.measures import (
    CellValue,
    Computed,
    Constant,
    Earlier,
    Negated,
    Operation,
    difference,
    earlier,
)
from reteller.query.nodes import Node
from reteller.query.queries import Measure
from reteller.query.roles import EACH, Named, has_each
from reteller.query.selections import Groups, Selection, Those
from reteller.query.tallies import Tally
from reteller.query.timelines import Back, Landmark, Timeline, stepped
from reteller.reading.search.planes import heading_sort, peer_groups
from reteller.reading.search.timings import CHANGES
from reteller.tables.table import Heading, Sheet


@dataclass(frozen=True)
class Fact:
    query: Measure
    told_as_amount: bool = False  # by its words: "rose 5%", "+5"

    @cached_property
    def _bare(self) -> Measure:
        """Without a constant factor or a turned sign."""
        query = self.query
        while True:
            match query:
                case Negated(inner) | Computed(Operation.PRODUCT, inner, Constant()):
                    query = inner
                case _:
                    return query

    @cached_property
    def change(self) -> Computed | None:
        """Its two sides, if it is the amount by which one value differs from another."""
        bare = self._bare
        if not isinstance(bare, Computed) or bare.operation not in CHANGES:
            return None
        return bare if self.told_as_amount or _at_now(bare.left) == _at_now(bare.right) else None

    @property
    def is_amount(self) -> bool:
        return self.told_as_amount or bool(self.change)

    @cached_property
    def level(self) -> Measure:
        """The value itself or, of an amount, the value that changed."""
        if not self.change:
            return self.query
        return Negated(self.change.left) if isinstance(self.query, Negated) else self.change.left

    @cached_property
    def series(self) -> Measure:
        """The level, at the report's period."""
        return _at_now(self.level)

    @cached_property
    def back(self) -> Back:
        return next((node.back for node in self.level.find(Earlier)), 0)

    @cached_property
    def leaf(self) -> CellValue | Tally | None:
        """The cell or the tally that it is mainly about."""
        return next((n for n in self.query.walk() if isinstance(n, CellValue | Tally)), None)

    @property
    def timeline(self) -> Timeline | None:
        return self.leaf.timeline if self.leaf else None

    @property
    def sheet(self) -> Sheet | None:
        return self.leaf.timeline.sheet if self.leaf else None

    @cached_property
    def row(self) -> Named | None:
        role = self.leaf.row if isinstance(self.leaf, CellValue) else self.leaf and self.leaf.group
        return role if isinstance(role, Named) else None

    @property
    def is_a_count(self) -> bool:
        return isinstance(self.query, RowCount)

    @cached_property
    def extreme(self) -> OverPeriods | Tally | None:
        """If it is itself the highest or the lowest of some periods or records."""
        bare = self._bare
        is_one = isinstance(bare, OverPeriods | Tally) and bare.summary in (
            Summary.MAX,
            Summary.MIN,
        )
        return bare if is_one and isinstance(bare, OverPeriods | Tally) else None

    def is_signed(self, cast: Cast) -> bool:
        """Whether it is a cell whose sign means something: of a change, or beside negative ones."""
        leaf, value = self.leaf, self.query.content(cast)
        if not isinstance(leaf, CellValue):
            return False
        headings = [leaf.column, *([self.row.heading] if self.row else [])]
        cells = (
            cell for at, cell in leaf.timeline.sheet.numbers.items() if at.column is leaf.column
        )
        is_a_change = any(heading_sort(heading) == "change" for heading in headings)
        return is_a_change or (value or 0) < 0 or any((cell.number or 0) < 0 for cell in cells)

    def is_about(self, row: Named) -> bool:
        return bool(self.row and self.row.heading.words == row.heading.words)

    def peers(self, cast: Cast) -> list[Selection]:
        """The rows that its own may be ranked among, the likeliest first."""
        leaf, row = self.leaf, self.row
        if not leaf or not row:
            return []
        sheet = leaf.timeline.sheet
        if isinstance(leaf, Tally):
            return [Groups(sheet, leaf.by)] if leaf.by else []
        own = cast.row(sheet, row.heading)
        groups = cast.once((sheet, "peers"), lambda: peer_groups(sheet))
        return [peers for peers in groups if own in (peers.content(cast) or ())]

    def is_a_peer(self, row: Named, cast: Cast) -> bool:
        """Whether it counts or sums such rows, or is of one like this."""
        counted = [own.among for own in self.query.find(Those)]
        counted += [own.rows for own in self.query.find(OverRows) if not self.row]
        members = (own for rows in counted or self.peers(cast) for own in rows.content(cast) or ())
        return any(member.words == row.heading.words for member in members)

    def for_each(self, measure: Measure) -> Measure:
        """One of its measures, of each row in place of its own, as simple as ranks the same."""
        each = Fact(measure.swapped({self.row: EACH}))
        match each._bare:
            case Computed(Operation.SHARE | Operation.RATIO, part, whole) if not has_each(whole):
                return part
        return each.query if isinstance(each.query, Negated) else each._bare

    def of_row(self, row: Named) -> Fact | None:
        """The same of another row, or of one row where it is of them all."""

        def single(node: Node) -> Node | None:
            if isinstance(node, OverRows) and not self.row:
                return node.measure.swapped({EACH: row})
            return row if node == self.row else None

        own = self.query.mapped(single)
        return Fact(own, self.told_as_amount) if own != self.query else None

    def in_column(self, column: Heading) -> Measure:
        """The same, with another column in place of its main one."""
        own = self.leaf.column if self.leaf else None

        def moved(node: Node) -> Node | None:
            is_own = isinstance(node, CellValue) and node.column is own
            return replace(node, column=column) if is_own and isinstance(node, CellValue) else None

        return self.query.mapped(moved)

    def bases(self, cast: Cast, *, year_first: bool = False) -> Iterator[Measure]:
        """What a change in it may be measured from: the period before, and a year before."""
        timeline, back = self.timeline, self.back
        period = timeline and (cast.after(back) if back else cast).period(timeline)
        if not timeline or not period or not isinstance(back, int):
            return
        track = cast.track(timeline)
        before, year_ago = (stepped(track, period, step) for step in (1, Landmark.YEAR))
        backs: list[Back] = [back + 1] * bool(before)
        backs += [Landmark.YEAR] * bool(year_ago and year_ago != before and not back)
        yield from (earlier(self.series, own) for own in backs[:: -1 if year_first else 1])

    def changes(self, cast: Cast) -> Iterator[Measure]:
        for base in self.bases(cast):
            yield from (Computed(Operation.CHANGE, self.level, base), difference(self.level, base))


def _at_now(query: Measure) -> Measure:
    return query.mapped(lambda node: _at_now(node.measure) if isinstance(node, Earlier) else None)
