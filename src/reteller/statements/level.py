"""Level: "Cash was $1.9M, or 21 months of runway"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from reteller.language.agreement import article_for
from reteller.language.spans import Span
from reteller.query.queries import Measure, Together
from reteller.statements.claims import Form, Wording
from reteller.statements.comparison import Comparison
from reteller.statements.figure_form import FigureForm
from reteller.statements.figures import clause_of, counted_noun, figure_atom, form_at
from reteller.statements.statement import Setting, Statement


@dataclass(frozen=True)
class Level(Statement):
    formula: Measure
    is_size: bool = False  # of an expense or a saving, say, which can't be told as a negative
    signed_by: Measure | None = None  # the formula of a word such as "profit" that it is under

    def atoms(self, prose: str) -> Iterator[tuple[Span, str]]:
        return figure_atom(self.words, prose)

    def tell(self, setting: Setting) -> None:
        signs = [c for c in setting.of_kind(Comparison) if c.formula == self.signed_by]
        form = form_at(setting, self.words, self.formula, unsigned=bool(signs))
        options = {"counts": counted_noun(setting, self.words, form), "figure": self.formula}
        clause = clause_of(setting, self.words)
        if signs:
            both = Together((self.formula, signs[0].formula))
            signed = SignedLevel(form, signs[0].up, signs[0].down)
            setting.claim(self.words, both, signed, clause, **options)
        else:
            sized = replace(form, is_a_size=self.is_size)
            setting.claim(self.words, self.formula, sized, clause, **options)


@dataclass(frozen=True)
class SignedLevel(Form[tuple[Decimal, Decimal]]):
    """A figure under a word such as "profit", with the value whose sign that word tells.

    If the two signs differ, the figure says its own: "a profit of $5, up from a loss of $2".
    """

    level: FigureForm
    positive: str
    negative: str

    def holds(self, content: tuple[Decimal, Decimal]) -> bool:
        return self.level.holds(content[0]) and content[0] * content[1] >= 0

    def print(self, content: tuple[Decimal, Decimal]) -> Wording:
        value, governing = content
        size = self.level.text_for(value)
        if value * governing >= 0:
            return Wording(size)
        word = self.positive if value > 0 else self.negative
        if " " in word or word.endswith(("ed", "ive", "able")):
            word = "inflow" if value > 0 else "outflow"
        is_uncounted = word.endswith(("s", "income")) and word != "loss"
        return Wording(f"{'' if is_uncounted else article_for(word) + ' '}{word} of {size}")
