"""An assistant's statements for a sentence, which are proved and may bring no new figure."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Any

from reteller.errors import InputError, ProofError
from reteller.language.numbers import find_figures
from reteller.language.spans import Span
from reteller.query.cast import Cast
from reteller.query.measures import Computed, Constant, Operation, Revised, Test
from reteller.query.nodes import Node
from reteller.query.queries import Query
from reteller.query.sorts import Sort, sort_of
from reteller.statements.figure_form import figure_form
from reteller.statements.level import Level
from reteller.statements.passages import UNSAID
from reteller.statements.statement import Statement
from reteller.writing.editing.dependence import follows_its_cells
from reteller.writing.editing.places import figure_told, with_statements
from reteller.writing.editing.proving import prove
from reteller.writing.editing.roles import cast_at
from reteller.writing.script import Script
from reteller.writing.styles.statement_entries import statement_in
from reteller.writing.styles.stored import occurrences

# Halves, days of a week, months, hours, weeks, minutes, days of a year, and seconds.
UNITS = frozenset(map(Decimal, (2, 3, 4, 7, 12, 24, 52, 60, 365, 1440, 3600, 86400)))
UNPRINTED = ("reason", "slot")


def restated(
    script: Script,
    sentence: Span,
    entries: Iterable[dict[str, Any]],
    names: Mapping[str, Node],
) -> Script:
    """`entries` are as a style's file has them, and take the place of all the sentence's own."""
    prose = script.example.prose
    try:
        statements = [statement_in(e, prose, sentence, script.table, names) for e in entries]
    except ValueError as error:
        raise InputError(str(error)) from error
    doubts = [doubt for doubt in script.doubts if not sentence.holds(doubt.words)]
    changed = replace(with_statements(script, sentence, statements), doubts=doubts)
    slots = [own.slot for own in changed.bindings if own.slot]
    if repeated := next((name for name in slots if slots.count(name) > 1), None):
        raise InputError(f"two slots are called {repeated}")
    refuse_supplied_figures(script, changed)
    prove(script, changed)
    faults = (fault for own in changed.reading.passages for fault in own.faults)
    strays = [f for f in faults if f.reason.startswith(UNSAID) and sentence.holds(f.span)]
    if strays:
        figures = ", ".join(fault.span.of(prose) for fault in strays)
        raise ProofError(f"each figure needs a statement, and there is none for {figures}")
    return changed


def with_names(script: Script, names: Mapping[str, str]) -> Script:
    """What the example calls some labels: {"k8s": "Kubernetes"}."""
    prose = script.example.prose
    for label, words in names.items():
        if not words.strip() or not occurrences(words, prose, Span(0, len(prose))):
            raise ProofError(f"the example doesn't call {label} “{words}”")
        refuse_figures_in(words, f"the name of {label}", allowed=label)
    return replace(script, habits=replace(script.habits, names={**script.habits.names, **names}))


def refuse_supplied_figures(before: Script, after: Script) -> None:
    """A number in a new statement has to change a unit, set a test, or be a fixed one of the text.

    A figure that a statement tells is the old table's, so no formula may hold it as a number.
    """
    prose, known = before.example.prose, set(before.all)
    told = [span for own in after.all if (span := figure_told(own))]
    figures = list(find_figures(prose))
    stated = {abs(own.value) for own in figures if not any(map(own.span.overlaps, told))}
    stated |= {abs(number) for own in known for number in _operands(own)}
    revised = {node for own in known for node in own.find(Revised)}
    for own in (own for own in after.all if own not in known):
        said, sentence = own.words.of(prose), _sentence_of(after, own)
        if not revised.issuperset(own.find(Revised)):
            raise ProofError(f"“{said}” can't be given a new value: revised is the user's to set")
        _refuse_a_fixed_value(after, own)
        if numbers := [number for number in _operands(own) if abs(number) not in stated]:
            why = (
                "the example takes from its table: use that figure's formula, or, if it never "
                "changes, make it a constant first"
                if any(abs(figure.value) == abs(numbers[0]) for figure in figures)
                else "neither the table nor the example gives"
            )
            raise ProofError(f"the formula of “{said}” has {numbers[0]:,f}, which {why}")
        for key, words in vars(own).items():
            if isinstance(words, str) and key not in UNPRINTED:
                refuse_figures_in(words, f"{key} of “{said}”", allowed=sentence.of(prose))


def _refuse_a_fixed_value(script: Script, statement: Statement) -> None:
    formula, prose = getattr(statement, "formula", None), script.example.prose
    if not formula or sort_of(formula) is not Sort.NUMBER:
        return
    figure = figure_told(statement)
    cast = cast_at(script.statements[_sentence_of(script, statement)], script.before)
    if _is_constant(formula):
        fault = "names no cell"
    elif not follows_its_cells(formula, cast, figure_form(figure.of(prose)) if figure else None):
        fault = "gives the same whatever its cells hold"
    else:
        return
    remedy = ": if it never changes, make it a constant" * isinstance(statement, Level)
    raise ProofError(f"the formula of “{statement.words.of(prose)}” {fault}{remedy}")


def refuse_figures_in(words: str, where: str, allowed: str = "") -> None:
    """Apart from those of `allowed`, and "no" or "one" in words."""
    known = {figure.value for figure in find_figures(allowed)}
    for figure in find_figures(words):
        if figure.value not in known and not (figure.text.isalpha() and figure.value <= 1):
            raise ProofError(f"{where} has the figure {figure.text}: only the table gives figures")


def _sentence_of(script: Script, statement: Statement) -> Span:
    return next(sentence for sentence in script.statements if sentence.overlaps(statement.words))


def _is_constant(formula: Node) -> bool:
    return all(isinstance(node, Constant) for node in formula.walk() if not any(node.parts()))


def _operands(node: Node) -> Iterator[Decimal]:
    """The constants that could reach the page. A test's only decide between words or rows."""
    is_scaling = _scales(node)
    for part in () if isinstance(node, Test) else node.parts():
        # Arithmetic on constants is the number that it comes to, unless it makes a unit: 7 * 24.
        is_one_number = isinstance(part, Constant) or (
            _is_constant(part)
            and not (is_scaling and _scales(part))
            and not any(part.find(Revised))
        )
        number = part.content(Cast()) if is_one_number and isinstance(part, Query) else None
        if number is None:
            yield from _operands(part)
        elif not (abs(number) in (0, 1) or (is_scaling and _is_a_unit(abs(number)))):
            yield number


def _scales(node: Node) -> bool:
    return isinstance(node, Computed) and node.operation in (Operation.PRODUCT, Operation.RATIO)


def _is_a_unit(number: Decimal) -> bool:
    return number in UNITS or number.normalize().as_tuple().digits == (1,)
