"""Tell a result plainly, where the example's words for it had to go."""

from __future__ import annotations

from reteller.documents.document import Part
from reteller.language.spans import Span
from reteller.query.cast import Cast
from reteller.statements.claims import Passage
from reteller.writing.draft import Draft
from reteller.writing.pieces import piece_for


def with_last_resort(passage: Passage, draft: Draft | None, cast: Cast) -> Draft | None:
    """`draft` is what is left of the sentence. The plain one comes before that."""
    sentence, claim = passage.sentence, passage.last_resort
    printed = [piece.span for piece in draft.pieces if piece.claim and piece.text] if draft else []
    if not claim or any(map(claim.span.overlaps, printed)):
        return draft
    value = claim.query.evaluate(cast)
    if not value or not (wording := claim.form.print(value.content)):
        return draft
    piece = piece_for(claim, cast, value, wording)
    if not draft or passage.block.part is Part.HEADING:
        piece.span = sentence.span
        return Draft(sentence, [piece])
    piece.span, piece.text = Span(sentence.span.start, sentence.span.start), f"{piece.text} "
    draft.pieces.insert(0, piece)
    return draft
