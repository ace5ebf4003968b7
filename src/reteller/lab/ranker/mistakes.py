"""Plant the mistakes that authors make, so that the ranker learns what one looks like."""

from __future__ import annotations

import random
from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal

from reteller.documents.document import Document
from reteller.documents.formats import Revision
from reteller.language.numbers import Figure
from reteller.language.spans import Edit
from reteller.query.measures import CellValue, earlier
from reteller.query.queries import Measure
from reteller.query.roles import Named
from reteller.reading.facts import Fact
from reteller.reading.figures import OpenFigure
from reteller.statements.vocabulary import Sense

ALTERED = 0.2  # of a text's figures
MIXED_UP = 0.4  # of those: the rest are slips
TURNED = 0.15  # of the words that tell a figure's direction
WRONG_SCALE = 0.1  # of those that have a word such as "million"


def with_mistakes(
    text: Document, readings: Mapping[OpenFigure, Measure], draw: random.Random, at_least: int = 0
) -> Document:
    chosen = [slot for slot in readings if draw.random() < ALTERED]
    edits = []
    for slot in chosen or draw.sample(list(readings), at_least):
        figure, others = slot.cue.form.figure, list(_confusable(readings[slot], slot))
        is_mixed_up = others and draw.random() < MIXED_UP
        wrong = draw.choice(others).content(slot.scene.cast) if is_mixed_up else None
        style = replace(figure.style, rescales_up=False, rescales_down=False)
        value = (wrong or _slip(figure, draw)).copy_sign(figure.value)
        if figure.style.scale and draw.random() < WRONG_SCALE:
            style, value = figure.style, figure.value.scaleb(draw.choice([-3, 3]))
        edits.append(Edit(figure.span, style.print(value)))
    turned = {slot.cue.move: slot for slot in readings if slot.cue.move and slot not in chosen}
    for (places, word, _), slot in turned.items():
        if word.sense is Sense.PLAIN and word.sign and draw.random() < TURNED:
            edits.append(Edit(slot.scene.span(places), word.down if word.sign > 0 else word.up))
    return Revision(text, edits).reread()


def _slip(figure: Figure, draw: random.Random) -> Decimal:
    step = Decimal(draw.randint(1, 3)).scaleb(-figure.places)
    slip = abs(figure.value) * Decimal(draw.choice([2, 5, 10, 20, 40])) / 100
    return abs(figure.value) + draw.choice([1, -1]) * max(step, slip)


def _confusable(query: Measure, slot: OpenFigure) -> Iterator[Measure]:
    """The last period's value, and another row's or column's that the words rule out."""
    fact, scene = Fact(query), slot.scene
    yield earlier(query, 1)
    if fact.row and any(scene.row_at(at) == fact.row for at in scene.line.names):
        rows = [row for own in fact.peers(scene.cast)[:1] for row in own.content(scene.cast) or ()]
        rivals = (fact.of_row(Named.of(row)) for row in rows)
        yield from [rival.query for rival in rivals if rival][:2]
    if isinstance(query, CellValue) and (value := query.content(scene.cast)):
        columns = (own for own in query.timeline.sheet.columns if own is not query.column)
        beside = list(map(fact.in_column, columns))
        alike = [own for own in beside if 0.5 < (own.content(scene.cast) or 0) / value < 2]
        is_named = bool(query.column.words) and scene.line.all_meant.issuperset(query.column.words)
        yield from (alike or beside * is_named)[:2]
