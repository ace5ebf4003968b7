"""Words that tell which way something went, which of two is larger, or if a target was met."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from decimal import ROUND_DOWN, ROUND_UP, Context, Decimal
from itertools import pairwise

from reteller.language.spans import Span
from reteller.query.aggregates import OverPeriods, OverRows, Summary
from reteller.query.measures import ZERO, Computed, Constant, Negated, Operation, Size, Test
from reteller.query.queries import Measure
from reteller.query.roles import Named
from reteller.query.selections import Listed, Those
from reteller.reading.cues import Cue
from reteller.reading.moves import Move
from reteller.reading.proposing.differences import amount_of, likely_differences
from reteller.reading.scene import Scene
from reteller.reading.settling import is_true, likeliest
from reteller.statements.comparison import Comparison
from reteller.statements.vocabulary import MOVES, OUTFLOWS, Polar, Sense

NEGATIONS = ("not", "n't", "never")
LITTLE = Decimal("0.5")  # per cent: a move that is always small enough for "little changed"
BY_A_MARGIN = {"met": "exceeded", "meets": "exceeds"}
MATCHING = {"trailed": "matched", "trails": "matches", "trail": "match", "trailing": "matching"}
LIKE_IN_SIZE = 3  # times as large or as small: a move for which an unlisted word still serves


def propose_comparisons(scene: Scene) -> None:
    for move in scene.moves:
        is_a_hedge = move.is_a_bound and move.places.stop in scene.facts
        hedged = next((cue for cue in scene.cues if cue.start == move.places[0]), None)
        if is_a_hedge or (hedged and hedged.place in scene.facts) or not scene.is_free(move.places):
            continue
        own = [cue for cue in scene.cues if cue.move == move and cue.place in scene.facts]
        if own and (found := _by_its_amount(scene, move, own[0])):
            _with_amounts(scene, found, own)
        elif (
            own
            and not scene.facts[own[0].place].change
            and (move.word.up.startswith("gain") or scene.witness.is_checking)
        ):
            scene.settled.update(move.places)  # "we lost $900": the cell is itself the loss
        elif not own:
            gaps = (g for g in likely_differences(scene, move) if _is_of_its_rows(scene, move, g))
            options = (_comparison(scene, move, gap) for gap in gaps if _is_untold(scene, gap))
            if found := likeliest(scene, filter(None, options), is_plain=_is_plain(scene, move)):
                scene.say(found)


def _is_untold(scene: Scene, gap: Measure) -> bool:
    """ "Profit climbs as sales grow" tells of two measures."""
    return bool(scene.facts) or all(own.formula != gap for own in scene.of_kind(Comparison))


def _is_of_its_rows(scene: Scene, move: Move, gap: Measure) -> bool:
    """ "Quay and Mill were below target" is not said of the total, or of a third shop."""
    rows = [row for at in scene.line.subject(move.places[0]) if (row := scene.row_at(at))]
    own = {row.heading.words for row in gap.find(Named)}
    return len(rows) < 2 or any(row.heading.words in own for row in rows)


def _is_plain(scene: Scene, move: Move) -> bool:
    """A listed word that the text's own figures don't bear out, as in "8% is less than 12%"."""
    place, figures = move.places[0], scene.line.figures
    left = [own for at, own in figures.items() if at < place]
    if not left and move.word.compares and scene.previous:
        left = list(scene.previous.line.figures.values())
    right = [own for at, own in figures.items() if at > place][:1]
    is_of_figures = move.word.compares or scene.sentence.word(move.places.stop) == "from"
    agree = any(
        a.value.compare(b.value) == move.word.sign
        for b in right
        for a in left
        if (bool(a.style.percent), a.style.currency) == (bool(b.style.percent), b.style.currency)
    )
    return bool(MOVES.at(scene.sentence.words, place)) and not (is_of_figures and agree)


def _by_its_amount(scene: Scene, move: Move, cue: Cue) -> Comparison | None:
    """The figure shows which move is meant, so the table shows which way an unlisted word goes."""
    amount, fact = amount_of(scene, cue.place), scene.facts[cue.place]
    if move.word.sense is Sense.UNLISTED and (seen := scene.witness.seen(amount)):
        is_known = fact.change or fact.is_signed(scene.cast)
        if is_known and scene.is_proved(amount):
            move = move._replace(word=move.word._replace(sign=int(seen.compare(0))))
    found = _comparison(scene, move, amount)
    may_be_a_size = not fact.change and not fact.is_signed(scene.cast)  # "we lost $900"
    is_moot = found and scene.witness.is_checking and not is_true(scene, found)
    is_moot = is_moot and (may_be_a_size or _has_a_true_reading(scene, move, cue))
    return None if is_moot else found


def _has_a_true_reading(scene: Scene, move: Move, cue: Cue) -> bool:
    """Another likely one, of the figure's size and the word's sign."""
    readings = (
        query for doubt in scene.doubts if doubt.words == cue.span for query, _ in doubt.readings
    )
    values = filter(None, (query.content(scene.cast) for query in readings))
    return any(value * move.word.sign > 0 and cue.form.is_near(abs(value)) for value in values)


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
        is_listed = MOVES.at(scene.sentence.words, places[0])
        return _of_several(scene, move, gap, rows) if is_listed else None
    is_vague = not word.sign and word.sense is Sense.SMALL
    may_equal = word.sense is Sense.VERDICT and move.word.sign > 0

    def holds(value: Decimal) -> bool:
        return is_vague or value.compare(0) == word.sign or (may_equal and not value)

    if not scene.bears_out(gap, holds):
        return None
    good = move.word.up.replace("beaten", "met").replace("beats", "meets").replace("beat", "met")
    level = good if word.sense is Sense.VERDICT else MATCHING.get(word.down, "")
    size = _size_test(scene, word, gap)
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


def _size_test(scene: Scene, word: Polar, gap: Measure) -> Measure | None:
    """While it holds, words such as "soared" and "little changed" can stay."""
    if word.sense not in (Sense.LARGE, Sense.SMALL, Sense.UNLISTED):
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
    least, most = (Decimal(0), size)
    if word.sense is Sense.UNLISTED:
        least, most = Context(prec=2).divide(size, LIKE_IN_SIZE), size * LIKE_IN_SIZE
    return Computed(
        Operation.PRODUCT, Test(own, ">", Constant(least)), Test(own, "<=", Constant(most))
    )


def echo_comparisons(scenes: Sequence[Scene]) -> None:
    """A heading such as "We came in over budget" repeats a comparison that the text makes."""
    told = [(scene, found) for scene in scenes for found in scene.of_kind(Comparison)]
    for number, scene in enumerate(scenes):
        following = [other for other in scenes[number + 1 : number + 4] if other.facts][:1]
        for move in scene.moves if scene.witness.is_proof and not scene.facts else ():
            own = _words_before(scene, scene.span(move.places))
            is_open = scene.is_free(move.places) and move.places[0] and move.word.sign
            if not is_open or scene.line.is_standing:
                continue
            options = [
                (
                    any(found.find(OverPeriods)) == ("to_date" in scene.line.all_hints),
                    len(own & _words_before(other, found.words)),
                    other in following,
                    -abs(scenes.index(other) - number),
                    found,
                )
                for other, found in told
                if other is not scene
                and _is_untold(scene, found.formula)
                and _is_of_its_kind(other, found, move)
                and _shares_its_object(scene, move, other)
            ]
            is_a_lead_in = scene.line.is_a_title or not scene.line.has_a_verb
            for _, shared, is_next, _, found in sorted(options, key=lambda o: o[:4], reverse=True):
                echo = _comparison(scene, move, found.formula)
                if echo and (shared or (is_next and is_a_lead_in)):
                    scene.say(echo)
                    break


def _shares_its_object(scene: Scene, move: Move, other: Scene) -> bool:
    """ "below warranty" repeats no comparison with a budget."""
    line, after = scene.line, range(move.places.stop, scene.line.segment(move.places[-1]).stop)
    if not move.word.compares or not (nouns := {word for at in after for word in line.stems(at)}):
        return True
    theirs = {word[:5] for at in range(len(other.line.clauses)) for word in other.line.stems(at)}
    are_of_targets = "target" in line.hints(after) and "target" in other.line.all_hints
    return are_of_targets or any(word[:5] in theirs for word in nouns)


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
