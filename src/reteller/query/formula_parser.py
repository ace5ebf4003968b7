"""Read a formula as an expression. Python's parser gives its tree; nothing in it is ever run."""

from __future__ import annotations

import ast
from collections.abc import Collection
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar

from reteller.errors import InputError
from reteller.query.aggregates import Aggregate, Summary
from reteller.query.expressions import At, Computed, Constant, Number, Operation, Test, Times
from reteller.query.roles import Named, Role, Roles
from reteller.tables.labels import label_words, make_heading
from reteller.tables.table import Axis, Heading, Sheet, Table

T = TypeVar("T")
LONGEST, DEEPEST = 1_000, 20
OPERATIONS: dict[object, Operation] = {
    ast.Add: Operation.SUM,
    ast.Sub: Operation.DIFFERENCE,
    ast.Mult: Operation.PRODUCT,
    ast.Div: Operation.RATIO,
    "change": Operation.CHANGE,
    "share": Operation.SHARE,
}
COMPARISONS: dict[object, str] = {
    ast.Gt: ">", ast.GtE: ">=", ast.Lt: "<", ast.LtE: "<=", ast.Eq: "==", ast.NotEq: "!=",
}  # fmt: skip
SUMMARIES = {summary.name.lower(): summary for summary in Summary}
PLACES = ("column", "section", "nth", "nth_column", "back", "track", "sheet", "rescale")


class Formula(NamedTuple):
    expression: Number
    named: frozenset[Role]  # rows that stay on their names, even where the text ranks them


def parse_formula(text: str, table: Table, roles: Roles) -> Formula:
    parser = _Parser(table, roles)
    try:
        if len(text) > LONGEST:
            raise ValueError(f"it is over the limit of {LONGEST:,} characters")
        expression = parser.number(ast.parse(text.strip(), mode="eval").body, 0)
        if not any(expression.roles()):
            raise ValueError("it names no cell")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        cause = error.msg if isinstance(error, SyntaxError) else error
        raise InputError(f"can't read the formula {text[:80]}: {cause}") from error
    return Formula(expression, frozenset(parser.named))


class _Options:
    def __init__(self, keywords: list[ast.keyword], allowed: Collection[str]) -> None:
        self.nodes = {keyword.arg: keyword.value for keyword in keywords}
        if unknown := [name for name in self.nodes if name not in allowed]:
            raise ValueError(f"{unknown[0]} is not one of: {', '.join(allowed)}")

    def get(self, name: str, default: T) -> T:
        node = self.nodes.get(name)
        return default if node is None else _literal(node, type(default))


def _literal(node: ast.expr, kind: type[T]) -> T:
    match node:
        case ast.Constant(value) if type(value) is kind:
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number))) if kind is int:
            negative: Any = -number
            return negative  # type: ignore[no-any-return]
    raise ValueError(
        f"{ast.unparse(node)} should be {'a whole number' if kind is int else 'in quotes'}"
    )


def _is_each(node: ast.expr | None) -> bool:
    return isinstance(node, ast.Name) and node.id == "each"


