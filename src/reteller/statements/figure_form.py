"""How a figure, with or without a hedge, agrees with a value and prints another."""

from __future__ import annotations

from dataclasses import dataclass, replace
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from functools import cached_property, lru_cache

from reteller.language.numbers import Figure, NumberStyle, find_figures, rounded
from reteller.language.spans import Span
from reteller.language.words import same_case
from reteller.statements.claims import Form, Wording
from reteller.statements.vocabulary import HEDGES, Hedge

ROUGH_ENOUGH = Decimal("0.1")  # a round figure may be this share away from its value
COUNTING_WORDS = {"no": 0, "none": 0, "nil": 0, "a": 1, "an": 1}


@dataclass(frozen=True)
class FigureForm(Form[Decimal]):
    figure: Figure
    hedge: Hedge | None = None
    hedge_text: str = ""  # as written, with its space
    unsigned: bool = False  # a word nearby tells the sign
    is_a_size: bool = False  # of an expense, say, which can't be told as a negative
    zero: str = ""  # the word for a count of nothing: "no", "none"
    is_round: bool = False  # "3,000" for 2,987: the next value is rounded as roughly
    is_lenient: bool = False  # its author had more digits than the table, and is one off

    @cached_property
    def _last_digit(self) -> int:
        """The decimal place of the last digit that is not padding: -2 for "300"."""
        figure = self.figure
        return figure.digits - abs(figure.value).adjusted() - 1 if figure.value else 0

    def is_exactly(self, content: Decimal, slack: int = 0) -> bool:
        """At the figure's own precision, give or take `slack` in its last place."""
        said, value, places = (*self._sides(content), self.figure.places)
        return abs(rounded(value, places) - said) <= Decimal(slack).scaleb(-places)

    def is_near(self, content: Decimal) -> bool:
        """Whether an author who had this value might have written these words."""
        said, value = self._sides(content)
        if self.hedge in (Hedge.OVER, Hedge.AT_LEAST):
            return said <= value < said + Decimal(1).scaleb(-self._last_digit)
        if self.hedge in (Hedge.UNDER, Hedge.AT_MOST):
            return said >= value > said - min(Decimal(1).scaleb(-self._last_digit), abs(said) / 5)
        if self.is_exactly(content, slack=self.is_lenient):
            return True
        padding = self.figure.places - self._last_digit
        may_be_round = self.hedge or self.is_round or (padding >= 3 and self.figure.digits >= 2)
        close = abs(value - said) <= abs(said) * ROUGH_ENOUGH
        return bool(may_be_round) and close and rounded(value, self._last_digit) == said

    def holds(self, content: Decimal) -> bool:
        said, value = self._sides(content)
        if self.hedge in (Hedge.OVER, Hedge.AT_LEAST):
            return value > said or (value == said and self.hedge is Hedge.AT_LEAST)
        is_a_bound = self.hedge_text.lower().strip() not in ("nearly", "almost")
        if self.hedge in (Hedge.UNDER, Hedge.AT_MOST) and is_a_bound:
            return value < said or (value == said and self.hedge is Hedge.AT_MOST)
        return self.is_near(content)

    def print(self, content: Decimal) -> Wording | None:
        return None if self.is_a_size and content < 0 else Wording(self.text_for(content))

    def read_back(self, text: str) -> FigureForm | None:
        form = figure_form(text)
        return form and replace(form, unsigned=self.unsigned, is_round=self.is_round)

    def fitted_to(self, content: Decimal | None) -> FigureForm:
        """Rounding as roughly as the example did, which had this value."""
        if content is None or self.is_exactly(content):
            return self
        if self.is_near(content):
            return replace(self, is_round=True)
        return replace(self, is_lenient=self.is_one_off(content))

    def is_one_off(self, content: Decimal) -> bool:
        """An author works a change out from unrounded figures, which the table may not show."""
        return self.figure.digits >= 3 and self.is_exactly(content, slack=1)

    def text_for(self, content: Decimal) -> str:
        value = self._sides(content)[1]
        style = self._style(value)
        if self.zero and not value:
            return same_case(self.zero, self.figure.text[:1])
        if self.hedge in (None, Hedge.ABOUT):
            shown = self._roughly(value) if self.is_round else value
            return self.hedge_text + self._cased(style.print(shown))
        shown = self._roughly(value)
        if self.hedge is Hedge.AT_LEAST:  # "passed $2 million": its word can't be turned or dropped
            return self.hedge_text + style.print(self._roughly(value, ROUND_DOWN))
        if shown == value:
            return same_case(style.print(shown), self.hedge_text[:1])
        was_over = self.hedge is Hedge.OVER
        is_plain = not self.hedge_text.lower().startswith("well")
        hedge = same_case("more than " if value > shown else "nearly ", self.hedge_text)
        kept = was_over == (value > shown) and is_plain
        return (self.hedge_text if kept else hedge) + style.print(shown)

    def expected(self, content: Decimal) -> str:
        value = self._sides(content)[1]
        return self._cased(self._style(value).print(value))

    def _sides(self, content: Decimal) -> tuple[Decimal, Decimal]:
        said = self.figure.value
        return (abs(said), abs(content)) if self.unsigned else (said, content)

    def _cased(self, printed: str) -> str:
        return same_case(printed, self.figure.text[:1]) if printed[0].isalpha() else printed

    def _style(self, value: Decimal) -> NumberStyle:
        """ "$5" doesn't show that its author would round $4.50 off."""
        style = self.figure.style
        is_price = style.currency and not style.scale and not style.decimals and not self.hedge
        has_cents = value == rounded(value, 2) != rounded(value, 0) and abs(value) < 100
        return replace(style, decimals=2) if is_price and has_cents else style

    def _roughly(self, value: Decimal, rounding: str = ROUND_HALF_UP) -> Decimal:
        places = self.figure.digits - value.adjusted() - 1
        if self.figure.style.decimals or self.figure.places == self._last_digit == 0:
            places = (
                max(places, self.figure.places) if self.figure.style.scale else self.figure.places
            )
        while abs(rounded(value, places) - value) > abs(value) * ROUGH_ENOUGH:
            places += 1
        return rounded(value, places, rounding)


@lru_cache(maxsize=4096)
def figure_form(text: str) -> FigureForm | None:
    """Of a figure with its hedge, if it has one, or of a word that stands for a count."""
    if (count := COUNTING_WORDS.get(text.lower())) is not None:
        figure = Figure(Span(0, len(text)), text, Decimal(count), NumberStyle(spelled_below=10))
        return FigureForm(figure)
    if not (figures := list(find_figures(text))):
        return None
    lead = text[: figures[-1].span.start]
    hedge = HEDGES.at(lead.lower().split(), 0)
    return FigureForm(figures[-1], hedge[1] if hedge else None, lead)
