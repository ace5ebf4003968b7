"""Tables inside the example: they may stand in for its own, and their rows follow the new one's."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from math import inf

from reteller.documents.document import Document, Row
from reteller.documents.formats import with_rows
from reteller.errors import TableError
from reteller.language.spans import Edit, Span
from reteller.query.roles import Named
from reteller.statements.account import Gap
from reteller.statements.statement import Statement
from reteller.tables.labels import exponent_of, label_words
from reteller.tables.layouts.grid import split_grids
from reteller.tables.reading import build_table
from reteller.tables.table import Address, Heading, Sheet, Table
from reteller.writing.alignment import SheetPair, align
from reteller.writing.corrections import moved_by
from reteller.writing.script import Statements

LISTS_ALL = 1.5  # an inner table is taken for an extract if the new one has so many times its rows
MOST_ADDED = 50  # rows; a document that would get more keeps the number that it had


def table_within(example: Document) -> Table | None:
    grids = []
    for number, rows in enumerate(example.tables, start=1):
        above = [block.span for block in example.blocks if block.span.end < rows[0].cells[0].start]
        caption = above[-1].of(example.prose) if above else ""
        note = caption if exponent_of(caption) and not any(map(str.isdigit, caption)) else ""
        texts = [[example.said(cell) for cell in row.cells] for row in rows]
        for grid in split_grids(f"table {number}", texts):
            grids.append(replace(grid, notes=f"{note} {grid.notes}".strip()))
    try:
        return build_table(grids)
    except TableError:  # a table of contacts, say
        return None


def shared_part(own: Table, new: Table) -> Table | None:
    """Totals and columns that only the text's table has are left to be read as worked out."""
    try:
        pairs = align(own, new, {})
    except TableError:
        return None
    sheets = []
    for sheet, pair in pairs.items():
        rows = [r for r in sheet.rows if r in pair.counterparts or not _is_derived(r)]
        columns = [column for column in sheet.columns if column in pair.counterparts]
        kept = {*rows, *columns}
        numbers = {a: cell for a, cell in sheet.numbers.items() if {a.row, a.column} <= kept}
        if numbers and bool(sheet.periods) == bool(pair.new.periods):
            parts = {total: own for total, own in sheet.parts.items() if total in kept}
            texts = {  # a column of "▲ 3.4%" is one of text
                address: cell
                for address, cell in sheet.texts.items()
                if address.column in pair.counterparts or cell.row.endswith(cell.text)
            }
            sheets.append(
                replace(
                    sheet, rows=rows, columns=columns, numbers=numbers, texts=texts, parts=parts
                )
            )
    return Table(sheets) if sheets else None


def _is_derived(row: Heading) -> bool:
    return row.is_total or bool(row.cell and not row.cell.row)


@dataclass(frozen=True)
class InnerTable:
    """The rows of a table in the text that list a sheet's, and what to list in their place."""

    table: int
    places: range
    pair: SheetPair
    order: list[tuple[int, Heading, Heading]]  # a row to copy, its old heading, and its new one


def relisted(
    example: Document, table: Table, pairs: Mapping[Sheet, SheetPair]
) -> tuple[Document, list[Edit], list[InnerTable]]:
    """The example with a row for each of the new table's, and that change as edits to the prose."""
    # A table without grids was cut from the example, and doesn't show that it had no other rows.
    growth = inf if table.grids else LISTS_ALL
    listings = [
        listing
        for number in range(len(example.tables))
        if (listing := next(_listings(example, number, pairs, growth), None))
    ]
    moves: dict[Span, list[Span]] = {}
    edits = []
    for listing in listings:
        rows = example.tables[listing.table]
        old, new = [rows[n] for n in listing.places], [rows[n] for n, _, _ in listing.order]
        moves |= {row.line: [] for row in old} | {old[0].line: [row.line for row in new]}
        texts = (_extent(row).of(example.prose) for row in new)
        edits.append(Edit(_extent(old[0]).through(_extent(old[-1])), "\n".join(texts)))
    return with_rows(example, moves) if moves else example, edits, listings


def _extent(row: Row) -> Span:
    return row.cells[0].through(row.cells[-1])


