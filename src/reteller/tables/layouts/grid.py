"""Split rows of text into grids, and find each one's title, header and body."""

from __future__ import annotations

import gc
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise
from operator import itemgetter

from reteller.errors import LimitError
from reteller.tables.cells import Grid, Placed, Row
from reteller.tables.layouts.headers import is_shared_unit, stack
from reteller.tables.layouts.sections import is_caption
from reteller.tables.layouts.side_by_side import side_by_side
from reteller.tables.layouts.unit_notes import is_unit
from reteller.tables.timeline import period_in
from reteller.tables.values import is_gap, is_number

MAX_CELLS = 2_000_000
MANY_ROWS = 50_000  # new objects, past which the garbage collector's pass over them is avoided
BASES = ("1B", "2B", "3B")  # among words, these head a batter's hits and are not billions
HEAD_ROWS = 5  # within which a table has its header


def check_size(cells: int, name: str) -> None:
    if cells > MAX_CELLS:
        raise LimitError(f"{name} is over the limit of {MAX_CELLS:,} cells")


def check_separators(text: str, separator: str, name: str) -> None:
    """Those outside quotation marks: far quicker than parsing a file that is too large."""
    if text.count(separator) > MAX_CELLS:
        check_size("".join(text.replace('\\"', "").split('"')[::2]).count(separator), name)


@contextmanager
def without_collection() -> Iterator[None]:
    """The garbage collector would go over the rows again and again as they pile up."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            if gc.get_count()[0] > MANY_ROWS and not gc.get_freeze_count():
                gc.freeze()  # with the next line, makes them old without going over them twice
                gc.unfreeze()
            gc.enable()


def split_grids(
    name: str, rows: Sequence[Row], *, may_use_decimal_comma: bool = False, are_tidy: bool = False
) -> Iterator[Grid]:
    """A sheet's tables, which may stand below or beside each other."""
    merged: list[Grid] = []
    for block, is_below in _blocks(rows if are_tidy else list(_tidied(rows))):
        grid = _grid(name, block, may_use_decimal_comma)
        if merged and _continues(merged[-1], grid, is_below=is_below):
            merged[-1].body.extend(grid.body)
        else:
            merged.append(replace(grid, name=f"{name} {len(merged) + 1}") if merged else grid)
    yield from merged


def _blocks(rows: Sequence[Row]) -> Iterator[tuple[list[Row], bool]]:
    """Each table's rows, and whether it stands below the last one."""
    for strip in side_by_side(rows):
        for down, block in enumerate(_stacked(strip)):
            for across, part in enumerate(side_by_side(block)):
                yield list(filter(any, part)), bool(down and not across)


def _stacked(rows: Sequence[Row]) -> list[list[Row]]:
    """Empty rows mean nothing, unless another table's header follows them."""
    blocks: list[list[Row]] = [[]]
    has_figures, searched, follows_gap, follows_title = False, 1, True, False
    for row in rows:
        if not any(row):
            follows_gap = True
            continue
        # Under a title, the same header again only opens a section.
        is_titled = follows_title and row[0] and row not in blocks[-1][:HEAD_ROWS]
        if (follows_gap or is_titled) and _is_header(row):
            block = blocks[-1]
            if follows_gap and len(block) == 1 and _is_a_title(block[0], row):
                block[0] = [" - ".join(filter(None, block[0]))]
            has_figures = has_figures or any(map(_has_figures, block[searched:]))
            searched = max(1, len(block))
            if has_figures or (follows_gap and _are_fields(block, row)):
                blocks.append([block.pop()] if sum(map(bool, block[-1])) == 1 else [])
                has_figures, searched = False, 1
        blocks[-1].append(row)
        follows_gap, follows_title = False, follows_gap and not any(row[1:])
    return [block for block in blocks if block]


def _is_a_title(row: Row, header: Row) -> bool:
    """One in several cells, such as "First XI,3 October 2026,Home", above a full header."""
    days = [own for cell in row if (own := period_in(cell)) and "day" in own.fields]
    is_full = all(cell[:1].isupper() and not is_unit(cell) for cell in header)
    return len(days) == 1 and is_full


def _are_fields(block: Sequence[Row], header: Row) -> bool:
    """Lines such as "Date,3 October 2026" and "Venue,Park Road", above a wider table."""
    if not 1 < len(block) <= HEAD_ROWS or not any(header[2:]):
        return False
    are_pairs = all(sum(map(bool, row[:2])) == 2 and not any(row[2:]) for row in block)
    return are_pairs and any((own := period_in(row[1])) and "day" in own.fields for row in block)


