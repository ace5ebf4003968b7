"""Read an example as a script, and work a user's bindings into one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from reteller.documents.document import Document, Part
from reteller.errors import InputError
from reteller.language.spans import Edit, Span
from reteller.query.parsing import parse_formula
from reteller.query.queries import Measure
from reteller.query.roles import Named
from reteller.reading.evidence import Evidence, Witness
from reteller.statements.account import Gap, Slot, Standing
from reteller.statements.charts.plot import Plots
from reteller.statements.comparison import Comparison
from reteller.statements.level import Level
from reteller.statements.selection import Count
from reteller.statements.statement import Statement
from reteller.writing.corrections import Binding
from reteller.writing.script import Script, Statements, figure_of


def read_script(
    example: Document,
    witness: Witness,
    title: str,
    bindings: Sequence[Binding],
    plots: Plots | None = None,
) -> Script:
    """`plots` are those of its charts, if they are bound already."""
    # Imported here, so that writing from a saved style starts without the reader.
    from reteller.reading.charts.binding import bind_charts
    from reteller.reading.matches.reader import read_match
    from reteller.reading.matches.recognising import find_match
    from reteller.reading.reader import read_statements

    plots = bind_charts(example, witness) if plots is None else plots
    formulas = [Edit(binding.span, binding.formula) for binding in bindings if binding.formula]
    match = find_match(witness.table, example.prose) if witness.is_proof else None
    table = match.table if match else witness.table
    if match:
        read = read_match(example, match, formulas)
        read.statements.update(_in_cells(example, witness, title))
    else:
        read = read_statements(example, witness, title, formulas)
    doubts = [
        d for d in read.doubts if not any(b.span.overlaps(d.words) for b in bindings if not b.slot)
    ]
    holders = {} if witness.is_proof else read.holders
    script = Script(example, table, read.statements, read.habits, doubts, holders, plots)
    for span, _ in formulas:
        figures = (
            figure_of(s) if isinstance(s, Level | Comparison) else s.words
            for s in script.all
            if isinstance(s, Level | Comparison | Count)
        )
        if not any(figure and figure.overlaps(span) for figure in figures):
            raise InputError(f"“{span.of(example.prose)}” is no figure, so it takes no formula")
    return _with_words(script, bindings)


def _in_cells(example: Document, witness: Witness, title: str) -> Statements:
    """A table within a match report goes by its labels, as any other does."""
    from reteller.reading.reader import read_statements

    cells = [block for block in example.blocks if block.part is Part.CELL]
    return (
        read_statements(replace(example, blocks=cells), witness, title).statements if cells else {}
    )


def corrected(script: Script, title: str, bindings: Sequence[Binding]) -> Script:
    """With the bindings that it doesn't hold yet. Only a sentence that needs it is read again."""
    held = set(script.bindings)
    if not (pending := [binding for binding in bindings if binding not in held]):
        return script
    statements, unread = dict(script.statements), []
    for binding in (binding for binding in pending if binding.formula):
        sentence = next((span for span in statements if span.overlaps(binding.span)), None)
        own = _rebound(statements[sentence], binding, script) if sentence else None
        if sentence and own:
            statements[sentence] = own
        else:
            unread.append(binding)
    if unread:
        witness = Witness(script.table, Evidence.PROOF)
        fresh = read_script(script.example, witness, title, unread, plots={})
        statements |= {
            s: own for s, own in fresh.statements.items() if any(s.overlaps(b.span) for b in unread)
        }
    doubts = [d for d in script.doubts if not any(b.span.overlaps(d.words) for b in pending)]
    return _with_words(replace(script, statements=statements, doubts=doubts), pending)


def _rebound(
    statements: Sequence[Statement], binding: Binding, script: Script
) -> tuple[Statement, ...] | None:
    new = parse_formula(binding.formula, script.table)
    for own in statements if not any(row.follows_rank for row in new.find(Named)) else ():
        if (
            isinstance(own, Level | Comparison)
            and (span := figure_of(own))
            and span.overlaps(binding.span)
        ):
            return with_formula(statements, own, new)
    return None


def with_formula(statements: Sequence[Statement], own: Any, new: Measure) -> tuple[Statement, ...]:
    """With `new` for the formula of `own` throughout the sentence, except in its other figures."""
    return tuple(
        s
        if s is not own and isinstance(s, Level | Comparison) and figure_of(s)
        else s.swapped({own.formula: new})
        for s in statements
    )


def _with_words(script: Script, bindings: Sequence[Binding]) -> Script:
    """With the words that the user keeps, or has given a slot."""
    statements = dict(script.statements)
    for binding in (binding for binding in bindings if binding.keep or binding.slot):
        for sentence in [span for span in statements if span.holds(binding.span)]:
            statements[sentence] = _marked(statements[sentence], binding)
    return replace(script, statements=statements)


def _marked(statements: Sequence[Statement], binding: Binding) -> tuple[Statement, ...]:
    span = binding.span
    if binding.keep:
        others = [s for s in statements if not (span.overlaps(s.words) and isinstance(s, Gap))]
        return (*others, Standing(span))
    if any(isinstance(s, Gap) and s.words == span for s in statements):
        return tuple(
            replace(s, slot=binding.slot) if isinstance(s, Gap) and s.words == span else s
            for s in statements
        )
    return (*statements, Slot(Span(*span), binding.slot))
