"""The dates of a sentence, each tied to the period of the table that it moves with."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import timedelta

from reteller.documents.document import Part
from reteller.language.dates import PeriodMention
from reteller.language.periods import Period
from reteller.query.dates import AsOf, DateIn, DateOf, LastPeriod, When
from reteller.query.labels import CellText
from reteller.query.locating import locate
from reteller.query.measures import Earlier
from reteller.query.queries import Query
from reteller.query.roles import Named
from reteller.query.timelines import Back, Landmark, Timeline, stepped
from reteller.reading.evidence import Evidence
from reteller.reading.scene import Scene
from reteller.statements.account import Fixed
from reteller.statements.date import Date

NEARBY = timedelta(370)  # a period further from the table than this is history, and stays
LONG_RUN = 3  # a first period this far back was chosen as the first, not for its distance


def propose_dates(scene: Scene) -> None:
    for place, mention in scene.line.periods.items():
        if not scene.is_free(range(place, place + 1)):
            continue
        options = [*_exact(scene, place, mention), *_nearby(scene, place, mention)]
        if scene.witness.evidence is Evidence.PARTIAL:  # only its periods were brought up to date
            options = [own for own in options if any(t.sheet.periods for t in own.timelines())]
        is_standing = mention.is_weekday and scene.line.is_timeless and not scene.facts
        if is_standing or (not options and _is_history(scene, mention)):
            scene.say(Fixed(mention.span))
        else:
            scene.say(Date(mention.span, next(iter(options), None)))


def _timelines(scene: Scene) -> list[Timeline]:
    """Those of the sentence's figures first."""
    in_view = [fact.timeline for fact in scene.facts.values() if fact.timeline]
    others = [catalogue.plane.timeline for catalogue in scene.searcher.catalogues]
    exports = [
        Timeline(sheet, per="day")
        for sheet in scene.witness.table.sheets
        if sheet.is_export and not sheet.as_of
    ]
    return [own for own in dict.fromkeys([*in_view, *others, *exports]) if scene.cast.track(own)]


def _exact(scene: Scene, place: int, mention: PeriodMention) -> Iterator[Query[Period]]:
    """Dates that the table has."""
    cast = scene.cast
    peaks = [DateOf(fact.extreme) for _, fact in scene.nearest_facts(place) if fact.extreme]
    as_of = [AsOf(sheet) for sheet in scene.witness.table.sheets]
    for query in [*peaks, *_in_cells(scene), *as_of]:
        period = query.content(cast)
        is_as_long = period and (
            mention.is_weekday
            or mention.is_day_of_month
            or period.length == mention.period().length
        )
        if period and is_as_long and mention.print(period) == mention.text:
            yield query
    is_of_a_day = mention.is_day_of_month or (mention.is_weekday and not scene.facts)
    timelines = _timelines(scene) if not is_of_a_day else []
    for timeline in sorted(
        timelines, key=lambda own: cast.track(own)[0].length != mention.period().length
    ):
        track, now = cast.track(timeline), cast.now(timeline)
        period = locate(mention, track, timeline.sheet.forecasts)
        is_a_part = (
            period and mention.period().days > 2 * period.days
        )  # "March", of a table of days
        is_an_event = timeline.per == "day" and period != now and not scene.facts
        if (
            period
            and now
            and not is_an_event
            and not (is_a_part and (locate(mention, [now]) or mention.period().months == 12))
        ):
            yield _when(scene, place, timeline, period, now)


def _when(
    scene: Scene, place: int, timeline: Timeline, period: Period, now: Period
) -> Query[Period]:
    track = scene.cast.track(timeline)
    back: Back = track.index(now) - track.index(period)
    if period == track[-1] and period in timeline.sheet.forecasts and period != now:
        return LastPeriod(timeline)
    is_year_ago = period == stepped(track, now, Landmark.YEAR) and back != 1
    told = {node.back for fact in scene.facts.values() for node in fact.query.find(Earlier)}
    is_a_start = track.index(now) >= LONG_RUN and not is_year_ago and back not in told
    if (
        period == track[0] != now
        and scene.line.block.part is not Part.CELL
        and (is_a_start or _opens_a_range(scene, place))
    ):
        back = Landmark.FIRST
    elif is_year_ago:
        back = Landmark.YEAR
    return When(timeline, back)


def _nearby(scene: Scene, place: int, mention: PeriodMention) -> Iterator[Query[Period]]:
    """The table's own period, for a date that is not in it but moves as far."""
    if mention.is_weekday or mention.is_day_of_month or _is_history(scene, mention):
        return
    timelines = _timelines(scene)
    for timeline in timelines if mention.has_year and _opens_a_range(scene, place) else ():
        if mention.period().holds(scene.cast.track(timeline)[0].end):
            yield When(timeline, Landmark.FIRST)
    as_of = [AsOf(sheet) for sheet in scene.witness.table.sheets]
    is_a_day = mention.period().days == 1 and not scene.facts
    options: list[Query[Period]] = [*as_of, *map(When, timelines)]
    for query in options:
        period = query.content(scene.cast)
        is_an_event = is_a_day and period and period.months and not scene.line.is_a_title
        if period and not (is_an_event and not mention.has_year):
            yield query


def _opens_a_range(scene: Scene, place: int) -> bool:
    """ "from 2014 to 2018", "between the 2005/06 season and …"."""
    line = scene.line
    closes = any(i in line.periods for i in range(place + 2, place + 5))
    opens = {"from", "between"} & set(scene.sentence.words[max(0, place - 3) : place])
    return bool(opens and closes and place - 2 not in line.figures and not scene.cues)


def _is_history(scene: Scene, mention: PeriodMention) -> bool:
    """ "our founding in 1998", or "the 2030 target"."""
    periods = [p for own in _timelines(scene) for p in scene.cast.track(own) if p.has_year]
    if not mention.has_year or not periods:
        return False
    end = mention.period().end
    return end < min(periods).start - NEARBY or end > max(periods).end + NEARBY


def _in_cells(scene: Scene) -> Iterator[DateIn]:
    rows = [(fact.sheet, fact.row) for fact in scene.facts.values()]
    rows += [
        (own.sheet, scene.row_at(at)) for at in scene.line.names if (own := scene.referent_at(at))
    ]
    rows += [(s, Named.of(s.rows[0])) for s in scene.witness.table.sheets if 0 < len(s.rows) <= 2]
    for sheet, row in dict.fromkeys(rows):
        for column in sheet.attributes if sheet and row and not sheet.is_export else ():
            assert sheet and row
            yield from (DateIn(CellText(sheet, row, column), first) for first in (False, True))
