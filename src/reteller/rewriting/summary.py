"""A summary's sentences, put together as a result."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from reteller.documents.formats import Revision
from reteller.language.spans import Span
from reteller.rewriting.result import Link, Rewrite
from reteller.rewriting.source import Source, gap_after, joined

Method = Literal["rewrite", "extract"]


class Line(NamedTuple):
    text: str
    sources: Sequence[Span]  # in the prose
    fallback: str = ""


def as_rewrite(lines: Sequence[Line], source: Source) -> Rewrite:
    links, start = [], 0
    for text, spans, fallback in lines:
        located = tuple(sorted(map(source.document.locate, spans)))
        links.append(Link(start, start + len(text), text, located, fallback))
        start += len(text + gap_after(text))
    return Rewrite(joined(line.text for line in lines), source.document.source, links)


def unchanged(source: Source) -> Rewrite:
    text = source.document.source
    spans = [source.document.locate(sentence.span) for sentence in source.sentences]
    links = [Link(*span, span.of(text), (span,)) for span in spans]
    return Rewrite(text, text, links, revision=Revision(source.document))
