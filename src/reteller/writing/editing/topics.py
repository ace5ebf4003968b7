"""What some words are about, which decides what they could stand for and how that would print."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import chain, permutations, product
from typing import Any, ClassVar

from reteller.language.numbers import find_figures
from reteller.language.spans import Span
from reteller.language.words import join_words
from reteller.query.aggregates import Summary
from reteller.query.cast import Cast, Role
from reteller.query.dates import AsOf, When
from reteller.query.labels import Label
from reteller.query.measures import (
    ZERO,
    CellValue,
    Computed,
    Constant,
    Operation,
    Test,
    difference,
    times,
)
from reteller.query.nodes import Node
from reteller.query.queries import Measure, Query
from reteller.query.rankings import Ranked, Ranking
from reteller.query.roles import EACH, Named, has_each
from reteller.query.selections import Groups, Peers, Those
from reteller.query.tallies import Tally
from reteller.query.timelines import Landmark, Timeline
from reteller.reading.evidence import Evidence, Witness
from reteller.reading.index import TableIndex
from reteller.reading.reader import read_figures
from reteller.reading.search.ranker import packaged_ranker
from reteller.statements.comparison import Comparison
from reteller.statements.date import Date, PeriodForm, period_at
from reteller.statements.figure_form import FigureForm, figure_form
from reteller.statements.level import Level
from reteller.statements.selection import Listing
from reteller.statements.statement import Statement
from reteller.tables.table import Sheet
from reteller.writing.editing.binding import direction_of, role_in, selection_in
from reteller.writing.editing.picking import changes_of
from reteller.writing.editing.places import (
    date_at,
    figure_at,
    figure_told,
    sentence_at,
    statement_at,
)
from reteller.writing.editing.roles import cast_at, parts_at, with_roles
from reteller.writing.script import Script

SCALES = tuple(Decimal(10) ** power for power in (2, 3, 6, 9, -3, -6))
MOST_COLUMNS = 30  # of a sheet, that are suggested as keys
MOST_PAIRED = 8  # of those, that are also suggested in pairs
MOST_BACK = 12  # periods back that a date may be
LAST_PLACE = 2  # of a ranking, that is suggested for a named row
FAR_FETCHED = 0.002  # the probability of a reading that gives the figure by chance alone


@dataclass(frozen=True)
class Topic(ABC):
    kind: ClassVar[str]

    script: Script
    sentence: Span
    words: Span
    current: Query[Any] | None

    @property
    def said(self) -> Sequence[Statement]:
        return self.script.statements[self.sentence]

    @property
    def text(self) -> str:
        return self.words.of(self.script.example.prose)

    @abstractmethod
    def candidates(self, title: str) -> Iterator[Query[Any]]:
        """The plainest or likeliest first, whether or not they fit."""

    def built_on(self, measure: Measure, cast: Cast, limit: Decimal | None) -> Iterator[Query[Any]]:
        """For a measure of cells that the user has picked in the table of `cast`."""
        return iter(())

    @abstractmethod
    def printed(self, query: Query[Any], cast: Cast) -> str:
        """Empty if it has no value."""

    @abstractmethod
    def fits(self, query: Query[Any]) -> bool:
        """Whether it gives the example's words from the example's table."""

    def value(self, query: Query[Any], cast: Cast) -> Any:
        return query.content(cast_at(self.said, cast) if has_each(query) else cast)

    def in_role(self, measure: Measure, cast: Cast) -> Measure:
        return with_roles(measure, parts_at(self.said, self.words, cast))


@dataclass(frozen=True)
class Figure(Topic):
    kind = "figure"

    form: FigureForm
    is_an_amount: bool = False  # of a move, whose own word tells the sign

    def candidates(self, title: str) -> Iterator[Query[Any]]:
        """The reader's own, down to those that it passed over."""
        script = self.script
        witness, index = Witness(script.table, Evidence.PROOF), TableIndex(script.table, title)
        _, slots = read_figures(script.example, witness, index, packaged_ranker())
        for slot in (slot for slot in slots if slot.cue.span.overlaps(self.words)):
            for own in sorted(slot.choice.candidates, key=lambda own: -own.probability):
                if own.query and own.probability > FAR_FETCHED:
                    yield self.in_role(own.query, script.before)

    def built_on(self, measure: Measure, cast: Cast, limit: Decimal | None) -> Iterator[Query[Any]]:
        measures = dict.fromkeys([self.in_role(measure, cast), measure])
        yield from measures
        if not any(map(self.fits, measures)):  # a table may be in thousands, and not say so
            yield from filter(self.fits, (times(own, by) for own in measures for by in SCALES))

    def printed(self, query: Query[Any], cast: Cast) -> str:
        value = self.value(query, cast)
        return "" if value is None else self._form_for(query).text_for(value)

    def fits(self, query: Query[Any]) -> bool:
        value = self.value(query, self.script.before)
        return value is not None and self._form_for(query).is_near(value)

    def _form_for(self, query: Query[Any]) -> FigureForm:
        old = self.value(query, self.script.before)
        is_turned = old is not None and old * self.form.figure.value < 0
        return replace(self.form, unsigned=self.is_an_amount or is_turned).fitted_to(old)


