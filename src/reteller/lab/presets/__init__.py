"""Presets: a TOML file says what to train and how. One may extend another."""

from __future__ import annotations

import tomllib
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from reteller.errors import InputError
from reteller.files import read_text
from reteller.lab.settings import Preset

PACKAGED = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.toml"))}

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
