"""What a direction word may compare: a figure with an earlier one, a rival's or a target."""

from __future__ import annotations

from collections.abc import Iterator

from reteller.language.clauses import Kind
from reteller.query.expressions import Number, Together, Unanimous, difference
from reteller.query.times import earlier_periods, locate
from reteller.reading.cues import Move, is_base_period
from reteller.reading.implied import facts_by_words
from reteller.reading.scene import Fact, Scene
from reteller.statements.vocabulary import CUES, Sort
from reteller.tables.table import Axis


def likely_differences(scene: Scene, move: Move) -> Iterator[Number]:
    """The differences that the word may tell the sign of, likeliest first."""
    place = move.places[0]
    read = [cue for cue in scene.cues if cue.place in scene.facts]
    if own := [cue for cue in read if cue.move == move]:
        yield scene.facts[own[0].place].told
        return
    clause = scene.context.clauses[place]
    is_unread = move.word.sort is Sort.COMPARING and any(cue.move == move for cue in scene.cues)
    if clause.kind is Kind.CAUSE or is_unread:
        return
    measured = [c for c in read if c.place < place and not scene.facts[c.place].is_amount]
    if measured and (leads := _leads_over_rivals(scene, move, scene.facts[measured[-1].place])):
        yield leads[0] if len(leads) == 1 else Unanimous(Together(leads))
    reach = clause.around(Kind.PREDICATE, Kind.CLAUSE).places
    yield from (
        scene.facts[c.place].told
        for c in read
        if c.place in reach and scene.facts[c.place].is_amount and not c.move
    )
    yardstick = next((c for c in read if 0 <= c.start - move.places.stop <= 2), None)
    if (
        move.word.sort is Sort.COMPARING
        and yardstick
        and measured
        and not yardstick.is_earlier
        and scene.sentence.tag(place) != "JJR"
    ):
        yield difference(scene.facts[measured[-1].place].told, scene.facts[yardstick.place].told)
    levels = [c for c in read if c.place in reach and not scene.facts[c.place].is_amount]
    levels.sort(key=lambda cue: (cue.place < place, abs(cue.place - place)))
    base = next((scene.facts[cue.place] for cue in levels if cue.is_earlier), None)
    others = [c for c in read if c.place < place and not scene.facts[c.place].is_amount]
    now = next((scene.facts[c.place] for c in [*levels, *others[::-1]] if not c.is_earlier), None)
    if (
        not levels
        and clause.around(Kind.PREDICATE).parent is not None
        and clause.kind is Kind.PREDICATE
    ):
        subject = scene.sentence.subject(clause)
        now = now if any(cue.place in subject for cue in others) else None
    if now and base:
        yield now.tell(difference(now.expression, base.expression))
    elif now:
        yield from (now.tell(difference(now.expression, b)) for b in _bases(scene, move, now))
    elif _is_asserted(scene, move) and not any(cue.place in reach for cue in scene.cues):
        for fact in facts_by_words(scene, place):
            yield from (fact.tell(difference(fact.at, b)) for b in _bases(scene, move, fact))


def _leads_over_rivals(scene: Scene, move: Move, fact: Fact) -> tuple[Number, ...]:
    """ "412, more than gas (380) and solar (45)"."""
    first = move.places.stop + (scene.sentence.word(move.places.stop) == "than")
    first += scene.sentence.word(first) == "the"
    if move.word.sort is not Sort.COMPARING or not scene.row_at(first):
        return ()
    end = scene.context.clauses[first].around(Kind.PREDICATE, Kind.CLAUSE).end
    rivals = dict.fromkeys(map(scene.row_at, range(first, end)))
    own = fact.at.row
    return tuple(
        difference(fact.told, fact.told.rebind({own: row}))
        for row in rivals
        if row and row is not own and row.sheet is own.sheet
    )


def _is_asserted(scene: Scene, move: Move) -> bool:
    """ "Sales rose" says so, while "due to increased sales" takes it for granted."""
    sentence, place = scene.sentence, move.places[0]
    verb = scene.context.clauses[place].around(Kind.PREDICATE).start
    is_verb = (
        sentence.tag(place).startswith("VB")
        and place - verb <= 2
        and not sentence.tag(move.places.stop).startswith("NN")
    )
    is_near_verb = place - verb <= 2 and not sentence.tag(place).startswith(("NN", "VB"))
    is_headline = not any(token.is_finite for token in sentence.tokens) and sentence.word(
        place
    ) in ("up", "down")
    return is_headline or (place >= verb and (is_verb or is_near_verb))


def _bases(scene: Scene, move: Move, fact: Fact) -> Iterator[Number]:
    at, sheet = fact.at, fact.at.row.sheet
    after = range(move.places.stop, min(move.places.stop + 8, len(scene.sentence.tokens)))
    rival = next((row for i in after if (row := scene.row_at(i)) and row is not at.row), None)
    if rival and move.word.sort is Sort.COMPARING:
        yield fact.expression.rebind({at.row: rival})
        return
    words = {word for i in after for word in scene.context.stems(i)}
    others = [column for column in sheet.columns if column is not at.column.original]
    named = [column for column in others if column.words and set(column.words) <= words]
    if not named and move.word.sort is Sort.COMPARING and _has_unknown_yardstick(scene, move):
        return
    for column in named or (others if not at.period and len(others) == 1 else []):
        yield fact.expression.rebind({at.column: scene.roles.of(sheet, Axis.COLUMN, column)})
    if at.period:
        stated = [
            i
            for i in scene.mentions.periods
            if i > move.places[0] and is_base_period(scene.context, i)
        ]
        found = locate(scene.mentions.periods[stated[0]], sheet) if stated else None
        for period in [found[0]] if found else earlier_periods(sheet, at.when):
            yield fact.expression.rebind({at.period: scene.roles.of(sheet, Axis.PERIOD, period)})


def _has_unknown_yardstick(scene: Scene, move: Move) -> bool:
    """ "below target" and "more than anyone" don't compare with the period before."""
    first = next(iter(scene.context.yardsticks(move.places[0] - 1)), None)
    if first is None or first > move.places.stop + 3 or first in scene.mentions.periods:
        return False
    return not any(CUES["last_time"].find(scene.sentence.words[move.places.stop :][:6]))
