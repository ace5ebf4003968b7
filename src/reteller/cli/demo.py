"""`demo`: the packaged examples, written and shown."""

from __future__ import annotations

from pathlib import Path

import typer

from reteller import api
from reteller.files import read_text
from reteller.views.terminal import report_notes

PACKAGE = Path(__file__).parents[1]
# A wheel holds the examples; a checkout keeps them at its root.
EXAMPLES = (
    PACKAGE / "examples" if (PACKAGE / "examples").is_dir() else PACKAGE.parents[1] / "examples"
)
DEMOS = [
    ("bakery/june.csv", "bakery/may.md", "bakery/may.csv"),
    ("basketball/game.json", "basketball/recap.txt", None),
]


def demo() -> None:
    """Write a monthly report and a basketball recap from invented examples."""
    for table, like, like_table in DEMOS:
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
