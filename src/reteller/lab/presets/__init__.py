"""Presets: a TOML file says what to train and how. One may extend another.

A variant is a preset's changes into another of the papers' systems, as in `paper+hedt`.
"""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import Field, TypeAdapter, ValidationError

from reteller.errors import InputError
from reteller.files import read_text
from reteller.lab.settings import Preset

Settings = dict[str, Any]
Valid = TypeVar("Valid")


def files_in(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}


PACKAGED = files_in(Path(__file__).parent)
VARIANTS = files_in(Path(__file__).parent / "variants")

_PRESET: TypeAdapter[Preset] = TypeAdapter(Annotated[Preset, Field(discriminator="task")])


def read_preset(name: str, *, seed: int | None = None) -> Preset:
    """`name` is a packaged preset's or a file's, perhaps with `+VARIANT`."""
    base, *variants = [name] if Path(name).is_file() else name.split("+")
    return preset_of(read_settings(base, PACKAGED, "preset"), *variants, name=name, seed=seed)


def preset_of(settings: Settings, *variants: str, name: str, seed: int | None = None) -> Preset:
    settings = _extended(settings, name)
    for variant in variants:
        settings = _varied(settings, read_settings(variant, VARIANTS, "variant"), variant)
    if seed is not None:
        settings = _merged(settings, {"training": {"seed": seed}})
    return validated(_PRESET, settings, name, tags=1)


def read_settings(name: str, packaged: Mapping[str, Path], kind: str) -> Settings:
    if name not in packaged and not Path(name).is_file():
        raise InputError(f"{name} is neither a file nor a {kind}: {', '.join(packaged)}")
    try:
        return tomllib.loads(read_text(packaged.get(name, Path(name))))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{name} is not TOML: {error}") from error


def validated(shape: TypeAdapter[Valid], settings: object, name: str, *, tags: int = 0) -> Valid:
    """`tags` is how many unions' tags pydantic puts before the place of a mistake."""
    try:
        return shape.validate_python(settings)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"][tags:]))
        raise InputError(": ".join(filter(None, [name, place, first["msg"]]))) from error


def _extended(settings: Settings, name: str) -> Settings:
    if (base := settings.get("extends")) is None:
        return settings
    if str(base) not in PACKAGED:
        raise InputError(f"{name} extends {base!r}, which is not one of: {', '.join(PACKAGED)}")
    changes = {key: value for key, value in settings.items() if key != "extends"}
    return _merged(_extended(read_settings(base, PACKAGED, "preset"), base), changes)


def _varied(base: Settings, variant: Settings, name: str) -> Settings:
    """Its `weights` replace each stage's and leave the epochs, so that the updates stay as many."""
    if (weights := variant.pop("weights", None)) is not None:
        try:
            stages = zip(base["training"]["stages"], weights, strict=True)
            training = base["training"] | {"stages": [s | {"weights": w} for s, w in stages]}
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(
                f"{name} needs a preset with a stage for each of its weights"
            ) from error
        base = base | {"training": training}
    return _merged(base, variant)


def _merged(base: Settings, changes: Settings) -> Settings:
    tables = [k for k in changes if isinstance(changes[k], dict) and isinstance(base.get(k), dict)]
    return base | changes | {key: base[key] | changes[key] for key in tables}
