"""From an export's grid to its sheet, by way of each column's distinct values."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import count

import numpy as np

from reteller.tables.cells import Address, Cell, Heading, Unit, look_of
from reteller.tables.labels import PER_UNIT, PERCENT, exponent_of, make_heading
from reteller.tables.layouts.columns import SHAPE, Column, translated
from reteller.tables.layouts.export_layout import Export
from reteller.tables.records import Codes, Field, Records, recode, word_key
from reteller.tables.table import Sheet
from reteller.tables.values import Reading, decimal_mark, read_column, read_number, with_scale

SHOWN_LINES = 200  # that get a row of their own, for the page to show
SIMPLE_SHAPE = re.compile(r"-?[$£€]?[01][01.,]*")
DIGITS = {".": str.maketrans("", "", "$£€,"), ",": str.maketrans(",", ".", "$£€.")}


def build_export(export: Export) -> Sheet:
    lines = _Lines(export)
    records = lines.records
    rows = [lines.heading(index) for index in range(min(records.size, SHOWN_LINES))]
    sheet = Sheet(
        name=export.grid.name,
        notes=export.grid.notes,
        rows=rows,
        columns=[field.heading for field in records.fields if field.numbers is not None],
        numbers={},
        texts={},
        periods={},
        make_records=lines.records_of,
        is_export=True,
        label_header="" if lines.label is None else str(export.grid.header[lines.label]),
        unshown=records.size - len(rows),
    )
    for index, row in enumerate(rows):
        for field in (field for field in records.fields if field.codes[index] >= 0):
            cell = records.cell(field, index)
            if field.numbers is None or cell.number is not None:
                cells = sheet.texts if field.numbers is None else sheet.numbers
                cells[Address(row, field.heading, None)] = cell
    later: dict[int, Heading] = dict(enumerate(rows))
    for field in records.fields:
        if codes := [code for code, number in enumerate(field.numbers or ()) if number is None]:
            for index in np.flatnonzero(np.isin(field.codes, codes)).tolist():
                row = later.get(index) or later.setdefault(index, lines.heading(index))
                sheet.unreadable[Address(row, field.heading, None)] = records.cell(field, index)
    return sheet


class _Lines:
    """Makes an export's fields at once, and a cell when it is asked for."""

    def __init__(self, export: Export) -> None:
        self.grid = grid = export.grid
        self.label = next(iter(export.unique), None)
        shapes = {i: translated(export.columns[i].filled, SHAPE) for i in export.numeric}
        samples = {i: dict(zip(shapes[i], export.columns[i].filled, strict=True)) for i in shapes}
        texts = (text for sample in samples.values() for text in sample.values())
        self.mark = decimal_mark(texts, grid.name, may_be_comma=grid.may_use_decimal_comma)
        self.timed: dict[int, dict[str, Reading | None]] = {}  # the columns that hold durations
        for i, sample in samples.items():
            if any(r and r[1] is Unit.DURATION for r in read_column([*sample.values()], self.mark)):
                filled = export.columns[i].filled
                self.timed[i] = dict(zip(filled, read_column(filled, self.mark), strict=True))
        self.places: dict[Field, int] = {}
        seen: Counter[object] = Counter()
        for i, column in enumerate(export.columns):
            heading = make_heading(column.header, "", self.grid.cell("", i, column.header))
            heading.repeat = seen[heading.words]
            seen[heading.words] += 1
            if i in shapes:
                self.places[self._numbers(heading, i, column, shapes[i], samples[i])] = i
            else:
                self.places[_words(heading, column)] = i
        self.records = Records(list(self.places), *export.dates, self._cite)

    def records_of(self, _: Sheet) -> Records:
        return self.records

    def heading(self, index: int) -> Heading:
        name = self._name(index)
        label = "" if self.label is None else self.grid.body[index][self.label]
        heading = make_heading(name, "", self.grid.cell(name, self.label or 0, label or name))
        heading.is_total = False
        return heading

    def _name(self, index: int) -> str:
        if self.label is None:
            return f"record {index + 1}"
        return str(self.grid.body[index][self.label])

    def _cite(self, field: Field, index: int) -> Cell:
        column = self.places[field]
        text = self.grid.body[index][column]
        cell = self.grid.cell(self._name(index), column, text)
        if field.numbers is None or not (read := self._read(column, text)):
            return cell
        number, unit, scale = read
        return replace(cell, number=number, unit=unit, scale=scale, look=look_of(text))

    def _read(self, column: int, text: str) -> tuple[Decimal, Unit, int] | None:
        """The scaled number, its unit and its scale."""
        header, timed = self.grid.header[column], self.timed.get(column)
        if not (read := timed.get(text) if timed else read_number(text, self.mark)):
            return None
        number, unit, own_scale = read
        if unit is Unit.PLAIN and PERCENT.search(header):
            unit = Unit.LIKELY_PERCENT
        is_exempt = unit is Unit.LIKELY_PERCENT or PER_UNIT.search(header)
        general = exponent_of(header) or (None if is_exempt else exponent_of(self.grid.notes))
        return with_scale(text, (number, unit, own_scale), general)

    def _numbers(
        self,
        heading: Heading,
        place: int,
        column: Column,
        shapes: Sequence[str],
        samples: dict[str, str],
    ) -> Field:
        texts = column.filled
        readings = {shape: self._read(place, text) for shape, text in samples.items()}
        simple = {
            shape
            for shape, read in readings.items()
            if read and not read[2] and SIMPLE_SHAPE.fullmatch(shape)
        }
        digits = translated(texts, DIGITS[self.mark])
        numbers = [
            Decimal(plain) if shape in simple else (self._read(place, text) or [None])[0]
            for text, shape, plain in zip(texts, shapes, digits, strict=True)
        ]
        units = Counter(read[1] for read in readings.values() if read and read[1] is not Unit.PLAIN)
        unit = max(units, key=units.__getitem__, default=Unit.PLAIN)
        return Field(heading, _without_gaps(column), list(map(str, texts)), numbers, unit)


def _without_gaps(column: Column) -> Codes:
    """For each cell, its index in `filled`."""
    if len(column.filled) == len(column.values):
        return column.codes
    places = dict(zip(column.filled, count()))
    return recode(column.codes, [places.get(value, -1) for value in column.values])


def _words(heading: Heading, column: Column) -> Field:
    codes, texts = _without_gaps(column), list(map(str, column.filled))
    joined = "".join(texts)
    are_plain = joined.isascii() and joined.isupper() and len(joined.split(maxsplit=1)) == 1
    if (are_plain and "." not in joined) or len(set(map(word_key, texts))) == len(texts):
        return Field(heading, codes, texts)
    keys = Column("", list(map(word_key, texts)))
    firsts = np.unique(keys.codes, return_index=True)[1]
    return Field(heading, recode(codes, keys.codes.tolist()), [texts[i] for i in firsts])
