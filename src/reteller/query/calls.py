"""The arguments of one call in a formula, checked as they are taken."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import Any, TypeVar

from reteller.query.sorts import Sort

T = TypeVar("T")
Kind = type | Sort  # of a literal, or of a query
KINDS: dict[type, str] = {int: "a whole number", str: "in quotes", bool: "True or False"}


class Call:
    """`read` turns an argument into a node of the kind asked for."""

    def __init__(self, node: ast.Call, name: str, read: Callable[[ast.expr, Sort], Any]) -> None:
        self.name, self._read = name, read
        self._arguments = list(node.args)
        self._options = {keyword.arg: keyword.value for keyword in node.keywords}
        self._offered: list[str] = []

    def peek(self, option: str | None = None) -> ast.expr | None:
        return self._options.get(option) if option else next(iter(self._arguments), None)

    def next(self, kind: Kind) -> Any:
        if not self._arguments:
            raise ValueError(f"{self.name} needs more arguments")
        return self._value(self._arguments.pop(0), kind)

    def rest(self, kind: Kind) -> list[Any]:
        return [self.next(kind) for _ in list(self._arguments)]

    def get(self, option: str, default: T) -> T:
        """A literal of the default's type."""
        found: T | None = self.optional(option, type(default))
        return default if found is None else found

    def optional(self, option: str, kind: Kind) -> Any:
        node = self.take(option)
        return None if node is None else self._value(node, kind)

    def needed(self, option: str, kind: Kind) -> Any:
        if (found := self.optional(option, kind)) is None:
            raise ValueError(f"{self.name} needs {option}=")
        return found

    def listed(self, option: str, kind: Kind) -> tuple[Any, ...]:
        node = self.take(option)
        parts = node.elts if isinstance(node, ast.List | ast.Tuple) else [node] if node else []
        return tuple(self._value(part, kind) for part in parts)

    def take(self, option: str) -> ast.expr | None:
        self._offered.append(option)
        return self._options.pop(option, None)

    def finish(self) -> None:
        if self._arguments:
            raise ValueError(f"{self.name} has too many arguments")
        if self._options:
            allowed = ", ".join(dict.fromkeys(self._offered)) or "nothing"
            raise ValueError(f"{next(iter(self._options))} is not one of: {allowed}")

    def _value(self, node: ast.expr, kind: Kind) -> Any:
        return self._read(node, kind) if isinstance(kind, Sort) else literal(node, kind)


def literal(node: ast.expr, kind: type[T]) -> T:
    value: Any = None
    match node:
        case ast.Constant(constant):
            value = constant
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number))):
            value = -number
    if type(value) is not kind:
        raise ValueError(f"{ast.unparse(node)[:40]} should be {KINDS[kind]}")
    return value
