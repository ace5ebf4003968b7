"""The functions of the formula language, each building its query. docs/formulas.md lists them."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from reteller.language.dates import find_periods
from reteller.query.aggregates import OverPeriods, OverRows, RowCount, Summary
from reteller.query.calls import Call, literal
from reteller.query.cast import Cast, Role
from reteller.query.conditions import Known, Provided
from reteller.query.dates import AsOf, DateIn, DateOf, Days, LastPeriod, MonthsSoFar, When
from reteller.query.labels import CellText, Label
from reteller.query.measures import (
    Agreed,
    CellValue,
    Computed,
    Operation,
    Revised,
    Size,
    Test,
    earlier,
)
from reteller.query.nodes import Node
from reteller.query.queries import Measure
from reteller.query.rankings import Besides, Place, Ranked, Ranking, RankOf, Top
from reteller.query.roles import EACH, InSection, Named
from reteller.query.selections import Groups, Others, Peers, Selection, Those
from reteller.query.sorts import Sort
from reteller.query.tallies import Condition, FieldAt, Tally
from reteller.query.timelines import (
    AllPeriods,
    Back,
    Landmark,
    Last,
    Since,
    Timeline,
    Window,
    YearToDate,
)
from reteller.tables.labels import label_words, make_heading
from reteller.tables.records import Grain
from reteller.tables.table import Heading, Sheet, Table


class Functions:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._runs_over_periods = False  # by `back=each`, within the aggregate being read

    def cell(self, call: Call) -> Node:
        row, column = self._row(call), call.optional("column", str)
        sheet = self._sheet(call, row, column)
        if isinstance(row, Named) and column and _are_swapped(sheet, row, column):
            row, column = Named(column), row.label
        if column is None and len(sheet.columns) != 1:
            labels = [heading.label for heading in sheet.columns] or ["Sales"]
            raise ValueError(f"give column, such as column={labels[0]!r}")
        nth = call.get("nth_column", 1)
        heading = sheet.columns[0] if column is None else _column(sheet.columns, column, nth)
        timeline = self._timeline(call, sheet)
        rescale: tuple[Any, ...] = call.listed("rescale", int) or (0, 0)
        if len(rescale) != 2 or not all(0 <= power <= 4 for power in rescale):
            raise ValueError("rescale takes two powers of a thousand, such as (0, 2)")
        return earlier(CellValue(timeline, row, heading, rescale), self._back(call, sheet))

    def row(self, call: Call) -> Node:
        return self._row(call)

    def _row(self, call: Call) -> Role:
        role: Role = call.next(Sort.ROW)
        section, nth = call.get("section", ""), call.get("nth", 1)
        if isinstance(role, Named):
            return replace(role, section=section or role.section, repeat=max(nth - 1, role.repeat))
        return InSection(role, section) if section else role

    def _sheet(self, call: Call, row: Role | None = None, *columns: str | None) -> Sheet:
        """The sheet of that name or, since a file's name changes, the one with its labels."""
        name, wanted = call.get("sheet", ""), [label_words(c) for c in columns if c]

        def fit(sheet: Sheet) -> tuple[bool, int, bool]:
            headings = {heading.words for heading in (*sheet.columns, *sheet.attributes)}
            words = row.heading.words if isinstance(row, Named) else None
            has_row = any(heading.words == words for heading in sheet.rows)
            return sheet.name == name, len(headings.intersection(wanted)), has_row

        return max(self.table.sheets, key=fit)

    def _timeline(self, call: Call, sheet: Sheet) -> Timeline:
        track, per = call.get("track", 1), call.optional("per", str)
        if not 0 < track <= max(1, len(sheet.tracks)):
            raise ValueError(f"{sheet.name} has no such run of periods")
        if per and per not in get_args(Grain):
            raise ValueError(f"per is one of: {', '.join(get_args(Grain))}")
        grain: Any = per
        return Timeline(sheet, track - 1, grain)

    def _back(self, call: Call, sheet: Sheet | None = None) -> Back:
        node = call.take("back")
        if node and sheet and not sheet.periods and not sheet.is_export:
            raise ValueError(f"{sheet.name} has no periods to go back in")
        match node:
            case None:
                return 0
            case ast.Name("each"):
                self._runs_over_periods = True
                return 0
            case ast.Constant(str(name)):
                if name not in (names := [landmark.value for landmark in Landmark]):
                    raise ValueError(f"back is a number or one of: {', '.join(map(repr, names))}")
                return Landmark(name)
        steps = literal(node, int)
        if sheet and sheet.periods and abs(steps) >= len(sheet.periods):
            raise ValueError(f"{sheet.name} has no period so far from its latest")
        return steps

    def earlier(self, call: Call) -> Node:
        has_back = call.peek("back") is not None
        return earlier(call.next(Sort.NUMBER), self._back(call) if has_back else 1)

    def aggregate(self, call: Call, summary: Summary) -> Node:
        outer, self._runs_over_periods = self._runs_over_periods, False
        first: Any = call.next(Sort.NUMBER | Sort.ROWS if summary is Summary.COUNT else Sort.NUMBER)
        is_of_periods, self._runs_over_periods = self._runs_over_periods, outer
        if isinstance(first, Selection):
            return RowCount(first)
        over: Any = call.optional("over", Sort.ROWS | Sort.WINDOW)
        if is_of_periods or isinstance(over, Window):
            return OverPeriods(summary, first, over if isinstance(over, Window) else AllPeriods())
        if EACH not in first.walk():
            raise ValueError(
                f"{call.name} needs a cell with each as its row, or over= some periods"
            )
        return OverRows(summary, first, over or self._implied_rows(call, first))

    def _implied_rows(self, call: Call, measure: Measure) -> Selection:
        """Those of the first cell's sheet and section that have the `same` text as `like`."""
        cell = next((c for c in measure.find(CellValue) if EACH in c.row.walk()), None)
        if not cell:
            raise ValueError(f"{call.name} needs over=")
        sheet = cell.timeline.sheet
        peers = Peers(sheet, cell.row.section if isinstance(cell.row, InSection) else "")
        same, like = call.get("same", ""), call.get("like", "")
        if not same:
            return peers
        column = _column(sheet.attributes, same, must_exist=sheet)
        own, other = (CellText(sheet, role, column) for role in (EACH, Named(like)))
        return Those(peers, Test(own, "==", other))

    def tally(self, call: Call, summary: Summary) -> Node:
        column = call.next(str) if summary is not Summary.COUNT or call.peek() else None
        where: tuple[Condition, ...] = call.listed("where", Sort.CONDITION)
        by, group = call.optional("by", str), call.optional("group", Sort.ROW)
        if bool(by) != bool(group):
            raise ValueError("by= and group= go together, such as by='Region', group='North'")
        sheet = self._sheet(call, None, column, by, *(test.column.label for test in where))
        field = partial(_column, _fields(sheet), must_exist=sheet)
        return Tally(
            self._timeline(call, sheet),
            summary,
            field(column) if column else None,
            tuple(replace(test, column=field(test.column.label)) for test in where),
            field(by) if by else None,
            group,
        )

    def rows(self, call: Call) -> Node:
        total = _named(call.optional("adding_to", Sort.ROW))
        but = tuple(filter(None, map(_named, call.listed("but", Sort.ROW))))
        sheet = self._sheet(call, total)
        if stray := next((row for row in but if not Cast().row(sheet, row.heading)), None):
            raise ValueError(f"{sheet.name} has no row {stray.label!r}")
        return Peers(sheet, call.get("section", ""), total, call.get("starting", ""), but)

    def groups(self, call: Call) -> Node:
        column = call.next(str)
        sheet = self._sheet(call, None, column)
        return Groups(sheet, _column(_fields(sheet), column, must_exist=sheet))

    def ranking(self, call: Call) -> Node:
        favoured = tuple(filter(None, map(_named, call.listed("ties_to", Sort.ROW))))
        among, by = call.next(Sort.ROWS), call.needed("by", Sort.NUMBER)
        then = call.listed("then", Sort.NUMBER)
        return Ranking(among, by, call.get("lowest", False), favoured, then)

    def others(self, call: Call) -> Node:
        return Others(call.next(Sort.ROWS), call.listed("but", Sort.ROW))

    def ranked(self, call: Call) -> Node:
        match call.peek():
            case ast.Constant(str()):  # the reader gives it the rank that the text does
                return Named(call.next(str), follows_rank=True)
        return Ranked(place=_positive(call.next(int)), ranking=call.next(Sort.RANKING))

    def besides(self, call: Call) -> Node:
        named = _named(call.next(Sort.ROW))
        assert named
        return Besides(named, call.next(Sort.RANKING), _positive(call.next(int)))

    def top(self, call: Call) -> Node:
        count = call.optional("count", int)
        return Top(call.next(Sort.RANKING), None if count is None else _positive(count))

    def name(self, call: Call) -> Node:
        row: Role = call.next(Sort.ROW)
        return Label(self._sheet(call, row), row)

    def text(self, call: Call) -> Node:
        row, column = self._row(call), call.needed("column", str)
        sheet = self._sheet(call, row, column)
        return CellText(sheet, row, _column([*sheet.attributes, *sheet.columns], column))

    def field_at(self, call: Call) -> Node:
        column, extreme = call.next(str), _extreme(call, Tally)
        sheet = extreme.timeline.sheet
        return FieldAt(_column(_fields(sheet), column, must_exist=sheet), extreme)

    def period(self, call: Call) -> Node:
        return When(self._timeline(call, self._dated_sheet(call)), self._back(call))

    def last_period(self, call: Call) -> Node:
        return LastPeriod(self._timeline(call, self._dated_sheet(call)))

    def _dated_sheet(self, call: Call) -> Sheet:
        dated = (sheet for sheet in self.table.sheets if sheet.periods or sheet.is_export)
        return self._sheet(call) if call.peek("sheet") else next(dated, self._sheet(call))

    def as_of(self, call: Call) -> Node:
        return AsOf(self._sheet(call))

    def since(self, call: Call) -> Node:
        text = call.next(str)
        found = find_periods(text, label=True)
        if len(found) != 1 or not found[0].has_year:
            raise ValueError(f"{text!r} is not one period with its year, such as 'May 2025'")
        return Since(found[0].period(), text)

    def year_to_date(self, call: Call) -> Node:
        return YearToDate(_first_month(call))

    def months_so_far(self, call: Call) -> Node:
        return MonthsSoFar(self._timeline(call, self._dated_sheet(call)), _first_month(call))

    def days(self, call: Call) -> Node:
        return Days(self._timeline(call, self._dated_sheet(call)))


