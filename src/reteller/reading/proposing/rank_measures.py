"""What a superlative may rank: which row, among which others, and by which measure."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from reteller.language.clauses import Kind
from reteller.query.labels import CellText, Words
from reteller.query.measures import (
    ZERO,
    CellValue,
    Computed,
    Operation,
    Size,
    Test,
    difference,
)
from reteller.query.queries import Measure
from reteller.query.rankings import Ranking
from reteller.query.roles import EACH, Named
from reteller.query.selections import Peers, Selection, Those
from reteller.query.timelines import Timeline
from reteller.reading.facts import Fact
from reteller.reading.proposing.superlatives import Placing
from reteller.reading.scene import Scene
from reteller.reading.search.planes import heading_sort

EITHER_WAY = ("movement", "move", "mover", "change", "swing", "shift")
SIZES = ("largest", "biggest", "smallest", "busiest", "highest", "lowest")
MOST_COLUMNS = 12  # that are tried where no word points to one


def likely_rankings(scene: Scene, placing: Placing) -> Iterator[tuple[Named, Ranking]]:
    """The likeliest first."""
    place = placing.places[0]
    near = [m for m in scene.moves if -2 <= m.places[0] - placing.places[-1] <= 2 and m.word.sign]
    near = [
        move
        for move in near
        if not move.word.compares and move.places[0] in scene.line.segment(place)
    ]
    for row in _rows(scene, place) or _row_in_view(scene, placing):
        if not placing.position or placing.position > 1:
            yield from ((row, ranking) for ranking in _rankings_before(scene))
        for fact, measure in _measures(scene, place, row, is_of_moves=bool(near)):
            for peers in _peer_groups(scene, fact):
                by = fact.for_each(measure)
                value = scene.witness.seen(measure)
                falls = bool(near) and not near[0].word.is_valuing and near[0].word.sign < 0
                falls = (falls and (value or -1) < 0) or (
                    fact.told_as_amount and (value or 0) < 0 and bool(near)
                )
                among: Selection = peers
                if near and value and not placing.lowest:
                    among = Those(peers, Test(by, "<" if value < 0 else ">", ZERO))
                may_turn = placing.is_valuing or (value or 0) < 0
                for turned in (
                    (False, True) if may_turn and not scene.witness.is_checking else (False,)
                ):
                    yield row, Ranking(among, by, placing.lowest ^ falls ^ turned)
                if fact in scene.facts.values() and measure is fact.query and not near:
                    yield from (
                        (row, own) for own in _without_the_leader(scene, placing, peers, by)
                    )


def _without_the_leader(
    scene: Scene, placing: Placing, peers: Selection, by: Measure
) -> Iterator[Ranking]:
    """ "our largest overseas market" leaves out a row that its adjective doesn't fit."""
    line, after = scene.line, placing.places.stop
    is_narrowed = (
        line.sentence.tag(after) in ("JJ", "NN") and line.sentence.tag(after + 1)[:2] == "NN"
    )
    if (
        is_narrowed
        and scene.witness.is_proof
        and isinstance(peers, Peers)
        and not line.meanings[after]
    ):
        for leader in (Ranking(peers, by, placing.lowest).order(scene.cast) or ())[:1]:
            yield Ranking(replace(peers, but=(*peers.but, Named.of(leader))), by, placing.lowest)


def _rankings_before(scene: Scene) -> Iterator[Ranking]:
    """Of the same paragraph or list, the latest first."""
    for other in [scene, *list(scene.before())[:3]]:
        yield from other.rankings[::-1]


def _row_in_view(scene: Scene, placing: Placing) -> list[Named]:
    """Of "It ranks second of the four"."""
    if not (placing.is_ordinal and scene.witness.is_proof and scene.sentence.word(0) == "it"):
        return []
    rows = {fact.row for fact in scene.previous.facts.values()} if scene.previous else set()
    return [row for row in rows if row and len(rows) == 1]


def _rows(scene: Scene, place: int) -> list[Named]:
    """Those that the sentence names or tells a figure of, in the part that is nearest."""
    line, sentence = scene.line, scene.sentence
    segment, subject = line.segment(place), line.subject(place)
    clause = line.clauses[place].around(Kind.CLAUSE).places
    has_a_verb = any(sentence.tokens[at].is_finite for at in segment)
    # ", and Quay the worst" has no verb, but a subject of its own.
    is_gapped = sentence.word(segment.start - 1) in ("and", "while") and not has_a_verb
    # Of "Elm, Mill and Quay were the top three", the first named has the first place.
    found = [
        (at, scene.row_at(at), False)
        for at in line.names
        if not (at < place and at - 2 in line.names and at - 2 in subject and at in subject)
    ]
    found += [(at, fact.row, True) for at, fact in scene.facts.items()]
    own = [e for e in found if e[0] in segment or (e[0] in subject and not is_gapped)]
    others = [e for e in found if (e[0] > place if is_gapped else e[0] in clause)] or found * (
        not is_gapped
    )
    nearest = sorted(own, key=lambda e: (e[2], abs(e[0] - place))) + sorted(
        others, key=lambda e: abs(e[0] - place)
    )
    ends_a_range = [e for e in found if e[0] == place + 1 and e[2]]  # "to 19% in Law"
    rows = dict.fromkeys(
        row for _, row, _ in [*ends_a_range, *nearest] if row and not row.heading.is_total
    )
    return list(rows)[: 1 if scene.witness.is_checking else 3]


