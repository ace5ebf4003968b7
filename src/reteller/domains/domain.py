"""What the verbs ask of a domain."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, Literal, TypeVar

from reteller.documents.document import Document
from reteller.reading.findings import Check
from reteller.tables.cells import Grid
from reteller.tables.reading import Format
from reteller.tables.table import Table
from reteller.writing.report import Report, Unsupported
from reteller.writing.script import Script
from reteller.writing.supplied import Supplied

Engine = Literal["edit", "network"]
Subject = TypeVar("Subject")


@dataclass(frozen=True)
class Request:
    """All that `write` was given but the new table."""

    examples: Sequence[Document]  # the first gives the voice, and the others lend sentences
    example_table: Table | None = None
    supplied: Supplied = field(default_factory=Supplied)
    unsupported: Unsupported = "drop"
    words: int | None = None  # the space to fill
    season: Sequence[Grid] = ()  # results and fixtures
    engine: Engine = "edit"
    model: Path | None = None
    script: Script | None = None  # the first example as a style has already read it


class Domain(ABC, Generic[Subject]):
    """Knowledge of one kind of table. `Subject` is what it makes of one: a game, say."""

    formats: Sequence[Format] = ()  # readers of its own JSON feeds

    @abstractmethod
    def recognise(self, table: Table, text: str, example_table: Table | None) -> Subject | None:
        """None for a table of another kind. `text` is the example, or the text to check."""

    def objection(self, table: Table, text: str) -> str:
        """If the text is of this domain but no domain knows the table: what the table lacks."""
        return ""

    def table_to_learn_from(self, subject: Subject, text: str) -> Table | None:
        """What a style's statements are read against. None if it is read anew each time."""
        return None

    @abstractmethod
    def write(self, subject: Subject, request: Request) -> Report: ...

    @abstractmethod
    def check(self, subject: Subject, document: Document, season: Sequence[Grid]) -> Check: ...
