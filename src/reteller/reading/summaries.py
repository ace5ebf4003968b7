"""Readings of a figure as a sum, a mean, a ratio or a count."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial, reduce

from reteller.language.clauses import Kind
from reteller.language.periods import Period
from reteller.query.aggregates import Aggregate, Summary
from reteller.query.expressions import At, Computed, Constant, Number, Operation, Test
from reteller.query.times import earlier_periods
from reteller.reading.probe import CUED, SECOND_BEST, UNLIKELY, Probe, Quantity
from reteller.reading.series import FEW, NAMED, ONLY_CHOICE, Series
from reteller.statements.vocabulary import CUES, Hedge, Sort
from reteller.tables.table import Axis, Unit

EVERYONE, EVERYONE_BUT_ONE_IS_NAMED = 0.6, -0.3  # in place of a row's score
THRESHOLDS = {Hedge.OVER: ">", Hedge.UNDER: "<", Hedge.AT_LEAST: ">=", Hedge.AT_MOST: "<="}
SIGNS = {1: ">", 0: "==", -1: "<"}


def summaries(probe: Probe, best: list[Series], period: Period | None) -> Iterator[Quantity]:
    """Over the two likeliest columns of `best`."""
    search, cue = probe.search, probe.cue
    is_a_rate = search.has("mean") or not {"per", "times", "each"}.isdisjoint(
        probe.scene.sentence.words
    )
    is_of_one_row = search.names_a_row and len(probe.scene.mentions.names) == 1
    if is_of_one_row and not (is_a_rate or search.has("sum") or probe.figure.is_count):
        return
    for series in list({s.column: s for s in reversed(best)}.values())[-2:]:
        at = probe.at(
            probe.sheet.rows[0] if series.row.is_total else series.row, series.column, period
        )
        yield from _over_all(probe, series, at)
        yield from _over_those_named(probe, series, period)
        if is_a_rate:
            yield from _ratios(probe, series, period)
        if probe.figure.is_count and not cue.is_amount:
            yield from _counts(probe, series, at)


def _over_all(probe: Probe, series: Series, at: At) -> Iterator[Quantity]:
    search, cue, cell = probe.search, probe.cue, at.cell(probe.scene.cast)
    averaged, summed = search.has("mean"), search.has("sum")
    kind = Summary.MEAN if averaged else Summary.SUM
    is_percent = cell is not None and cell.unit is Unit.PERCENT
    if len(probe.sheet.rows) > 1 and (not probe.as_percent or cue.is_amount or averaged):
        everyone = replace(
            series, row_score=EVERYONE_BUT_ONE_IS_NAMED if search.names_a_row else EVERYONE
        )
        has_total = any(row.is_total for row in search.rows)
        is_cued = averaged or (summed and not has_total)
        if averaged or not is_percent:
            prior = CUED if is_cued else SECOND_BEST + UNLIKELY * has_total
            yield Quantity(Aggregate(kind, at, at.row), at, everyone, prior, is_percent)
        yield from _over_a_group(probe, series, at, kind)
    if at.period and (averaged or summed) and not cue.is_amount:
        prior = CUED / 2 if averaged and cue.period is None else UNLIKELY
        yield Quantity(Aggregate(kind, at, at.period), at, series, prior, is_percent)


def _over_a_group(probe: Probe, series: Series, at: At, kind: Summary) -> Iterator[Quantity]:
    """ "Fruit sold 40", where Fruit is what several rows have in a column of text."""
    roles, sheet = probe.scene.roles, probe.sheet
    for place, names in probe.scene.mentions.names.items():
        own = [name for name in names if name.sheet is sheet]
        if len(own) > 1 and own[0].column and probe.cue.nearness[place] > NAMED:
            member = replace(at, row=roles.of(sheet, Axis.ROW, own[0].row))
            total = Aggregate(kind, member, member.row, roles.of(sheet, Axis.COLUMN, own[0].column))
            yield Quantity(
                total, member, replace(series, row_score=0 if probe.search.named else 1), 0
            )


def _over_those_named(probe: Probe, series: Series, period: Period | None) -> Iterator[Quantity]:
    """ "North and South together sold 12"."""
    named = {row.words: row for row, near in reversed(probe.search.named.items()) if near > NAMED}
    if 2 <= len(named) <= FEW and not probe.cue.is_paired:
        parts: list[Number] = [probe.at(row, series.column, period) for row in named.values()]
        total = reduce(partial(Computed, Operation.SUM), parts)
        prior = 0.15 if probe.search.has("sum") else UNLIKELY
        yield Quantity(total, probe.at(series.row, series.column, period), series, prior)


def _ratios(probe: Probe, series: Series, period: Period | None) -> Iterator[Quantity]:
    """ "$4 per order"."""
    at = probe.at(series.row, series.column, period)
    for other, _ in probe.rivals(series, period):
        for pair in ((at, other), (other, at)):
            yield Quantity(Computed(Operation.RATIO, *pair), at, series, UNLIKELY)


def _counts(probe: Probe, series: Series, at: At) -> Iterator[Quantity]:
    """ "5 shops", "3 shops grew", "2 of the 5 shops sold more than 40"."""
    scene, place = probe.scene, probe.cue.place
    wholes = [cue.place for cue in scene.cues if cue.place - place in (2, 3)]
    noun = scene.context.units[
        wholes[0] if wholes and scene.sentence.word(place + 1) == "of" else place
    ]
    words_for_rows = {*probe.search.index.background, *series.row.section_words}
    if len(probe.sheet.rows) < 2 or not any(
        words_for_rows.intersection(scene.context.stems(i)) for i in noun
    ):
        return
    clause, is_the_whole = (
        scene.context.clauses[place],
        scene.sentence.word(place - 1) in ("of", "the"),
    )
    tests = (
        list(_tests(probe, at, clause.places))
        if clause.kind is Kind.CLAUSE and not is_the_whole
        else []
    )
    if tests and probe.search.named:  # it goes on to say which, and that list can't be rewritten
        return
    rows = replace(series, row_score=1, column_score=max(ONLY_CHOICE, min(series.column_score, 1)))
    is_of_all = not tests and CUES["whole"].ending_at(scene.sentence.words, place)
    yield Quantity(Aggregate(Summary.COUNT, at, at.row), at, rows, 0 if is_of_all else UNLIKELY)
    for test in tests:
        yield Quantity(Aggregate(Summary.SUM, test, at.row), at, rows, CUED / 2)


def _tests(probe: Probe, at: At, within: range) -> Iterator[Test]:
    scene, sheet = probe.scene, probe.sheet
    for cue in scene.cues:
        if cue.place in within and cue.place > probe.cue.place and cue.form.hedge in THRESHOLDS:
            yield Test(at, THRESHOLDS[cue.form.hedge], Constant(cue.form.figure.value))
    before = [
        replace(at, period=scene.roles.when(sheet, p)) for p in earlier_periods(sheet, at.when)
    ]
    if not at.period and at.row.heading and len(sheet.columns) == 2:  # This week, Last week
        before = [
            probe.at(at.row.heading, c, None) for c in sheet.columns if c is not at.column.heading
        ]
    for move in scene.moves:
        is_over_time = move.word.sort is not Sort.COMPARING or scene.cues[-1].place < move.places[0]
        if move.places[0] in within and before and is_over_time:
            yield Test(at, SIGNS[move.word.sign], before[0])
