"""RotoWire's games, from the official archive or from JSON Lines."""

from __future__ import annotations

import io
import json
import tarfile
import urllib.request
from pathlib import Path
from typing import Any

from reteller.api import read_table
from reteller.domains.basketball.box_scores import recognise
from reteller.domains.basketball.box_scores.rotowire import is_rotowire
from reteller.domains.game import Game
from reteller.errors import InputError
from reteller.lab.lines import SPLITS, read_lines, split_path

Record = dict[str, Any]  # one game, with its recap


def recap_of(record: Record) -> str:
    return str(record.get("summary_text") or " ".join(record.get("summary", [])))


def game_of(record: Record) -> Game:
    if not (game := recognise(read_table(record))):
        raise InputError("a game has no score or no players")
    return game


def read_split(folder: Path, split: str) -> list[Record]:
    path = split_path(folder, split)
    return _games(read_lines(path), path)


def read_corpus(source: str) -> dict[str, list[Record]]:
    """`source` is a folder of JSON Lines, or the file or URL of rotowire.tar.bz2."""
    if Path(source).is_dir():
        return {split: read_split(Path(source), split) for split in SPLITS}
    try:
        with tarfile.open(fileobj=io.BytesIO(_fetch(source))) as archive:
            members = {Path(m.name).name: m for m in archive.getmembers() if m.isfile()}
            files = {split: archive.extractfile(members[f"{split}.json"]) for split in SPLITS}
            return {split: _games(json.load(file), source) for split, file in files.items() if file}
    except KeyError as error:
        raise InputError(f"{source} has no {error}") from error
    except (OSError, ValueError, EOFError, tarfile.TarError) as error:
        raise InputError(
            f"can't read {source} as RotoWire's archive: {str(error).splitlines()[0]}"
        ) from error


def _fetch(source: str) -> bytes:
    if not source.startswith(("http://", "https://")):
        return Path(source).read_bytes()
    with urllib.request.urlopen(source, timeout=60) as response:
        return bytes(response.read())


def _games(records: list[Record], source: object) -> list[Record]:
    if not all(is_rotowire(record) and recap_of(record) for record in records):
        raise InputError(f"{source} should hold games in RotoWire's format, each with its summary")
    return records
