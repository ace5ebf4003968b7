"""What `write` returns."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from reteller.claims.findings import Finding

Unsupported = Literal["drop", "mark", "keep"]


@dataclass(frozen=True)
class LeftOut:
    """A passage of the example, in the example's words."""

    text: str
    reason: str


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
class Report:
    text: str
    findings: list[Finding]
    left_out: list[LeftOut]
    warnings: list[str]
    choices: list[Choice] = field(default_factory=list)
    heat_map: HeatMap | None = field(default=None, compare=False, repr=False)  # of a game

    def __str__(self) -> str:
        return self.text
