"""What `summarize` and `simplify` return."""

from __future__ import annotations

from dataclasses import dataclass, field

from reteller.documents.formats import Saveable
from reteller.language.spans import Span
from reteller.reading.findings import Finding
from reteller.tables.table import Table


@dataclass(frozen=True)
class Link:
    """A sentence of the result, or those that one became, and where the source says it.

    `start` and `end` are character offsets in the result, and `sources` in the source.
    """

    start: int
    end: int
    text: str
    sources: tuple[Span, ...]
    fallback: str = ""  # why the source's own sentence stands here, if no rewrite of it passed
    left_out: tuple[str, ...] = ()  # the details and statistics that simplifying dropped


@dataclass(frozen=True)
class Rewrite(Saveable):
    source: str
    links: list[Link]
    findings: list[Finding] = field(default_factory=list)  # against a table, if one was given
    table: Table | None = field(default=None, compare=False, repr=False)

    @property
    def warnings(self) -> list[str]:
        fallen = [link for link in self.links if link.fallback]
        kept = (
            f"kept the source's “{link.text}”, as its rewrite failed: {link.fallback}"
            for link in fallen
        )
        dropped = (f"left out “{words}”" for link in self.links for words in link.left_out)
        return [*kept, *dropped, *(self.table.warnings if self.table else ())]

    def __str__(self) -> str:
        return self.text
