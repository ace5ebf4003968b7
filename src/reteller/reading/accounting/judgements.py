"""Words that judge the figures, which no table can bear out. Each is a gap."""

from __future__ import annotations

from collections.abc import Iterator

from reteller.reading.accounting.omissions import fault_for
from reteller.reading.scene import Scene
from reteller.statements.claims import Fault
from reteller.statements.vocabulary import CUES, INTENSIFIERS

JUDGE = ("JUDGE",)
LEAST_FOR_AN_ADVERB = 0.05  # it can go without harm, so a hint of a verdict is enough


def find_judgements(scene: Scene) -> Iterator[Fault]:
    """ "a strong 5% rise" loses its adjective, and "demand was strong" its clause."""
    line = scene.line
    for places in [*line.marks.runs(JUDGE), *_adverbs(scene)]:
        is_other = line.meant(places) or _is_of_a_move(scene, places) or _bounds(scene, places)
        if scene.is_free(places) and not is_other:
            fault = fault_for(
                scene, places, f"“{line.text(places)}” is a verdict that no cell gives"
            )
            is_the_predicate = scene.sentence.relation(places[0]) == "acomp"
            if places.stop in scene.facts and len(places) == 1 and not is_the_predicate:
                fault = fault._replace(spare=fault.span)
            if places.stop in line.periods and scene.sentence.word(places.start - 1) in ("a", "an"):
                article = scene.span(range(places.start - 1, places.stop))  # "a hard April"
                fault = fault._replace(spare=article)
            yield fault if fault.spare else _with_its_preamble(scene, places, fault)


def _bounds(scene: Scene, places: range) -> bool:
    """Whether the words are part of "as high as" or the like, before a figure."""
    words = scene.sentence.words
    return any(
        at + 3 in scene.facts and words[at : at + 3 : 2] == ["as", "as"] and places.stop <= at + 3
        for at in range(max(0, places.start - 2), places.start + 1)
    )


def _adverbs(scene: Scene) -> Iterator[range]:
    """Adverbs that may judge, though the annotator is unsure: "happily sold", "just $900"."""
    sentence, marks = scene.sentence, scene.line.marks
    for place in range(len(sentence.tokens)) if scene.facts else ():
        chance = marks.chance(own := range(place, place + 1), JUDGE)
        belittles = CUES["belittling"].at(sentence.words, place) and place + 1 in scene.facts
        is_one = sentence.relation(place) == "advmod" and chance > LEAST_FOR_AN_ADVERB
        if (belittles or is_one) and not marks.has(place, JUDGE):
            yield own


def _with_its_preamble(scene: Scene, places: range, fault: Fault) -> Fault:
    """ "I am pleased to report that" can go, and so can "are pleased to" after "we"."""
    sentence, segment = scene.sentence, scene.line.segment(places[0])
    that = next((at for at in segment if at >= places.stop and sentence.word(at) == "that"), None)
    if that and not segment.start and scene.is_free(range(that)):
        return fault._replace(spare=scene.span(range(that + 1)))
    is_ours = sentence.words[max(0, places.start - 2) : places.start] in (
        ["we", "are"],
        ["i", "am"],
    )
    if is_ours and sentence.word(places.stop) == "to":
        return fault._replace(spare=scene.span(range(places.start - 1, places.stop + 1)))
    return fault


def _is_of_a_move(scene: Scene, places: range) -> bool:
    """ "rose sharply": its comparison drops the adverb when the figures change."""
    moves = (move.places for move in scene.moves if not scene.is_free(move.places))
    is_beside = any(move.start == places.stop or move.stop == places.start for move in moves)
    return is_beside and bool(INTENSIFIERS.at(scene.sentence.words, places[0]))
