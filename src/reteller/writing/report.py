"""What `write` returns."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from reteller.claims.findings import Finding

Unsupported = Literal["drop", "mark", "keep"]


@dataclass(frozen=True)
class LeftOut:
    """A passage of the example, in the example's words."""

    text: str
    reason: str


@dataclass(frozen=True)
class Report:
    text: str
    findings: list[Finding]
    left_out: list[LeftOut]
    warnings: list[str]

    def __str__(self) -> str:
        return self.text
