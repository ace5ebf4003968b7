"""A recap's parts other than its body: a headline, a dateline, section heads."""

from __future__ import annotations

import re
from collections.abc import Iterator

from reteller.documents.document import Block, Document, Part
from reteller.documents.sentences import sentences_of
from reteller.domains.telling import Place
from reteller.language.spans import Span

DATELINE = re.compile(
    r"(?P<town>[A-Z][A-Z.' -]+[A-Z])(?P<state>, [A-Z][\w.]*(?: [A-Z]\w*)?)?"
    r"(?: \([A-Z]{2,5}\))? ?(?:[—–]|--|-(?= ))(?= ?\w)"
)
INITIALS = re.compile(r"(?<!\S)(?:[A-Z](?: ?\. ?[A-Z])?|St|Mt) ?\.$")
LONGEST_LABEL = 30  # characters of emphasised words with a colon, which open a paragraph


def label_of(document: Document, block: Block) -> Span | None:
    """A dateline, or a head that is run into its paragraph."""
    if block.part is not Part.PARAGRAPH:
        return None
    if found := DATELINE.match(document.prose, *block.span):
        return Span(*found.span())
    start = block.span.start
    colon = document.prose.find(": ", start, min(start + LONGEST_LABEL, block.span.end))
    if colon < 0:
        return None
    words = document.locate(Span(start, colon))
    is_emphasised = any(
        opener.end == words.start and closer.start - words.end in (0, 1)
        for opener, closer in document.wrappers
    )
    return Span(start, colon + 1) if is_emphasised else None


def sentences_in(document: Document) -> Iterator[tuple[Block, Span]]:
    """A paragraph's label is a sentence of its own."""
    for block, span in _with_initials_joined(document):
        label = label_of(document, block)
        if label and span.start == label.start:
            yield block, label
        rest = document.prose[max(span.start, label.end if label else 0) : span.end].lstrip()
        if rest:
            yield block, Span(span.end - len(rest), span.end)


def _with_initials_joined(document: Document) -> Iterator[tuple[Block, Span]]:
    """In a recap, "C.J." is a given name, and never ends a sentence."""
    start = None
    for block, own in sentences_of(document):
        span = Span(own.start if start is None else start, own.end)
        goes_on = own.end < block.span.end and INITIALS.search(own.of(document.prose))
        start = span.start if goes_on else None
        if not goes_on:
            yield block, span


def place_of(document: Document, block: Block, span: Span) -> Place:
    """A headline stands alone above the body, and has no full stop."""
    if span == label_of(document, block) or block.part is Part.MARGIN:
        return Place.LABEL
    is_a_title = span == block.span and not re.search(r"[.!?]\W*$", span.of(document.prose))
    if not is_a_title or block.part is Part.CELL:
        return Place.BODY
    blocks = [own for own in document.blocks if own.part is not Part.MARGIN]
    if block is blocks[0] and len(blocks) > 1:
        return Place.HEADLINE
    is_a_head = block.part is Part.HEADING or span.of(document.prose).endswith(":")
    return Place.LABEL if is_a_head and len(blocks) > 1 else Place.BODY