class _Parser:
    def __init__(self, table: Table, roles: Roles) -> None:
        self.table, self.roles = table, roles
        self.named: set[Role] = set()
        self.like: str | None = None  # inside a sum, a mean or a count: a row of the group
        self.each: Role | None = None

    def number(self, node: ast.expr, depth: int) -> Number:
        if depth > DEEPEST:
            raise ValueError(f"it is nested deeper than the limit of {DEEPEST} levels")

        def inner(part: ast.expr) -> Number:
            return self.number(part, depth + 1)

        match node:
            case ast.Constant(int() | float() as value) if abs(value) < 10**18:
                return Constant(Decimal(str(+value)))
            case ast.UnaryOp(ast.USub(), operand):
                return Times(inner(operand), -1)
            case ast.BinOp(left, sign, right) if type(sign) in OPERATIONS:
                return Computed(OPERATIONS[type(sign)], inner(left), inner(right))
            case ast.Compare(left, [sign], [right]) if type(sign) in COMPARISONS:
                return Test(inner(left), COMPARISONS[type(sign)], inner(right))
            case ast.Call(ast.Name(name), [left, right], []) if name in OPERATIONS:
                return Computed(OPERATIONS[name], inner(left), inner(right))
            case ast.Call(ast.Name("cell"), [row], keywords):
                return self._cell(row, _Options(keywords, PLACES))
            case ast.Call(ast.Name(name), [measure], keywords) if name in SUMMARIES:
                options = _Options(keywords, ("same", "like"))
                return self._aggregate(SUMMARIES[name], measure, options, depth)
        raise ValueError(f"{ast.unparse(node)[:40]} is not a cell, a number or a known function")

    def _aggregate(self, summary: Summary, node: ast.expr, options: _Options, depth: int) -> Number:
        if self.like is not None:
            raise ValueError("one sum, mean or count can't be inside another")
        self.like = options.get("like", "")
        measure = self.number(node, depth + 1)
        over, self.each, self.like = self.each, None, None
        if not over:
            raise ValueError(f"{summary.name.lower()} needs a cell with each as its row or back")
        group = None
        if same := options.get("same", ""):
            column = _find(over.sheet.attributes, same, "", 1)
            if not column:
                raise ValueError(f"{over.sheet.name} has no column of text {same!r}")
            group = self.roles.of(over.sheet, Axis.COLUMN, column)
        return Aggregate(summary, measure, over, group)

    def _cell(self, node: ast.expr, options: _Options) -> At:
        match node:
            case ast.Call(ast.Name("ranked"), [name], []):
                label = _literal(name, str)
            case _:
                label = self.like or "" if _is_each(node) else _literal(node, str)
        section, column = options.get("section", ""), options.get("column", "")
        sheet = self._sheet(options.get("sheet", ""), label, section, column)
        if _is_each(node):
            members = [r for r in sheet.rows if not r.is_total] or sheet.rows
            alike = (
                r for r in members if r.section_words == make_heading("", section).section_words
            )
            member = _find(members, label, section, 1) or next(alike, members[0])
            row = self._each(Role(sheet, Axis.ROW, member))
        else:
            row = self._role(sheet, Axis.ROW, label, section, options.get("nth", 1))
            self.named |= set() if isinstance(node, ast.Call) else {row}
        if "column" not in options.nodes and len(sheet.columns) > 1:
            raise ValueError(f"give column, such as column={sheet.columns[0].label!r}")
        column = options.get("column", sheet.columns[0].label)
        across = self._role(sheet, Axis.COLUMN, column, "", options.get("nth_column", 1))
        return At(row, across, self._period(sheet, options), _rescale(options))

    def _each(self, role: Role) -> Role:
        if self.like is None:
            raise ValueError("each belongs inside sum, mean or count")
        self.each = self.each or role
        if (self.each.sheet, self.each.axis) != (role.sheet, role.axis):
            raise ValueError("each has to run over the rows or the periods of one sheet")
        return self.each

    def _sheet(self, name: str, row: str, section: str, column: str) -> Sheet:
        """By its labels if not by its name, which changes with the file's."""
        return max(
            self.table.sheets,
            key=lambda sheet: (
                sheet.name == name,
                bool(_find(sheet.columns, column, "", 1)),
                bool(_find(sheet.rows, row, section, 1)),
            ),
        )

    def _role(self, sheet: Sheet, axis: Axis, label: str, section: str, nth: int) -> Role:
        if heading := _find(sheet.headings(axis), label, section, nth):
            return self.roles.of(sheet, axis, heading)
        heading = make_heading(label, section)  # only the new table may have it
        return Role(sheet, axis, heading, Named(heading))

    def _period(self, sheet: Sheet, options: _Options) -> Role | None:
        if not sheet.periods and not options.nodes.keys() & {"back", "track"}:
            return None
        track = dict(enumerate(sheet.tracks.values(), 1)).get(options.get("track", 1))
        if not track or not (latest := sheet.latest(track[0])):
            raise ValueError(f"{sheet.name} has no such run of periods")
        if _is_each(options.nodes.get("back")):
            return self._each(Role(sheet, Axis.PERIOD, latest))
        place = sheet.place(latest) - options.get("back", 0)
        if place not in range(len(track)):
            raise ValueError(f"{sheet.name} has no period so far from its latest")
        return self.roles.when(sheet, track[place])


def _find(headings: list[Heading], label: str, section: str, nth: int) -> Heading | None:
    words, within = label_words(label), label_words(section)
    found = [h for h in headings if h.words == words and h.repeat == nth - 1]
    exact = (heading for heading in found if heading.section_words == within)
    return next(exact, found[0] if len(found) == 1 and not section else None)


def _rescale(options: _Options) -> tuple[int, int]:
    match options.nodes.get("rescale"):
        case None:
            return 0, 0
        case ast.Tuple([noted, meant]) if all(0 <= _literal(n, int) <= 4 for n in (noted, meant)):
            return _literal(noted, int), _literal(meant, int)
    raise ValueError("rescale takes two powers of a thousand, such as (0, 2)")
