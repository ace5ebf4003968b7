"""Cut an English sentence down to its main clause, for a limit that no whole sentence meets."""

from __future__ import annotations

from collections.abc import Sequence

from reteller.inference.grammar import parse_sentence, tag_tokens
from reteller.language.clauses import SERIAL, Clause, Kind, Sentence
from reteller.language.cutting import rejoin, token_edits, widen
from reteller.language.spans import Span
from reteller.language.words import capitalised
from reteller.rewriting.guard.words import RESERVATIONS, marker_kinds
from reteller.rewriting.relevance import count_words

# What goes first. Within a kind, later parts go before earlier ones.
ORDER = (
    Kind.ASIDE,
    Kind.ADDITION,
    Kind.PARTICIPLE,
    Kind.DEPENDENT,
    Kind.CAUSE,
    Kind.COMPARISON,
    Kind.CLAUSE,
    Kind.PREDICATE,
    Kind.OPENER,
    Kind.PHRASE,
)
REMARKS = ORDER[: ORDER.index(Kind.CLAUSE)]  # without these, what is left is still all true


def shortened(text: str, words: int, kinds: Sequence[Kind] = ORDER) -> str | None:
    """A part with a negation, a condition or a doubt in it always stays."""
    sentence = parse_sentence(text, tag_tokens(text, Span(0, len(text))), {})
    parts = [
        part
        for part in sentence.root.walk()
        if part.kind in kinds and _can_go(part, sentence, text)
    ]
    parts.sort(key=lambda part: (ORDER.index(part.kind), -part.lead))
    for count in range(1, len(parts) + 1):
        cuts, shorter = widen(sentence.root, set(parts[:count])), text
        for span, new in sorted(token_edits(sentence, *rejoin(sentence, cuts)), reverse=True):
            shorter = shorter[: span.start] + new + shorter[span.end :]
        if 0 < count_words(shorter) <= words:
            return capitalised(shorter)
    return None


def _can_go(part: Clause, sentence: Sentence, text: str) -> bool:
    if not part.parent:
        return False
    is_first = part.kind in SERIAL and part.parent.series(part.kind)[0] is part
    return not is_first and RESERVATIONS.isdisjoint(
        marker_kinds(sentence.span_of(part.places).of(text))
    )
