"""Read a sentence's figures together, as the run of facts that fits its words and values best."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from heapq import nlargest
from itertools import pairwise

from reteller.query.aggregates import Aggregate
from reteller.query.expressions import At
from reteller.reading.cues import Cue
from reteller.reading.index import SheetIndex
from reteller.reading.probe import UNLIKELY, Probe, Quantity
from reteller.reading.quantities import Quantities
from reteller.reading.scene import Evidence, FigureFact, Scene
from reteller.reading.series import NAMED, Search, is_another_measure, is_surely_meant
from reteller.statements.vocabulary import CUES, OUTFLOWS, SIGNS, Hedge, Sort
from reteller.tables.table import Address, Sheet

ENOUGH = 1.3  # the score below which a figure is better left unread
A_DIGIT = 0.25  # what each digit that agrees adds, up to four
SAME_SERIES, SAME_ROW, SAME_COLUMN, SIDE_BY_SIDE = 0.4, 0.25, 0.15, 0.4
REACH = 0.9  # about as much as its neighbours can add to a reading
EVERY = {"every", "each", "all", "no", "none", "both"}
TOSS_UP = 0.08
KEPT = 16


def read_figures(scene: Scene) -> None:
    hits = {index: _hits(scene, index) for index in scene.index.sheets} if scene.cues else {}
    options = [
        nlargest(KEPT, _facts(scene, cue, hits), key=lambda f: f.score) for cue in scene.cues
    ]
    path = _best_path(scene, options)
    for number, (cue, fact) in enumerate(zip(scene.cues, path, strict=True)):
        if fact:
            scene.facts[cue.place] = fact
            if scene.evidence is Evidence.PROOF:
                _warn_of_toss_up(scene, number, path, options[number])


def _hits(scene: Scene, index: SheetIndex) -> list[Address]:
    """The cells that hold any figure of the sentence, at any scale that it might mean."""
    if scene.evidence is Evidence.NONE:
        return []
    hits = []
    for cue in scene.cues:
        figure = cue.form.figure
        margin, scale = Decimal(5).scaleb(-figure.places - 1), figure.style.scale
        shifts = [0, 2] if figure.style.percent else [0, 3 * scale, 3 * max(0, scale - 1)]
        for shift in dict.fromkeys(shifts):
            hits += index.near(figure.value.scaleb(-shift), margin.scaleb(-shift))
    if scene.evidence is Evidence.HINT and any(
        _is_dashed(scene, *pair) for pair in pairwise(scene.cues)
    ):
        hits += [beside for hit in hits for beside in _beside(index.sheet, hit)]
    return hits


def _is_dashed(scene: Scene, first: Cue, second: Cue) -> bool:
    """ "108-96" or "7-of-15"."""
    between = scene.sentence.words[first.place + 1 : second.place]
    return 0 < len(between) <= 3 and between[0] in "-–" and between[-1] in "-–"


def _beside(sheet: Sheet, hit: Address) -> Iterator[Address]:
    """Where the other half of a pair may be: in the next column, or the only other row."""
    place = sheet.columns.index(hit.column)
    yield from (
        hit._replace(column=column) for column in sheet.columns[max(0, place - 1) : place + 2]
    )
    yield from (hit._replace(row=row) for row in sheet.rows if len(sheet.rows) == 2)


def _facts(scene: Scene, cue: Cue, hits: dict[SheetIndex, list[Address]]) -> Iterator[FigureFact]:
    if _sets_a_bound(scene, cue) or _is_of_each(scene, cue):
        return
    must_tally = any(
        other.place > cue.place and _counter(scene, other) is cue for other in scene.cues
    )
    for index in scene.index.sheets:
        search = Search(
            scene, index, cue.place, cue.nearness, hits[index], of_a_change=cue.is_amount
        )
        of_an_outflow = any(search.words.get(word, 0) > NAMED for word in OUTFLOWS) or any(
            word.sign < 0 for *_, word in SIGNS.find(scene.sentence.words)
        )
        quantities = Quantities(Probe(scene, cue, search))
        for quantity in quantities:
            is_beaten = quantity.score < quantities.floor
            value = None if is_beaten else scene.value(quantity.expression)
            if value is None:
                continue
            for is_negated, doubt in _signs(scene, cue, quantity, value, of_an_outflow):
                told = -value if is_negated else value
                if fact := _judge(
                    scene, cue, quantity._replace(prior=quantity.prior + doubt), told
                ):
                    if must_tally and not fact.is_a_tally:
                        continue
                    fact.is_negated = is_negated
                    if (
                        (is_negated or of_an_outflow)
                        and not fact.is_amount
                        and not cue.form.figure.is_signed
                    ):
                        fact.form = replace(fact.form, is_a_size=True)
                    quantities.floor = max(quantities.floor, fact.score - _agreement(cue) - REACH)
                    yield fact


def _sets_a_bound(scene: Scene, cue: Cue) -> bool:
    """In "every shop sold at least 5" and "2 shops sold over 5", the 5 is no cell."""
    is_a_bound = cue.form.hedge not in (None, Hedge.ABOUT)
    return (is_a_bound and scene.sentence.word(0) in EVERY) or bool(_counter(scene, cue))


def _is_of_each(scene: Scene, cue: Cue) -> bool:
    """ "Both sides had five" is of no one row, and not of their sum."""
    sentence = scene.sentence
    subject = sentence.subject(scene.context.clauses[cue.place])
    is_of_all = bool(subject) and sentence.word(subject[0]) in ("both", "each", "every")
    if not is_of_all or cue.place in subject:
        return False
    is_named = any(place in scene.mentions.names for place in subject)
    return not is_named and not any(CUES["mean"].find(sentence.words))


def _counter(scene: Scene, bound: Cue) -> Cue | None:
    """The count that opens the subject of a clause with a bound."""
    subject = scene.sentence.subject(scene.context.clauses[bound.place])
    if bound.form.hedge in (None, Hedge.ABOUT) or bound.place in subject:
        return None
    return next(
        (
            c
            for c in scene.cues
            if c.place in subject[:1] and c.form.figure.is_count and c.form.figure.value < 100
        ),
        None,
    )


def _signs(
    scene: Scene, cue: Cue, quantity: Quantity, value: Decimal, of_an_outflow: bool
) -> list[tuple[bool, float]]:
    """Whether the text may tell a negative as its size, and how doubtful either reading is."""
    is_cell = isinstance(quantity.expression, At)
    level = value if is_cell else scene.value(quantity.at) or 0
    proven = scene.evidence is Evidence.PROOF
    if quantity.is_amount and is_cell:
        return [(False, 0), (True, UNLIKELY)] if proven and of_an_outflow else [(False, 0)]
    if level >= 0 or (cue.form.figure.is_signed and not quantity.is_amount):
        return [(False, 0)]
    if of_an_outflow or not quantity.series.words.isdisjoint(OUTFLOWS):
        return [(True, 0), (False, UNLIKELY)]
    return [(False, 0), (True, -0.1)] if proven else [(False, 0)]


def _judge(scene: Scene, cue: Cue, quantity: Quantity, value: Decimal) -> FigureFact | None:
    form = replace(cue.form, unsigned=True) if cue.move else cue.form
    figure, evidence = form.figure, scene.evidence
    score = quantity.score
    # An author works a change out from unrounded figures, which the table may not show.
    is_derived = not isinstance(quantity.expression, At)
    is_close = is_derived and figure.digits >= 3 and form.is_exactly(value, slack=1)
    is_match = evidence is not Evidence.NONE and (form.is_near(value) or is_close)
    if evidence is Evidence.PROOF and cue.move and cue.move.word.sort is not Sort.VALUING:
        is_match = is_match and value * cue.move.word.sign >= 0
    if is_match:
        is_exact = form.is_exactly(value)
        score -= _coincidence(scene, cue, quantity)
        score += _agreement(cue) - 0.15 * (not is_exact)
        form = replace(
            form, is_round=not is_exact and not is_close, is_lenient=is_close and not is_exact
        )
    elif evidence is Evidence.PROOF or quantity.prior < -0.25:
        return None
    else:
        score = _as_a_mistake(scene, cue, quantity, value)
    return FigureFact(quantity.expression, quantity.at, quantity.is_amount, form=form, score=score)


def _agreement(cue: Cue) -> float:
    return 0.2 + A_DIGIT * min(cue.form.figure.digits, 4)


def _as_a_mistake(scene: Scene, cue: Cue, quantity: Quantity, value: Decimal) -> float:
    """The score of a reading by which the figure is wrong. A slip is seldom far off."""
    said, score = cue.form.figure.value, quantity.score
    ratio = abs(value / said) if said else Decimal(1)
    closeness = (
        0.15 * (0.5 < ratio < 2) + 0.1 * (0.1 < ratio < 10) - 0.3 * (not 0.002 < ratio < 500)
    )
    is_far_fetched = closeness < 0 or (
        closeness == 0 and not quantity.is_amount and not isinstance(quantity.expression, At)
    )
    # Far from the sum over all rows, a figure is more likely of some part that has no label.
    is_far_fetched |= (
        isinstance(quantity.expression, Aggregate) and not 0.5 < ratio < 2 and said > 9
    )
    if is_far_fetched and not (cue.form.figure.style.scale and isinstance(quantity.expression, At)):
        return 0
    if is_surely_meant(scene, quantity.series, cue.place):
        return max(score + 0.2 + closeness, ENOUGH + score / 100 if closeness > 0 else 0)
    is_half = any(cue in pair and _is_dashed(scene, *pair) for pair in pairwise(scene.cues))
    # Half of a pair can be read only on the strength of the other half.
    return (
        ENOUGH - 0.7 + closeness + score / 100
        if is_half and quantity.expression is quantity.at
        else 0
    )


def _coincidence(scene: Scene, cue: Cue, quantity: Quantity) -> float:
    """A match shows less where there are many rows to find it in, or the words don't fit."""
    series = quantity.series
    unnamed = 0.1 * math.log2(len(series.index.sheet.rows)) if series.row_score < 0.15 else 0
    is_short = cue.form.figure.digits < 3
    return unnamed + 0.5 * (is_short and is_another_measure(scene, series, cue.place))


