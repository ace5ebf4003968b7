"""Give a constant such as a target a new value, or a cell, in all that is held against it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from reteller.errors import InputError
from reteller.language.spans import Span
from reteller.query.measures import CellValue, Computed, Constant, Operation, Revised, Test
from reteller.query.nodes import Node
from reteller.query.queries import Measure
from reteller.query.roles import Named
from reteller.query.tallies import Condition, Tally
from reteller.statements.account import Fixed
from reteller.statements.figure_form import figure_form
from reteller.statements.level import Level
from reteller.statements.statement import Statement
from reteller.writing.editing.marking import without
from reteller.writing.editing.places import figure_at, sentence_at, statement_at, with_statements
from reteller.writing.script import Script


def revised(script: Script, words: Span, figure: str) -> Script:
    """The example keeps the old value, so that it is still proved by its own table."""
    prose, sentence = script.example.prose, sentence_at(script, words)
    own = statement_at(script.statements[sentence], words)
    if not (span := figure_at(prose, sentence, words)) or not (own is None or is_constant(own)):
        raise InputError(f"“{words.of(prose)}” is no constant: make it one first")
    span = own.words if own else span
    was, now = value_of(span.of(prose)), value_of(figure.strip())
    return with_target(script, sentence, span, Revised(Constant(was), Constant(now)))


def is_constant(statement: Statement) -> bool:
    return isinstance(statement, Fixed) or (
        isinstance(statement, Level) and isinstance(statement.formula, Revised)
    )


def with_target(script: Script, sentence: Span, words: Span, target: Measure) -> Script:
    """Another sentence follows if it holds the same measure against the same value."""
    prose, said = script.example.prose, script.statements[sentence]
    value = value_of(words.of(prose))
    if any(test.value == value for own in said for test in own.find(Condition)):
        raise InputError(
            f"{words.of(prose)} says which records count: change their formula instead"
        )
    measures = list(_held_against(said, value))
    for other, statements in script.statements.items():
        held = _held_against(statements, value)
        if other == sentence or any(_are_alike(a, b) for a in held for b in measures):
            told = (_with_value(own, value, target, prose) for own in statements)
            script = with_statements(script, other, told)
    others = without(script.statements[sentence], words, prose)
    return with_statements(script, sentence, [*others, Level(words, target)])


def value_of(text: str) -> Decimal:
    if not (form := figure_form(text)):
        raise InputError(f"“{text}” is no figure")
    return form.figure.value


def _is_target(node: Node, value: Decimal) -> bool:
    return (node.was if isinstance(node, Revised) else node) == Constant(value)


def _sides(node: Node) -> tuple[Node, ...]:
    """Of a comparison. A product only changes a unit."""
    is_arithmetic = isinstance(node, Computed) and node.operation is not Operation.PRODUCT
    return tuple(node.parts()) if is_arithmetic or isinstance(node, Test) else ()


def _held_against(statements: Sequence[Statement], value: Decimal) -> Iterator[CellValue | Tally]:
    for node in (node for own in statements for node in own.walk()):
        if any(_is_target(side, value) for side in _sides(node)):
            leaves = (leaf for leaf in node.walk() if isinstance(leaf, CellValue | Tally))
            yield from list(leaves)[:1]


def _are_alike(a: CellValue | Tally, b: CellValue | Tally) -> bool:
    """Two named rows may be two measures, each with a target of its own."""
    rows = {own.row for own in (a, b) if isinstance(own, CellValue) and isinstance(own.row, Named)}
    return a.column is b.column and len(rows) < 2


def _with_value(statement: Statement, value: Decimal, target: Measure, prose: str) -> Statement:
    def change(node: Node) -> Node | None:
        if not isinstance(node, Computed | Test) or not _sides(node):
            return None
        left, right = (
            target if _is_target(side, value) else side.mapped(change)
            for side in (node.left, node.right)
        )
        return replace(node, left=left, right=right)

    form = figure_form(statement.words.of(prose)) if is_constant(statement) else None
    if form and form.figure.value == value:
        return Level(statement.words, target)
    return statement.mapped(change)
