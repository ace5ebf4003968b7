"""Read a formula as a query. Python's parser gives its tree; nothing in it is ever run."""

from __future__ import annotations

import ast
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from reteller.errors import InputError
from reteller.query.calls import Call
from reteller.query.conditions import Either
from reteller.query.functions import FUNCTIONS, Functions
from reteller.query.labels import Words
from reteller.query.measures import Computed, Constant, Negated, Operation, Test
from reteller.query.nodes import Node
from reteller.query.roles import EACH, Named
from reteller.query.selections import Listed
from reteller.query.sorts import Sort, sort_of
from reteller.query.tallies import Condition
from reteller.tables.labels import make_heading
from reteller.tables.table import Table

LONGEST = 2_000  # characters of a formula
DEEPEST = 20  # levels of nesting
OPERATIONS: dict[object, Operation] = {
    ast.Add: Operation.SUM,
    ast.Sub: Operation.DIFFERENCE,
    ast.Mult: Operation.PRODUCT,
    ast.Div: Operation.RATIO,
}
COMPARISONS: dict[object, str] = {
    ast.Gt: ">", ast.GtE: ">=", ast.Lt: "<", ast.LtE: "<=", ast.Eq: "==", ast.NotEq: "!=",
}  # fmt: skip


def parse_formula(
    text: str, table: Table, sort: Sort = Sort.NUMBER, names: Mapping[str, Node] | None = None
) -> Any:
    """`names` are the roles, rankings and measures that a style has defined."""
    try:
        if len(text) > LONGEST:
            raise ValueError(f"it is over the limit of {LONGEST:,} characters")
        return _Parser(table, names or {}).read(ast.parse(text.strip(), mode="eval").body, sort)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        cause = error.msg if isinstance(error, SyntaxError) else error
        raise InputError(f"can't read the formula {text[:80]}: {cause}") from error


class _Parser:
    def __init__(self, table: Table, names: Mapping[str, Node]) -> None:
        self.functions, self.names, self.depth = Functions(table), names, 0

    def read(self, node: ast.expr, sort: Sort) -> Node:
        self.depth += 1
        if self.depth > DEEPEST:
            raise ValueError(f"it is nested deeper than the limit of {DEEPEST} levels")
        found = self._node(node, sort)
        self.depth -= 1
        if sort_of(found) not in sort:
            raise ValueError(f"{ast.unparse(node)[:40]} should be {sort.words}")
        return found

    def _number(self, node: ast.expr) -> Any:
        return self.read(node, Sort.NUMBER)

    def _node(self, node: ast.expr, sort: Sort) -> Node:
        match node:
            case ast.Constant(str(text)):
                return Named(text) if Sort.ROW in sort and Sort.WORDS not in sort else Words(text)
            case ast.Name(name) if name in self.names or name == "each":
                return self.names.get(name, EACH)
            case ast.Attribute(ast.Name(owner), name) if f"{owner}.{name}" in self.names:
                return self.names[f"{owner}.{name}"]
            case ast.List(members) if members:
                roles: Any = tuple(self.read(member, Sort.ROW) for member in members)
                return Listed(roles)
            case ast.Compare(left, [sign], [right]) if type(sign) in COMPARISONS:
                return self._comparison(left, COMPARISONS[type(sign)], right, sort)
            case ast.Call(ast.Name(name)) if name in FUNCTIONS:
                call = Call(node, name, self.read)
                found = FUNCTIONS[name](self.functions, call)
                call.finish()
                return found
        return self._arithmetic(node)

    def _arithmetic(self, node: ast.expr) -> Node:
        match node:
            case ast.Constant(int() | float() as value) if abs(value) < 10**18:
                return Constant(Decimal(str(+value)))
            case ast.UnaryOp(ast.USub(), operand):
                inner = self._number(operand)
                return Constant(-inner.number) if isinstance(inner, Constant) else Negated(inner)
            case ast.BinOp(left, sign, right) if type(sign) in OPERATIONS:
                return Computed(OPERATIONS[type(sign)], self._number(left), self._number(right))
            case ast.BoolOp(ast.Or(), tests):
                return Either(tuple(map(self._number, tests)))
            case ast.BoolOp(ast.And(), [first, *others]):
                both = self._number(first)
                for other in others:
                    both = Computed(Operation.PRODUCT, both, self._number(other))
                return both  # type: ignore[no-any-return]
        raise ValueError(f"{ast.unparse(node)[:40]} is not a cell, a number or a known function")

    def _comparison(self, left: ast.expr, comparison: str, right: ast.expr, sort: Sort) -> Node:
        match left:
            case ast.Call(ast.Name("field"), [ast.Constant(str(column))], []):
                value: Any = self.read(right, Sort.NUMBER | Sort.WORDS)
                if not isinstance(value, Constant | Words):
                    raise ValueError("a field is compared with a number, or with words in quotes")
                wanted = value.number if isinstance(value, Constant) else value.text
                return Condition(make_heading(column), comparison, wanted)
        first: Any = self.read(left, Sort.NUMBER | Sort.WORDS)
        second: Any = self.read(right, sort_of(first))
        return Test(first, comparison, second)
