"""What every part of a query has: parts of its own, one formula and one gloss."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, ClassVar, Self, TypeVar

from reteller.tables.table import Sheet

N = TypeVar("N", bound="Node")


class NoFormulaError(Exception):
    """A domain's own query, for which formulas have no words."""


@dataclass(frozen=True)
class Naming:
    """What a formula may leave unsaid: the only sheet's name, and roles that have a name."""

    has_sheets: bool = False
    roles: Mapping[Node, str] = field(default_factory=dict)

    def sheet(self, sheet: Sheet) -> str | None:
        return sheet.name if self.has_sheets else None

    def of(self, part: object) -> str:
        if isinstance(part, Node):
            return self.roles.get(part) or part.as_formula(self)
        if isinstance(part, list):
            return f"[{', '.join(map(self.of, part))}]"
        return repr(str(part) if isinstance(part, str) else part)

    def call(self, name: str, *arguments: object, **options: object) -> str:
        """Options that are None or False are left out."""
        named = (
            f"{key}={self.of(value)}"
            for key, value in options.items()
            if value is not None and value is not False
        )
        return f"{name}({', '.join([*map(self.of, arguments), *named])})"


class Node:
    """Subclasses are frozen dataclasses. Fields that are nodes, or tuples of them, are parts."""

    provides_each: ClassVar[bool] = False  # it goes through rows, and hands each to its parts
    gives_words: ClassVar[bool] = False  # of a domain's own query, which is otherwise a number

    def as_formula(self, naming: Naming) -> str:
        raise NoFormulaError

    def gloss(self) -> str:
        """The same in plain words."""
        return "a value of the table"

    def parts(self) -> Iterator[Node]:
        for name in _field_names(self):
            value = getattr(self, name)
            for part in value if type(value) is tuple else (value,):
                if isinstance(part, Node):
                    yield part

    def walk(self) -> Iterator[Node]:
        yield self
        for part in self.parts():
            yield from part.walk()

    def find(self, kind: Callable[..., N]) -> Iterator[N]:
        wanted: Any = kind  # a class, which may be abstract
        return (node for node in self.walk() if isinstance(node, wanted))

    def mapped(self, change: Callable[[Node], Node | None]) -> Self:
        """A copy with each outermost node replaced by what `change` returns for it, if any."""
        own: Any = self
        if other := change(self):
            own = other
        elif names := _field_names(self):
            own = replace(own, **{name: _mapped(getattr(self, name), change) for name in names})
        return own  # type: ignore[no-any-return]

    def swapped(self, swaps: Mapping[Any, Node]) -> Self:
        return self.mapped(swaps.get)


def _mapped(value: Any, change: Callable[[Node], Node | None]) -> Any:
    if type(value) is tuple:
        return tuple(_mapped(part, change) for part in value)
    return value.mapped(change) if isinstance(value, Node) else value


def _field_names(node: Any) -> tuple[str, ...]:
    return _fields_of(node.__class__)


@cache
def _fields_of(kind: Any) -> tuple[str, ...]:
    """A node that is compared by identity, such as a domain's role, has no parts."""
    is_plain_data = hasattr(kind, "__dataclass_fields__") and kind.__dataclass_params__.eq
    return tuple(part.name for part in fields(kind)) if is_plain_data else ()


def formula_of(node: Node, naming: Naming) -> str:
    """Empty if it has none."""
    try:
        return node.as_formula(naming)
    except NoFormulaError:
        return ""
