"""A table as reteller sees it, whatever its layout: cells at a row, a column and a period."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum, IntEnum, auto
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from reteller.language.periods import Period

if TYPE_CHECKING:
    from reteller.tables.grid import Grid


class Axis(IntEnum):
    ROW = 0
    COLUMN = 1
    PERIOD = 2


class Unit(Enum):
    PLAIN = auto()
    MONEY = auto()
    PERCENT = auto()
    LIKELY_PERCENT = auto()  # by its labels, or by the sign on the first cell of its column


@dataclass(frozen=True, slots=True)
class Cell:
    """`sheet`, `row` and `column` are the labels under which the user finds the cell."""

    sheet: str
    row: str
    column: str
    text: str = ""
    number: Decimal | None = field(default=None, repr=False)  # with the unit note's scale applied
    unit: Unit = field(default=Unit.PLAIN, repr=False)
    scale: int = field(default=0, repr=False)  # powers of a thousand that were applied
    reference: str = field(default="", compare=False)  # in a workbook: Sales!B4

    def __str__(self) -> str:
        return self.reference or " › ".join(filter(None, (self.sheet, self.row, self.column)))


@dataclass(eq=False, slots=True)
class Heading:
    """A row or a column, less any period in its label. Words are stems, without unit notes."""

    label: str
    words: tuple[str, ...]
    section: str = ""
    section_words: tuple[str, ...] = ()
    repeat: int = 0  # how many headings with the same words came before
    is_total: bool = False
    cell: Cell | None = None  # where the label stands

    @property
    def key(self) -> tuple[tuple[str, ...], tuple[str, ...], int]:
        return self.words, self.section_words, self.repeat

    def __str__(self) -> str:
        return f"{self.section} › {self.label}" if self.section else self.label


class Address(NamedTuple):
    row: Heading
    column: Heading
    period: Period | None

    def on(self, axis: Axis, member: Member) -> Address:
        """The same address, moved along one axis."""
        if isinstance(member, Period):
            return self._replace(period=member)
        return self._replace(row=member) if axis is Axis.ROW else self._replace(column=member)


Member = Heading | Period


@dataclass(eq=False)
class Sheet:
    """Where a file's rows have no labels but periods, its columns are the rows here."""

    name: str
    notes: str  # the title above the header, and the header of the labels
    rows: list[Heading]
    columns: list[Heading]  # those with numbers
    numbers: dict[Address, Cell]
    texts: dict[Address, Cell]  # labels too
    periods: dict[Period, Cell]  # in order of time, each with its label
    forecasts: frozenset[Period] = frozenset()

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

    def sheet(self, name: str) -> Sheet | None:
        return next((sheet for sheet in self.sheets if sheet.name == name), None)
