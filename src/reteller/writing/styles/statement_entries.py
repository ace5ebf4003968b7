"""A statement as one line of a style's file, and back."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import MISSING, fields
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from reteller.language.numbers import ORDINALS
from reteller.language.periods import Period
from reteller.language.spans import Span
from reteller.query.cast import Role
from reteller.query.nodes import Naming, Node
from reteller.query.parsing import parse_formula
from reteller.query.queries import Measure, Query
from reteller.query.rankings import Besides, Ranked, Ranking
from reteller.query.roles import Named
from reteller.query.selections import Selection
from reteller.query.sorts import Sort
from reteller.query.timelines import Window
from reteller.statements.passages import KINDS
from reteller.statements.statement import Statement
from reteller.tables.table import Table
from reteller.writing.script import Script
from reteller.writing.styles.stored import Fields, find_words, occurrences

KIND_NAMES = {kind: name for name, kind in KINDS.items()}
SORTS: dict[Any, Sort] = {
    Measure: Sort.NUMBER,
    Query[str]: Sort.WORDS,
    Query[Period]: Sort.DATE,
    Role: Sort.ROW,
    Selection: Sort.ROWS,
    Ranking: Sort.RANKING,
    Window: Sort.WINDOW,
}


def definitions_for(statements: Iterable[Statement]) -> dict[Node, str]:
    """A name for each ranking and each ranked role, so that each is said, and edited, once."""
    names: dict[Node, str] = {}

    def define(node: Node) -> None:
        for part in node.parts():
            define(part)
        if isinstance(node, Ranking | Ranked | Besides) and node not in names:
            base = name = _name_for(node, names)
            count = 1
            while name in names.values():
                name = f"{base}_{(count := count + 1)}"
            names[node] = name

    for statement in statements:
        define(statement)
    return names


def names_in(script: Script) -> dict[str, Node]:
    return {name: node for node, name in definitions_for(script.all).items()}


def _name_for(node: Ranking | Ranked | Besides, names: Mapping[Node, str]) -> str:
    if isinstance(node, Ranking):
        columns = (getattr(part, "column", None) for part in node.by.walk())
        label = next((column.label for column in columns if column and column.label), "size")
        return f"by_{'_'.join(re.findall(r'[a-z0-9]+', label.lower())[:3]) or 'size'}"
    if isinstance(node, Besides):
        return f"other_{names[node.ranking]}"
    place = ORDINALS[node.place - 1] if node.place <= len(ORDINALS) else f"place_{node.place}"
    return f"{place}_{names[node.ranking]}"


def entry_of(statement: Statement, prose: str, sentence: Span, naming: Naming) -> dict[str, Any]:
    entry: dict[str, Any] = {}
    for part in fields(statement):
        value = getattr(statement, part.name)
        if value != part.default or isinstance(value, Span):
            if isinstance(value, Span):
                value = pointer_to(value, prose, sentence)
            key = KIND_NAMES[type(statement)] if part.name == "words" else part.name
            entry[key] = naming.of(value) if isinstance(value, Node) else value
    return entry


def pointer_to(span: Span, prose: str, sentence: Span) -> str | list[str | int]:
    """The words, with which of their occurrences in the sentence they are if not the first."""
    words = span.of(prose)
    places = occurrences(words, prose, sentence)
    return [words, places.index(span) + 1] if span in places[1:] else words


def words_at(name: str, pointer: object, prose: str, sentence: Span) -> Span:
    words, nth = pointer if isinstance(pointer, list) and len(pointer) == 2 else (pointer, 1)
    if not isinstance(words, str) or not isinstance(nth, int):
        raise ValueError(f'{name} should be words of the sentence, such as "5%" or ["5%", 2]')
    return find_words(words, nth, prose, sentence, "its sentence")


def statement_in(
    entry: object, prose: str, sentence: Span, table: Table | None, names: Mapping[str, Node]
) -> Statement:
    key = next(iter(entry), "") if isinstance(entry, dict) else ""
    if not isinstance(entry, dict) or key not in KINDS:
        raise ValueError(
            f"a statement starts with one of {', '.join(KINDS)}, and not {key or entry!r}"
        )
    kind, hints = KINDS[key], _hints(KINDS[key])
    given = Fields(entry, key, *(name for name in hints if name != "words")).data
    values = {
        "words" if name == key else name: _value(
            name, value, hints.get(name, Span), prose, sentence, table, names
        )
        for name, value in given.items()
    }
    needed = [
        part.name for part in fields(kind) if part.default is MISSING and part.name not in values
    ]
    if needed:
        raise ValueError(f"the {key} “{values['words'].of(prose)}” needs {' and '.join(needed)}")
    statement = kind(**values)
    if any(row.follows_rank for row in statement.find(Named)):
        raise ValueError("a statement's ranked row needs its ranking: ranked(1, ranking(…))")
    return statement


@cache
def _hints(kind: type[Statement]) -> dict[str, Any]:
    """Each field's type, without its None."""
    hints = get_type_hints(kind)
    own = {part.name: hints[part.name] for part in fields(kind)}
    return {
        name: get_args(hint)[0] if get_origin(hint) in (Union, UnionType) else hint
        for name, hint in own.items()
    }


def _value(
    name: str,
    value: Any,
    hint: Any,
    prose: str,
    sentence: Span,
    table: Table | None,
    names: Mapping[str, Node],
) -> Any:
    if hint is Span:
        return words_at(name, value, prose, sentence)
    if get_origin(hint) is Literal:
        if value not in get_args(hint):
            raise ValueError(f"{name} is one of: {', '.join(filter(None, get_args(hint)))}")
        return value
    text = Fields({name: value}, name).get(name, "" if hint in SORTS else hint())
    if hint in SORTS and not table:
        raise ValueError(f"{name} needs the example's table")
    return parse_formula(text, table, SORTS[hint], names) if hint in SORTS and table else text