def _link(scene: Scene, number: int, before: FigureFact | None, fact: FigureFact | None) -> float:
    """Neighbouring figures tend to share a row or a column, and seldom say the same twice."""
    if not before or not fact or before.at.row.sheet is not fact.at.row.sheet:
        return 0
    if before.expression == fact.expression:
        return -SAME_SERIES
    dashed = _is_dashed(scene, scene.cues[number - 1], scene.cues[number])
    same_row, same_column = before.at.row is fact.at.row, before.at.column is fact.at.column
    if same_row and same_column:
        is_restated = before.is_amount and not scene.cues[number].is_earlier
        return SAME_SERIES + SAME_COLUMN * (is_restated and before.at.period is fact.at.period)
    if same_row and dashed:
        pair = before.at.column.heading, fact.at.column.heading
        is_next = any(pair == beside for beside in pairwise(fact.at.row.sheet.columns))
        return SAME_ROW + SIDE_BY_SIDE * is_next
    return SAME_ROW * same_row + same_column * (SAME_COLUMN + SIDE_BY_SIDE * dashed)


def _best_path(scene: Scene, options: list[list[FigureFact]]) -> list[FigureFact | None]:
    """Viterbi. A figure may always be left unread."""
    paths: list[tuple[float, list[FigureFact | None]]] = [(0, [])]
    for number, facts in enumerate(options):
        extended = []
        for fact in [*facts, None]:
            gains = [s + (_link(scene, number, path[-1], fact) if path else 0) for s, path in paths]
            best = max(range(len(paths)), key=gains.__getitem__)
            extended.append(
                (gains[best] + (fact.score if fact else ENOUGH), [*paths[best][1], fact])
            )
        paths = extended
    return max(paths, key=lambda path: path[0])[1]


def _warn_of_toss_up(
    scene: Scene, number: int, path: list[FigureFact | None], options: list[FigureFact]
) -> None:
    def worth(fact: FigureFact) -> float:
        before = _link(scene, number, path[number - 1], fact) if number else 0
        after = _link(scene, number + 1, fact, path[number + 1]) if number + 1 < len(path) else 0
        return fact.score + before + after

    chosen = path[number]
    assert chosen
    for rival in options:
        cells = [fact.at.cell(scene.cast) for fact in (chosen, rival)]
        if str(cells[0]) != str(cells[1]) and worth(rival) > worth(chosen) - TOSS_UP:
            figure = chosen.form.figure.text
            scene.warnings.append(f"“{figure}” was read as {cells[0]}, but could be {cells[1]}")
            return
