"""A level or a comparison in words: "half of all orders", "one in four", "doubled"."""

from __future__ import annotations

from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from reteller.errors import InputError
from reteller.language.numbers import SPELLED, rounded, spell
from reteller.language.words import same_case
from reteller.query.measures import ZERO, Computed, Operation, Test
from reteller.query.queries import Measure
from reteller.statements.claims import Form, Wording
from reteller.statements.statement import Setting, Statement
from reteller.statements.vocabulary import FRACTIONS, HEDGES, MULTIPLES, Hedge

LEEWAY = Decimal("0.05")  # how far a ratio may be from its words; a hedge allows a multiple
CLOSE = ("just", "nearly", "almost", "a little")  # hedges that don't hold far from their figure
IN_WORDS = {
    Decimal(parts) / whole: words
    for words, parts, whole in (
        ("a tenth", 1, 10), ("a fifth", 1, 5), ("a quarter", 1, 4), ("a third", 1, 3),
        ("half", 1, 2), ("two thirds", 2, 3), ("three quarters", 3, 4), ("nine tenths", 9, 10),
    )
}  # fmt: skip


@dataclass(frozen=True)
class Proportion(Statement):
    """`formula` is a ratio: 0.5 for "half", 2 for "doubled"."""

    formula: Measure
    in_words: bool = False  # always, as its percentage stands beside it

    def tell(self, setting: Setting) -> None:
        if not (form := proportion_form(setting.text(self.words))):
            raise InputError(f"“{setting.text(self.words)}” is no fraction or multiple")
        ratio = self.formula
        if form.is_verb and isinstance(ratio, Computed):  # a loss that doubles has not risen
            ratio = Computed(Operation.RATIO, ratio, Test(ratio.right, ">", ZERO))
        setting.claim(self.words, ratio, replace(form, is_glossed=self.in_words))


def proportion_form(said: str) -> ProportionForm | None:
    words = said.lower().replace("-", " ").split()
    start, hedge = HEDGES.at(words, 0) or (0, None)
    *count, last = words[start:] or [""]
    parts = (_number(count[0]) or 1) if count else 1
    if "in" in count and (whole := _number(last)):
        return ProportionForm(said, Decimal(parts) / whole, None, is_verb=False, is_odds=True)
    ratio = MULTIPLES.get(last) or parts * FRACTIONS.get(last.removesuffix("s"), 0)
    return ProportionForm(said, Decimal(ratio), hedge, last.endswith("ed")) if ratio else None


def _number(word: str) -> int:
    return int(word) if word.isdecimal() else SPELLED.get(word, 0)


def _odds(ratio: Decimal) -> str:
    """The simplest that come as near as any: "one in five", "two in three", "seven in ten"."""
    near = [Fraction(parts, whole) for whole in (2, 3, 4, 5, 10) for parts in range(1, whole)]
    near.append(Fraction(1, min(99, round(1 / ratio))))
    best = min(near, key=lambda odds: abs(float(odds) - float(ratio)))
    return f"{spell(best.numerator)} in {spell(best.denominator)}"


@dataclass(frozen=True)
class ProportionForm(Form[Decimal]):
    """Stays while it is true, or gives way to a percentage or, for a verb, a direction."""

    said: str
    ratio: Decimal
    hedge: Hedge | None
    is_verb: bool
    is_odds: bool = False  # "one in four"
    is_glossed: bool = False  # its percentage stands beside it, so it has to stay in words

    def holds(self, content: Decimal) -> bool:
        is_a_bound = self.hedge not in (None, Hedge.ABOUT)
        if not is_a_bound or self.said.lower().startswith(CLOSE):
            return self._is_near(content)
        return self._excess(content) >= 0 if self._is_over else self._excess(content) <= 0

    def print(self, content: Decimal) -> Wording | None:
        if content < 0:
            return None
        if self._is_near(content) or (self.ratio > 1 and self.holds(content)):
            return Wording(self.said)
        if self.is_verb:
            verb = "rose" if content > 1 else "fell"
            return None if content == 1 else Wording(same_case(verb, self.said))
        if self.is_odds and LEEWAY / 4 < content < 1 - LEEWAY:
            return Wording(same_case(f"about {_odds(content)}", self.said))
        if self.is_glossed:
            near = min(IN_WORDS, key=lambda ratio: abs(ratio - content))
            hedge = ("", "more than ", "less than ")[int(content.compare(near))]
            return Wording(same_case(hedge + IN_WORDS[near], self.said))
        return Wording(f"{rounded(100 * content, 0)}%") if self.ratio < 1 else None

    @property
    def _is_over(self) -> bool:
        return self.hedge in (Hedge.OVER, Hedge.AT_LEAST)

    def _excess(self, content: Decimal) -> Decimal:
        """ "More than halved" is less than half."""
        error = content / self.ratio - 1
        return -error if self.is_verb and self.ratio < 1 else error

    def _is_near(self, content: Decimal) -> bool:
        if self._is_over:
            most = 3 * LEEWAY if self.said.lower().startswith(CLOSE) else 8 * LEEWAY
            return 0 <= self._excess(content) < most
        return (
            -2 * LEEWAY <= self._excess(content) <= 0
            if self.hedge is Hedge.UNDER
            else abs(self._excess(content)) <= LEEWAY * (3 if self.is_odds else 1)
        )
