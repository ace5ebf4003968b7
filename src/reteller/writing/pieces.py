"""A claim's new words as a piece of the report, with the verdict of reading them back."""

from __future__ import annotations

from typing import Any

from reteller.query.cast import Cast, Role
from reteller.query.measures import CellValue, Computed, Operation
from reteller.query.queries import Value
from reteller.query.rankings import Ranked
from reteller.query.roles import Named
from reteller.query.selections import Those
from reteller.statements.claims import Claim, Wording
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
    """Its plain words, if it has no value because no row passes its test."""
    passing = next((rows.evaluate(cast) for rows in claim.query.find(Those)), None)
    if not claim.instead or not passing or passing.content:
        return None
    return Piece(
        *claim.instead, claim, "true", claim.instead.text, tuple(dict.fromkeys(passing.cells))
    )


def why_not(claim: Claim, cast: Cast, prose: str, *, has_value: bool) -> str:
    said = claim.span.of(prose)
    if has_value:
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
    return f"the new table has no value in place of “{said}”"


def compares_a_cell_with_itself(claim: Claim, cast: Cast) -> bool:
    """The row that the leader is compared with may be the new leader."""
    for gap in claim.query.find(Computed):
        is_of_two_rows = set(gap.left.find(Role)) != set(gap.right.find(Role))
        if gap.operation is Operation.DIFFERENCE and is_of_two_rows:
            left, right = (side.evaluate(cast) for side in (gap.left, gap.right))
            if left and right and len(left.cells) == 1 and left.cells == right.cells:
                return True
    return False
