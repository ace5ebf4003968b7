"""Corpora and outputs as JSON Lines."""

from __future__ import annotations

import gzip
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from reteller.errors import InputError
from reteller.files import write_atomically

Row = dict[str, Any]
SPLITS = ("train", "valid", "test")


def read_lines(path: Path, keys: Sequence[str] = ()) -> list[Row]:
    try:
        content = path.read_bytes()
        lines = (gzip.decompress(content) if path.suffix == ".gz" else content).splitlines()
        rows = [json.loads(line) for line in lines if line.strip()]
    except (OSError, ValueError, EOFError) as error:
        raise InputError(f"can't read {path} as JSON Lines: {error}") from error
    if not rows or not all(isinstance(row, dict) and row.keys() >= set(keys) for row in rows):
        wanted = f", with {', '.join(keys)}" if keys else ""
        raise InputError(f"{path} should hold one JSON object a line{wanted}")
    return rows


def write_lines(path: Path, rows: Iterable[Row]) -> None:
    content = "".join(json.dumps(row) + "\n" for row in rows).encode()
    write_atomically(path, gzip.compress(content, mtime=0) if path.suffix == ".gz" else content)


def split_path(folder: Path, split: str) -> Path:
    for suffix in ("jsonl.gz", "jsonl"):
        if (path := folder / f"{split}.{suffix}").exists():
            return path
    raise InputError(f"{folder} has no {split}.jsonl or {split}.jsonl.gz")
