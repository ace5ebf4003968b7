"""Suites: a TOML file lists a table's systems, and the paper's figures and claims."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, PositiveInt, TypeAdapter, model_validator

from reteller.lab.checked import Checked, Settings, files_in, read_settings, validated
from reteller.lab.lines import Row

PACKAGED = files_in(Path(__file__).parent)


class Entry(Checked):
    """A network that is trained here, a file of outputs, or else a system of `evaluate`."""

    label: str
    variants: list[str] | None = None  # of the suite's preset; [] trains that as it is
    seeds: PositiveInt = 1  # so many networks are trained, and their texts scored together
    file: str | None = None  # in the corpus's folder
    system: str | None = None  # writes the texts, in place of the entry's name or the `decoder`
    reported: dict[str, float] = Field(default_factory=dict)  # by the paper


class Claim(Checked):
    """That one system scores higher than another."""

    subject: str
    system: str
    over: str
    metrics: list[str]


class Scale(Checked):
    preset: Settings
    note: str = ""  # added to the suite's
    limit: PositiveInt | None = None  # only the first so many inputs are decoded


class Suite(Checked):
    title: str
    note: str = ""  # for whoever reads the table
    metrics: Annotated[list[str], Field(min_length=1)]
    plot: tuple[str, str] | None = None  # the metrics across and up
    decoder: str = "network"
    scales: dict[str, Scale]
    systems: dict[Annotated[str, Field(pattern=r"^[\w-]+$")], Entry]
    claims: list[Claim] = Field(default_factory=list)
    case: Row | None = None  # an invented input, so that its outputs can be published

    @model_validator(mode="after")
    def _check(self) -> Self:
        systems = {name for claim in self.claims for name in (claim.system, claim.over)}
        metrics = {*(self.plot or ()), *(name for claim in self.claims for name in claim.metrics)}
        metrics |= {name for entry in self.systems.values() for name in entry.reported}
        if unknown := sorted((systems - self.systems.keys()) | (metrics - set(self.metrics))):
            raise ValueError(f"{unknown[0]} is named, but isn't among the systems or the metrics")
        return self


def read_suite(name: str) -> Suite:
    """`name` is a packaged suite's, or a file's."""
    return validated(TypeAdapter(Suite), read_settings(name, PACKAGED, "suite"), name)
