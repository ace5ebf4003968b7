"""Figures in words: "doubled", "half of all orders", "two thirds", "a majority"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from functools import partial, reduce

from reteller.language.clauses import Kind
from reteller.language.numbers import SPELLED
from reteller.query.aggregates import OverRows, Summary
from reteller.query.measures import CellValue, Computed, Constant, Operation, Size, difference
from reteller.query.queries import Measure
from reteller.reading.facts import Fact
from reteller.reading.proposing.differences import bases_for
from reteller.reading.scene import Scene
from reteller.reading.settling import is_true, likeliest
from reteller.statements.comparison import Comparison
from reteller.statements.proportion import Proportion, ProportionForm, proportion_form
from reteller.statements.vocabulary import FRACTIONS, HEDGES, MULTIPLES
from reteller.tables.table import Unit

HALF, WHOLE = Constant(Decimal(50)), Constant(Decimal(100))


def propose_proportions(scene: Scene) -> None:
    for places in _proportions(scene):
        form = proportion_form(scene.line.text(places))
        if not form:
            continue
        is_a_move = scene.sentence.word(places[0] - 1) == "by"
        gloss = None if is_a_move or form.ratio > 1 else _percentage_beside(scene, places[-1])
        levels = [fact for fact in scene.facts.values() if not fact.is_amount]
        facts = [gloss] if gloss else levels or list(scene.likely_facts(places[-1]))
        subject = [scene.row_at(place) for place in scene.line.subject(places[0])]
        facts.sort(key=lambda fact: fact.row not in subject)
        ratios = (
            ratio
            for fact in facts
            for ratio in (
                _over_time(scene, places[-1], fact, is_a_move=is_a_move)
                if form.is_verb or is_a_move
                else _ratios(scene, fact, form)
            )
        )
        borne_out = (ratio for ratio in ratios if scene.bears_out(ratio, form.holds))
        options = (Proportion(scene.span(places), own, in_words=bool(gloss)) for own in borne_out)
        if scene.witness.is_checking and not (gloss or form.is_verb):  # of which whole is unsaid
            options = (own for own in options if is_true(scene, own))
        if found := next(options, None) if gloss else likeliest(scene, options):
            scene.say(found)
        elif not scene.line.is_timeless or scene.facts:
            scene.fault(places, f"no cells give “{form.said}”")
            scene.settled.update(places)
    _propose_majorities(scene)


def _propose_majorities(scene: Scene) -> None:
    """ "a majority (58%)" and "most staff feel safe", where a percentage tells."""
    for place, word in enumerate(scene.sentence.words):
        places, is_most = range(place, place + 1), word == "most" and not place
        if not (is_most or word in ("majority", "minority")) or not scene.is_free(places):
            continue
        gloss = _percentage_beside(scene, place)
        facts = [gloss] if gloss else scene.likely_facts(place)
        for fact in (fact for fact in facts if _is_a_percentage(scene, fact)):
            lead = difference(fact.query, HALF)
            pair = ("most", "") if is_most else ("majority", "minority")
            found = Comparison(scene.span(places), lead, *pair)
            is_doubtful = scene.witness.is_checking and not is_true(scene, found)
            if scene.has_sign(lead, -1 if word == "minority" else 1) and not (
                is_doubtful and not (gloss and word == "majority")
            ):
                scene.say(found)
                break


def _percentage_beside(scene: Scene, place: int) -> Fact | None:
    """One that says the same again: "half of staff (53%)", "53%, or just over half"."""
    sentence, clause = scene.sentence, scene.line.clauses[place].around(Kind.CLAUSE)
    for at, fact in scene.facts.items():
        between = sentence.words[min(at, place) : max(at, place)]
        is_again = at in clause.places and not {"(", "or", ","}.isdisjoint(between)
        is_alone = not any(min(at, place) < other < max(at, place) for other in scene.line.figures)
        if is_again and is_alone and not fact.is_amount and scene.line.figures[at].style.percent:
            return fact
    return None


def _is_a_percentage(scene: Scene, fact: Fact) -> bool:
    if told := [at for at, own in scene.facts.items() if own is fact]:
        return bool(scene.line.figures[told[0]].style.percent)
    cell = fact.query.cell(scene.cast) if isinstance(fact.query, CellValue) else None
    return cell is not None and cell.unit in (Unit.PERCENT, Unit.LIKELY_PERCENT)


def _proportions(scene: Scene) -> Iterator[range]:
    sentence = scene.sentence
    for odds in map(sentence.places_of, scene.line.mentions.odds):
        yield range((HEDGES.ending_at(sentence.words, odds.start) or odds)[0], odds.stop)
    for place, word in enumerate(sentence.words):
        start, is_one = place, word in MULTIPLES
        if word.removesuffix("s") in FRACTIONS and (
            sentence.word(place + 1) in ("of", "the", "(")
            or (word == "half" and HEDGES.ending_at(sentence.words, place))
            or "by" in sentence.words[max(0, place - 3) : place]
        ):
            start -= sentence.word(place - 1) == "-"
            has_parts = sentence.word(start - 1) in (*SPELLED, "a")
            start -= has_parts
            is_one = has_parts or (word == "half" and sentence.tag(place - 1) not in ("JJ", "DT"))
        if is_one and sentence.words[place + 1 : place + 3] not in (["of", "an"], ["of", "a"]):
            yield range((HEDGES.ending_at(sentence.words, start) or (start,))[0], place + 1)


def _over_time(scene: Scene, place: int, fact: Fact, *, is_a_move: bool) -> Iterator[Measure]:
    own = fact.query
    for base in bases_for(scene, place, fact):
        yield Computed(Operation.RATIO, Size(difference(own, base)) if is_a_move else own, base)


def _ratios(scene: Scene, fact: Fact, form: ProportionForm) -> Iterator[Measure]:
    own = fact.query
    if form.ratio < 1 and _is_a_percentage(scene, fact):
        yield Computed(Operation.RATIO, own, WHOLE)
    rows = list(filter(None, map(scene.row_at, scene.line.names)))
    if form.ratio < 1 and len(rows) > 1 and "and" in scene.sentence.words and fact.row in rows:
        parts = (other.query for row in rows if (other := fact.of_row(row)))
        together = reduce(partial(Computed, Operation.SUM), parts, own)
        wholes = (OverRows(Summary.SUM, fact.for_each(own), p) for p in fact.peers(scene.cast))
        yield from (Computed(Operation.RATIO, together, whole) for whole in wholes)
        return
    others = [other.query for row in rows if (other := fact.of_row(row))]
    if form.ratio < 1 and (not fact.row or fact.row.heading.is_total):  # "North had half of it"
        yield from (Computed(Operation.RATIO, part, own) for part in others)
    if form.ratio < 1:
        others += [OverRows(Summary.SUM, fact.for_each(own), p) for p in fact.peers(scene.cast)]
    if form.ratio < 1 and isinstance(fact.query, CellValue) and scene.witness.is_proof:
        last = len(scene.line.clauses) - 1  # "one in four purchases"
        others += [own.series for own in scene.searcher.likely(scene.line, last)[:3]]
    yield from (
        Computed(Operation.RATIO, own, whole) for whole in [*others, *fact.bases(scene.cast)]
    )
    if form.ratio < 1 and isinstance(own, CellValue) and scene.witness.is_proof:
        # A table tends to open with its whole: the pupils on roll, the population.
        yield Computed(Operation.RATIO, own, replace(own, column=own.timeline.sheet.columns[0]))
