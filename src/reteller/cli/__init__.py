"""The command line: a thin shell over the public interface."""

from __future__ import annotations

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from reteller.cli import demo, experiments, lab, rewriting, serving, verbs
from reteller.errors import RetellerError

BAD_INPUT = 2

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
VERBS = verbs.write, verbs.check, rewriting.summarize, rewriting.simplify
LAB = lab.data, lab.train, lab.evaluate, experiments.compare
for command in (*VERBS, verbs.learn, serving.serve, serving.mcp, demo.demo, *LAB):
    app.command()(command)
app.add_typer(experiments.ranking, name="ranking")


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"reteller {version('reteller')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Write this period's report in last period's words, each fact traced to a cell."""


def main() -> None:
    try:
        app()
    except RetellerError as error:
        typer.echo(f"reteller: {' '.join(str(error).split())}", err=True)
        sys.exit(BAD_INPUT)
