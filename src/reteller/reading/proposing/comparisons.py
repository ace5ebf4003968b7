"""Words that tell which way something went, which of two is larger, or if a target was met."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import ROUND_DOWN, ROUND_UP, Context, Decimal
from itertools import pairwise

from reteller.language.spans import Span
from reteller.query.aggregates import OverRows, Summary
from reteller.query.measures import ZERO, Computed, Constant, Negated, Operation, Size, Test
from reteller.query.queries import Measure
from reteller.query.selections import Listed, Those
from reteller.reading.cues import Cue, Move
from reteller.reading.proposing.differences import amount_of, likely_differences
from reteller.reading.scene import Scene
from reteller.statements.comparison import Comparison
from reteller.statements.vocabulary import OCCASIONS, OUTFLOWS, Polar, Sense

NEGATIONS = ("not", "n't", "never")
LITTLE = Decimal("0.5")  # per cent: a move that is always small enough for "little changed"
BY_A_MARGIN = {"met": "exceeded", "meets": "exceeds"}
PLAIN_WORDS = {
    "VBD": ("rose", "fell"),
    "VBZ": ("rises", "falls"),
    "VBG": ("rising", "falling"),
}


def propose_comparisons(scene: Scene) -> None:
    for move in [*scene.moves, *_unlisted_moves(scene)]:
        is_a_hedge = move.is_a_bound and move.places.stop in scene.facts
        hedged = next((cue for cue in scene.cues if cue.start == move.places[0]), None)
        if is_a_hedge or (hedged and hedged.place in scene.facts) or not scene.is_free(move.places):
            continue
        own = [cue for cue in scene.cues if cue.move == move and cue.place in scene.facts]
        if own and (found := _comparison(scene, move, amount_of(scene, own[0].place))):
            _with_amounts(scene, found, own)
        elif own and move.word.up.startswith("gain") and not scene.facts[own[0].place].change:
            scene.settled.update(move.places)  # "we lost $900": the cell is itself the loss
        elif not own:
            options = (_comparison(scene, move, gap) for gap in likely_differences(scene, move))
            if found := next(filter(None, options), None):
                scene.say(found)


def _with_amounts(scene: Scene, first: Comparison, cues: Sequence[Cue]) -> None:
    is_by_a_margin = first.level in BY_A_MARGIN and first.up == first.level
    first = replace(first, up=BY_A_MARGIN[first.up]) if is_by_a_margin else first
    scene.say(replace(first, amount=cues[0].span))
    for before, cue in pairwise(cues):
        formula, after = (amount_of(scene, own.place) for own in (cue, before))
        scene.say(Comparison(first.words, formula, first.up, first.down, cue.span, after=after))
    scene.settled.update(place for cue in cues for place in range(cue.start, cue.place + 1))


def _comparison(scene: Scene, move: Move, gap: Measure) -> Comparison | None:
    word, places = move.word, move.places
    seen = scene.witness.seen(gap)
    if word.is_valuing and not (word := _oriented(scene, move, gap, seen)).sign:
        return None
    negations = [
        i for i in range(places.start - 2, places.start) if scene.sentence.word(i) in NEGATIONS
    ]
    if negations and word.sign:
        start = negations[0] - (scene.sentence.word(negations[0] - 1) in ("did", "does", "do"))
        denial = Test(gap, "<=" if word.sign > 0 else ">=", ZERO)
        plain = ("rose", "fell") if start < negations[0] else (word.up, word.down)
        found = Comparison(scene.span(range(start, places.stop)), gap, *plain, holds_while=denial)
        return found if scene.bears_out(denial, bool) else None
    if not word.sign and (rows := next(gap.find(Those), None)) and isinstance(rows.among, Listed):
        return _of_several(scene, move, gap, rows)
    is_vague = not word.sign and word.sense is Sense.SMALL
    may_equal = word.sense is Sense.VERDICT and move.word.sign > 0

    def holds(value: Decimal) -> bool:
        return is_vague or value.compare(0) == word.sign or (may_equal and not value)

    if not scene.bears_out(gap, holds):
        return None
    good = move.word.up.replace("beaten", "met").replace("beats", "meets").replace("beat", "met")
    level = good if word.sense is Sense.VERDICT else ""
    size = _size_test(scene, word, gap, seen)
    return Comparison(scene.span(places), gap, word.up, word.down, level=level, holds_while=size)


def _of_several(scene: Scene, move: Move, way: Measure, rising: Those) -> Comparison | None:
    """ "A, B and C were little changed" holds while none moves more than one of them did."""
    assert isinstance(rising.test, Test)
    largest = OverRows(Summary.MAX, Size(rising.test.left), rising.among)
    if (old := scene.witness.seen(largest)) is None:
        return None
    is_as_small, word = Test(largest, "<=", Constant(old)), move.word
    words = scene.span(move.places)
    return Comparison(words, way, word.up, word.down, level="were mixed", holds_while=is_as_small)


def _oriented(scene: Scene, move: Move, gap: Measure, seen: Decimal | None) -> Polar:
    """A valuing word, with the sign that it has here; none, if that can't be known."""
    word = move.word
    if scene.is_proved(gap):
        more_is_better = not seen or seen * word.sign > 0
    else:
        more_is_better = OUTFLOWS.isdisjoint(scene.line.all_meant)
        is_borne_out = seen is not None and (seen * word.sign >= 0) == more_is_better
        if not is_borne_out:  # it may as well be a thing of which less is better
            return word._replace(sign=0)
    return word if more_is_better else Polar(-word.sign, word.down, word.up, word.sense)


