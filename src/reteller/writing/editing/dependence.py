"""Whether a formula depends on its table: `cell('Quay') * 0 + 11100` names a cell, and doesn't."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from random import Random

from reteller.query.aggregates import OverPeriods, OverRows, RowCount, Summary
from reteller.query.cast import Cast
from reteller.query.measures import Agreed, Test
from reteller.query.nodes import Node
from reteller.query.queries import Measure, OnTimeline, Query, Value
from reteller.query.selections import Selection
from reteller.statements.figure_form import FigureForm

TRIALS = 6  # times that a formula is worked out with its cells changed


@dataclass(frozen=True)
class _Moved(Measure):
    """What another table might have: up to a hundred times more or less, with the same sign."""

    source: Measure
    trial: int

    def evaluate(self, cast: Cast) -> Value[Decimal] | None:
        if not (value := self.source.evaluate(cast)):
            return None
        # The same cells move alike, by whatever name or role they are reached.
        seed = repr((self.trial, value.content, value.cells))
        factor = Decimal(10 ** Random(seed).uniform(-2, 2))
        return Value((value.content or 1) * factor, value.cells)


def follows_its_cells(measure: Measure, cast: Cast, form: FigureForm | None) -> bool:
    """Whether other cells give another value. With the `form` of a figure, it has to show."""
    values = [measure.content(cast)]
    if values[0] is None:  # which is for the proof to refuse
        return True
    values += (_moved(measure, trial, form is None).content(cast) for trial in range(TRIALS))
    return len({form.text_for(own) if form else own for own in values if own is not None}) > 1


def _moved(measure: Measure, trial: int, chooses_words: bool) -> Measure:
    def change(node: Node) -> Node | None:
        if isinstance(node, Selection):
            return node
        if isinstance(node, Agreed):  # its parts would no longer agree
            return node.differences[0].mapped(change)
        is_a_verdict = chooses_words and isinstance(node, Test)
        if isinstance(node, Query) and (is_a_verdict or _is_read(node)):
            return _Moved(node, trial)
        return None

    return measure.mapped(change)


def _is_read(node: Node) -> bool:
    """Whether it is a number that the table gives, and no arithmetic on such numbers."""
    if isinstance(node, OverRows | OverPeriods):
        is_a_count = node.summary in (Summary.COUNT, Summary.DISTINCT)
        return is_a_count or any(node.measure.find(Test))
    return isinstance(node, OnTimeline | RowCount)
