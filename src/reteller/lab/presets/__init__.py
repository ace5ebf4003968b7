"""Presets: a TOML file says what to train and how. One may extend another."""

from __future__ import annotations

import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from reteller.errors import InputError
from reteller.files import read_text
from reteller.inference.beam import Search
from reteller.lab.schedule import Checked, Schedule
from reteller.networks.biaspect import BiAspectSettings
from reteller.networks.objectives import BiAspectObjectives, PseudoText

PACKAGED = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.toml"))}


class Data(Checked):
    placeholders: bool
    min_count: PositiveInt
    random_examples: NonNegativeInt = 0
    held_out: PositiveInt | None = None


class Objectives(Checked):
    pseudo_text: PseudoText
    initial_std: PositiveFloat | None = None  # without it, PyTorch's own initial weights


class BiAspectPreset(Checked):
    task: Literal["documents", "sentences"]
    data: Data
    network: BiAspectSettings
    objectives: Objectives
    training: Schedule
    decoding: Search

    @model_validator(mode="after")
    def _check(self) -> Self:
        _require_losses(self.training, BiAspectObjectives.NAMES)
        return self


class TaggerSettings(Checked):
    embedding: PositiveInt = 64
    hidden: PositiveInt
    dropout: Annotated[float, Field(ge=0, lt=1)]
    word_dropout: Annotated[float, Field(ge=0, lt=1)] = 0.06  # so that it learns unknown words
    min_count: PositiveInt


class TaggerPreset(Checked):
    tagger: TaggerSettings
    training: Schedule

    @model_validator(mode="after")
    def _check(self) -> Self:
        _require_losses(self.training, ["labels"])
        return self


class ReaderPreset(TaggerPreset):
    task: Literal["reader"]
    disguises: NonNegativeInt
    excerpts: NonNegativeInt


class GrammarPreset(TaggerPreset):
    task: Literal["grammar"]
    teacher: str


Preset = BiAspectPreset | ReaderPreset | GrammarPreset
_PRESET: TypeAdapter[Preset] = TypeAdapter(Annotated[Preset, Field(discriminator="task")])


def read_preset(name: str, *, seed: int | None = None) -> Preset:
    """`name` is a packaged preset's, or a file's."""
    if name not in PACKAGED and not Path(name).is_file():
        raise InputError(f"{name} is neither a file nor a preset: {', '.join(PACKAGED)}")
    settings = _settings(PACKAGED.get(name, Path(name)))
    try:
        return _PRESET.validate_python(
            settings if seed is None else _merged(settings, {"training": {"seed": seed}})
        )
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"][1:]))
        raise InputError(": ".join(filter(None, [name, place, first["msg"]]))) from error


def _settings(path: Path) -> dict[str, Any]:
    try:
        settings = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not TOML: {error}") from error
    if (base := settings.pop("extends", None)) is None:
        return settings
    if str(base) not in PACKAGED:
        raise InputError(f"{path} extends {base!r}, which is not one of: {', '.join(PACKAGED)}")
    return _merged(_settings(PACKAGED[base]), settings)


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    tables = [k for k in changes if isinstance(changes[k], dict) and isinstance(base.get(k), dict)]
    return base | changes | {key: base[key] | changes[key] for key in tables}


def _require_losses(schedule: Schedule, names: Collection[str]) -> None:
    for stage in schedule.stages:
        if unknown := sorted(stage.weights.keys() - set(names)):
            raise ValueError(
                f"a stage weighs {unknown[0]}, which is not one of: {', '.join(names)}"
            )
