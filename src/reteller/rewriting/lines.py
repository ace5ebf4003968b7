"""A plain text, read as `check` would read it if there were no table."""

from __future__ import annotations

from functools import lru_cache

from reteller.documents.document import Block, Document, Part
from reteller.language.spans import Span
from reteller.language.tokens import split_sentences
from reteller.reading.index import TableIndex
from reteller.reading.line import Line
from reteller.tables.table import Table

NO_TABLE = TableIndex(Table([]))


@lru_cache(maxsize=256)
def lines_of(text: str) -> tuple[Line, ...]:
    """One for each sentence. Nothing in the text is markup."""
    whole = Span(0, len(text))
    block = Block(Part.PARAGRAPH, whole)
    document = Document(text, text, [Span(at, at + 1) for at in range(len(text))], [block])
    lines: list[Line] = []
    for span in split_sentences(text, whole):
        lines.append(Line(document, block, span, NO_TABLE, lines[-1] if lines else None))
    return tuple(lines)
