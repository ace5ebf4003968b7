"""A claim's new words as a piece of the report, with the verdict of reading them back."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from reteller.query.aggregates import OverPeriods, OverRows, history_of
from reteller.query.cast import Cast, Role
from reteller.query.measures import CellValue, Computed, Earlier, Operation
from reteller.query.nodes import Node
from reteller.query.queries import Query, Value
from reteller.query.rankings import Ranked
from reteller.query.roles import Named
from reteller.query.selections import Those
from reteller.statements.claims import Claim, Wording
from reteller.statements.figure_form import FigureForm
from reteller.tables.table import Cell
from reteller.writing.draft import Piece


def piece_for(claim: Claim, cast: Cast, value: Value[Any], wording: Wording) -> Piece:
    printed = claim.form.read_back(wording.text)
    is_true = not printed or printed.holds(value.content)
    parts = [
        (span, piece_for(own, scope, found, Wording(span.of(wording.text))))
        for span, own, scope in wording.parts
        if (found := own.query.evaluate(scope))
    ]
    return Piece(
        claim.span,
        wording.text,
        claim,
        None if parts else "true" if is_true else "false",
        None if parts else claim.form.expected(value.content),
        tuple(dict.fromkeys(value.cells)),
        working=claim.query.working(cast),
        parts=parts,
    )


def plain_piece(claim: Claim, cast: Cast) -> Piece | None:
    """The claim's plain words, if it has no value because no row passes its test."""
    passing = next((rows.evaluate(cast) for rows in claim.query.find(Those)), None)
    if not claim.instead or not passing or passing.content:
        return None
    return Piece(
        *claim.instead, claim, "true", claim.instead.text, tuple(dict.fromkeys(passing.cells))
    )


def why_not(claim: Claim, cast: Cast, prose: str, *, has_value: bool) -> str:
    said = claim.span.of(prose)
    if has_value:
        form, value = claim.form, claim.query.content(cast)
        if isinstance(form, FigureForm) and form.is_a_size and isinstance(value, Decimal):
            return (
                f"“{said}” would now be negative, {form.expected(value)}, which these words can't "
                "tell: if only its size is meant, put its formula in abs()"
            )
        return f"“{said}” is not true of the new table"
    for cell in claim.query.find(CellValue):
        sheet, member = cell.timeline.sheet, cast[cell.row]
        if (
            isinstance(cell.row, Named)
            and cell.row.label
            and not (member and cast.row(sheet, member))
        ):
            return f"the new table has no row for {cell.row.gloss()}"
    if any(not cast[role] for role in claim.query.find(Ranked)):
        return f"no row of the new table has the place of “{said}”"
    if empty := next(_empty_cells(claim.query, cast), None):
        place = " › ".join(filter(None, (empty.row, empty.column)))
        return f"the new table has no value for {place}: fill that cell, with 0 if there was none"
    return f"the new table has no value in place of “{said}”"


def _empty_cells(node: Node, cast: Cast) -> Iterator[Cell]:
    """The empty cells that leave a query without a value."""
    if isinstance(node, Query) and node.evaluate(cast):
        return
    if isinstance(node, CellValue):
        sheet, address = cast.sheet(node.timeline.sheet), node.address(cast)
        yield from [sheet.empty[address]] if sheet and address in sheet.empty else ()
    elif isinstance(node, Earlier):
        yield from _empty_cells(node.measure, cast.after(node.back))
    elif isinstance(node, OverRows):
        for row in node.rows.content(cast) or ():
            yield from _empty_cells(node.measure, cast.for_row(row))
    elif isinstance(node, OverPeriods):
        for period in history_of(cast, node.measure, node.window):
            yield from _empty_cells(node.measure, cast.after(period))
    else:
        for part in node.parts():
            yield from _empty_cells(part, cast)


def compares_a_cell_with_itself(claim: Claim, cast: Cast) -> bool:
    """The row that the leader is compared with may be the new leader."""
    for gap in claim.query.find(Computed):
        is_of_two_rows = set(gap.left.find(Role)) != set(gap.right.find(Role))
        if gap.operation is Operation.DIFFERENCE and is_of_two_rows:
            left, right = (side.evaluate(cast) for side in (gap.left, gap.right))
            if left and right and len(left.cells) == 1 and left.cells == right.cells:
                return True
    return False
