"""Words reduced to what they have in common, so that a label and a text can be compared."""

from __future__ import annotations

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from importlib.resources import files
from typing import Any, Generic, TypeVar

T = TypeVar("T")


def load_lexicon(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads(files(package).joinpath(name).read_text("utf-8"))


ENGLISH = load_lexicon("reteller.language", "english.toml")
FUNCTION_WORDS = frozenset(ENGLISH["function_words"].split())
BE = frozenset(["is", "are", "was", "were", "be", "been", "being", "'s", "'re"])
ORDINAL = re.compile(
    r"\d+(?:st|nd|rd|th)|(?:\w+ty-?)?(?:first|second|third|(?:four|fif|six|seven|eigh|nin)th)"
    r"|(?:ten|eleven|twelf|\w+teen|\w+tie|hundred|thousand|million)th"
)


def fold(text: str) -> str:
    """Lower case, without accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Not a dictionary form: only the same string for "shares", "shared" and "sharing"."""
    word = fold(word)
    if len(word) <= 3 or not word.isalpha():
        return word
    word = re.sub(r"ie[sd]$", "y", word)
    word = re.sub(r"(?<![su])s$", "", word)
    word = re.sub(r"(?<=...)(?:ing|ed)$", "", word)
    return re.sub(r"(?<=...)e$|(?<=([bdgmnprt]))\1$", "", word)


def split_words(text: str) -> list[str]:
    """Words of a label, which may be written in snake_case."""
    return re.findall(r"[^\W_]+(?:&[^\W_]+)*|%", re.sub(r"['’]s\b|(?<=\b[A-Z])\.", "", text))


def content_stems(text: str) -> tuple[str, ...]:
    words = [fold(word) for word in split_words(text)]
    meaningful = [word for word in words if word not in FUNCTION_WORDS]
    # In "Store A" the letter is the name.
    meaningful += [word for word in words[-1:] if word not in meaningful and len(word) <= 2]
    return tuple(dict.fromkeys(stem(word) for word in meaningful))


def same_case(word: str, model: str) -> str:
    if model.isupper() and len(model) > 1:
        return word.upper()
    return capitalised(word) if model[:1].isupper() else word


def capitalised(text: str) -> str:
    """A name such as "eBay" keeps its own case."""
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]


def join_words(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


class Phrases(Generic[T]):
    """Phrases of one or more words, each with a meaning. The longest match wins."""

    def __init__(self, entries: Iterable[tuple[Sequence[str], T]]) -> None:
        self._meanings: dict[tuple[str, ...], T] = {}
        self._longest: dict[str, int] = {}
        for words, meaning in entries:
            self._meanings.setdefault(tuple(words), meaning)
            self._longest[words[0]] = max(len(words), self._longest.get(words[0], 0))

    def at(self, words: Sequence[str], start: int) -> tuple[int, T] | None:
        """The end and the meaning of the phrase that begins at `start`."""
        if 0 <= start < len(words) and words[start] in self._longest:
            longest = min(self._longest[words[start]], len(words) - start)
            for end in range(start + longest, start, -1):
                if (phrase := tuple(words[start:end])) in self._meanings:
                    return end, self._meanings[phrase]
        return None

    def ending_at(self, words: Sequence[str], end: int) -> tuple[int, T] | None:
        for start in range(max(0, end - 4), end):
            if (phrase := tuple(words[start:end])) in self._meanings:
                return start, self._meanings[phrase]
        return None

    def find(self, words: Sequence[str]) -> Iterator[tuple[int, int, T]]:
        end = 0
        for start in [place for place, word in enumerate(words) if word in self._longest]:
            if start >= end and (found := self.at(words, start)):
                yield start, *found
                end = found[0]


def phrases(listed: str) -> Phrases[str]:
    """From a lexicon's comma-separated list; each phrase is its own meaning."""
    return Phrases((phrase.split(), phrase.strip()) for phrase in listed.split(","))
