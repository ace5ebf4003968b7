"""What a user has said of an example's words, in a saved style or on the review page."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from reteller.language.spans import Edit, Span


@dataclass(frozen=True)
class Binding:
    span: Span  # in the example's prose
    formula: str = ""  # of a figure
    keep: bool = False  # the words stay as they are
    slot: str = ""  # the name under which the user supplies the words


def moved_by(edits: Sequence[Edit]) -> Callable[[Span], Span | None]:
    """Where a span of the prose lies after the edits; nowhere, if it was a part of one."""

    def move(span: Span) -> Span | None:
        if any(edit.span.overlaps(span) and not span.holds(edit.span) for edit in edits):
            return None
        start, end = (
            at + sum(len(text) - (end - start) for (start, end), text in edits if end <= at)
            for at in span
        )
        return Span(start, end)

    return move


def undoing(edits: Sequence[Edit], prose: str) -> list[Edit]:
    """The edits that turn the edited text back into `prose`."""
    undone, shift = [], 0
    for span, text in sorted(edits):
        undone.append(
            Edit(Span(span.start + shift, span.start + shift + len(text)), span.of(prose))
        )
        shift += len(text) - (span.end - span.start)
    return undone


def moved_bindings(bindings: Sequence[Binding], edits: Sequence[Edit]) -> list[Binding]:
    move = moved_by(edits)
    return [replace(b, span=span) for b in bindings if (span := move(b.span))]