def _size_test(scene: Scene, word: Polar, gap: Measure, seen: Decimal | None) -> Measure | None:
    """While it holds, words such as "soared" and "little changed" can stay."""
    if word.sense not in (Sense.LARGE, Sense.SMALL):
        return None if word.sign else Test(gap, "==", ZERO)
    relative: Measure = gap
    if isinstance(gap, Computed) and gap.operation is Operation.DIFFERENCE:
        relative = Computed(Operation.CHANGE, gap.left, gap.right)
    old = scene.witness.seen(relative) if scene.is_proved(gap) else None
    if scene.witness.is_checking:
        return Test(gap, ">" if word.sign > 0 else "<", ZERO) if word.sign else Test(gap, "==", gap)
    rounding = ROUND_DOWN if word.sense is Sense.LARGE else ROUND_UP
    size = Context(prec=2, rounding=rounding).plus(abs(old)) + 0 if old else None
    if not word.sign:
        return Test(Size(relative), "<=", Constant(max(size or LITTLE, LITTLE)))
    if not size:
        return ZERO
    own = relative if word.sign > 0 else Negated(relative)
    if word.sense is Sense.LARGE:
        return Test(own, ">=", Constant(size))
    return Computed(Operation.PRODUCT, Test(own, ">", ZERO), Test(own, "<=", Constant(size)))


def _unlisted_moves(scene: Scene) -> Iterator[Move]:
    """Any verb before "4%" or "to 4.1%" may tell a direction. The example's table shows which."""
    sentence = scene.sentence
    for cue in scene.cues:
        fact, link = scene.facts.get(cue.place), sentence.word(cue.start - 1)
        place = cue.start - 1 - (link in ("to", "by"))
        is_a_verb = sentence.tag(place) in PLAIN_WORDS and sentence.word(place) not in (
            "was",
            "were",
            "is",
            "had",
            "has",
        )
        if not fact or cue.move or not is_a_verb or not scene.is_proved(fact.query):
            continue
        if cue.form.figure.is_signed or not scene.is_free(range(place, place + 1)):
            continue
        word = Polar(1, *PLAIN_WORDS[sentence.tag(place)], Sense.LARGE)
        move = Move(range(place, place + 1), word)
        if fact.change and link != "to":
            cue.move = move
            yield move
        elif (
            link == "to"
            and sentence.tag(place) == "VBD"
            and not fact.is_amount
            and not OCCASIONS["amounting"].at(sentence.words, place)
        ):
            gap = next(likely_differences(scene, move), None)
            if value := gap and scene.witness.seen(gap):
                yield move._replace(word=word._replace(sign=1 if value > 0 else -1))


def echo_comparisons(scenes: Sequence[Scene]) -> None:
    """A heading such as "We came in over budget" repeats a comparison that the text makes."""
    told = [(scene, found) for scene in scenes for found in scene.of_kind(Comparison)]
    for number, scene in enumerate(scenes):
        following = [other for other in scenes[number + 1 : number + 4] if other.facts][:1]
        for move in scene.moves if scene.witness.is_proof and not scene.facts else ():
            own = _words_before(scene, scene.span(move.places))
            if not scene.is_free(move.places) or not move.places[0] or scene.line.is_standing:
                continue
            options = [
                (
                    len(own & _words_before(other, found.words)),
                    other in following,
                    -abs(scenes.index(other) - number),
                    found,
                )
                for other, found in told
                if other is not scene and _is_of_its_kind(other, found, move)
            ]
            for shared, is_next, _, found in sorted(options, key=lambda o: o[:3], reverse=True):
                echo = _comparison(scene, move, found.formula)
                if echo and (shared or (is_next and scene.line.is_a_title)):
                    scene.say(echo)
                    break


def _words_before(scene: Scene, words: Span) -> set[str]:
    line, place = scene.line, scene.sentence.place_of(words.start)
    places = [*line.subject(place), *line.segment(place)]
    return {
        w
        for at in places
        if not words.overlaps(line.sentence.tokens[at].span)
        for w in line.stems(at)
    }


def _is_of_its_kind(scene: Scene, comparison: Comparison, move: Move) -> bool:
    own = (m for m in scene.moves if scene.span(m.places) == comparison.words)
    return move.word.compares == any(other.word.compares for other in own)
