"""The record of a batch's reports, from which a run resumes."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path

from reteller.errors import InputError
from reteller.files import writing_to

JOURNAL = "journal.jsonl"


class Journal:
    """A report counts as done once its line is here, which is after its file is whole."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / JOURNAL
        self._stamps: dict[str, str] = {}  # of each written file's input
        with writing_to(self._path), self._path.open("a+b") as lines:
            lines.seek(whole := 0)
            for line in lines:
                if not line.endswith(b"\n"):  # a kill has cut it short
                    lines.truncate(whole)
                    break
                whole += len(line)
                self._note(line)

    def _note(self, line: bytes) -> None:
        try:
            entry = json.loads(line)
            self._stamps[entry["file"]] = entry["input"] if entry["status"] == "written" else ""
        except (ValueError, LookupError, TypeError) as error:
            raise InputError(f"{self._path} is not a journal of reports: move it") from error

    def has(self, file: str, stamp: str) -> bool:
        return self._stamps.pop(file, None) == stamp and self._path.with_name(file).exists()

    def add(self, outcome: Mapping[str, object], stamp: str) -> None:
        with writing_to(self._path), self._path.open("a", encoding="utf-8") as lines:
            print(json.dumps({**outcome, "input": stamp}), file=lines)
