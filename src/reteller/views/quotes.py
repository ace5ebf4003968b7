"""Words of a document in their sentence."""

from __future__ import annotations

from bisect import bisect_right
from typing import NamedTuple

from reteller.documents.charts import cells_listed
from reteller.documents.document import Block, Document
from reteller.language.spans import Span
from reteller.language.tokens import split_sentences


class Quote(NamedTuple):
    labels: str  # of a table's cell
    before: str
    words: str
    after: str

    def on(self, slide: int | None) -> Quote:
        labels = filter(None, [slide and f"Slide {slide}", self.labels])
        return self._replace(labels=", ".join(map(str, labels)))

    def whole(self) -> Quote:
        return Quote(self.labels, "", self.before + self.words + self.after, "")


class Sentences:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._found = [
            (span, block)
            for block in document.blocks
            for span in split_sentences(document.prose, block.span)
        ]

    def in_prose(self, span: Span) -> Span:
        """For a span of the source."""
        origins = self.document.origins
        start = bisect_right(origins, span.start, key=lambda origin: origin.end)
        return Span(start, bisect_right(origins, span.end - 1, key=lambda origin: origin.start))

    def around(self, words: Span) -> tuple[Span, Block | None]:
        first, last = (
            bisect_right(self._found, at, key=lambda found: found[0].start) - 1
            for at in (words.start, words.end - 1)
        )
        if first < 0 or self._found[last][0].end < words.end:
            return words, None
        return self._found[first][0].through(self._found[last][0]), self._found[first][1]

    def quote(self, words: Span) -> Quote:
        (start, end), block = self.around(words)
        ends = (*block.labels[:1], *block.labels[1:][-1:]) if block else ()  # its row, its column
        labels = ", ".join(map(self.document.said, ends))
        parts = Span(start, words.start), words, Span(words.end, end)
        return Quote(labels, *map(self.document.said, parts))

    def quote_source(self, span: Span) -> Quote:
        """A chart's listing is no part of the prose, so its value is quoted with its category."""
        if (words := self.in_prose(span)).start < words.end:
            return self.quote(words)
        source = self.document.source
        start = source.rfind("\n", 0, span.start) + 1
        category = cells_listed(source[start : span.start])[0]
        return Quote(", ".join(filter(None, ["chart", category])), "", span.of(source), "")
