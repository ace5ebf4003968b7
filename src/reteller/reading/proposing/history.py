"""Runs and records: what a sentence says of the periods before."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from reteller.language.spans import Span
from reteller.query.aggregates import OverPeriods, OverRows, Summary
from reteller.query.measures import CellValue, Computed, Constant, difference, earlier
from reteller.query.queries import Measure
from reteller.query.timelines import AllPeriods, Last, Window, YearToDate
from reteller.reading.evidence import Evidence
from reteller.reading.facts import Fact
from reteller.reading.proposing.superlatives import placings_in
from reteller.reading.scene import Scene
from reteller.reading.settling import claims_of, likeliest
from reteller.statements.claims import Fault
from reteller.statements.comparison import Comparison
from reteller.statements.rank import Rank
from reteller.statements.record import Record
from reteller.statements.run import Run
from reteller.statements.statement import Statement
from reteller.statements.vocabulary import EXTREMES, MOVES, RANKS

NO_HISTORY = "the table's earlier periods don't bear this out"


def settle_phrases(scene: Scene) -> None:
    """Mark the phrases of runs and records as read, so they are taken for no direction or rank."""
    mentions, places_of = scene.line.mentions, scene.sentence.places_of
    spans = [
        *(phrase for phrase, _ in mentions.runs),
        *(s for pair in mentions.reaches for s in pair),
    ]
    scene.settled.update(place for span in spans for place in places_of(span))
    for places in _outright_records(scene):
        has_a_side = scene.sentence.word(places.stop) in ("high", "low")  # "a record low"
        scene.settled.update(range(places.start, places.stop + has_a_side))


def propose_history(scene: Scene) -> None:
    mentions = scene.line.mentions
    for phrase, noun in mentions.runs:
        _propose(scene, phrase, _runs(scene, phrase, noun))
    for word, reach in mentions.reaches:
        _propose(scene, word.through(reach) if word < reach else word, _records(scene, word, reach))
    for places in _outright_records(scene):
        if not any(word.overlaps(scene.span(places)) for word, _ in mentions.reaches):
            _propose(scene, scene.span(places), _records(scene, scene.span(places), None))


def _propose(scene: Scene, phrase: Span, options: Iterator[Statement]) -> None:
    if found := likeliest(scene, (own for own in options if _is_borne_out(scene, own))):
        scene.say(found)
    else:
        places = scene.sentence.places_of(phrase)
        is_adverbial = scene.sentence.word(places[0]) == "for"
        spare = (
            phrase
            if is_adverbial
            else _phrase(scene, places[0], phrase if len(places) > 1 else None)
        )
        scene.faults.append(Fault(phrase, scene.line.remark_at(places[0]), NO_HISTORY, spare))


def _is_borne_out(scene: Scene, statement: Statement) -> bool:
    (claim,) = claims_of(scene, statement)
    return scene.bears_out(claim.query, claim.form.holds)


def _levels(scene: Scene, place: int) -> Iterator[Fact]:
    """What the phrase may be said of: a figure of its sentence or the one before, or its words."""
    own = sorted(scene.nearest_facts(place), key=lambda pair: pair[0] > place + 3)
    facts = [fact for _, fact in own]
    if scene.previous and (not facts or scene.witness.is_proof):
        before = list(scene.previous.facts.values())
        opens_with_a_pointer = scene.sentence.word(0) in ("this", "that", "it")
        facts += before if opens_with_a_pointer else []
    yield from (fact for fact in facts if not fact.is_a_count)
    yield from scene.likely_facts(place)


def _runs(scene: Scene, phrase: Span, noun: Span | None) -> Iterator[Run]:
    found = MOVES.at([noun.of(scene.line.prose).lower()], 0) if noun else None
    said, place = noun.of(scene.line.prose) if noun else "", scene.sentence.place_of(phrase.start)
    own = sorted(
        scene.of_kind(Comparison),
        key=lambda c: (c.words > phrase, abs(c.words.start - phrase.start)),
    )
    if not noun and not own and scene.of_kind(Rank):  # it is the place that has lasted
        return
    gaps: list[Measure] = [comparison.formula for comparison in own]
    facts = list(_levels(scene, place))
    gaps += [difference(fact.series, earlier(fact.series, 1)) for fact in facts]
    stated = (
        other.line.figures[at].value for other in [scene, *scene.before()] for at in other.constants
    )
    is_partial = scene.witness.evidence is Evidence.PARTIAL
    targets = [] if is_partial else [Constant(value) for value in dict.fromkeys(stated)]
    gaps += [
        difference(fact.series, target) for fact in facts[:2] for target in targets if target.number
    ]
    gaps += [fact.series for fact in facts]
    for gap in dict.fromkeys(gaps):
        if not noun:
            yield Run(phrase, gap)
        elif found and found[1].sign:
            up, down = (
                ("gain", "loss") if said in ("gain", "loss") else (found[1].up, found[1].down)
            )
            yield Run(phrase, gap, up, down)
            yield from [Run(phrase, gap, down, up)] * (
                found[1].is_valuing and scene.witness.is_proof
            )
        elif said in ("loss", "profit"):
            yield Run(
                phrase,
                gap,
                "gain" if said == "loss" and isinstance(gap, Computed) else "profit",
                "loss",
            )


def _outright_records(scene: Scene) -> Iterator[range]:
    sentence = scene.sentence
    for place, word in enumerate(sentence.words):
        is_a_noun = (
            word == "record"
            and sentence.tag(place) in ("NN", "JJ")
            and place not in scene.line.names
        )
        if (is_a_noun and sentence.word(place - 1) != "on" and not scene.line.is_standing) or (
            word in ("high", "low", "peak") and sentence.word(place - 1) in ("time", "new")
        ):
            yield range(place, place + 1)


def _records(scene: Scene, word: Span, reach: Span | None) -> Iterator[Record]:
    sentence, prose = scene.sentence, scene.line.prose
    place, said = sentence.place_of(word.start), word.of(prose).lower()
    pair = EXTREMES.at([said], 0)
    high, low = (pair[1].up, pair[1].down) if pair else (said, "")
    if said == "record" and sentence.word(place + 1) == "low":
        high, low = "", said
    may_turn = scene.witness.is_proof and (not pair or RANKS["valuing"].at([said], 0))
    near = [
        move
        for move in scene.moves
        if 0 < move.places[0] - place <= 2
        and move.word.sign
        and sentence.tokens[move.places[0]].is_noun
    ]
    over = _window(scene, reach)
    scene.settled.update(at for move in near for at in move.places)
    for fact in _levels(scene, place):
        measures = [fact.query, *fact.changes(scene.cast)] if near else [fact.series]
        for measure in (own for own in measures if not near or Fact(own).change):
            record = Record(word, measure, high, low, reach, over, _phrase(scene, place, reach))
            if near:  # "the biggest fall since May" can't be restated of a rise
                record = replace(
                    record, high=said * (near[0].word.sign > 0), low=said * (near[0].word.sign < 0)
                )
            yield record
            yield from [replace(record, high=record.low, low=record.high)] * bool(
                may_turn and not near
            )


def _window(scene: Scene, reach: Span | None) -> Window | None:
    words = reach.of(scene.line.prose).lower().split() if reach else []
    if "year" not in words or "since" in words:
        return None
    if "this" in words or ("of" in words and "the" in words and words[-2] == "the"):
        return YearToDate()
    lengths = (sheet.latest() for sheet in scene.witness.table.sheets)
    period = next(filter(None, lengths), None)
    return Last(12 // period.months if period and period.months else 52)


def _phrase(scene: Scene, place: int, reach: Span | None) -> Span | None:
    """The words that can go alone: "a record" before a figure, or the last of several remarks."""
    sentence = scene.sentence
    start = place
    while sentence.tag(start - 1) in ("DT", "PRP$", "JJ") or sentence.word(start - 1) in (
        "-",
        "time",
        "all",
    ):
        start -= 1
    if not reach and sentence.tag(place + 1) == "CD":
        return scene.span(range(start, place + 1))
    end = scene.line.segment(
        sentence.places_of(reach)[-1]
        if reach and sentence.place_of(reach.end - 1) > place
        else place
    ).stop
    end = max(end, place + 1)
    is_predicated = any(sentence.tokens[i].is_finite for i in scene.line.segment(place))
    if sentence.word(start - 1) == "and" and not is_predicated:
        return scene.span(range(start - 1, end))
    if sentence.word(start - 1) == "," and sentence.word(end) == "and" and not is_predicated:
        return scene.span(range(start, end + 1))
    return None


def read_peaks(scene: Scene) -> None:
    """ "Sales peaked in March at 900" is of whichever period is the highest."""
    for placing in placings_in(scene.line) if not scene.witness.is_checking else ():
        for at, fact in scene.nearest_facts(placing.places[0])[:1]:
            is_of_time = fact.back or (
                placing.places[0] in scene.line.subject(at) and not _has_rivals(fact)
            )
            is_plain = isinstance(fact.series, CellValue | OverRows) and not (
                fact.is_amount or at in scene.imposed
            )
            is_open = is_of_time and is_plain and scene.is_free(placing.places)
            peak = _as_a_peak(scene, fact, lowest=placing.lowest) if is_open else None
            if peak or isinstance(fact.extreme, OverPeriods):
                scene.facts[at] = peak or fact
                scene.dispel(range(at, at + 1))


def _has_rivals(fact: Fact) -> bool:
    """Where the periods run down the side, the other rows are other measures."""
    rows = fact.sheet.rows if fact.sheet else []
    return len(rows) > 1 and bool(rows[0].cell and rows[0].cell.row)


def _as_a_peak(scene: Scene, fact: Fact, *, lowest: bool) -> Fact | None:
    has_history = fact.timeline and len(scene.cast.so_far(fact.timeline)) > 1
    for summary in (Summary.MIN, Summary.MAX)[:: 1 if lowest else -1] if has_history else ():
        peak = OverPeriods(summary, fact.series, AllPeriods())
        if scene.witness.seen(peak) == scene.witness.seen(fact.query):
            return Fact(peak)
    return None