@dataclass(frozen=True)
class Direction(Topic):
    """ "rose" or "missed", without an amount."""

    kind = "direction"

    up: str
    down: str

    def candidates(self, title: str) -> Iterator[Query[Any]]:
        nearest = sorted(self.said, key=lambda own: abs(own.words.start - self.words.start))
        levels = [own.formula for own in nearest if isinstance(own, Level)]
        stated = _constants(self.script, self.sentence)
        changes = (own for level in levels for own in changes_of(level) if _is_a_gap(own))
        pairs = chain(product(levels, stated), permutations(levels, 2))
        return filter(self.fits, chain(changes, (difference(*pair) for pair in pairs)))

    def built_on(self, measure: Measure, cast: Cast, limit: Decimal | None) -> Iterator[Query[Any]]:
        own = self.in_role(measure, cast)
        if limit is not None:
            own = difference(own, Constant(limit))
        if isinstance(own, Computed) and _is_a_gap(own):
            yield own if self.fits(own) else difference(own.right, own.left)

    def printed(self, query: Query[Any], cast: Cast) -> str:
        value = self.value(query, cast)
        return "" if value is None else self.up if value > 0 else self.down if value else "level"

    def fits(self, query: Query[Any]) -> bool:
        before = self.script.before
        said = self.printed(self.current, before) if self.current else self.text.lower()
        return self.printed(query, before) == said


@dataclass(frozen=True)
class Row(Topic):
    """A name or a rank: which row it is, and by what key that row is chosen."""

    kind = "row"

    sheet: Sheet
    role: Role

    def candidates(self, title: str) -> Iterator[Query[Any]]:
        told = (own.formula for own in self.said if isinstance(own, Level | Comparison))
        keys = [own.swapped({self.role: EACH}) for own in told if self.role in own.walk()]
        keys += [self.role.ranking.by] if isinstance(self.role, Ranked) else []
        row = self.script.before[self.role]
        yield from [Label(self.sheet, Named.of(row))] if row else []
        orders = [list(self._by(key)) for key in chain(keys, _keys(self.sheet, keys))]
        # Every key in the first order, before any in the next.
        yield from chain.from_iterable(zip(*filter(None, orders), strict=True))

    def built_on(self, measure: Measure, cast: Cast, limit: Decimal | None) -> Iterator[Query[Any]]:
        return self._by(_of_each(measure))

    def _by(self, key: Measure) -> Iterator[Query[Any]]:
        if not has_each(key):
            return
        if isinstance(self.role, Ranked):
            ranking, places = replace(self.role.ranking, by=key), [self.role.place]
        else:
            section = self.role.section if isinstance(self.role, Named) else ""
            by = next((own.by for own in key.find(Tally) if own.by), None)
            among = Groups(self.sheet, by) if by else Peers(self.sheet, section)
            ranking, places = Ranking(among, key), list(range(1, LAST_PLACE + 1))
        for place, lowest in product(places, (ranking.lowest, not ranking.lowest)):
            yield Label(self.sheet, Ranked(replace(ranking, lowest=lowest), place))

    def printed(self, query: Query[Any], cast: Cast) -> str:
        return self.value(query, cast) or ""

    def fits(self, query: Query[Any]) -> bool:
        """A new key has to keep each of the ranking's places with the row that had it."""
        before, new = self.script.before, query.row if isinstance(query, Label) else self.role
        pairs: list[tuple[Role, Role]] = [(self.role, new)]
        if isinstance(self.role, Ranked) and isinstance(new, Ranked):
            roles = {role for own in self.script.all for role in own.find(Ranked)}
            alike = (role for role in roles if role.ranking == self.role.ranking)
            pairs += ((role, Ranked(new.ranking, role.place)) for role in alike)
        rows = ((before[old], before[other]) for old, other in pairs)
        return all(old and other and old.words == other.words for old, other in rows)


@dataclass(frozen=True)
class Rows(Topic):
    """A list or a count, and the test that its rows pass."""

    kind = "rows"

    rows: Those
    is_a_list: bool

    def candidates(self, title: str) -> Iterator[Query[Any]]:
        timeline = next(self.rows.test.timelines(), None)
        limits = [ZERO, *_constants(self.script, self.sentence)]
        for key in _keys(timeline.sheet, [self.rows.test]) if timeline else ():
            yield from self._tests(key, limits if isinstance(key, Computed) else limits[1:])

    def built_on(self, measure: Measure, cast: Cast, limit: Decimal | None) -> Iterator[Query[Any]]:
        stated = [*_constants(self.script, self.sentence), ZERO]
        return self._tests(_of_each(measure), stated if limit is None else [Constant(limit)])

    def _tests(self, key: Measure, limits: Sequence[Constant]) -> Iterator[Query[Any]]:
        for limit, sign in product(limits, (">", "<", ">=", "<=")) if has_each(key) else ():
            test = Test(key, sign, limit)
            if limit == ZERO and isinstance(key, Computed):
                if not _is_a_gap(key):
                    continue  # a change in % has the sign of the difference
                test = Test(key.left, sign, key.right)
            yield replace(self.rows, test=test)

    def printed(self, query: Query[Any], cast: Cast) -> str:
        if (rows := query.content(cast)) is None:
            return ""
        return (
            (join_words([row.label for row in rows]) or "none")
            if self.is_a_list
            else str(len(rows))
        )

    def fits(self, query: Query[Any]) -> bool:
        return self.printed(query, self.script.before) == self.printed(
            self.rows, self.script.before
        )


