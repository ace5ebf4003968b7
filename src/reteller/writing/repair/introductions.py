"""Give a person's full name the first time, where the sentence that had it was left out."""

from __future__ import annotations

from collections.abc import Sequence

from reteller.documents.document import Part
from reteller.query.cast import Cast
from reteller.statements.name import NameForm, short_name
from reteller.writing.repair.headings import Told


def introduce(blocks: Sequence[Told], cast: Cast, prose: str) -> None:
    """Changes the pieces in place. A heading introduces nobody, and needs no introduction."""
    said = ""
    for passage, pieces in (sentence for block in blocks for sentence in block):
        if passage.block.part is Part.HEADING:
            continue
        for piece in sorted(pieces or (), key=lambda piece: piece.span):
            form = piece.claim.form if piece.claim else None
            if piece.claim and isinstance(form, NameForm) and form.shape == "surname":
                name = piece.claim.query.content(cast) or ""
                is_new = name != form.label or name in prose
                if is_new and name not in said and piece.text == short_name(name):
                    piece.text = name
            said += f" {piece.text}"