def _are_swapped(sheet: Sheet, row: Named, column: str) -> bool:
    """A sheet that was turned is still the other way up in the user's file."""
    rows, columns = ({own.words for own in axis} for axis in (sheet.rows, sheet.columns))
    return row.heading.words in columns - rows and label_words(column) in rows - columns


def _fields(sheet: Sheet) -> list[Heading]:
    return [field.heading for field in sheet.records.fields]


def _column(
    headings: Iterable[Heading], label: str, nth: int = 1, *, must_exist: Sheet | None = None
) -> Heading:
    """Unless it must exist, it may be one that only the new table has."""
    wanted = replace(make_heading(label), repeat=nth - 1)
    found = next((heading for heading in headings if heading.key == wanted.key), None)
    if must_exist and not found:
        raise ValueError(f"{must_exist.name} has no column {label!r}")
    return found or wanted


def _named(role: Any) -> Named | None:
    if role is not None and not isinstance(role, Named):
        raise ValueError("a row has to be given by its label here")
    return role


def _positive(number: int) -> int:
    if number < 1:
        raise ValueError(f"{number} should be 1 or more")
    return number


def _first_month(call: Call) -> int:
    if not 1 <= (month := call.get("first_month", 1)) <= 12:
        raise ValueError("first_month is from 1 to 12")
    return month


