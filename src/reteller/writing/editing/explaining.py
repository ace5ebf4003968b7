"""A query in the words of one table: "Quay in June less Quay in May"."""

from __future__ import annotations

from typing import Any

from reteller.language.dates import find_periods
from reteller.language.numbers import ordinal
from reteller.query.aggregates import OverPeriods, OverRows, Summary
from reteller.query.cast import Cast, Role
from reteller.query.labels import Label, Words
from reteller.query.measures import CellValue, Earlier
from reteller.query.nodes import Node
from reteller.query.queries import Query
from reteller.query.rankings import Ranked
from reteller.query.roles import EACH, Named
from reteller.query.selections import Peers, Selection
from reteller.query.timelines import back_gloss


def explained(query: Query[Any], cast: Cast) -> str:
    if isinstance(query, Label) and isinstance(query.row, Ranked):
        return f"whichever is {_place(query.row)} by {_in(query.row.ranking.by, cast).gloss()}"
    if isinstance(query, Label) and isinstance(query.row, Named):
        return f"always {query.row.gloss()}"
    return " ".join(_in(query, cast).gloss().split())


def _in(node: Any, cast: Cast) -> Any:
    """The node, with each cell and role replaced by the words for it."""

    def change(part: Node) -> Node | None:
        match part:
            case Earlier(measure, back):
                cell = next(measure.find(CellValue), None)
                is_dated = cell and _when(cell, cast.after(back))
                told = _in(measure, cast.after(back))
                return told if is_dated else Words(f"{told.gloss()} {back_gloss(back)}")
            case OverPeriods(measure=CellValue() as cell):
                return part.swapped({cell: Words(_cell(cell, cast, ""))})
            case OverPeriods():
                return part
            case OverRows(Summary.SUM, CellValue() as cell, rows) if _is_all(rows):
                return Words(" ".join(["the total", cell.column.label, _when(cell, cast)]))
            case CellValue():
                return Words(_cell(part, cast, _when(part, cast)))
            case Role() if part != EACH:
                return Words(_row(part, cast))
        return None

    return node.mapped(change)


def _is_all(rows: Selection) -> bool:
    return isinstance(rows, Peers) and rows == Peers(rows.sheet)


def _cell(cell: CellValue, cast: Cast, when: str) -> str:
    row = "" if cell.row == EACH and not cast.each else _row(cell.row, cast)
    what = " of ".join(filter(None, [cell.column.label, row])) or "the figure"
    return f"{what} {when}".strip()


def _when(cell: CellValue, cast: Cast) -> str:
    sheet, period = cast.sheet(cell.timeline.sheet), cast.period(cell.timeline)
    if not sheet or not period or period not in sheet.periods or len(sheet.periods) < 2:
        return ""
    label = sheet.periods[period].text  # which may name a measure too: "Sales May"
    rests = (label.replace(own.label, "").strip(" ()") for own in sheet.columns if own.label)
    dates = (own.text for own in find_periods(label, label=True))
    return f"in {next(dates, None) or min(filter(None, rests), key=len, default=label)}"


def _row(role: Role, cast: Cast) -> str:
    row = cast[role]
    if isinstance(role, Ranked):
        return f"the {_place(role)}" + (f" ({row.label})" if row else "")
    return row.label if row and not isinstance(role, Named) else role.gloss()


def _place(role: Ranked) -> str:
    place = f"{ordinal(role.place, in_words=True)} " * (role.place > 1)
    return f"{place}{'lowest' if role.ranking.lowest else 'highest'}"
