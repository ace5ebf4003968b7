"""Put a reworded sentence back into its document, around what has to stay as it is."""

from __future__ import annotations

import re
from bisect import bisect_left
from difflib import SequenceMatcher
from itertools import accumulate

from reteller.documents.document import OPAQUE, Document
from reteller.language.spans import Edit, Span

PIECE = re.compile(r"\s*(?:\w+|\S)")  # a word or a mark, with the space before it
QUOTATION = re.compile(r'“[^“”\n]*”|"[^"\n]*"')


def anchors_in(document: Document) -> list[Span]:
    """In the prose: code, addresses, links, stressed words and quotations."""
    starts = [origin.start for origin in document.origins]
    wrapped = [
        Span(bisect_left(starts, opener.end), bisect_left(starts, closer.start))
        for opener, closer in document.wrappers
    ]
    found = [*re.finditer(OPAQUE, document.prose), *QUOTATION.finditer(document.prose)]
    return [*wrapped, *(Span(*match.span()) for match in found)]


def edits_for(prose: str, sentence: Span, new: str, anchors: list[Span]) -> list[Edit] | None:
    """Only the words that differ are touched. None if that would touch an anchor."""
    old_pieces, new_pieces = (PIECE.findall(text) for text in (sentence.of(prose), new))
    starts = list(accumulate(map(len, old_pieces), initial=sentence.start))
    matcher = SequenceMatcher(
        a=[p.strip() for p in old_pieces], b=[p.strip() for p in new_pieces], autojunk=False
    )
    edits = []
    for action, first, last, new_first, new_last in matcher.get_opcodes():
        text = "".join(new_pieces[new_first:new_last])
        if action != "equal":
            edits.append(Edit(Span(starts[first], starts[last]), text))
        else:
            edits += _respaced(starts[first], old_pieces[first], new_pieces[new_first])
    is_harmless = not any(_harms(edit, anchor, sentence) for edit in edits for anchor in anchors)
    return edits if is_harmless and OPAQUE not in "".join(e.text for e in edits) else None


def _respaced(start: int, old: str, new: str) -> list[Edit]:
    """A word that stays may come to open the sentence, or cease to."""
    had, has = (piece[: len(piece) - len(piece.lstrip())] for piece in (old, new))
    return [Edit(Span(start, start + len(had)), has)] if bool(had) != bool(has) else []


def _harms(edit: Edit, anchor: Span, sentence: Span) -> bool:
    """Text put before an anchor that opens the sentence would land inside its markup."""
    return edit.span.overlaps(anchor) or edit.span.start == anchor.start == sentence.start
