"""A recap's first sentences in place of the whole, so that a CPU can train many networks."""

from __future__ import annotations

from reteller.lab.recaps.corpus import Record, recap_of
from reteller.language.spans import Span
from reteller.language.tokens import split_sentences, tokenise


def opening_of(text: str, tokens: int | None) -> str:
    """The whole sentences within so many tokens, and at least one. Without a limit, the text."""
    if tokens is None or len(found := tokenise(text)) <= tokens:
        return text
    first, *others = split_sentences(text, Span(0, len(text)))
    fitting = [sentence for sentence in others if sentence.end <= found[tokens].span.start]
    return text[: [first, *fitting][-1].end]


def with_opening(game: Record, tokens: int | None) -> Record:
    if tokens is None:
        return game
    return game | {"summary_text": opening_of(recap_of(game), tokens)}
