"""What the reader knows while it reads one sentence."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum, auto
from typing import Any

from reteller.language.clauses import Clause
from reteller.language.dates import PeriodMention
from reteller.language.spans import Edit, Span
from reteller.query.aggregates import Aggregate
from reteller.query.expressions import At, Computed, Expression, Number, Operation, Test, Times
from reteller.query.roles import Cast, Role, Roles
from reteller.reading.context import Context
from reteller.reading.cues import Cue, Move
from reteller.reading.index import Name, TableIndex
from reteller.statements.claim import Claim, Form, Passage
from reteller.statements.figure_form import FigureForm
from reteller.tables.table import Axis


class Evidence(Enum):
    """What a table's values are worth to the reader."""

    PROOF = auto()  # the text was written from this table: a reading has to agree with it
    HINT = auto()  # the text is being checked, and may be wrong
    NONE = auto()  # the text was written from another table


@dataclass
class Fact:
    """A value that a text speaks of."""

    expression: Number
    at: At  # the cell that it is mainly about
    is_amount: bool = False
    is_negated: bool = False  # stored as a negative, told as a size
    oriented_by: Number | None = None  # the value whose sign a word such as "loss" tells

    def tell(self, expression: Number) -> Number:
        """A value of the table, with the sign that the text gives it."""
        if self.oriented_by:
            return Computed(Operation.ORIENTED, expression, self.oriented_by)
        return Times(expression, -1) if self.is_negated else expression

    @property
    def is_a_tally(self) -> bool:
        """A count of the rows that pass a test."""
        return isinstance(self.expression, Aggregate) and isinstance(self.expression.measure, Test)

    @property
    def signed(self) -> Number:
        """As a formula gives it, which is without regard to words such as "loss"."""
        return Times(self.expression, -1) if self.is_negated else self.expression

    @property
    def told(self) -> Number:
        return self.tell(self.expression)


@dataclass(kw_only=True)
class FigureFact(Fact):
    """One reading of a figure."""

    form: FigureForm
    score: float


@dataclass
class Scene:
    index: TableIndex
    roles: Roles
    evidence: Evidence
    context: Context
    passage: Passage
    moves: list[Move]
    cues: list[Cue]
    cast: Cast
    formulas: Sequence[Edit] = ()  # the user's, each with its figure's span
    column_period: PeriodMention | None = None  # of a cell of a table in the text, by its labels
    imposed: list[Number] = field(default_factory=list)  # those that the reader didn't come to
    named: dict[Number, frozenset[Role]] = field(default_factory=dict)  # rows that they hold fast
    facts: dict[int, FigureFact] = field(default_factory=dict)  # by the figure's place
    swaps: dict[Role, Role] = field(default_factory=dict)  # named roles that turn out to be ranked
    warnings: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.sentence, self.mentions = self.context.sentence, self.context.mentions

    def value(self, expression: Number) -> Decimal | None:
        value = expression.evaluate(self.cast)
        return value.content if value else None

    def text(self, places: range) -> str:
        return " ".join(self.sentence.tokens[place].text for place in places)

    def agrees(self, expression: Expression[Any], form: Form[Any]) -> bool:
        """Whether this may be the reading: it has a value and, if values are proof, a true one."""
        if self.imposed and any(part in self.imposed for part in expression.walk()):
            return True
        value = expression.evaluate(self.cast)
        return bool(value and (self.evidence is not Evidence.PROOF or form.holds(value.content)))

    def claim(
        self,
        places: range,
        expression: Expression[Any],
        form: Form[Any],
        *,
        is_substantive: bool = True,
        clause: Clause | None = None,
        spare: Span | None = None,
        counts: Span | None = None,
        figure: Number | None = None,
    ) -> None:
        span, clause = self.sentence.span_of(places), clause or self.context.clauses[places[0]]
        self.passage.claims.append(
            Claim(span, expression, form, clause, is_substantive, spare, counts, figure)
        )

    def is_claimed(self, places: range) -> bool:
        return self.passage.is_claimed(self.sentence.span_of(places))

    def name_at(self, place: int) -> Name | None:
        """The one row that a name stands for. A text that several rows share stands for none."""
        named = self.mentions.names.get(place, [])
        labels = [name for name in named if not name.column]
        alone = [n for n in named[:8] if sum(other.sheet is n.sheet for other in named) == 1]
        by_distance = sorted(self.facts, key=lambda figure: abs(figure - place))
        for figure in by_distance:
            for name in labels or alone:
                if name.row is self.facts[figure].at.row.original:
                    return name
        return next(iter(labels or alone), None)

    def row_at(self, place: int) -> Role | None:
        name = self.name_at(place)
        return self.roles.of(name.sheet, Axis.ROW, name.row) if name else None
