"""A low-rank adapter: a safetensors file with LAYER.A and LAYER.B, and the model it changes."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

import safetensors

from reteller.errors import InputError
from reteller.inference.pretrained.revisions import revision_of

FORMAT_VERSION = 1


class Adapter(NamedTuple):
    base: str
    scale: float
    revision: str  # of the base

    @property
    def metadata(self) -> dict[str, str]:
        return {"version": str(FORMAT_VERSION)} | {k: str(v) for k, v in self._asdict().items()}


def read_adapter(path: Path) -> Adapter:
    try:
        with safetensors.safe_open(path, "numpy") as file:
            metadata = file.metadata() or {}
    except (OSError, safetensors.SafetensorError) as error:
        raise InputError(f"can't read {path} as an adapter: {error}") from error
    if (version := metadata.get("version")) != str(FORMAT_VERSION):
        raise InputError(f"{path} has format version {version}, not {FORMAT_VERSION}")
    base = metadata["base"]
    return Adapter(base, float(metadata["scale"]), metadata.get("revision", revision_of(base)))
