"""A table as reteller sees it, whatever its layout: cells at a row, a column and a period."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from reteller.language.periods import Period
from reteller.tables.cells import Address, Axis, Cell, Grid, Heading, Member, Unit
from reteller.tables.records import Records

__all__ = ["Address", "Axis", "Cell", "Grid", "Heading", "Member", "Sheet", "Table", "Unit"]


@dataclass(eq=False)
class Sheet:
    """Where a file's rows have no labels but periods, its columns are the rows here.

    An export is read through `records`: it has no periods, and only its first lines are rows.
    """

    name: str
    notes: str  # the title above the header, and the header of the labels
    rows: list[Heading]
    columns: list[Heading]  # those with numbers
    numbers: dict[Address, Cell]
    texts: dict[Address, Cell]  # labels too
    periods: dict[Period, Cell]  # in order of time, each with its label
    make_records: Callable[[Sheet], Records] = field(repr=False)
    forecasts: frozenset[Period] = frozenset()
    is_export: bool = False  # its lines are events or items to be grouped, not named peers
    as_of: tuple[Period, Cell] | None = None  # the date that the whole sheet is of
    label_header: str = ""
    parts: dict[Heading, list[Heading]] = field(default_factory=dict)  # what each total adds up
    unreadable: dict[Address, Cell] = field(default_factory=dict)  # words among the numbers
    empty: dict[Address, Cell] = field(default_factory=dict)  # gaps among them, but for an export
    unshown: int = 0  # the lines of an export that are not among its rows

    @cached_property
    def records(self) -> Records:
        return self.make_records(self)

    def number(self, address: Address) -> Cell | None:
        """A column without a period, such as "% change", speaks of the latest."""
        if cell := self.numbers.get(address):
            return cell
        if address.period and address.period == self.latest(address.period):
            return self.numbers.get(address._replace(period=None))
        return None

    def text(self, address: Address) -> Cell | None:
        return self.texts.get(address) or self.texts.get(address._replace(period=None))

    def headings(self, axis: Axis) -> list[Heading]:
        return self.rows if axis is Axis.ROW else self.columns

    def find(self, axis: Axis, heading: Heading) -> Heading | None:
        return self._by_key[axis].get(heading.key)

    @cached_property
    def attributes(self) -> list[Heading]:
        """Columns of text."""
        numeric = set(self.columns)
        if self.is_export:
            return [f.heading for f in self.records.fields if f.heading not in numeric]
        return [c for c in dict.fromkeys(a.column for a in self.texts) if c not in numeric]

    @cached_property
    def _by_key(self) -> list[dict[object, Heading]]:
        rows = [*self.rows, *(address.row for address in self.texts)]
        return [{h.key: h for h in axis} for axis in (rows, [*self.attributes, *self.columns])]

    @cached_property
    def tracks(self) -> dict[tuple[int, int], list[Period]]:
        """Periods of one length, shortest first: quarters are one track, years to date another."""
        tracks: dict[tuple[int, int], list[Period]] = {}
        for period in self.periods:
            tracks.setdefault(period.length, []).append(period)
        return dict(sorted(tracks.items()))

    def latest(self, like: Period | None = None) -> Period | None:
        """The newest period that is no forecast, of the length of `like` or else the shortest."""
        return self._latest.get(like.length) if like else next(iter(self._latest.values()), None)

    @cached_property
    def _latest(self) -> dict[tuple[int, int], Period]:
        return {
            length: next((p for p in reversed(track) if p not in self.forecasts), track[-1])
            for length, track in self.tracks.items()
        }

    def place(self, period: Period) -> int:
        """Its index in its track."""
        return self._places[period]

    @cached_property
    def _places(self) -> dict[Period, int]:
        return {p: index for track in self.tracks.values() for index, p in enumerate(track)}


@dataclass(frozen=True)
class Table:
    """One or more related sheets. `reteller.read_table` makes one."""

    sheets: Sequence[Sheet]
    grids: Sequence[Grid] = field(default=(), repr=False)  # that they were built from

    @property
    def warnings(self) -> list[str]:
        """What a user should know of how its files were read."""
        return list(dict.fromkeys(warning for grid in self.grids for warning in grid.warnings))

    def sheet(self, name: str) -> Sheet | None:
        return next((sheet for sheet in self.sheets if sheet.name == name), None)
