"""The one folder that the assistant may read and write."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from reteller import api
from reteller.api.inputs import grids_of
from reteller.errors import InputError
from reteller.files import File, read_file, write_atomically
from reteller.tables.cells import Grid
from reteller.tables.reading import split_sheet, tables_in
from reteller.writing.styles.style import Style, read_style


class Folder:
    def __init__(self, root: Path) -> None:
        if not root.is_dir():
            raise InputError(f"{root} is not a folder")
        self.root = root.resolve()
        self._written: set[Path] = set()

    def path(self, name: str) -> Path:
        """A link counts as what it leads to."""
        try:
            path = (self.root / name).resolve()
        except (OSError, RuntimeError, ValueError) as error:
            raise InputError(f"{name!r} is no file's name") from error
        if not self._holds(path):
            raise InputError(f"{name} is hidden, or outside the folder")
        return path

    def _holds(self, path: Path) -> bool:
        inside = path.is_relative_to(self.root)
        return inside and not any(
            part.startswith(".") for part in path.relative_to(self.root).parts
        )

    def names(self) -> Iterator[str]:
        for parent, folders, files in os.walk(self.root):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            paths = (Path(parent, name) for name in sorted(files))
            visible = (path for path in paths if self._holds(path.resolve()))
            yield from (path.relative_to(self.root).as_posix() for path in visible)

    def file(self, name: str) -> File:
        if not os.path.isfile(path := self.path(name)):  # noqa: PTH113 (Path's raises on a long name)
            raise InputError(f"the folder has no file {name}")
        return File(name, read_file(path).data)

    def table(self, name: str) -> list[Grid]:
        """A file, a workbook's sheet as book.xlsx#Sheet, or a folder of sheets."""
        book, sheet = split_sheet(Path(name))
        if os.path.isdir(path := self.path(name)):  # noqa: PTH112
            return grids_of([self.file(str(own.relative_to(self.root))) for own in tables_in(path)])
        file = self.file(str(book))
        return grids_of(f"{self.path(str(book))}#{sheet}" if sheet else file)

    def style(self, name: str) -> Style:
        return api.learn(read_style(self.file(name)))

    def unused(self, name: str) -> Path:
        if os.path.lexists(path := self.path(name)):
            raise InputError(f"{name} exists already: give another name")
        return path

    def write(self, file: File) -> None:
        """Only a report that the assistant has just written may be replaced."""
        path = self.path(file.name)
        write_atomically(path if path in self._written else self.unused(file.name), file.data)
        self._written.add(path)
