"""What a table is made of: the text as it was found, and cells with their addresses."""

from __future__ import annotations

from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum, IntEnum, StrEnum, auto
from typing import NamedTuple

from reteller.language.periods import Period
from reteller.tables.number_formats import Formatted, Look

Row = list[str]


class Placed(Formatted):
    """A workbook cell's text, which keeps its reference wherever rows and columns are moved."""

    __slots__ = ("reference",)
    reference: str

    def __new__(cls, text: str, reference: str = "") -> Placed:
        placed = super().__new__(cls, text)
        placed.reference, placed.look = reference, look_of(text)
        return placed


class Hidden(Placed):
    """A cell in a hidden row or column."""

    __slots__ = ()


def reference_of(text: str) -> str:
    return text.reference if isinstance(text, Placed) else ""


def look_of(text: str) -> Look | None:
    return text.look if isinstance(text, Formatted) else None


def with_text(cell: str, text: str) -> str:
    """Another text in the same cell."""
    if not isinstance(cell, Placed):
        return text
    other = type(cell)(text, cell.reference)
    other.look = cell.look
    return other


class HiddenRows(StrEnum):
    """What a text that was written from a grid did with its hidden rows."""

    UNKNOWN = ""
    COUNTED = "counted"
    LEFT_OUT = "left out"


@dataclass(frozen=True)
class Grid:
    name: str
    header: Row
    body: list[Row]
    notes: str = ""
    may_use_decimal_comma: bool = False
    hidden_rows: HiddenRows = HiddenRows.UNKNOWN
    warnings: tuple[str, ...] = ()

    def cell(self, row: str, column: int, text: str) -> Cell:
        header = str(self.header[column])
        return Cell(self.name, row, header, str(text), reference=reference_of(text))


class Axis(IntEnum):
    ROW = 0
    COLUMN = 1
    PERIOD = 2


class Unit(Enum):
    PLAIN = auto()
    MONEY = auto()
    PERCENT = auto()
    LIKELY_PERCENT = auto()  # by its labels, or by the sign on the first cell of its column
    DURATION = auto()  # counts its smallest part: 5:51 is 351, and 2h 15m is 135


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
    look: Look | None = field(default=None, compare=False, repr=False)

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
