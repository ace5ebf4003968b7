"""All that a style's file holds, and how its parts point to the example's words."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from reteller.documents.document import Document
from reteller.language.spans import Span
from reteller.tables.table import Table
from reteller.writing.corrections import Binding
from reteller.writing.script import Script

T = TypeVar("T")


@dataclass(frozen=True)
class Stored:
    """Without a script, the example is read for each report, and `bindings` are imposed."""

    example: Document
    table: Table | None = None
    title: str | None = None
    bindings: Sequence[Binding] = ()
    script: Script | None = field(default=None, repr=False)


def occurrences(words: str, prose: str, within: Span) -> list[Span]:
    """Where the words stand whole or, if they never do, where they are part of a longer word."""
    edge = r"(?:(?<![\w$£€])|(?!\w))(?<!\d[.,](?=\d))(?!(?<=\d)[.,]\d)"
    for pattern in (edge + re.escape(words) + edge, re.escape(words)):
        if found := [Span(*match.span()) for match in re.compile(pattern).finditer(prose, *within)]:
            return found
    return []


def find_words(words: str, nth: int, prose: str, within: Span, where: str) -> Span:
    found = dict(enumerate(occurrences(words, prose, within) if words else (), 1))
    if not (span := found.get(nth)):
        raise ValueError(f"“{words}” is not in {where}")
    return span


class Fields:
    """One table of the file, which may have only the keys that are allowed."""

    def __init__(self, data: object, *allowed: str) -> None:
        if not isinstance(data, dict):
            raise ValueError(f"a part with {' or '.join(allowed)} is missing")
        if unknown := [key for key in data if key not in allowed]:
            raise ValueError(f"{unknown[0]} is not one of: {', '.join(allowed)}")
        self.data = data

    def get(self, key: str, default: T) -> T:
        value = self.data.get(key, default)
        if not isinstance(value, type(default)):
            raise ValueError(f"{key} should be a {type(default).__name__}, and is {value!r}")
        return value
