"""What `write` returns."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from reteller.documents.formats import Saveable
from reteller.language.spans import Span
from reteller.reading.findings import Finding
from reteller.tables.table import Table

Unsupported = Literal["drop", "mark", "keep", "gap"]


@dataclass(frozen=True)
class LeftOut:
    """A passage of the example, in the example's words."""

    text: str
    reason: str
    slot: str = ""  # its name in a saved style
    origin: Span | None = field(default=None, compare=False, repr=False)  # in the example's prose
    slide: int | None = None  # of a deck, from 1


@dataclass(frozen=True)
class Answer:
    """One reading of some words: what it means, its formula, and what it would print."""

    gloss: str
    formula: str
    result: str


@dataclass(frozen=True)
class Question:
    """Words of the example whose likely readings print differently. The likeliest is first."""

    text: str
    sentence: str
    answers: list[Answer]
    origin: Span | None = field(default=None, compare=False, repr=False)  # in the example's prose

    def __str__(self) -> str:
        first, *others = (f"{answer.gloss} ({answer.result})" for answer in self.answers)
        return f"“{self.text}” was read as {first}, but could be {' or '.join(others)}"


@dataclass(frozen=True)
class Choice:
    """Why a row of the table is told of."""

    row: str
    reason: str


@dataclass(frozen=True, eq=False)
class HeatMap:
    """How well each record of the table suits each word of the example."""

    words: list[str]
    records: list[str]
    weights: NDArray[np.float32]  # (words, records); each word's add up to 1


@dataclass(frozen=True)
class Report(Saveable):
    findings: list[Finding]
    left_out: list[LeftOut]
    warnings: list[str]
    choices: list[Choice] = field(default_factory=list)
    heat_map: HeatMap | None = field(default=None, compare=False, repr=False)  # of a game
    supplied: list[Span] = field(default_factory=list, repr=False)  # where the user's words stand
    table: Table | None = field(default=None, compare=False, repr=False)
    example: str = field(default="", compare=False, repr=False)
    questions: list[Question] = field(default_factory=list)

    def __str__(self) -> str:
        return self.text
