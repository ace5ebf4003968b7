"""What editing needs of a Word file and of a deck alike."""

from __future__ import annotations

import io
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from reteller.documents.document import Document
from reteller.documents.office.layout import Layout
from reteller.documents.office.xml import Element
from reteller.files import File
from reteller.language.spans import Span

AUTHOR = "reteller"
# What may show figures that can't be refreshed, by the local name of its element.
PICTURES = {
    "blip": "image",
    "imagedata": "image",
    "chart": "chart",
    "relIds": "diagram",
    "oleObj": "embedded object",
    "object": "embedded object",
}


class OfficeFile(ABC):
    package: Any
    layout: Layout
    document: Document

    def saved(self, name: str) -> File:
        self.package.save(buffer := io.BytesIO())
        return File(name, buffer.getvalue())

    @abstractmethod
    def replace_rows(self, rows: Mapping[Element, Sequence[Element]]) -> None:
        """Each row of a table gives its place to copies of those listed for it."""

    @abstractmethod
    def embed(self, chart_part: Any, workbook: bytes) -> str:
        """Gives the id of the chart's relationship to it."""

    @abstractmethod
    def forget_review(self) -> None:
        """Take out the comments and the tracked changes, which were of the example."""

    @abstractmethod
    def comment(self, span: Span, runs: Sequence[Element], text: str) -> None:
        """On a span of the prose, which those runs show."""


def drop_relationships(owner: Any, *kinds: str) -> None:
    """Those whose type ends in one of `kinds`. A part that nothing leads to is not saved."""
    for name, relationship in list(owner.rels.items()):
        if relationship.reltype.rpartition("/")[2] in kinds:
            owner.rels.pop(name)
