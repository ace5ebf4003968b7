"""One reading of a figure, with what the ranker is to know of it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from reteller.query.queries import Measure
from reteller.reading.evidence import Evidence
from reteller.statements.figure_form import FigureForm

Features = Mapping[str, float]
RULED_OUT = "ruled out"


class Status(Enum):
    AGREES = "agrees"
    ROUNDED = "rounded"  # as a round figure, or within its hedge
    ONE_OFF = "one off"  # in its last digit
    DIFFERS = "differs"
    UNKNOWN = "unknown"  # the table that the text was written from isn't at hand
    CONSTANT = "constant"  # no reading: the text alone states it
    UNBOUND = "unbound"  # no reading: none of these

    @property
    def is_proved(self) -> bool:
        return self in (Status.AGREES, Status.ROUNDED, Status.ONE_OFF)


def status_of(form: FigureForm, value: float, *, is_worked_out: bool) -> Status:
    if value != value:
        return Status.UNKNOWN
    number = Decimal(f"{value:.12g}")
    if form.is_exactly(number):
        return Status.AGREES
    if form.is_near(number):
        return Status.ROUNDED
    return Status.ONE_OFF if is_worked_out and form.is_one_off(number) else Status.DIFFERS


class Keys(NamedTuple):
    """By which the readings of neighbouring figures are compared. None is like nothing."""

    sheet: Hashable = None
    subject: Hashable = None
    quantity: Hashable = None
    other_subject: Hashable = None
    other_quantity: Hashable = None
    series: Hashable = None
    view: Hashable = None
    base: Hashable = None
    timing: Hashable = None
    next_quantity: Hashable = None


@dataclass(eq=False)
class Candidate:
    status: Status
    shape: tuple[str, ...]  # each is crossed with each of the figure's own cues
    features: list[Features] = field(default_factory=list)  # shared between candidates
    keys: Keys = Keys()  # noqa: RUF009 (a tuple)
    build: Callable[[], Measure] | None = None
    pointing: str = ""  # how firmly the figure's words point to its labels
    score: float | None = None
    probability: float = 0

    def add(self, features: Features) -> None:
        self.features, self.score = [*self.features, features], None

    @cached_property
    def codes(self) -> list[int]:
        """Its keys as numbers, with 0 for none."""
        return [0 if key is None else hash(key) for key in self.keys]

    @cached_property
    def query(self) -> Measure | None:
        return self.build() if self.build else None

    @property
    def is_pointed_to(self) -> bool:
        return self.pointing in ("named", "settled")

    @property
    def is_a_target(self) -> bool:
        """A plain cell of the latest period, among targets that the words name."""
        is_plain = not self.steps and "at now" in self.shape
        return self.is_of_targets and is_plain and self.is_pointed_to

    @property
    def is_of_targets(self) -> bool:
        return not {"quantity yardstick", "subject yardstick"}.isdisjoint(self.shape)

    @property
    def identity(self) -> Hashable:
        """The same for one reading that two searches have found."""
        is_of_a_series = isinstance(self.keys.series, tuple)
        return (self.keys.series, self.keys.timing, self.shape) if is_of_a_series else self

    @property
    def steps(self) -> float:
        """How far it is from a plain cell."""
        return sum(group.get("steps", 0) for group in self.features)


@dataclass(eq=False)
class Choice:
    """A figure with its readings. `link` says how it follows the figure before it."""

    cues: tuple[str, ...]
    candidates: list[Candidate]
    evidence: Evidence
    link: str = "apart"
