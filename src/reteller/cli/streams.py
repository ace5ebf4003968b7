"""What the verbs read from files and standard input, and how they show a result."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from reteller.api.inputs import grids_of
from reteller.documents.formats import check_format
from reteller.errors import InputError
from reteller.files import MAX_FILE_BYTES, File, check_bytes, protect_inputs, write_atomically
from reteller.tables.reading import paths_in
from reteller.tables.table import Grid
from reteller.views import Shown, shown_as
from reteller.views.data import Result

Format = Annotated[Shown, Option("--format", help="How to show the result.")]
Output = Annotated[
    Path | None,
    Option("--output", "-o", help="Write to this file; for Office, if it ends in .docx or .pptx."),
]
Columns = Annotated[
    list[str] | None,
    Option("--column", metavar="HEADER=NAME", help="Read a column under another name."),
]


def text_at(path: Path) -> File | Path:
    if str(path) != "-":
        return path
    piped = File("standard input", sys.stdin.buffer.read(MAX_FILE_BYTES + 1))
    check_bytes(len(piped.data), piped.name)
    return piped


def table_at(paths: list[Path], columns: list[str] | None = None) -> list[Grid]:
    """Not yet a table, since the text that goes with it may settle how it is read."""
    return grids_of(paths, pairs_in("--column", columns))


def pairs_in(flag: str, options: list[str] | None) -> dict[str, str]:
    if plain := [option for option in options or () if "=" not in option]:
        raise InputError(f"{flag} takes OLD=NEW, but got {plain[0]!r}")
    return dict(option.split("=", 1) for option in options or ())


def protect(output: Path | None, inputs: Sequence[Path]) -> None:
    """Before any work is done."""
    if output:
        protect_inputs([output], paths_in(inputs))
        check_format(output)


def show(result: Result, format_: Shown, output: Path | None, inputs: Sequence[Path]) -> None:
    shown = shown_as(format_, result, str(output or ""), [path.name for path in inputs]).data
    if output:
        write_atomically(output, shown)
    else:
        typer.echo(shown, nl=not shown.endswith(b"\n"))
