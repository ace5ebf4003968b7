"""A JSON file that carries its format's version, and is checked as it is read."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, TypeAdapter

from reteller.errors import InputError
from reteller.files import read_text, write_atomically
from reteller.lab.presets import validated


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
