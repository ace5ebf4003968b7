"""A sheet as columns of equal length, for grouping and filtering."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from reteller.language.periods import Period, month_end
from reteller.tables.cells import Cell, Heading, Unit

Grain = Literal["day", "week", "month", "quarter", "year"]
Codes = NDArray[np.int32]
MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}


@dataclass(eq=False)
class Field:
    """One column, which holds each distinct value once."""

    heading: Heading
    codes: Codes  # for each record, an index into texts; -1 for an empty cell or a gap
    texts: list[str]
    numbers: list[Decimal | None] | None = None  # for each text, scaled; None for words or dates
    unit: Unit = Unit.PLAIN

    @cached_property
    def floats(self) -> NDArray[np.float64]:
        """For each record; NaN where there is no number."""
        if self.numbers is None:
            return np.full(len(self.codes), np.nan)
        values = [np.nan if number is None else float(number) for number in self.numbers]
        return np.array([*values, np.nan])[self.codes]


class Records:
    """The lines of an export, or the rows of any other sheet at each of its periods."""

    def __init__(
        self,
        fields: list[Field],
        dates: Sequence[Period | None],
        date_codes: Codes,
        cite: Callable[[Field, int], Cell],
    ) -> None:
        """`date_codes` gives each record's index into `dates`, or -1."""
        self.size = len(date_codes)
        self.fields = fields
        self._dates, self._date_codes, self._cite = dates, date_codes, cite
        self._cells: dict[tuple[Field, int], Cell] = {}
        self._periods: dict[Grain | None, tuple[list[Period], Codes]] = {}

    def cell(self, field: Field, index: int) -> Cell:
        """The same object each time, and the sheet's own where it has one."""
        if (key := (field, int(index))) not in self._cells:
            self._cells[key] = self._cite(*key)
        return self._cells[key]

    def periods(self, per: Grain | None = None) -> tuple[list[Period], Codes]:
        """The periods that have records, in order, and each record's index into them or -1.

        A record counts where its own period ends. One that is longer than `per` keeps its own.
        """
        if per not in self._periods:
            held = [_holding(own, per) if own and per else own for own in self._dates]
            used = np.flatnonzero(np.bincount(self._date_codes + 1)[1:])
            periods = sorted({period for code in used if (period := held[code])})
            places: dict[Period | None, int] = {p: place for place, p in enumerate(periods)}
            codes = recode(self._date_codes, [places.get(period, -1) for period in held])
            self._periods[per] = periods, codes
        return self._periods[per]


def recode(codes: Codes, new: Sequence[int]) -> Codes:
    """Each code's entry in `new`; -1 stays -1."""
    return np.array([*new, -1], dtype=np.int32)[codes]


def word_key(text: str) -> str:
    """Equal for words that differ only in case, spacing, Unicode form or a closing full stop."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).removesuffix(".")


def _holding(own: Period, per: Grain) -> Period:
    end = own.end
    if per == "day":
        return own
    if per == "week":
        return own if own.days > 7 else Period.of_days(end + timedelta(6 - end.weekday()), 7)
    months = MONTHS_IN[per]
    if own.months >= months:
        return own
    return Period.of_months(month_end(end.year, end.month + -end.month % months), months)
