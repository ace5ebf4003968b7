"""What an example says: each sentence's statements. Writing from them needs no reading."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from reteller.documents.document import Block, Document, Part
from reteller.language.spans import Span
from reteller.query.cast import Cast, Role
from reteller.query.nodes import Naming, formula_of
from reteller.query.roles import Named
from reteller.statements.account import CAUSE, Gap, Slot, Standing
from reteller.statements.charts.plot import Plots
from reteller.statements.claims import Passage, Reading
from reteller.statements.comparison import Comparison
from reteller.statements.level import Level
from reteller.statements.passages import passage_of
from reteller.statements.statement import Habits, Statement
from reteller.tables.table import Table
from reteller.writing.corrections import Binding

if TYPE_CHECKING:
    from reteller.reading.scene import Doubt

Statements = Mapping[Span, tuple[Statement, ...]]  # by their sentence, in order


@dataclass(frozen=True)
class Script:
    example: Document
    table: Table  # that its queries were made for
    statements: Statements
    habits: Habits = field(default_factory=Habits)
    doubts: Sequence[Doubt] = field(default=(), compare=False)
    # Where the table is not the example's own, the rows that had the ranked parts.
    holders: Mapping[Role, Named] = field(default_factory=dict, compare=False)
    plots: Plots = field(default_factory=dict)

    @cached_property
    def before(self) -> Cast:
        return Cast({role: row.heading for role, row in self.holders.items()}, table=self.table)

    @cached_property
    def reading(self) -> Reading:
        return Reading(self.example, list(self._passages()), has_sheets=len(self.table.sheets) > 1)

    def _passages(self) -> Iterator[Passage]:
        blocks, prose = iter(self.example.blocks), self.example.prose
        block: Block = next(blocks)
        for span, statements in self.statements.items():
            while not block.span.holds(span):
                block = next(blocks)
            yield passage_of(prose, block, span, statements, self.before, self.habits)

    @property
    def all(self) -> Iterator[Statement]:
        return (statement for own in self.statements.values() for statement in own)

    @cached_property
    def bindings(self) -> list[Binding]:
        """Its figures' formulas and its slots. A table's cells go by their labels."""
        naming, found = Naming(len(self.table.sheets) > 1), []
        cells = [block.span for block in self.example.blocks if block.part is Part.CELL]
        for sentence, statements in self.statements.items():
            for own in statements if not any(cell.holds(sentence) for cell in cells) else ():
                if isinstance(own, Level | Comparison) and (span := figure_of(own)):
                    found.append(Binding(span, formula_of(own.formula, naming)))
                elif isinstance(own, Gap | Slot) and own.slot:
                    found.append(Binding(own.words, slot=own.slot))
                elif isinstance(own, Standing) and own.words != sentence:
                    found.append(Binding(own.words, keep=True))
        return sorted(found, key=lambda binding: binding.span)

    def with_slots(self) -> Script:
        """With a name for each gap that a user may want to fill."""
        counts: Counter[str] = Counter()
        taken = {own.slot for own in self.all if isinstance(own, Gap | Slot)}

        def named(own: Statement) -> Statement:
            if not isinstance(own, Gap) or own.slot or own.instead:
                return own
            kind = "cause" if own.reason == CAUSE else "passage"
            while (name := f"{kind}-{counts[kind] + 1}") in taken:
                counts[kind] += 1
            counts[kind] += 1
            return replace(own, slot=name)

        statements = {span: tuple(map(named, own)) for span, own in self.statements.items()}
        return replace(self, statements=statements)


def figure_of(statement: Level | Comparison) -> Span | None:
    return statement.words if isinstance(statement, Level) else statement.amount
