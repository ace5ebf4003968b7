"""Ranges of characters, and edits to them."""

from __future__ import annotations

from typing import NamedTuple


class Span(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def holds(self, other: Span) -> bool:
        return self.start <= other.start and other.end <= self.end

    def overlaps(self, other: Span) -> bool:
        return self.start < other.end and other.start < self.end

    def through(self, other: Span) -> Span:
        return Span(self.start, other.end)


class Edit(NamedTuple):
    span: Span
    text: str