def _extreme(call: Call, kinds: Any) -> Any:
    found: Any = call.next(Sort.NUMBER)
    if (
        not isinstance(found, kinds)
        or found.summary not in (Summary.MAX, Summary.MIN)
        or not any(found.timelines())
    ):
        raise ValueError(f"{call.name} needs a highest or a lowest value, such as max_of('Amount')")
    return found


def _operation(_: Functions, call: Call, operation: Operation) -> Node:
    return Computed(operation, call.next(Sort.NUMBER), call.next(Sort.NUMBER))


FUNCTIONS: dict[str, Callable[[Functions, Call], Node]] = {
    **{name: method for name, method in vars(Functions).items() if not name.startswith("_")},
    **{s.value: partial(Functions.aggregate, summary=s) for s in Summary},
    **{f"{s.value}_of": partial(Functions.tally, summary=s) for s in Summary},
    **{o.value[0]: partial(_operation, operation=o) for o in Operation if not o.is_infix},
    "abs": lambda _, call: Size(call.next(Sort.NUMBER)),
    "revised": lambda _, call: Revised(call.next(Sort.NUMBER), call.next(Sort.NUMBER)),
    "agreed": lambda _, call: Agreed((call.next(Sort.NUMBER), *call.rest(Sort.NUMBER))),
    "known": lambda _, call: Known((call.next(Sort.NUMBER), *call.rest(Sort.NUMBER))),
    "provided": lambda _, call: Provided(call.next(Sort.NUMBER), call.next(Sort.NUMBER)),
    "rank": lambda _, call: RankOf(Place(call.next(Sort.ROW), call.next(Sort.RANKING))),
    "those": lambda _, call: Those(call.next(Sort.ROWS), call.needed("where", Sort.NUMBER)),
    "periods": lambda _, call: AllPeriods(),
    "last": lambda _, call: Last(_positive(call.next(int))),
    "date_of": lambda _, call: DateOf(_extreme(call, OverPeriods | Tally)),
    "date_in": lambda _, call: DateIn(call.next(Sort.WORDS), call.get("day_first", False)),
}
del FUNCTIONS["aggregate"], FUNCTIONS["tally"]
