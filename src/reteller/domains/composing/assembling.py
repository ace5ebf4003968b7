"""Put a recap's sentences, the example's own and borrowed ones, into the example's document."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from reteller.documents.document import Part
from reteller.domains.telling import Place, Telling
from reteller.language.spans import Span
from reteller.statements.claims import Reading
from reteller.writing.draft import Piece
from reteller.writing.finishing import finish, paragraph_pieces
from reteller.writing.repair.headings import Told, tidy_sections
from reteller.writing.report import LeftOut, Report


def placed(plan: Sequence[Telling], own: Sequence[Telling]) -> Told:
    """`own` has one for each sentence of the example. The plan's others are put beside those."""
    before: dict[Telling, list[Telling]] = defaultdict(list)
    after: dict[Telling, list[Telling]] = defaultdict(list)
    for at, telling in enumerate(plan):
        if telling not in own and telling.draft:
            last, following = (_host(telling, side, own) for side in (plan[:at][::-1], plan[at:]))
            if following and (telling.leads or not last or before[following]):
                before[following].append(telling)
            else:
                after[last or own[-1]].append(telling)
    return [(t.passage, _pieces(t, before[t], after[t])) for t in own]


def assemble(reading: Reading, plan: Sequence[Telling], own: Sequence[Telling]) -> Report:
    sentences = placed(plan, own)
    blocks = [Told(block) for _, block in groupby(sentences, key=lambda pair: id(pair[0].block))]
    left_out = [passage for telling in own for passage in telling.left_out]
    lost = [block for block in blocks if all(pieces is None for _, pieces in block)]
    # A heading that was lost gets no placeholder: a recap reads as well without it.
    tidied = [b for b in blocks if b not in lost or b[0][0].block.part is not Part.HEADING]
    for span, reason in tidy_sections(reading.document, tidied):
        left_out.append(LeftOut(span.of(reading.document.prose), reason, origin=span))
    pieces = [piece for block in blocks for piece in paragraph_pieces(block)]
    return finish(reading, pieces, left_out, [w for telling in own for w in telling.warnings])


def _host(telling: Telling, others: Sequence[Telling], own: Sequence[Telling]) -> Telling | None:
    """The nearest sentence of the example that is of its own sort: body or headline."""
    hosts = (other for other in others if other in own and other.place is telling.place)
    return next((host for host in hosts if host.passage.block.part is not Part.CELL), None)


def _pieces(telling: Telling, before: list[Telling], after: list[Telling]) -> list[Piece] | None:
    span = telling.passage.sentence.span
    start, end = Span(span.start, span.start), Span(span.end, span.end)
    is_run_on = (
        span.start > telling.passage.block.span.start and telling.prose[span.start - 1] in ".'"
    )
    space = [Piece(start, " ")] * is_run_on
    if not telling.draft:
        if not before and not after:
            return None
        # The emphasis of a lost sentence goes with it, but a headline's is the headline's.
        if telling.place is Place.HEADLINE:
            return [_joined(span, [*before, *after])]
        stop = telling.passage.sentence.tokens[-1].span
        words = [Piece(Span(span.start, stop.start), "")] if stop.start > span.start else []
        return [*space, *words, _joined(stop, [*before, *after])]
    opening = [*space, *([_joined(start, before, closing=" ")] if before else [])]
    return [*opening, *telling.pieces, *([_joined(end, after, opening=" ")] if after else [])]


def _joined(span: Span, tellings: list[Telling], opening: str = "", closing: str = "") -> Piece:
    """One piece that holds whole sentences, with their own pieces placed within its text."""
    text, parts = opening, []
    for telling in tellings:
        own, inner = telling.printed()
        parts += [(Span(len(text) + a, len(text) + b), piece) for (a, b), piece in inner]
        text += own + " "
    return Piece(span, text[:-1] + closing, parts=parts)
