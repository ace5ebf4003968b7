"""Ranks that no word tells: a row that is singled out, and a list that runs in order."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, product

from reteller.query.rankings import Place, Ranked, Ranking
from reteller.reading.facts import Fact
from reteller.reading.proposing.ranks import PODIUM
from reteller.reading.scene import Scene
from reteller.statements.vocabulary import CUES


def propose_examples(scene: Scene) -> None:
    """A row that is singled out has the most: "31 of them in Year 6". Or the least, by a label."""
    line, words = scene.line, scene.sentence.words
    place, *others = [*line.names] or [0]
    is_singled_out = any(start < place for start, _, _ in CUES["singling_out"].find(words))
    # As in "Wooden spoon: Goole, £900 short."
    is_labelled = place > 1 and words[place - 1] == ":" and not line.meant(range(place))
    row = scene.row_at(place) if (is_singled_out or is_labelled) and not others else None
    if not row or scene.parts or scene.listed or scene.imposed or not scene.witness.is_proof:
        return
    for fact in [fact for _, fact in scene.nearest_facts(place) if fact.is_about(row)][:1]:
        for peers, lowest in product(fact.peers(scene.cast)[:1], {False, is_labelled}):
            ranking = Ranking(peers, fact.for_each(fact.query), lowest)
            standing = Place(row, ranking).content(scene.cast)
            if standing and standing.position == 1 and standing.out_of > PODIUM:
                scene.ranked_as(row, Ranked(ranking, 1), place)


def rank_lists(scenes: Sequence[Scene]) -> None:
    """Items that give their rows from the largest down are the first places of a ranking."""
    openings = [scene for scene in scenes if scene.line.opens_its_block]
    for is_a_list, run in groupby(openings, key=lambda scene: scene.line.is_an_item):
        items = list(run)
        facts = [next((f for f in item.facts.values() if f.row), None) for item in items]
        told = [(item, fact) for item, fact in zip(items, facts, strict=True) if fact]
        if is_a_list and len(told) == len(items) > 1 and items[0].witness.is_proof:
            _rank_items(told)


def _rank_items(told: Sequence[tuple[Scene, Fact]]) -> None:
    first, fact = told[0]
    rows, cast = [own.row for _, own in told if own.row], first.cast
    measures = {own.for_each(own.query) for _, own in told}
    is_numbered = first.line.marker[0].isdigit()
    for peers in fact.peers(cast) if len(measures) == 1 else ():
        for lowest in (False, True) if is_numbered else (False,):
            ranking = Ranking(peers, fact.for_each(fact.query), lowest, tuple(rows))
            order = ranking.order(cast) or ()
            is_in_order = [row.words for row in order[: len(rows)]] == [
                r.heading.words for r in rows
            ]
            is_by_chance = order == peers.content(cast) or len(rows) < PODIUM
            if is_in_order and (is_numbered or not is_by_chance):
                for position, ((scene, _), row) in enumerate(zip(told, rows, strict=True), start=1):
                    scene.ranked_as(row, Ranked(replace(ranking, favoured=()), position), 0)
                return
