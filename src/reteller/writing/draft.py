"""One sentence while it is being edited."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from reteller.documents.document import Verbatim
from reteller.language.clauses import Sentence
from reteller.language.spans import Edit, Span
from reteller.reading.findings import Verdict
from reteller.statements.claims import Claim
from reteller.tables.table import Cell


@dataclass
class Piece:
    """An edit, with the claim that it prints and what the report will say of that."""

    span: Span
    text: str
    claim: Claim | None = None
    verdict: Verdict | None = None
    expected: str | None = None
    cells: tuple[Cell, ...] = ()
    reason: str = ""
    working: str = ""
    is_supplied: bool = False  # by the user
    is_a_mark: bool = False  # which Word shows as a highlight instead
    is_a_gap: bool = False  # a placeholder, which Word highlights too
    parts: Sequence[tuple[Span, Piece]] = ()  # of whole sentences: their pieces, within `text`

    @property
    def edit(self) -> Edit:
        return (Verbatim if self.claim else Edit)(self.span, self.text)


@dataclass
class Draft:
    sentence: Sentence
    pieces: list[Piece] = field(default_factory=list)

    def add(self, piece: Piece) -> None:
        """The first edit of a place stands."""
        if not any(_clash(piece.span, other.span) for other in self.pieces):
            self.pieces.append(piece)

    def overwrite(self, piece: Piece) -> None:
        for other in [other for other in self.pieces if _clash(piece.span, other.span)]:
            self.pieces.remove(other)
            if not other.text and not piece.text:
                piece.span = Span(
                    min(piece.span.start, other.span.start), max(piece.span.end, other.span.end)
                )
        self.pieces.append(piece)

    def piece_at(self, place: int) -> Piece | None:
        start, end = self.sentence.tokens[place].span
        for piece in self.pieces:
            if piece.span.start < end and start < piece.span.end:
                return piece
        return None

    def text_at(self, place: int) -> str:
        """What now stands for a token: nothing, if it was cut or is the tail of a longer edit."""
        token, piece = self.sentence.tokens[place], self.piece_at(place)
        if not piece:
            return token.text
        if piece.span.start > token.span.start:
            return token.text[: piece.span.start - token.span.start] + piece.text
        return piece.text if self.sentence.place_of(piece.span.start) == place else ""

    def is_changed(self, place: int) -> bool:
        return self.text_at(place) != self.sentence.tokens[place].text

    def is_cut(self, place: int) -> bool:
        piece = self.piece_at(place)
        return piece is not None and not piece.text

    @property
    def kept(self) -> list[int]:
        """The places for which something stands."""
        return [place for place in range(len(self.sentence.tokens)) if self.text_at(place)]

    def delete(self, place: int) -> None:
        """With one of its spaces."""
        self.overwrite(Piece(self.sentence.gap(range(place, place + 1)), ""))

    def next_word(self, start: int) -> int | None:
        places = range(start, len(self.sentence.tokens))
        return next((i for i in places if any(c.isalnum() for c in self.text_at(i))), None)

    def reword(self, place: int, text: str) -> None:
        token, piece = self.sentence.tokens[place], self.piece_at(place)
        if piece and piece.span.start <= token.span.start:
            piece.text = text
        elif not piece and text != token.text:
            self.pieces.append(Piece(token.span, text))


def _clash(a: Span, b: Span) -> bool:
    if a.start == a.end or b.start == b.end:  # an insertion
        point, other = (a, b) if a.start == a.end else (b, a)
        return other.start < point.start < other.end
    return a.overlaps(b)
