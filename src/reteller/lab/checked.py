"""Files that are checked as they are read: settings in TOML, and what the lab stores in JSON."""

from __future__ import annotations

import json
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from reteller.errors import InputError
from reteller.files import read_text, write_atomically

Settings = dict[str, Any]
Valid = TypeVar("Valid")


class Checked(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Stored(BaseModel):
    version: Literal[1] = 1

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return validated(TypeAdapter(cls), json.loads(read_text(path)), str(path))
        except ValueError as error:
            raise InputError(f"{path} is not JSON: {error}") from error

    def write(self, path: Path, indent: int | None = 1) -> None:
        write_atomically(path, f"{self.model_dump_json(indent=indent)}\n".encode())


def files_in(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}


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
