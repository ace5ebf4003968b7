"""A document's sentences, in order."""

from __future__ import annotations

from collections.abc import Iterator

from reteller.documents.document import Block, Document
from reteller.errors import LimitError
from reteller.language.spans import Span
from reteller.language.tokens import split_sentences

LONGEST_SENTENCE = 2_000  # characters; the work on a sentence grows with the square of its length


def sentences_of(document: Document) -> Iterator[tuple[Block, Span]]:
    for block in document.blocks:
        for span in split_sentences(document.prose, block.span):
            if span.end - span.start > LONGEST_SENTENCE:
                raise LimitError(
                    f"the sentence that starts {span.of(document.prose)[:30]!r} is over "
                    f"the limit of {LONGEST_SENTENCE:,} characters"
                )
            yield block, span
