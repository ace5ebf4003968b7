"""Superlatives and places. A row or a period that is told by its rank becomes a ranked role."""

from __future__ import annotations

from dataclasses import replace

from reteller.language.clauses import Kind
from reteller.language.numbers import read_ordinal
from reteller.language.words import content_stems
from reteller.query.aggregates import Rank
from reteller.query.expressions import Test
from reteller.query.roles import Ranking, Role
from reteller.reading.implied import facts_by_words
from reteller.reading.occasions import OF_OLD_FIGURES
from reteller.reading.rankings import likely_ranks
from reteller.reading.scene import Evidence, Scene
from reteller.reading.superlatives import is_unknown_superlative, superlatives_in
from reteller.statements.claim import Fault
from reteller.statements.vocabulary import RANKS
from reteller.statements.word_forms import PlaceForm, RankForm, WhileTrue
from reteller.tables.table import Axis

PODIUM = 3  # below it, "ranked sixth" is news of the row, and not the way that it was chosen


def read_ranks(scene: Scene) -> list[range]:
    """Claims each superlative that the table can tell, and returns the others."""
    unread = []
    for places, largest_first in superlatives_in(scene):
        if not scene.is_claimed(places) and not _read(scene, places, largest_first):
            unread.append(places)
    _read_places(scene)
    _read_next(scene)
    _read_ties(scene)
    return unread


def _read(scene: Scene, places: range, largest_first: bool) -> bool:
    sentence = scene.sentence
    before = places.start - 1 - (sentence.word(places.start - 1) == "-")
    position = read_ordinal(sentence.word(before)) or 1
    followers = _followers(scene, places.stop)
    end = sentence.tokens[
        scene.context.clauses[places[0]].around(Kind.PREDICATE, Kind.CLAUSE).end - 1
    ].span.end
    is_tied = any(RANKS["ties"].find(sentence.words))
    form = RankForm(scene.text(places), position, None if followers or is_tied else end)
    is_unknown = is_unknown_superlative(scene, places[0])
    if is_unknown and scene.evidence is not Evidence.PROOF:
        return False
    is_valuing = is_unknown or bool(RANKS["valuing"].at(sentence.words, places[0]))
    for rank in likely_ranks(scene, places[0], largest_first, is_valuing=is_valuing):
        if not scene.agrees(rank, form):
            continue
        # "a record 500" and "a team-high 30" remark on a figure. They don't choose who is told of.
        start = before if sentence.word(places.start - 1) == "-" and position == 1 else places.start
        is_remark = places.stop in scene.facts and sentence.word(start - 1) == "a"
        spare = scene.sentence.gap(range(start - 1, places.stop)) if is_remark else None
        is_latest = rank.of.period and rank.of.period == rank.of.sheet.latest(rank.of.period)
        form = replace(form, end=None) if is_remark or is_latest else form
        scene.claim(places, rank, form, spare=spare)
        if not is_remark and not is_latest:
            _choose_by_rank(scene, rank.of, rank, position)
            _follow(scene, rank, position, followers)
        return True
    return False


def _choose_by_rank(scene: Scene, role: Role, rank: Rank, position: int) -> None:
    if scene.evidence is not Evidence.HINT:
        scene.swaps.setdefault(
            role, Role(role.sheet, role.axis, role.original, Ranking(rank, position))
        )


def _followers(scene: Scene, start: int) -> tuple[range, list[int]] | None:
    """ "followed by", with the places of the names after it."""
    for first, end, _ in RANKS["next"].find(scene.sentence.words):
        if first >= start and (
            names := [i for i in scene.mentions.names if i >= end and scene.row_at(i)]
        ):
            return range(first, end), names
    return None


def _follow(
    scene: Scene, rank: Rank, position: int, followers: tuple[range, list[int]] | None
) -> None:
    if not followers or rank.of.axis is not Axis.ROW:
        return
    words, names = followers
    rows = dict.fromkeys(
        row for place in names if (row := scene.row_at(place)) and row is not rank.of
    )
    for behind, row in enumerate(rows, start=position + 1):
        own = rank.rebind({rank.of: row})
        form = RankForm(scene.text(words), behind, if_tied="tied with")
        if behind == position + 1 and scene.agrees(own, form):
            scene.claim(words, own, form)
        if scene.agrees(own, form):
            _choose_by_rank(scene, row, rank, behind)


def _read_places(scene: Scene) -> None:
    """ "came second", "was ranked sixth", "in third place"."""
    sentence = scene.sentence
    for place, word in enumerate(sentence.words):
        position, places = read_ordinal(word), range(place, place + 1)
        placed = any(RANKS["placing"].at(sentence.words, i) for i in (max(0, place - 1), place + 1))
        follows_be = sentence.word(place - 1) in ("was", "were", "is", "are")
        is_predicate = follows_be and not sentence.tag(place + 1).startswith("NN")
        if not position or not (placed or is_predicate) or scene.is_claimed(places):
            continue
        form = PlaceForm(scene.text(places))
        ranks = (
            rank for rank in likely_ranks(scene, place, True, is_valuing=True) if rank.of.heading
        )
        rank = next((rank for rank in ranks if scene.agrees(rank, form)), None)
        if not rank or not rank.of.heading:
            scene.passage.fault(sentence.span_of(places), "no column gives this place")
            continue
        scene.claim(places, rank, form)
        is_the_subject = set(rank.of.heading.words) <= set(content_stems(scene.index.title))
        if position <= PODIUM and not is_the_subject:
            _choose_by_rank(scene, rank.of, rank, position)


def _read_next(scene: Scene) -> None:
    """ "was next" holds whichever place the example's own table gives."""
    sentence = scene.sentence
    for start, end, _ in RANKS["behind"].find(sentence.words):
        places, has_object = range(start, end), sentence.tag(end).startswith(("NN", "DT"))
        if has_object or scene.is_claimed(places) or scene.evidence is not Evidence.PROOF:
            continue
        for rank in likely_ranks(scene, start, True):
            standing = rank.evaluate(scene.cast)
            if rank.of.heading and standing and (position := standing.content.position) > 1:
                scene.claim(places, rank, RankForm(scene.text(places), position))
                _choose_by_rank(scene, rank.of, rank, position)
                break
        if end - start > 1 and scene.is_claimed(places):  # how close is another matter
            span = sentence.span_of(places)
            scene.passage.faults.append(
                Fault(span, scene.context.clauses[start], OF_OLD_FIGURES, span, "next")
            )


def _read_ties(scene: Scene) -> None:
    for start, end, _ in RANKS["ties"].find(scene.sentence.words):
        places = range(start, end)
        rows = list(dict.fromkeys(row for i in scene.mentions.names if (row := scene.row_at(i))))
        if len(rows) < 2 or scene.is_claimed(places):
            continue
        form = WhileTrue(scene.text(places))
        facts = [*scene.facts.values(), *facts_by_words(scene, start)]
        pairs = (
            (fact, row)
            for fact in facts
            if fact.at.row in rows
            for row in rows
            if row is not fact.at.row
        )
        tests = (Test(f.expression, "==", f.expression.rebind({f.at.row: row})) for f, row in pairs)
        if test := next((test for test in tests if scene.agrees(test, form)), None):
            scene.claim(places, test, form)
        else:
            scene.passage.fault(scene.sentence.span_of(places), "the table shows no such tie")
