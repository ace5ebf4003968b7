"""What a superlative may rank: which rows or periods, and by which measure."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from reteller.language.words import stem
from reteller.query.aggregates import Aggregate, Rank
from reteller.query.expressions import Computed, Number, Operation, difference
from reteller.query.times import earlier_periods
from reteller.reading.implied import facts_by_words
from reteller.reading.scene import Evidence, Fact, Scene
from reteller.reading.series import NAMED
from reteller.statements.vocabulary import CUE_STEMS, RANKS
from reteller.tables.table import Axis


def likely_ranks(
    scene: Scene, place: int, largest_first: bool, *, is_valuing: bool = False
) -> Iterator[Rank]:
    """Likeliest first. Only where values are proof is there more than one to try."""
    options = _options(scene, place, largest_first, is_valuing)
    for rank in options:
        standing = rank.evaluate(scene.cast)
        if standing and standing.content.out_of > 1:
            yield rank
            if scene.evidence is not Evidence.PROOF:
                return


def _options(scene: Scene, place: int, largest_first: bool, is_valuing: bool) -> Iterator[Rank]:
    nearness = scene.context.nearness(place)
    near = sorted(scene.facts, key=lambda figure: (nearness[figure] < NAMED, abs(figure - place)))
    facts: list[Fact] = [scene.facts[figure] for figure in near[:3]]
    names = [i for i in scene.mentions.names if nearness[i] > NAMED]
    subject = _subject(scene, place)
    rows = {scene.row_at(i) for i in [i for i in names if i in subject] or names} - {None}
    facts = [fact for fact in facts if fact.at.row in rows or not rows]
    falls = [m for m in scene.moves if m.word.sign < 0 and abs(m.places[0] - place) <= 2]
    moved = any(abs(move.places[0] - place) <= 2 for move in scene.moves)
    facts.sort(key=lambda fact: fact.is_amount != moved)
    for fact in [*facts, *facts_by_words(scene, place)]:
        at, sheet = fact.at, fact.at.row.sheet
        is_of_all = _is_of_all(fact.expression)  # "sales grew 5%, led by North"
        is_of_moves = fact.is_amount if is_of_all else moved and not fact.is_amount
        measures = list(_changes(scene, fact)) if is_of_moves else [_simplest(fact)]
        if is_of_all and is_of_moves:  # a fall is led by the row that fell most
            measures = [Computed(Operation.ORIENTED, own, fact.expression) for own in measures]
        over = [at.row] if at.row in rows or not (at.period or is_of_all) else []
        if at.period and not fact.is_amount:
            over.insert(0 if _is_of_time(scene, place) else len(over), at.period)
        groups = [scene.roles.of(sheet, Axis.COLUMN, column) for column in sheet.attributes[:8]]
        named = {name.column for found in scene.mentions.names.values() for name in found[:9]}
        ordered = [*(g for g in groups if g.original in named), None]
        for turned in (False, True) if is_valuing else (False,):
            for role in [role for role in over if role is at.row or not turned]:
                for measure in measures:
                    for group in ordered if role is at.row else [None]:
                        yield Rank(measure, role, largest_first ^ turned ^ bool(falls), group)


def _subject(scene: Scene, place: int) -> range:
    """The "Quay" of ", and Quay the worst" has no verb, but is a subject all the same."""
    sentence, clause = scene.sentence, scene.context.clauses[place]
    name = place - 1 - (sentence.word(place - 1) == "the")
    is_gapped = name in scene.mentions.names and sentence.word(name - 1) in ("and", "while", "with")
    return range(name, name + 1) if is_gapped else sentence.subject(clause)


def _is_of_time(scene: Scene, place: int) -> bool:
    """ "its highest level" and "the lowest of the year", but not "its best seller"."""
    words, noun = scene.sentence.words, place + 1
    is_its_own = scene.sentence.word(place - 1) in ("its", "their") and (
        not scene.sentence.tag(noun).startswith("NN") or noun in scene.mentions.names
    )
    is_within = scene.sentence.word(noun) in ("of", "in", "this") and any(
        stem(word) in CUE_STEMS["durations"] for word in words[noun : noun + 3]
    )
    is_cued = any(RANKS["over_time"].find(words)) or RANKS["levels"].at(words, noun)
    return bool(is_cued or is_its_own or is_within)


def _simplest(fact: Fact) -> Number:
    """Rows rank by their share of a sum as they do by their own figures."""
    told = fact.told
    is_a_share = isinstance(told, Computed) and isinstance(told.right, Aggregate)
    return fact.at if _is_of_all(told) or (is_a_share and not fact.is_amount) else told


def _is_of_all(value: Number) -> bool:
    """A sum over the rows, or a change in one, is the same whichever row is asked."""
    own = value.left if isinstance(value, Computed) else value
    return isinstance(own, Aggregate) and own.over.axis is Axis.ROW and not own.group


def _changes(scene: Scene, fact: Fact) -> Iterator[Number]:
    at, sheet = fact.at, fact.at.row.sheet
    for period in earlier_periods(sheet, at.when)[:1]:
        before = replace(at, period=scene.roles.when(sheet, period))
        yield from (Computed(Operation.CHANGE, at, before), difference(at, before))
