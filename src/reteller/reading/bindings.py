"""Figures that a user has bound to a formula. The words around them are then read as usual."""

from __future__ import annotations

from dataclasses import replace

from reteller.query.expressions import At, Computed, Number, Operation, Times
from reteller.query.formula_parser import parse_formula
from reteller.query.formulas import formula_of
from reteller.reading.cues import Cue
from reteller.reading.scene import FigureFact, Scene

AMOUNTS = (Operation.CHANGE, Operation.DIFFERENCE)


def bind_figures(scene: Scene) -> None:
    """Where the reader came to the same formula, its reading stands: it knows the rounding."""
    for cue in scene.cues:
        text = next((text for span, text in scene.formulas if span.overlaps(cue.span)), None)
        if text is None:
            continue
        expression, named = parse_formula(text, scene.index.table, scene.roles)
        fact = scene.facts.get(cue.place)
        if not fact or _printed(fact.signed) != _printed(expression):
            fact = scene.facts[cue.place] = _fact(cue, expression)
            scene.imposed.append(fact.expression)
        scene.named[fact.expression] = named
        figure = f"“{cue.form.figure.text}”"
        scene.warnings[:] = [w for w in scene.warnings if not w.startswith(figure)]


def _printed(expression: Number) -> str:
    return formula_of(expression, names_sheets=True)


def _fact(cue: Cue, expression: Number) -> FigureFact:
    is_negated = isinstance(expression, Times) and expression.factor == -1
    inner = expression.inner if isinstance(expression, Times) and is_negated else expression
    at = next(node for node in inner.walk() if isinstance(node, At))
    is_amount = cue.is_amount or (isinstance(inner, Computed) and inner.operation in AMOUNTS)
    form = replace(cue.form, unsigned=bool(cue.move))
    return FigureFact(inner, at, is_amount, is_negated, form=form, score=0)