@dataclass(frozen=True)
class Period(Topic):
    kind = "date"

    def candidates(self, title: str) -> Iterator[Query[Any]]:
        sheets = self.script.table.sheets
        timelines = [Timeline(own, track) for own in sheets for track in range(len(own.tracks))]
        backs: list[int | Landmark] = [0, 1, Landmark.YEAR, *range(2, MOST_BACK), -1]
        return chain((When(own, back) for back in backs for own in timelines), map(AsOf, sheets))

    def printed(self, query: Query[Any], cast: Cast) -> str:
        mention, period = period_at(self.script.example.prose, self.words), query.content(cast)
        anchor = query.content(self.script.before)
        return PeriodForm(mention, anchor).print(period).text if period else ""

    def fits(self, query: Query[Any]) -> bool:
        period = query.content(self.script.before)
        return bool(
            period and PeriodForm(period_at(self.script.example.prose, self.words)).holds(period)
        )


def topic_at(script: Script, words: Span) -> Topic | None:
    """Its words are the whole figure, name, date or list of which these are a part."""
    prose, sentence = script.example.prose, sentence_at(script, words)
    own = statement_at(script.statements[sentence], words)
    formula, sheets = getattr(own, "formula", None), script.table.sheets
    if own and isinstance(rows := selection_in(own), Those):
        return Rows(script, sentence, own.words, rows, rows, isinstance(own, Listing))
    if own and (role := role_in(own)) and role.is_fixed:
        timelines = (key for ranking in own.find(Ranking) for key in ranking.by.timelines())
        sheet = formula.sheet if formula else next((t.sheet for t in timelines), sheets[0])
        return Row(script, sentence, own.words, Label(sheet, role), sheet, role)
    if date := own.words if isinstance(own, Date) else date_at(prose, sentence, words):
        return Period(script, sentence, date, formula if isinstance(own, Date) else None)
    figure = (own and figure_told(own)) or figure_at(prose, sentence, words)
    if figure and (form := figure_form(figure.of(prose))):
        measure = formula if isinstance(own, Level | Comparison) else None
        return Figure(script, sentence, figure, measure, form, isinstance(own, Comparison))
    if isinstance(own, Comparison):
        return Direction(script, sentence, own.words, formula, own.up, own.down)
    word = None if own else direction_of(words.of(prose))
    return word and Direction(script, sentence, words, None, word.up, word.down)


def _is_a_gap(measure: Measure) -> bool:
    return isinstance(measure, Computed) and measure.operation is Operation.DIFFERENCE


def _constants(script: Script, sentence: Span) -> list[Constant]:
    told = [span for own in script.statements[sentence] if (span := figure_told(own))]
    figures = find_figures(script.example.prose, sentence)
    return [Constant(own.value) for own in figures if not any(map(own.span.overlaps, told))]


def _of_each(measure: Measure) -> Measure:
    """The row that the user picked stands for each."""
    cell = next(measure.find(CellValue), None)
    return (
        with_roles(measure, [(cell.row.heading, EACH)])
        if cell and isinstance(cell.row, Named)
        else measure
    )


def _keys(sheet: Sheet, known: Iterable[Node]) -> Iterator[Measure]:
    """What a sheet's rows could be ranked or tested by, as `known` measures are of them."""
    leaves = (leaf for own in known for leaf in own.walk() if isinstance(leaf, CellValue | Tally))
    like = next((leaf for leaf in leaves if has_each(leaf)), None)
    columns = sheet.columns[:MOST_COLUMNS]
    if isinstance(like, Tally):
        levels: list[Measure] = [replace(like, summary=Summary.COUNT, column=None)]
        kinds = product((Summary.SUM, Summary.MEAN), columns)
        levels += (replace(like, summary=summary, column=column) for summary, column in kinds)
    else:
        timeline, row = (like.timeline, like.row) if like else (Timeline(sheet), EACH)
        levels = [] if sheet.is_export else [CellValue(timeline, row, own) for own in columns]
    yield from levels
    yield from (own for level in levels for own in changes_of(level) if len(sheet.periods) > 1)
    for pair in permutations(levels[:MOST_PAIRED], 2):
        yield from (difference(*pair), Computed(Operation.SHARE, *pair))
