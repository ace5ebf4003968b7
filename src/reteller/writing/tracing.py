"""For each word of a report, the words of the example that it stands for."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from reteller.documents.document import Document
from reteller.language.spans import Edit, Span
from reteller.writing.report import Report

WORD = re.compile(r"[$£€]?[^\W_](?:[\w.,:'’/-]*[^\W_])?%?")


class Trace(NamedTuple):
    place: Span  # in the report's text
    origin: Span  # in the example's prose


def traces_of(report: Report, example: Document | None = None) -> list[Trace]:
    """In order. New words are traced as a whole, to all that they replace.

    Without `example`, origins are in the prose that was edited, whose tables may have new rows.
    """
    if not (revision := report.revision):
        return []
    document, edits = revision.document, [*revision.edits]
    kept = list(_unedited(document.prose, edits))
    edits += (Edit(span, span.of(document.prose)) for span in kept)
    text, places = document.apply(edits)
    if text != report.text:  # it has marks that no edit made
        return []
    pairs = zip(places, edits, strict=True)
    traces = sorted(
        Trace(at, own.span) for at, own in pairs if own.text and own.span.of(document.prose)
    )
    if not example or example.prose == document.prose:
        return traces
    starts, ends = _counterparts(document.prose, example.prose)
    moved = ((at, starts.get(origin.start), ends.get(origin.end)) for at, origin in traces)
    return [
        Trace(at, Span(a, b)) for at, a, b in moved if a is not None and b is not None and a < b
    ]


def words_of(document: Document) -> list[Trace]:
    """A document's own words, each where its source has it."""
    spans = (Span(*word.span()) for word in WORD.finditer(document.prose))
    return [Trace(document.locate(span), span) for span in spans]


def _unedited(prose: str, edits: Sequence[Edit]) -> Iterator[Span]:
    at = 0
    for start, end in [*sorted(edit.span for edit in edits), Span(len(prose), len(prose))]:
        yield from (Span(*word.span()) for word in WORD.finditer(prose, at, max(at, start)))
        at = max(at, end)


def _counterparts(edited: str, example: str) -> tuple[dict[int, int], dict[int, int]]:
    """Where each word and sign starts, and where it ends, in the other of two like texts."""
    own, other = (list(re.finditer(r"\w+|\S", text)) for text in (edited, example))
    matcher = SequenceMatcher(None, [word[0] for word in own], [word[0] for word in other])
    pairs = [
        pair
        for _, i, j, k, m in matcher.get_opcodes()
        if j - i == m - k
        for pair in zip(own[i:j], other[k:m], strict=True)
    ]
    return {a.start(): b.start() for a, b in pairs}, {a.end(): b.end() for a, b in pairs}
