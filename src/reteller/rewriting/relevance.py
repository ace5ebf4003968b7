"""How close a text is to its source, as the cosine of their vectors: of words, or of meaning."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from reteller.language.pronouns import opening_pointer
from reteller.language.words import FUNCTION_WORDS, fold, stem

UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese, where a character counts as a word
WORD = re.compile(rf"[{UNSPACED}]|[^\s{UNSPACED}]+")
TERM = re.compile(rf"([{UNSPACED}]+)|[^\W_{UNSPACED}]+")
SILENT = re.compile(r"(?<=[^aeiouy])(?:(?<![^aeiouy]l)e|(?<![td])ed|(?<![scxzghl])es)$")
LINKS_BACK = re.compile(
    r"(?i)\W*(?:but|however|up|down"
    r"|the (?:rise|increase|growth|fall|drop|decline|decrease|change) (?:is|was))\b"
)
MOST_SOURCES = 3  # sentences that one of a summary may be drawn from

Vector = Mapping[str, float]


def count_words(text: str) -> int:
    """As `wc -w` counts them, but for scripts without spaces, whose punctuation doesn't count."""
    words = WORD.findall(text)
    return len(text.split()) if text.isascii() else max(len(text.split()), sum(map(_is_one, words)))


def _is_one(word: str) -> bool:
    return any(map(str.isalnum, word))


def syllables(text: str) -> int:
    """An estimate: the groups of vowels, less a silent ending."""
    parts = re.findall(r"[a-z]+", text.lower())
    return max(1, sum(max(1, len(re.findall("[aeiouy]+", SILENT.sub("", p)))) for p in parts))


def terms(text: str) -> Counter[str]:
    """Stems of the content words or, without spaces, characters and their pairs."""
    found: Counter[str] = Counter()
    for match in TERM.finditer(text):
        if run := match[1]:
            found.update([*run, *map("".join, pairwise(run))])
        elif fold(match[0]) not in FUNCTION_WORDS:
            found[stem(match[0])] += 1
    return found


def total(vectors: Iterable[Vector]) -> Counter[str]:
    summed: Counter[str] = Counter()
    for vector in vectors:
        summed.update(vector)
    return summed


def cosine(a: Vector, b: Vector) -> float:
    shared = sum(weight * b.get(term, 0) for term, weight in a.items())
    return shared / (math.hypot(*a.values()) * math.hypot(*b.values())) if shared else 0.0


def sources_of(sentence: str, source: Sequence[Vector]) -> list[int]:
    """The fewest of the source's sentences that hold its words, the closest first."""
    wanted, found = terms(sentence), list[int]()
    missing = set(wanted)
    while missing and len(found) < MOST_SOURCES:
        gains = [(len(missing & held.keys()), cosine(wanted, held)) for held in source]
        best = max(range(len(source)), key=gains.__getitem__)
        if found and not gains[best][0]:
            break
        found.append(best)
        missing -= source[best].keys()
    return found or [0]


def leans_back(sentence: str) -> bool:
    return bool(opening_pointer(sentence) or LINKS_BACK.match(sentence))


def is_unspaced(text: str) -> bool:
    """Whether most of its words are characters."""
    return 2 * len(re.findall(f"[{UNSPACED}]", text)) > len(WORD.findall(text))
