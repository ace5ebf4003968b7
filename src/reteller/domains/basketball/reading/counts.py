"""The words of a recap that may stand for a number."""

from __future__ import annotations

from collections.abc import Sequence

from reteller.language.numbers import ARTICLE_COUNTS, COLLECTIVES, SPELLED

IN_WORDS = SPELLED | ARTICLE_COUNTS | COLLECTIVES | {"dozen": 12}
JOINERS = ("-", "–", "of", "for", "to", "/", "out", "his", "her", "their")


def count_of(word: str) -> int | None:
    return int(word) if word.isdecimal() and len(word) < 5 else IN_WORDS.get(word.lower())


def partner_of(words: Sequence[str], place: int) -> int | None:
    """Where the second number of "7-of-15" or "108-96" stands."""
    end = place + 1
    while end < min(place + 4, len(words)) and words[end] in JOINERS:
        end += 1
    is_a_number = end < len(words) and (words[end].isdecimal() or words[end] in SPELLED)
    return end if end > place + 1 and is_a_number and words[place] not in ("a", "an") else None
