"""Periods in a text as claims, so that they move on with the table."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import timedelta
from itertools import chain

from reteller.language.clauses import Kind
from reteller.language.dates import PeriodMention
from reteller.language.periods import Period
from reteller.query.expressions import DateIn, Expression, Label, Moment
from reteller.query.roles import Edge
from reteller.query.times import locate
from reteller.reading.occasions import is_timeless
from reteller.reading.scene import Scene
from reteller.statements.word_forms import PeriodForm
from reteller.tables.table import Axis, Sheet

NEARBY = timedelta(370)  # a period further from the table than this is history, and stays


def read_periods(scene: Scene) -> None:
    for place, mention in scene.mentions.periods.items():
        form, places = PeriodForm(mention), range(place, place + 1)
        options = chain[Expression[Period]](_dates_in_cells(scene), _moments(scene, place, mention))
        if found := next((e for e in options if _fits(scene, e, form)), None):
            clause = scene.context.clauses[place]
            if any(cue.period == place for cue in scene.cues if cue.is_paired):
                clause = clause.around(Kind.PREDICATE, Kind.CLAUSE)
            scene.claim(places, found, form, is_substantive=False, clause=clause)
        elif not _is_history(scene, mention) and not (mention.is_weekday and is_timeless(scene)):
            scene.passage.undated.append(mention)


def _fits(scene: Scene, expression: Expression[Period], form: PeriodForm) -> bool:
    value = expression.evaluate(scene.cast)
    return bool(value and form.holds(value.content))


def _sheets(scene: Scene) -> list[Sheet]:
    in_view = [fact.at.row.sheet for fact in scene.facts.values()]
    return list(dict.fromkeys([*in_view, *scene.index.table.sheets]))


def _moments(scene: Scene, place: int, mention: PeriodMention) -> Iterator[Moment]:
    dated = [sheet for sheet in _sheets(scene) if sheet.periods]
    for sheet in dated:
        if found := locate(mention, sheet):
            period, said = found
            is_first = not sheet.place(period) and _opens_a_range(scene, place)
            yield Moment(
                scene.roles.of(sheet, Axis.PERIOD, period, Edge.FIRST if is_first else None), said
            )
    for sheet in dated if mention.has_year else ():  # "2010", of a table of months
        if within := [period for period in sheet.periods if mention.period().holds(period.end)]:
            is_first = not sheet.place(within[0]) and _opens_a_range(scene, place)
            edge = Edge.FIRST if is_first else None
            yield Moment(
                scene.roles.of(sheet, Axis.PERIOD, within[0 if is_first else -1], edge),
                mention.period(),
            )
    for sheet in dated:
        latest = sheet.latest()
        if latest and not mention.is_weekday and not _is_history(scene, mention):
            try:
                said = mention.period(latest.end.year)
            except ValueError:  # 29 February
                continue
            yield Moment(scene.roles.of(sheet, Axis.PERIOD, latest), said)


def _opens_a_range(scene: Scene, place: int) -> bool:
    """ "from 2014 to 2018", "between the 2005/06 season and …"."""
    sentence = scene.sentence
    closes = next((i for i in range(place + 2, place + 5) if i in scene.mentions.periods), None)
    opens = {"from", "between"} & set(sentence.words[max(0, place - 3) : place])
    return bool(opens and closes and place - 2 not in scene.mentions.figures and not scene.cues)


def _is_history(scene: Scene, mention: PeriodMention) -> bool:
    """ "our founding in 1998", or "the 2030 target"."""
    periods = [p for sheet in scene.index.table.sheets for p in sheet.periods if p.has_year]
    if not mention.has_year or not periods:
        return False
    end = mention.period().end
    return end < min(periods).start - NEARBY or end > max(periods).end + NEARBY


def _dates_in_cells(scene: Scene) -> Iterator[DateIn]:
    in_view = [fact.at.row for fact in scene.facts.values()]
    in_view += [row for place in scene.mentions.names if (row := scene.row_at(place))]
    small = [sheet for sheet in scene.index.table.sheets if len(sheet.rows) <= 2]
    for row in dict.fromkeys([*in_view, *(scene.roles.of(s, Axis.ROW, s.rows[0]) for s in small)]):
        for heading in row.sheet.attributes:
            text = Label(row, scene.roles.of(row.sheet, Axis.COLUMN, heading))
            yield from (DateIn(text, order) for order in ("month first", "day first"))
