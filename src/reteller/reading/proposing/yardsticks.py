"""What "above", "beat" or "missed" may hold a figure against: a rival, a target or a budget."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal

from reteller.language.clauses import Kind
from reteller.query.measures import (
    Agreed,
    CellValue,
    Constant,
    difference,
)
from reteller.query.queries import Measure
from reteller.query.roles import Named
from reteller.reading.cues import Cue
from reteller.reading.facts import Fact
from reteller.reading.moves import Move
from reteller.reading.scene import Scene
from reteller.reading.search.limits import is_a_threshold
from reteller.reading.search.planes import heading_sort
from reteller.statements.vocabulary import HINTS, Sense

MOST_RECALLED = 8  # sentences in which a target or its subject may have been stated
MOST_UNDER_A_HEADING = 2  # sentences whose figures it may speak of
WIDEST_RATIO = 4  # between a value and a target that it is held against


def against_yardsticks(scene: Scene, move: Move) -> Iterator[Measure]:
    """The differences that the word may tell the sign of, likeliest first."""
    yield from _with_rivals(scene, move)
    yield from _with_figures(scene, move)
    yield from _with_yardsticks(scene, move)


def _subjects(scene: Scene, move: Move) -> Iterator[tuple[Scene, int | None, Fact]]:
    """The levels that may be held against something, the nearest first."""
    place = move.places[0]
    segment = scene.line.segment(place)
    is_elsewhere = any(at in segment for at in scene.line.names if at < place)
    own = sorted(
        scene.nearest_facts(place),
        key=lambda pair: (is_elsewhere and pair[0] not in segment, pair[0] > place),
    )
    yield from ((scene, at, fact) for at, fact in own if not fact.is_amount and not fact.back)
    for other in scene.after(MOST_UNDER_A_HEADING) if scene.line.is_a_title else ():
        told = (fact for fact in other.facts.values() if not (fact.is_amount or fact.back))
        yield from ((scene, None, fact) for fact in told)
    line_has_a_subject = bool(scene.line.meant(scene.line.subject(place)))
    is_a_sequel = scene.sentence.word(0) in ("this", "that", "it")
    for other in list(scene.before())[: MOST_RECALLED if scene.witness.is_proof else is_a_sequel]:
        if other.loose_figures:  # it may be what is meant, and nothing before it is
            if other is scene.previous and not line_has_a_subject:
                return
            break
        named = [(at, f) for at, f in other.facts.items() if not f.is_amount and not f.back]
        if other.line.block is not scene.line.block:
            meant = scene.line.all_meant
            named = [
                (at, f) for at, f in named if meant & other.line.meant(other.line.segment(at))
            ] or named * (not line_has_a_subject)
        yield from ((other, at, fact) for at, fact in named[::-1])
    # Any measure would be a guess for "A busier week", or beside a figure of the sentence's own.
    has_its_own = any(at < place for at in scene.line.figures)
    if (scene.line.all_meant or scene.line.has_a_verb) and not has_its_own:
        yield from ((scene, None, fact) for fact in scene.likely_facts(place))


def _with_rivals(scene: Scene, move: Move) -> Iterator[Measure]:
    """ "412, more than gas (380) and solar (45)"."""
    sentence, first = scene.sentence, move.places.stop
    while sentence.word(first) in ("than", "the", "its", "their", "our") or (
        first < move.places.stop + 2 and "than" in sentence.words[first : first + 3]
    ):
        first += 1
    if not scene.row_at(first):
        return
    end = scene.line.clauses[first].around(Kind.PREDICATE, Kind.CLAUSE).end
    rivals = list(dict.fromkeys(filter(None, map(scene.row_at, range(first, end)))))
    for other, _, fact in _subjects(scene, move):
        own = [fact.of_row(row) for row in rivals if fact.row and not fact.is_about(row)]
        if other is scene and len(own) == len(rivals) and all(own):
            leads = tuple(difference(fact.query, rival.query) for rival in own if rival)
            yield leads[0] if len(leads) == 1 else Agreed(leads)


def _with_figures(scene: Scene, move: Move) -> Iterator[Measure]:
    """ "above the 80% target", or one that was stated before: "iOS cleared it"."""
    place, line = move.places[0], scene.line
    stop = line.segment(move.places.stop).stop
    ahead = [cue for cue in scene.cues if place < cue.place < stop and not cue.is_amount]
    targets = [(scene, cue) for cue in ahead[:1] if _is_its_object(scene, move, cue)]
    if not targets and (move.word.is_valuing or "target" in line.hints(range(place, stop))):
        recalled = [scene, *list(scene.before())[:MOST_RECALLED]]
        targets = [
            (other, cue)
            for other in recalled
            for cue in other.cues
            if is_a_threshold(other.line, cue.place)
        ]
        targets = [
            (other, cue)
            for other, cue in [own for own in targets if _is_called_so(scene, *own)] or targets
            if cue.place in other.constants or (other is scene and cue.is_earlier)
        ]
    for holder, cue in targets:
        known = holder.facts.get(cue.place)
        if known or cue.place in holder.constants:
            target = known.query if known else Constant(cue.form.figure.value)
            for other, at, fact in _subjects(scene, move):
                if fact.query != target and _is_comparable(cue, other, at, fact):
                    yield difference(fact.query, target)


def _is_called_so(scene: Scene, other: Scene, target: Cue) -> bool:
    """ "Standard met" speaks of "a standard of 126", and of no other target."""
    words = {other.sentence.word(at) for at in other.line.segment(target.place)}
    return any(HINTS.at([word], 0) == (1, "target") for word in words & {*scene.sentence.words})


def _is_its_object(scene: Scene, move: Move, cue: Cue) -> bool:
    between = scene.sentence.words[move.places.stop : cue.start]
    is_attached = {"at", "with", "by", "to", "on"}.isdisjoint(between)
    return is_attached and (not cue.is_earlier or "than" in between or cue.place in scene.constants)


def _is_comparable(target: Cue, scene: Scene, place: int | None, fact: Fact) -> bool:
    figure, value = (
        target.form.figure,
        scene.witness.seen(fact.query) or fact.query.content(scene.cast),
    )
    if place is not None:
        own = scene.line.figures[place].style
        is_marked = figure.style.percent or figure.style.currency
        if is_marked and (bool(own.percent), own.currency) != (
            bool(figure.style.percent),
            figure.style.currency,
        ):
            return False
    return value is not None and _are_alike_in_size(value, figure.value)


def _are_alike_in_size(value: Decimal | None, target: Decimal | None) -> bool:
    return not value or not target or 1 / WIDEST_RATIO < abs(float(value / target)) < WIDEST_RATIO


def _with_yardsticks(scene: Scene, move: Move) -> Iterator[Measure]:
    """ "beat budget": another column or row of the table."""
    line, stop = scene.line, move.places.stop
    ahead = range(stop, min(line.segment(stop).stop, stop + 5))
    words, is_a_target = (
        line.meant(ahead),
        "target" in line.hints(ahead) or move.word.sense is Sense.VERDICT,
    )
    for other, _, fact in _subjects(scene, move):
        leaf = fact.leaf
        if not isinstance(leaf, CellValue) or (other is not scene and other is not scene.previous):
            continue
        sheet, own = leaf.timeline.sheet, set(leaf.column.words)
        columns = [column for column in sheet.columns if column is not leaf.column]
        named = [
            c for c in columns if c.words and set(c.words) - own <= words and words & set(c.words)
        ]
        named += [c for c in columns if is_a_target and heading_sort(c) == "yardstick"]
        for column in sorted(named, key=lambda c: len(own.symmetric_difference(c.words))):
            yardstick = fact.in_column(column)
            if _are_alike_in_size(scene.witness.seen(fact.query), scene.witness.seen(yardstick)):
                yield difference(fact.query, yardstick)
        for row in sheet.rows if is_a_target else ():
            if heading_sort(row) == "yardstick" and (rival := fact.of_row(Named.of(row))):
                yield difference(fact.query, rival.query)


def has_unknown_yardstick(scene: Scene, move: Move) -> bool:
    """ "below target", "more than anyone" and "behind us" don't compare with the period before."""
    line, stop, sentence = scene.line, move.places.stop, scene.sentence
    ahead = range(stop, line.segment(stop).stop)
    if line.hints(ahead) & {"previous", "year_ago"} or any(
        place in line.periods for place in ahead
    ):
        return False
    has_object = any(sentence.tokens[at].is_noun or sentence.tag(at) == "PRP" for at in ahead[:4])
    is_dated = sentence.word(stop) in ("to", "at", "from", "by") or any(
        c.is_earlier for c in scene.cues
    )
    return move.word.sense is Sense.VERDICT or (move.word.compares and has_object and not is_dated)
