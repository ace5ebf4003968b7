"""Put a recap's sentences, the example's own and borrowed ones, into the example's document."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from reteller.documents.document import Part
from reteller.domains.basketball.telling import Telling
from reteller.language.spans import Span
from reteller.statements.claims import Reading
from reteller.writing.draft import Piece
from reteller.writing.finishing import finish, paragraph_pieces
from reteller.writing.report import Report


def assemble(reading: Reading, plan: Sequence[Telling], own: Sequence[Telling]) -> Report:
    """A borrowed sentence goes after the last of the example's before it, or in its place."""
    borrowed: dict[int, list[Telling]] = {}
    number, host = -1, -1
    for telling in plan:
        if any(telling is other for other in own[number + 1 : number + 2]):
            number += 1
            host = host if telling.line.passage.block.part in (Part.CELL, Part.MARGIN) else number
        else:
            borrowed.setdefault(host, []).append(telling)
    sentences = [
        (
            telling.line.passage,
            _pieces(telling, borrowed.get(-1, []) if not number else [], borrowed.get(number, [])),
        )
        for number, telling in enumerate(own)
    ]
    pieces = [
        piece
        for _, paragraph in groupby(sentences, key=lambda pair: id(pair[0].block))
        for piece in paragraph_pieces(list(paragraph))
    ]
    left_out = [passage for telling in own for passage in telling.left_out]
    return finish(reading, pieces, left_out, [w for telling in own for w in telling.warnings])


def _pieces(telling: Telling, before: list[Telling], after: list[Telling]) -> list[Piece] | None:
    span = telling.line.sentence.span
    if not telling.draft:
        return [_joined(span, [*before, *after])] if before or after else None
    pieces = list(telling.pieces)
    if before:
        pieces.append(_joined(Span(span.start, span.start), before, closing=" "))
    if after:
        pieces.append(_joined(Span(span.end, span.end), after, opening=" "))
    return pieces


def _joined(span: Span, tellings: list[Telling], opening: str = "", closing: str = "") -> Piece:
    """One piece that holds whole sentences, with their own pieces placed within its text."""
    text, parts = opening, []
    for telling in tellings:
        prose, at = telling.line.text.document.prose, telling.line.sentence.span.start
        for piece in telling.pieces:
            text += prose[at : piece.span.start].replace("\n", " ")
            parts.append((Span(len(text), len(text) + len(piece.text)), piece))
            text, at = text + piece.text, piece.span.end
        text += prose[at : telling.line.sentence.span.end].replace("\n", " ") + " "
    return Piece(span, text[:-1] + closing, parts=parts)
