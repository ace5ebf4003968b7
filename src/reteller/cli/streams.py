"""What the verbs read from files and standard input, and how they show a result."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Option

from reteller.claims.findings import Check
from reteller.errors import InputError
from reteller.files import decode, write_atomically
from reteller.views.data import Result, as_json
from reteller.views.page import as_html
from reteller.views.terminal import check_text

Format = Annotated[
    Literal["text", "json", "html"], Option("--format", help="How to show the result.")
]
Output = Annotated[Path | None, Option("--output", "-o", help="Write to this file.")]


def text_at(path: Path) -> str | Path:
    return decode(sys.stdin.buffer.read(), "standard input") if str(path) == "-" else path


def sheets_at(paths: list[Path]) -> Path | list[Path]:
    return paths[0] if len(paths) == 1 else paths


def protect(output: Path | None, inputs: Sequence[Path]) -> None:
    if output and any(output.resolve() == path.resolve() for path in inputs):
        raise InputError(f"{output} is one of the inputs; write to another file")


def show(result: Result, format_: str, output: Path | None) -> None:
    if format_ == "text":
        shown = check_text(result) if isinstance(result, Check) else result.text
    else:
        shown = as_json(result) if format_ == "json" else as_html(result)
    if output:
        write_atomically(output, shown.encode())
    else:
        typer.echo(shown.encode(), nl=not shown.endswith("\n"))
