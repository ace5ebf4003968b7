"""Apply the sentences' pieces to the example, and say what each claim came from."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from reteller.documents.document import Document
from reteller.documents.formats import Revision
from reteller.language.spans import Edit, Span
from reteller.reading.findings import Finding
from reteller.statements.claims import Passage, Reading
from reteller.writing.draft import Piece
from reteller.writing.report import LeftOut, Report


def paragraph_pieces(sentences: Sequence[tuple[Passage, list[Piece] | None]]) -> Iterator[Piece]:
    """A sentence without pieces goes, with the space before it or, at the head, after it."""
    spans = [passage.sentence.span for passage, _ in sentences]
    is_opening = True
    for number, (_, pieces) in enumerate(sentences):
        span = spans[number]
        if pieces is not None:
            is_opening = False
            yield from pieces
        elif is_opening:
            yield Piece(
                Span(span.start, spans[number + 1].start if spans[number + 1 :] else span.end), ""
            )
        else:
            yield Piece(Span(spans[number - 1].end, span.end), "")


def finish(
    reading: Reading, pieces: list[Piece], left_out: list[LeftOut], warnings: list[str]
) -> Report:
    document = reading.document
    text, spans = document.apply([piece.edit for piece in pieces])
    placed: list[tuple[Span, Piece, Span | None, int | None]] = []
    for outer, piece in zip(spans, pieces, strict=True):
        placed.append((outer, piece, piece.span, slide := document.slide_at(piece.span)))
        written = document.written(piece.edit) if piece.parts else ""
        starts = list(accumulate(map(len, written), initial=outer.start))
        for (start, end), part in piece.parts:  # borrowed, and so from no place in the example
            placed.append((Span(starts[start], starts[end]), part, None, slide))
    findings = [
        Finding(
            *span,
            span.of(text),
            piece.verdict,
            piece.expected,
            piece.cells,
            piece.reason,
            piece.working,
            reading.formula(piece.claim) if piece.claim else "",
            origin,
            slide,
        )
        for span, piece, origin, slide in sorted(placed, key=lambda entry: entry[0])
        if piece.verdict and piece.text
    ]
    is_marked = any(piece.is_a_mark or piece.is_a_gap for piece in pieces)
    remarks = [Edit(p.span, p.reason) for p in pieces if is_marked and p.verdict == "unsupported"]
    edits = [piece.edit for piece in pieces if not piece.is_a_mark]
    return Report(
        text,
        findings,
        [replace(own, slide=own.origin and document.slide_at(own.origin)) for own in left_out],
        [*warnings, *_unrefreshed(document, {piece.span for piece in pieces})],
        supplied=[span for span, piece, *_ in placed if piece.is_supplied],
        revision=Revision(document, edits, remarks, is_new=True),
    )


def _unrefreshed(document: Document, edited: Collection[Span]) -> Iterator[str]:
    for chart in (chart for chart in document.charts if chart.span not in edited):
        yield f"{chart.name} could not be drawn from the table, and may show old figures"
    yield from (f"{picture} may show old figures" for picture in document.pictures)
