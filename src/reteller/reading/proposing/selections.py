"""Counts of the rows that pass a test, where the sentence does not list them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from reteller.query.aggregates import RowCount
from reteller.query.selections import Those
from reteller.query.tallies import Tally
from reteller.reading.facts import Fact
from reteller.reading.moves import Move
from reteller.reading.proposing.lists import (
    lists_its_rows,
    propose_by_text,
    propose_exclusion,
    propose_list,
)
from reteller.reading.proposing.row_tests import exception_at, first_test, shared_word, take_test
from reteller.reading.scene import Scene
from reteller.statements.selection import ALL, Count


def propose_selections(scene: Scene) -> None:
    if scene.line.is_standing and not scene.facts:
        if scene.witness.is_proof:
            propose_by_text(scene)
        return
    if scene.witness.is_checking:
        propose_exclusion(scene)
    is_listed = scene.witness.is_proof and propose_list(scene)
    if not [*_counts(scene, is_listed=is_listed)] and not is_listed and exception_at(scene) is None:
        _all_of_them(scene)


def _counts(scene: Scene, *, is_listed: bool) -> Iterator[Those]:
    for cue in (cue for cue in scene.cues if cue.place not in scene.settled):
        fact, is_all = scene.facts.get(cue.place), scene.sentence.word(cue.place - 1) == "all"
        rows = fact.query.rows if fact and isinstance(fact.query, RowCount) else None
        if not isinstance(rows, Those) and _is_some_of_all(scene, cue.place):
            move, count = shared_word(scene, cue.place), int(cue.form.figure.value)
            wanted = scene.searcher.wanted(
                scene.line, cue.place, count, move.word if move else None
            )
            rows = first_test(scene, cue.place, wanted, cue.span) if move else None
            _unbind(scene, cue.place)
        if isinstance(rows, Those) and not lists_its_rows(scene, cue.place):
            words = scene.span(range(cue.place - is_all, cue.place + 1))
            scene.facts[cue.place] = Fact(RowCount(rows))
            scene.say(Count(words, rows, rows.among if is_all else None))
            take_test(scene, cue.place, rows)
            yield rows
        elif isinstance(rows, Those) or (
            not is_listed and cue.place not in scene.constants and lists_its_rows(scene, cue.place)
        ):
            _unbind(scene, cue.place)


def _unbind(scene: Scene, place: int) -> None:
    if place not in scene.imposed:
        scene.facts.pop(place, None)
        scene.constants.discard(place)


def _is_some_of_all(scene: Scene, place: int) -> bool:
    """The "two" of "two of our six shops", which is no constant and seldom a cell."""
    sentence, figures = scene.sentence, scene.line.figures
    whole = place + 2 + (sentence.word(place + 2) in ("the", "our", "its", "their", "your"))
    is_partitive = sentence.word(place + 1) == "of" and whole in figures and figures[whole].is_count
    is_spelled = figures[place].text.isalpha() and place not in scene.imposed
    is_counted = isinstance(getattr(scene.facts.get(place), "leaf", None), Tally)
    is_of_cells = (
        whole in scene.facts and not scene.facts[whole].is_a_count and place in scene.facts
    )
    return is_partitive and is_spelled and not is_counted and not is_of_cells


def _all_of_them(scene: Scene) -> None:
    """ "all four grew", "every shop sold over 5"."""
    sentence = scene.sentence
    for place in (i for i, word in enumerate(sentence.words) if word in ALL[:3]):
        is_counted = place + 1 in scene.line.figures and scene.line.figures[place + 1].is_count
        noun, move = place + 1 + is_counted, shared_word(scene, place)
        is_of_rows = is_counted or sentence.tag(noun) == (
            "NN" if sentence.word(place) == "every" else "NNS"
        )
        is_the_subject = place in scene.line.subject(place) or sentence.word(place - 1) == "in"
        bound = next((cue for cue in scene.cues if cue.form.hedge and cue.place > noun), None)
        if (
            not is_of_rows
            or not (is_the_subject or is_counted)
            or sentence.word(place - 1) in ("across", "of")
        ):
            continue
        if not bound and not (move and _says_nothing_else(scene, move)):
            if is_the_subject and sentence.word(place) != "all" and not scene.line.names:
                _unbind_rows(scene, list(scene.facts))
            continue
        wanted = scene.searcher.wanted(
            scene.line, place + is_counted, None, move.word if move else None
        )
        if rows := first_test(
            scene, bound.place if bound else place, wanted, scene.span(range(place, noun))
        ):
            count = Count(scene.span(range(place, noun)), rows, rows.among)
            scene.facts.pop(place + 1, None)
            scene.say(count)
            take_test(scene, place, rows)
            return
        if is_the_subject and bound:
            _unbind_rows(scene, [bound.place])


def _unbind_rows(scene: Scene, places: Sequence[int]) -> None:
    """A figure that is told of each row is no one row's."""
    for place in places if scene.witness.is_proof else ():
        if place in scene.facts and scene.facts[place].row:
            _unbind(scene, place)


def _says_nothing_else(scene: Scene, move: Move) -> bool:
    """Not the "rose" of "rose to 40 in all four shops together"."""
    return (
        scene.sentence.word(move.places.stop) not in ("to", "from")
        or move.places.stop + 1 not in scene.facts
    )
