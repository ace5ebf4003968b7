"""Record: "the highest since March", "a six-month low", "our largest ever"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from reteller.errors import InputError
from reteller.language.clauses import Kind
from reteller.language.dates import PeriodMention, find_periods
from reteller.language.numbers import find_figures
from reteller.language.spans import Edit, Span
from reteller.language.tokens import TIME
from reteller.language.words import same_case
from reteller.query.history import Extremes, ExtremesOf, Stretch
from reteller.query.queries import Measure
from reteller.query.timelines import AllPeriods, Window
from reteller.statements.calendar_words import count_words, date_words, length_words
from reteller.statements.claims import Form, Wording
from reteller.statements.statement import Setting, Statement

NOTABLE = 3  # periods; an outright record that has ended is restated only if it reaches so far


@dataclass(frozen=True)
class Record(Statement):
    """`words` are `high` or `low`. A word without an opposite, such as "record", has only one."""

    formula: Measure
    high: str = ""
    low: str = ""
    reach: Span | None = None  # "since March", "in five months", "ever"; the "six" of "six-month"
    over: Window | None = None
    phrase: Span | None = None  # goes if there is no record to tell; by default, its clause

    def atoms(self, prose: str) -> Iterator[tuple[Span, str]]:
        return ((found.span, TIME) for found in find_periods(prose, self.reach or Span(0, 0)))

    def tell(self, setting: Setting) -> None:
        prose, reach = setting.prose, self.reach or Span(0, 0)
        if (said := setting.text(self.words)).lower() not in (self.high, self.low):
            raise InputError(f"the record “{said}” has to be its high or its low, in lower case")
        dates = find_periods(prose, reach) if reach.of(prose).startswith("since") else []
        is_outright = any(word in reach.of(prose).split() for word in ("began", "back"))
        dates = [] if is_outright else dates
        is_counted = not dates and not self.over and not is_outright
        counts = [int(f.value) for f in find_figures(prose, reach) if is_counted and f.is_count]
        form = RecordForm(
            setting.text(self.words),
            self.high,
            self.low,
            self.reach and Edit(self.reach, setting.text(self.reach)),
            next(iter(dates), None),
            next(iter(counts), 0),
        )
        sentence = setting.sentence
        clause = sentence.clause_at(self.words)
        if clause.kind is Kind.PHRASE:
            clause = clause.around(Kind.ADDITION, Kind.ITEM, Kind.PREDICATE)
        spare = sentence.gap(setting.places(self.phrase)) if self.phrase else None
        query = ExtremesOf(self.formula, self.over or AllPeriods())
        setting.claim(self.words, query, form, clause, spare=spare)


@dataclass(frozen=True)
class RecordForm(Form[Extremes]):
    said: str
    high: str
    low: str
    reach: Edit | None  # as written
    since: PeriodMention | None = None
    length: int = 0

    def _own(self, content: Extremes) -> Stretch:
        return content.low if self.said.lower() == self.low else content.high

    def holds(self, content: Extremes) -> bool:
        length, since = self._own(content)
        if self.length:  # authors count the period in hand, or don't
            return length - 1 <= self.length <= length or (not since and self.length > length)
        if self.since and since:
            return self.since.print(since) == self.since.text
        return not since and (not self.since or self._is_before(content, length))

    def _is_before(self, content: Extremes, length: int) -> bool:
        """Whether the date told lies before the table's first period."""
        assert self.since
        months = max(1, content.now.months) * (length - 1) if content.now.months else 0
        return self.since.has_year and self.since.period() < content.now.plus_months(-months)

    def print(self, content: Extremes) -> Wording | None:
        is_outright = not self.since and not self.length
        if is_outright and self.holds(content):
            return Wording(self.said)
        is_high = content.high.length > content.low.length
        word, stretch = (self.high, content.high) if is_high else (self.low, content.low)
        is_restatable = word and self.reach and (self.length or word.endswith("st"))
        if not self.reach or not is_restatable or stretch.length < (NOTABLE if is_outright else 2):
            return None
        return Wording(
            same_case(word, self.said), (Edit(self.reach.span, self._reach(content, stretch)),)
        )

    def _reach(self, content: Extremes, stretch: Stretch) -> str:
        assert self.reach
        if self.length and " " not in self.reach.text:
            is_spelled = self.reach.text.isalpha()
            return count_words(stretch.length) if is_spelled else str(stretch.length)
        if self.length or not stretch.since:
            return length_words(stretch, content.now)
        date = date_words(stretch.since, content.now, self.since)
        if not self.since:
            return f"since {date}"
        lead, tail = self.since.span.start, self.since.span.end
        start = self.reach.span.start
        return self.reach.text[: lead - start] + date + self.reach.text[tail - start :]

    def expected(self, content: Extremes) -> str | None:
        plain = replace(self, reach=self.reach or Edit(Span(0, 0), ""), length=0)
        is_high = content.high.length > content.low.length
        stretch = content.high if is_high else content.low
        if stretch.length < 2:
            return "unchanged"
        return f"the {'highest' if is_high else 'lowest'} {plain._reach(content, stretch)}"
