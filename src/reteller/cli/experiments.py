"""`compare` and `ranking`: the papers' tables, and their study with human judges."""

from __future__ import annotations

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from reteller.cli.lab import Corpus, Split
from reteller.errors import needing_extra


def compare(
    suite: Annotated[
        str, Argument(help="documents, sentences, lcsts, pwkp, turkcorpus, or a TOML file.")
    ],
    corpus: Corpus,
    output: Annotated[Path, Option("--output", "-o", help="The folder for models and results.")],
    train_data: Annotated[Path | None, Option(help="Another corpus to train on.")] = None,
    preset: Annotated[str, Option(help="cpu, or another of the suite's scales.")] = "cpu",
    only: Annotated[list[str] | None, Option(help="Run just this system; repeatable.")] = None,
    split: Split = "test",
    seed: int = 0,
) -> None:
    """Train, run and score every system of one of the papers' tables, or go on doing so."""
    with needing_extra("train"):
        from reteller.lab.comparisons.pages import table
        from reteller.lab.comparisons.running import Comparison

        comparison = Comparison(
            suite, corpus, output, preset=preset, train_data=train_data, split=split, seed=seed
        )
        typer.echo(table(comparison.run(only or ())))
    typer.echo(f"the page and its results are in {comparison.folder}", err=True)


ranking = typer.Typer(no_args_is_help=True, rich_markup_mode=None)


@ranking.callback()
def _ranking() -> None:
    """Have people rank systems' texts, without knowing who wrote which."""


@ranking.command()
def export(
    systems: Annotated[list[str], Argument(help="Files of outputs, or systems of `evaluate`.")],
    corpus: Corpus,
    output: Annotated[Path, Option("--output", "-o", help="The folder for the sheets and key.")],
    count: Annotated[int, Option(min=1, help="How many inputs to draw.")] = 50,
    judges: Annotated[int, Option(min=1, max=100, help="How many sheets to write.")] = 3,
    split: Split = "test",
    seed: int = 0,
) -> None:
    """Write a blinded, shuffled workbook for each judge, and the key to them."""
    with needing_extra("train"):
        from reteller.lab.evaluation import task_in
        from reteller.lab.ranking.sheets import KEY, write_study
        from reteller.lab.ranking.study import draw_study

    task = task_in(corpus, split, None, None)
    write_study(*draw_study(task, systems, count=count, judges=judges, seed=seed), output)
    typer.echo(f"give each judge one sheet from {output}, and keep {KEY} from them")


@ranking.command()
def score(
    sheets: Annotated[list[Path], Argument(help="The filled sheets: Excel, ODS or CSV.")],
    key: Annotated[Path, Option(help="The key.json that was written with them.")],
    format_: Annotated[Literal["text", "json"], Option("--format")] = "text",
) -> None:
    """Give each system's mean points for each aspect. More is better."""
    with needing_extra("train"):
        from reteller.lab.ranking.scoring import score_sheets
        from reteller.lab.ranking.study import Key

    scores = score_sheets(sheets, Key.read(key))
    if format_ == "json":
        typer.echo(json.dumps({name: asdict(own) for name, own in scores.items()}, indent=2))
    else:
        typer.echo("\n\n".join(f"{name}\n{own}" for name, own in scores.items()))