def _continues(grid: Grid, later: Grid, *, is_below: bool) -> bool:
    """Under a header that is repeated for each page, or for each column of a long list."""
    if later.header != grid.header:
        return False
    if later.notes in grid.notes:
        return True
    # Pages have titles of their own ("continued"), but not the same rows again.
    return is_below and {row[0] for row in later.body} != {row[0] for row in grid.body}


def _tidied(rows: Sequence[Row]) -> Iterator[Row]:
    return ([c if isinstance(c, Placed) else " ".join(c.split()) for c in row] for row in rows)


def _has_figures(cells: Sequence[str]) -> bool:
    """Numbers that are not years, which a header may hold."""
    return any(is_number(cell) and not re.fullmatch(r"(19|20)\d\d\**", cell) for cell in cells)


def _is_header(row: Row) -> bool:
    labels = [cell for cell in row[1:] if not is_gap(cell)]
    has_a_figure = any(is_number(cell) and cell not in BASES for cell in labels)
    is_worded = not has_a_figure and not all(map(is_number, labels))
    return is_worded and 2 * len(labels) >= len(row) - 1


def _grid(name: str, rows: list[Row], may_use_decimal_comma: bool) -> Grid:
    widths = set(map(len, rows))
    width = max(widths)
    check_size(width * len(rows), name)
    if len(widths) > 1:
        rows = [row + [""] * (width - len(row)) for row in rows]
    used = [column for column in range(width) if any(row[column] for row in rows)]
    if len(used) < width:
        rows = [[row[column] for column in used] for row in rows]
    top = _header_place(rows)
    header, body = rows[top], rows[top + 1 :]
    levels = [header]
    if _is_data(header, body):
        levels, body = [[""] * len(header)], rows[top:]
    else:
        for upper in reversed(rows[:top]):
            if not _spans(header, upper):
                break
            levels.insert(0, upper)
            top -= sum(map(bool, upper)) > 1  # a lone cell may be a note on the whole table
    notes = [cell for row in rows[:top] for cell in row if cell]
    while len(body) > 1 and _continues_header(stack(levels), body[0]):
        levels.append(body.pop(0))
    header = stack(levels)
    firsts = set(map(itemgetter(0), body))
    if header[0] in firsts or any(map(is_gap, firsts)):
        body = [row for row in body if row != header and _says_something(row)]
    return Grid(name, header, body, " ".join(notes), may_use_decimal_comma)


def _says_something(row: Row) -> bool:
    return not all(map(is_gap, row)) or is_caption(row)


def _header_place(rows: Sequence[Row]) -> int:
    """The first row that is about as full as the table: those above it are titles."""
    filled = [sum(map(bool, row[1:])) for row in rows[:40]]
    if not max(filled):
        return max(0, next((i for i, row in enumerate(rows) if is_number(row[0])), 1) - 1)
    place = next(i for i, count in enumerate(filled) if count > 0.5 * max(filled))
    # A header whose cells are merged in pairs is only half full.
    is_merged = place and filled[place - 1] > 1 and not _has_figures(rows[place - 1])
    return place - 1 if is_merged and _is_data(rows[place], rows[place + 1 :]) else place


def _is_data(row: Row, below: Sequence[Row]) -> bool:
    """A list of labels and values has no header; "Size,1,2,3" is one."""
    figures = [cell for cell in row[1:] if cell]
    counts_up = len(figures) > 2 and all(
        a.isdecimal() and b == str(int(a) + 1) for a, b in pairwise(figures)
    )
    is_data = bool(row[0]) and all(map(is_number, figures)) and _has_figures(figures)
    return is_data and not (counts_up and below)


def _spans(header: Row, row: Row) -> bool:
    """The labels' own header may be merged down from the top row."""
    return any(row[1:]) and not (row[0] and header[0])


def _continues_header(header: Row, row: Row) -> bool:
    if is_shared_unit(header, row):
        return False
    words = [cell for cell in row[1:] if cell == "%" or not is_gap(cell)]
    is_open = not row[0] or not header[0] or "" in header[1:]
    has_figures = _has_figures([cell for cell in row if not is_unit(cell)])  # "£000" is none
    return bool(words) and is_open and not has_figures and not (row[0] and period_in(row[0]))
