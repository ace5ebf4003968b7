"""Text in XML. Word has one markup for it, and slides and charts have another."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import NamedTuple

from reteller.documents.colours import Colour
from reteller.documents.office.xml import Element


class Fragment(NamedTuple):
    """A run's text, or one of its tabs or breaks."""

    element: Element
    text: str
    ink: Colour | None = None
    is_opaque: bool = False  # the program writes it: a page number, say
    is_linked: bool = False


class Markup(ABC):
    """An `element` is a fragment's."""

    @abstractmethod
    def isolate(self, element: Element) -> None:
        """Give it a run of its own."""

    @abstractmethod
    def set_text(self, element: Element, text: str) -> None:
        """In place, for a text without breaks."""

    @abstractmethod
    def replace(self, element: Element, text: str) -> None: ...

    @abstractmethod
    def highlight(self, element: Element) -> None: ...

    @abstractmethod
    def ink(self, element: Element, colour: Colour | None) -> None: ...

    @abstractmethod
    def fill(self, cell: Element, colour: Colour | None) -> None: ...

    @abstractmethod
    def remove_paragraph(self, paragraph: Element) -> None:
        """Unless its container needs it, or it holds more than text."""
