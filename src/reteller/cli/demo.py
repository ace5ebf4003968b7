"""`demo`: the packaged examples, written and shown."""

from __future__ import annotations

import typer

from reteller import api
from reteller.api.examples import DEMOS, EXAMPLES
from reteller.files import read_text
from reteller.views.terminal import report_notes


def demo() -> None:
    """Write a monthly report and a game recap from invented examples."""
    for table, like, like_table in DEMOS.values():
        report = api.write(
            EXAMPLES / table, EXAMPLES / like, EXAMPLES / like_table if like_table else None
        )
        command = f"reteller write {table} --like {like}" + f" --like-table {like_table}" * bool(
            like_table
        )
        for heading, text in (
            (f"$ cat {like}", read_text(EXAMPLES / like)),
            (f"$ {command}", report.text),
        ):
            typer.secho(heading, bold=True)
            typer.echo(text.rstrip() + "\n")
        for note in report_notes(report):
            typer.secho(note, dim=True)
        typer.echo()