def _listings(
    example: Document, number: int, pairs: Mapping[Sheet, SheetPair], growth: float
) -> Iterator[InnerTable]:
    rows = example.tables[number]
    for sheet, pair in pairs.items():
        members = {row.words: row for row in sheet.rows if not _is_derived(row)}
        listed = {
            place: members[words]
            for place, row in enumerate(rows)
            for words in (label_words(cell.of(example.prose)) for cell in row.cells[:2])
            if place and words and words in members
        }
        places = range(min(listed, default=0), max(listed, default=0) + 1)
        is_whole = len(places) == len(set(listed.values())) == len(members) > 1
        is_whole = is_whole and not any(rows[place].is_merged for place in places)
        if is_whole and not any(row.section or row.repeat for row in sheet.rows):
            order = _order(listed, pair, growth)
            if order and [new for *_, new in order] != list(
                map(pair.counterparts.get, listed.values())
            ):
                yield InnerTable(number, places, pair, order)


def _order(
    listed: Mapping[int, Heading], pair: SheetPair, growth: float
) -> list[tuple[int, Heading, Heading]]:
    """A listing that ran from the largest down does so again, unless the new file has its order."""
    kept = {
        pair.counterparts[old]: (n, old) for n, old in listed.items() if old in pair.counterparts
    }
    current = [row for row in pair.new.rows if not row.is_total]
    rows = [*kept, *(row for row in current if row not in kept)]
    is_extract = len(rows) > min(growth * len(listed), len(listed) + MOST_ADDED)
    for column in pair.old.columns:
        sizes = [_size(pair.old, row, column) for row in listed.values()]
        is_ranked = len(set(sizes)) > 2 and sizes == sorted(sizes, reverse=True)
        if is_ranked and column in pair.counterparts and (is_extract or rows != current):
            rows.sort(key=lambda row: -_size(pair.new, row, pair.counterparts[column]))
            break
    last = max(listed.items())
    return [(*kept.get(row, last), row) for row in rows[: len(listed) if is_extract else None]]


def _size(sheet: Sheet, row: Heading, column: Heading) -> Decimal:
    cell = sheet.number(Address(row, column, sheet.latest()))
    return cell.number if cell and cell.number is not None else Decimal("-Infinity")


def relisted_statements(
    statements: Statements,
    example: Document,
    relisted: Document,
    listings: Sequence[InnerTable],
    edits: Sequence[Edit],
) -> Statements:
    """The statements at their places in the relisted text, each copied row's of its new heading."""
    move, found = moved_by(edits), dict[Span, tuple[Statement, ...]]()
    for sentence, own in statements.items():
        if span := move(sentence):
            found[span] = _shifted(own, span.start - sentence.start)
    for listing in listings:
        rows = relisted.tables[listing.table][listing.places.start :]
        for row, (copied, old, new) in zip(rows, listing.order, strict=False):
            extent = _extent(example.tables[listing.table][copied])
            shift, is_its_own = (
                _extent(row).start - extent.start,
                listing.pair.counterparts.get(old) is new,
            )
            for sentence in filter(extent.holds, statements):
                own = (
                    statements[sentence]
                    if is_its_own
                    else _of_another(statements[sentence], sentence, old, new)
                )
                found[Span(sentence.start + shift, sentence.end + shift)] = _shifted(own, shift)
    return dict(sorted(found.items()))


def added_cells(relisted: Document, listings: Sequence[InnerTable]) -> Iterator[tuple[Span, str]]:
    """Those of new rows, each with its labels. Their words are copies of another row's."""
    for listing in listings:
        table = relisted.tables[listing.table]
        for row, (_, old, new) in zip(table[listing.places.start :], listing.order, strict=False):
            if listing.pair.counterparts.get(old) is not new:
                for cell, header in zip(row.cells, table[0].cells, strict=False):
                    yield cell, f"{new}, under the example's {relisted.said(header)}"


def _shifted(statements: Sequence[Statement], shift: int) -> tuple[Statement, ...]:
    return tuple(own.moved(lambda s: Span(s.start + shift, s.end + shift)) for own in statements)


def _of_another(
    statements: Sequence[Statement], cell: Span, old: Heading, new: Heading
) -> tuple[Statement, ...]:
    swapped = tuple(own.swapped({Named.of(old): Named.of(new)}) for own in statements)
    return swapped if swapped != tuple(statements) else (Gap(cell, f"it was said of {old}"),)


def row_numbers(document: Document, example: Document) -> Iterator[Edit]:
    """A first column of 1, 2, 3 holds no figures, and counts the rows again."""
    for rows, old in zip(document.tables, example.tables, strict=True):
        if len(old) > 2 and [row.cells[0].of(example.prose) for row in old[1:3]] == ["1", "2"]:
            counted = [
                row.cells[0] for row in rows[1:] if row.cells[0].of(document.prose).isdigit()
            ]
            yield from (Edit(cell, str(place)) for place, cell in enumerate(counted, 1))
