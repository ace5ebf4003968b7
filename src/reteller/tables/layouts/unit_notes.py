"""Units that stand apart from the labels: in a column of their own, or in a row."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from reteller.language.units import CURRENCY, CURRENCY_WORD, UNIT_SYMBOL, UNIT_WORD
from reteller.language.words import fold
from reteller.tables.cells import Unit
from reteller.tables.labels import exponent_of
from reteller.tables.layouts.columns import Column

UNIT_HEADER = re.compile(r"units?(?:[ _]of[ _]measure(?:ment)?)?|uom|measured in")
_PERCENT = r"%|(?i:per ?cent(?:age)?)"
_SCALE = r"['’]?000s?|(?i:(?:thousand|million|billion)s?)|bn|mn"
UNIT_NOTE = re.compile(
    rf"""\(?(?:[Ii]n\ )?(?:(?:\d{{4}}\ )?(?:constant|current)\ )?
    (?: (?:{_PERCENT}|{_SCALE}|(?i:number|count|rate|ratio|index|days|years|{UNIT_WORD})|No\.
          |{CURRENCY_WORD}|(?-x:{UNIT_SYMBOL}))(?:[\ ,/].*)?
      | {CURRENCY}(?:\ ?(?:{_SCALE}|[kKmMB]|MM))?(?:[\ ,/].*)?
    )\)?""",
    re.VERBOSE,
)
# What "(m)" or "(000)" is to a label, these are at the start of a unit: "000 tonnes", "m litres".
LEADING_SCALE = re.compile(r"\(?(?:(['’]?000s?|bn|mn)\b|([km]) (?!per\b)\w)")


class UnitNote(NamedTuple):
    unit: Unit
    exponent: int  # the power of ten


def is_unit(text: str) -> bool:
    return bool(UNIT_NOTE.fullmatch(text))


@lru_cache(maxsize=1024)
def read_unit(text: str) -> UnitNote:
    if re.search(_PERCENT, text):
        return UnitNote(Unit.LIKELY_PERCENT, 0)
    is_money = re.search(rf"(?<![A-Za-z])(?:{CURRENCY}|{CURRENCY_WORD})(?![a-z]{{3}})", text)
    scale = LEADING_SCALE.match(text)
    exponent = exponent_of(f"({scale[1] or scale[2]})" if scale else text)
    return UnitNote(Unit.MONEY if is_money else Unit.PLAIN, exponent or 0)


def unit_column(columns: Sequence[Column]) -> int | None:
    """A "Unit" may be a ward or a business, so some of its values must be known as units."""
    for place, column in enumerate(columns):
        if UNIT_HEADER.fullmatch(fold(column.header)):
            units = [value for value in column.filled if is_unit(value) or value == "000"]
            has_labels = any(not c.is_numeric for c in columns if c is not column)
            if has_labels and units and 3 * len(units) >= len(column.filled):
                return place
    return None


def spread(row: Sequence[str]) -> list[str]:
    """A merged cell is saved once, in the first of its columns."""
    cells = [""]
    for cell in row[1:]:
        cells.append(cell or cells[-1])
    return cells
