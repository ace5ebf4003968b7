"""Read a sentence's figures together, as the run of facts that fits its words and values best."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from heapq import nlargest

from reteller.claims.cues import Cue
from reteller.claims.expressions import At
from reteller.claims.index import SheetIndex
from reteller.claims.quantities import UNLIKELY, Quantities, Quantity
from reteller.claims.scene import Evidence, FigureFact, Scene
from reteller.claims.series import NAMED, Search, is_surely_meant
from reteller.claims.vocabulary import OUTFLOWS, SIGNS, Sort
from reteller.tables.table import Address

ENOUGH = 1.3  # the score below which a figure is better left unread
A_DIGIT = 0.25  # what each digit that agrees adds, up to four
SAME_SERIES, SAME_ROW, SAME_COLUMN, SIDE_BY_SIDE = 0.4, 0.25, 0.15, 0.4
TOSS_UP = 0.08
KEPT = 8


def read_figures(scene: Scene) -> None:
    hits = {index: _hits(scene, index) for index in scene.index.sheets} if scene.cues else {}
    options = [nlargest(KEPT, _facts(scene, cue, hits), key=lambda f: f.score) for cue in scene.cues]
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
    return hits


def _facts(scene: Scene, cue: Cue, hits: dict[SheetIndex, list[Address]]) -> Iterator[FigureFact]:
    for index in scene.index.sheets:
        search = Search(scene, index, cue.place, cue.nearness, hits[index], of_a_change=cue.is_amount)
        of_an_outflow = any(search.words.get(word, 0) > NAMED for word in OUTFLOWS) or any(
            word.sign < 0 for *_, word in SIGNS.find(scene.sentence.words)
        )
        for quantity in Quantities(scene, cue, search):
            value = scene.value(quantity.expression)
            if value is None:
                continue
            for is_negated, doubt in _signs(scene, cue, quantity, value, of_an_outflow):
                told = -value if is_negated else value
                if fact := _judge(scene, cue, quantity._replace(prior=quantity.prior + doubt), told):
                    fact.is_negated = is_negated
                    yield fact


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
    score = quantity.series.score + quantity.prior
    # An author works a change out from unrounded figures, which the table may not show.
    is_derived = not isinstance(quantity.expression, At)
    is_close = is_derived and figure.digits >= 3 and form.is_exactly(value, slack=1)
    is_match = evidence is not Evidence.NONE and (form.is_near(value) or is_close)
    if evidence is Evidence.PROOF and cue.move and cue.move.word.sort is not Sort.VALUING:
        is_match = is_match and value * cue.move.word.sign >= 0
    if is_match:
        is_exact = form.is_exactly(value)
        score += 0.2 + A_DIGIT * min(figure.digits, 4) - 0.15 * (not is_exact)
        form = replace(form, is_round=not is_exact and not is_close, is_lenient=is_close and not is_exact)
    elif evidence is Evidence.PROOF or quantity.prior < -0.25:
        return None
    elif is_surely_meant(scene, quantity.series, cue.place):
        ratio = abs(value / figure.value) if figure.value else Decimal(1)
        score += 0.2 + 0.15 * (0.5 < ratio < 2) + 0.1 * (0.1 < ratio < 10) - 0.3 * (not 0.002 < ratio < 500)
        score = max(score, ENOUGH + score / 100) if 0.1 < ratio < 10 else score
    else:
        return None
    return FigureFact(quantity.expression, quantity.at, quantity.is_amount, form=form, score=score)


def _link(scene: Scene, number: int, before: FigureFact | None, fact: FigureFact | None) -> float:
    """Neighbouring figures tend to share a row or a column, and seldom say the same twice."""
    if not before or not fact or before.at.row.sheet is not fact.at.row.sheet:
        return 0
    if before.expression == fact.expression:
        return -SAME_SERIES
    first, second = scene.cues[number - 1].place, scene.cues[number].place
    dashed = second == first + 2 and scene.sentence.word(first + 1) in "-–"
    same_row, same_column = before.at.row is fact.at.row, before.at.column is fact.at.column
    if same_row and same_column:
        return SAME_SERIES
    if same_row and dashed:
        columns = fact.at.row.sheet.columns
        step = columns.index(fact.at.column.original) - columns.index(before.at.column.original)  # type: ignore[arg-type]
        return SAME_ROW + SIDE_BY_SIDE * (step == 1)
    return SAME_ROW * same_row + same_column * (SAME_COLUMN + SIDE_BY_SIDE * dashed)


def _best_path(scene: Scene, options: list[list[FigureFact]]) -> list[FigureFact | None]:
    """Viterbi. A figure may always be left unread."""
    paths: list[tuple[float, list[FigureFact | None]]] = [(0, [])]
    for number, facts in enumerate(options):
        extended = []
        for fact in [*facts, None]:
            gains = [s + (_link(scene, number, path[-1], fact) if path else 0) for s, path in paths]
            best = max(range(len(paths)), key=gains.__getitem__)
            extended.append((gains[best] + (fact.score if fact else ENOUGH), [*paths[best][1], fact]))
        paths = extended
    return max(paths, key=lambda path: path[0])[1]


def _warn_of_toss_up(scene: Scene, number: int, path: list[FigureFact | None], options: list[FigureFact]) -> None:
    def worth(fact: FigureFact) -> float:
        before = _link(scene, number, path[number - 1], fact) if number else 0
        after = _link(scene, number + 1, fact, path[number + 1]) if number + 1 < len(path) else 0
        return fact.score + before + after

    chosen = path[number]
    assert chosen
    for rival in options:
        cells = [fact.at.cell(scene.cast) for fact in (chosen, rival)]
        if cells[0] != cells[1] and worth(rival) > worth(chosen) - TOSS_UP:
            figure = chosen.form.figure.text
            scene.warnings.append(f"“{figure}” was read as {cells[0]}, but could be {cells[1]}")
            return
