"""The lines of a body that hold no figures, but head the rows below them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from reteller.tables.cells import Row
from reteller.tables.layouts.unit_notes import is_unit, spread
from reteller.tables.values import is_gap, is_number, is_withheld

LONGEST_ROW_LABEL = 40  # characters


class Headed(NamedTuple):
    """A row of the body, with what stands over it."""

    place: int
    section: str
    units: Sequence[str]  # by column; empty if there is no caption above
    outer: str  # the caption, and the section that the row's own is within


def is_caption(row: Row) -> bool:
    """Words over the figures, with no label beside them: "percent", "Annual change"."""
    if row[0] or len(row) < 3:
        return False
    words = [cell for cell in row if cell == "%" or not (is_gap(cell) or is_withheld(cell))]
    return bool(words) and (
        all(map(is_unit, words)) or (words == [row[1]] and not is_number(row[1]))
    )


def headed_rows(
    body: Sequence[Row], label: int | None, numeric: Sequence[int], *, repeats: bool
) -> list[Headed]:
    """`repeats` is whether a label stands twice, so that sections must tell the rows apart."""
    rows: list[Headed] = []
    section = parent = caption = ""
    units: Sequence[str] = ()
    follows_section = False
    for place, row in enumerate(body):
        if is_caption(row) and all(i in numeric for i, cell in enumerate(row) if cell):
            caption = " ".join(dict.fromkeys(filter(None, row)))
            units = [cell if is_unit(cell) else "" for cell in spread(row)]
            continue
        if label == 0 and len(row) > 1 and not any(row[1:]):
            name = row[0]
            if repeats or name.endswith(":") or len(numeric) > 1:
                parent, section = section if follows_section else parent, name
                follows_section = True
            if not _may_be_a_row(name, numeric):
                continue
        else:
            follows_section = False
        rows.append(Headed(place, section, units, f"{parent} {caption}".strip()))
    return _told_apart(rows, body, label)


def _may_be_a_row(label: str, numeric: Sequence[int]) -> bool:
    """A label with nothing beside it: a row whose value is missing, unless it is a section."""
    return len(numeric) == 1 and not label.endswith(":") and len(label) < LONGEST_ROW_LABEL


def _told_apart(rows: list[Headed], body: Sequence[Row], label: int | None) -> list[Headed]:
    """A file doesn't show where an outer section ends, so it counts only if rows need it."""
    outers: dict[tuple[str, str], set[str]] = {}
    for row in rows:
        outers.setdefault((row.section, body[row.place][label or 0]), set()).add(row.outer)
    shared = {section for (section, _), found in outers.items() if len(found) > 1}
    return [
        row._replace(section=f"{row.outer} {row.section}".strip()) if row.section in shared else row
        for row in rows
    ]
