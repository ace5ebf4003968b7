"""What a comparison keeps: the figures, and enough to tell how they were got."""

from __future__ import annotations

import hashlib
from pathlib import Path

from pydantic import BaseModel

from reteller.errors import InputError
from reteller.lab.checked import Settings, Stored
from reteller.lab.scores import Score


class Corpus(BaseModel):
    name: str
    sha256: str  # of its files; the first 12 digits

    @classmethod
    def of(cls, folder: Path) -> Corpus:
        digest = hashlib.sha256()
        try:
            for path in sorted(folder.iterdir()):
                if path.is_file() and not path.name.startswith("."):
                    with path.open("rb") as file:
                        digest.update(hashlib.file_digest(file, "sha256").digest())
        except OSError as error:
            raise InputError(f"can't read {error.filename}: {error.strerror}") from error
        return cls(name=folder.resolve().name, sha256=digest.hexdigest()[:12])


class Setup(Stored):
    """All that a table's systems share."""

    preset: str
    settings: Settings
    seed: int
    trained_on: Corpus
    scored_on: Corpus
    split: str
    texts: int


class Training(BaseModel):
    variants: list[str]
    examples: int
    updates: int
    minutes: float
    hardware: str
    held_out: dict[str, float]  # the last epoch's losses


class Run(Stored):
    """A system that is done. An interrupted comparison goes on from these."""

    recipe: str  # a digest of how it was made, so that a changed system is run again
    training: Training | None
    counts: list[list[float]]  # of each text
    case: str | None


class Row(BaseModel):
    label: str
    scores: dict[str, Score]
    reported: dict[str, float]
    training: Training | None  # with the first seed
    case: str | None
    by_seed: dict[str, list[float]] = {}  # each metric, if there are several


class Finding(BaseModel):
    """By how much a system leads another."""

    subject: str
    system: str
    over: str
    metric: str
    lead: Score

    @property
    def verdict(self) -> str:
        return "ahead" if self.lead.low > 0 else "behind" if self.lead.high < 0 else "unclear"


class Results(Stored):
    title: str
    note: str
    setup: Setup
    signature: str
    metrics: list[str]
    plot: tuple[str, str] | None
    systems: dict[str, Row]
    missing: list[str]  # the labels of the suite's other systems
    findings: list[Finding]
    case: dict[str, str]  # the invented input, by heading