def _measures(
    scene: Scene, place: int, row: Named, *, is_of_moves: bool
) -> Iterator[tuple[Fact, Measure]]:
    facts = [fact for _, fact in scene.nearest_facts(place)]
    own = [fact for fact in facts if fact.is_about(row)]
    is_of_size = scene.sentence.word(place) in SIZES and not is_of_moves
    own.sort(key=lambda fact: not fact.is_amount if is_of_moves else is_of_size and fact.is_amount)
    for fact in own:
        if is_of_moves and not fact.is_amount:
            yield from ((fact, change) for change in fact.changes(scene.cast))
        if fact.is_amount and scene.sentence.word(place + 1) in EITHER_WAY:
            yield fact, Size(fact.query)
        yield fact, fact.query
    levels_told = [fact for fact in own if isinstance(fact.query, CellValue)]
    if len(levels_told) == 2:  # "furthest behind, at 65% against 71%"
        yield levels_told[0], difference(levels_told[0].query, levels_told[1].query)
    of_all = [fact for fact in facts if not fact.row or fact.row.heading.is_total]
    for whole in of_all:  # "sales grew 5%, led by North"
        if part := whole.of_row(row):
            if whole.is_amount:  # a fall is led by the row that fell most
                sizes = [difference(part.change.left, part.change.right)] if part.change else []
                for own_move in (part.query, *sizes):
                    yield part, Computed(Operation.ORIENTED, own_move, whole.query)
            yield part, part.query
    for test in scene.tests():  # "grew in all four, led by North"
        part = Fact(test.swapped({EACH: row}))
        yield from ((part, change) for change in _as_changes(part))
    # A figure that nothing gives is likely of the measure that is ranked.
    clause = scene.line.clauses[place].around(Kind.CLAUSE).places
    if scene.witness.is_proof and any(at in clause for at in scene.loose_figures):
        return
    worded = [part for fact in scene.likely_facts(place) if (part := _about(fact, row))]
    unworded = _any_column(scene, row) if scene.witness.is_proof else ()
    guessed = [*worded, *(Fact(fact.level) for fact in own), *unworded]
    levels = ((fact, fact.query) for fact in guessed)
    changes = ((fact, change) for fact in guessed for change in fact.changes(scene.cast))
    # "is the largest town" is not said of the one that grew most.
    is_a_state = is_of_size and scene.sentence.words[place - 2 : place] == ["is", "the"]
    is_a_state &= scene.sentence.word(place + 1) not in EITHER_WAY
    yield from (
        chain(changes, levels) if is_of_moves else chain(levels, () if is_a_state else changes)
    )


def _as_changes(fact: Fact) -> Iterator[Measure]:
    if isinstance(fact.query, Test) and fact.query.right != ZERO:
        yield from (
            Computed(own, fact.query.left, fact.query.right)
            for own in (Operation.CHANGE, Operation.DIFFERENCE)
        )


def _about(fact: Fact, row: Named) -> Fact | None:
    return fact if fact.is_about(row) else fact.of_row(row)


def _any_column(scene: Scene, row: Named) -> Iterator[Fact]:
    for sheet in scene.witness.table.sheets:
        columns = (
            sheet.columns if not sheet.is_export and scene.cast.row(sheet, row.heading) else []
        )
        for column in sorted(columns, key=lambda c: heading_sort(c) != "plain")[:MOST_COLUMNS]:
            yield Fact(CellValue(Timeline(sheet), row, column))


def _peer_groups(scene: Scene, fact: Fact) -> Iterator[Selection]:
    """First those that share a text which the sentence names: "the best of the North"."""
    groups = fact.peers(scene.cast)
    for referent in (own for referents in scene.line.names.values() for own in referents):
        is_shared = referent.column and 1 < len(scene.rows_named(referent)) < len(
            referent.sheet.rows
        )
        if groups and isinstance(groups[0], Peers) and referent.sheet is fact.sheet and is_shared:
            assert referent.column
            text = CellText(referent.sheet, EACH, referent.column)
            yield Those(groups[0], Test(text, "==", Words(referent.role.label)))
    yield from groups
