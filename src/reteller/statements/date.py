"""The date in a statement, which moves as far as a period of the table does."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from reteller.errors import InputError
from reteller.language.clauses import Kind
from reteller.language.dates import PeriodMention, find_periods
from reteller.language.periods import Period
from reteller.language.spans import Span
from reteller.language.tokens import TIME
from reteller.query.locating import said_near
from reteller.query.queries import Query
from reteller.statements.claims import Form, Wording
from reteller.statements.statement import Setting, Statement


@dataclass(frozen=True)
class Date(Statement):
    """Without a formula, it is in no table, and goes unless the user gives the period."""

    formula: Query[Period] | None = None

    def atoms(self, prose: str) -> Iterator[tuple[Span, str]]:
        yield self.words, TIME

    def tell(self, setting: Setting) -> None:
        mention = period_at(setting.prose, self.words)
        if not self.formula:
            setting.passage.undated.append(mention)
            return
        sentence, place = setting.sentence, setting.places(self.words)[0]
        is_listed = any(sentence.tag(place + step) == TIME for step in (-3, -2, 2, 3))
        clause = sentence.root.innermost(place)
        if is_listed and "and" in sentence.words[clause.lead : clause.end + 2]:
            clause = clause.around(Kind.PREDICATE, Kind.CLAUSE)
        form = PeriodForm(mention, setting.old(self.formula))
        setting.claim(self.words, self.formula, form, clause, is_substantive=False)


def period_at(prose: str, span: Span) -> PeriodMention:
    text = f"the {span.of(prose)}"
    found = find_periods(text, label=True, numbered=True, days=True)
    if not found or found[0].span != (len("the "), len(text)):
        raise InputError(f"“{span.of(prose)}” is no date")
    return replace(found[0], span=span)


@dataclass(frozen=True)
class PeriodForm(Form[Period]):
    mention: PeriodMention
    anchor: Period | None = None  # the example's value; the words may be a longer or another period

    def holds(self, content: Period) -> bool:
        return self.print(content).text == self.mention.text

    def print(self, content: Period) -> Wording:
        mention = self.mention
        if content == self.anchor:
            return Wording(mention.text)
        if self.anchor and not mention.is_weekday and not mention.is_day_of_month:
            content = said_near(mention, self.anchor).moved(self.anchor, content)
        return Wording(mention.print(content))
