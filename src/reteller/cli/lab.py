"""`data`, `train` and `evaluate`. They import the lab only when run, since it is an extra."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from reteller.errors import InputError, needing_extra
from reteller.files import make_folder, protect_inputs

Corpus = Annotated[Path, Option("--data", help="A folder of games, sentences or texts.")]
Split = Annotated[Literal["valid", "test"], Option()]


def data(
    source: Annotated[
        str, Argument(help="rotowire.tar.bz2, as a file or URL, or a folder of JSON Lines.")
    ],
    output: Annotated[Path, Option("--output", "-o", help="The folder to write the corpus to.")],
    sentences: Annotated[
        Path | None, Option(help="The sentence-level corpus, to describe it too.")
    ] = None,
) -> None:
    """Build the paper's corpus: each game with a retrieved example."""
    with needing_extra("train"):
        from reteller.lab.recaps.corpus import read_corpus
        from reteller.lab.recaps.retrieval import build_corpus, sentence_statistics

    if Path(source).resolve() == output.resolve():
        raise InputError(f"{output} is the source; write to another folder")
    described = sentence_statistics(sentences) if sentences else None
    _print_table("documents", build_corpus(read_corpus(source), make_folder(output)))
    if described:
        _print_table("sentences", described)


def _print_table(title: str, splits: Mapping[str, Mapping[str, float]]) -> None:
    typer.echo(f"{title:<18}" + "".join(f"{split:>10}" for split in splits))
    for name in splits["train"]:
        typer.echo(
            f"{name:<18}"
            + "".join(f"{round(figures[name], 2):>10,g}" for figures in splits.values())
        )


def train(
    preset: Annotated[
        str,
        Argument(help="A TOML file or a packaged preset, such as small, paper or lcsts-small."),
    ],
    corpus: Annotated[
        Path, Option("--data", help="The corpus: a folder with train and valid, for most presets.")
    ],
    output: Annotated[Path, Option("--output", "-o", help="The model's folder.")],
    minutes: Annotated[
        float | None, Option(min=0, help="Stop after so long; the same command goes on.")
    ] = None,
    seed: Annotated[int | None, Option(help="In place of the preset's.")] = None,
) -> None:
    """Train a model, or go on with the run that its folder holds."""
    with needing_extra("train"):
        from reteller.lab import presets, training

        outcome = training.train(presets.read_preset(preset, seed=seed), corpus, output, minutes)
    if outcome:
        state = "finished" if outcome.is_finished else "stopped; run the same command to go on"
        typer.echo(f"{outcome.steps:,} steps in {outcome.minutes:.1f} minutes: {state}")
        for name, figure in outcome.figures.items():
            typer.echo(f"held-out {name}: {figure:.3g}")


def evaluate(
    system: Annotated[
        str,
        Argument(help="A system's name, such as edit, network or simplify, or a file of outputs."),
    ],
    corpus: Corpus,
    split: Split = "valid",
    model: Annotated[Path | None, Option(help="A folder that `reteller train` wrote.")] = None,
    limit: Annotated[int | None, Option(min=1, help="Take only the first so many inputs.")] = None,
    output: Annotated[Path | None, Option("--output", "-o", help="Save the texts here.")] = None,
    format_: Annotated[Literal["text", "json"], Option("--format")] = "text",
) -> None:
    """Score a system's texts with the metrics of the corpus's task."""
    with needing_extra("train"):
        from reteller.lab.evaluation import task_in

    protect_inputs([output] if output else [], [Path(system), *corpus.glob("*")])
    task = task_in(corpus, split, model, limit)
    texts = task.outputs(system)
    if output:
        task.save(texts, output)
    scores = task.score(texts)
    typer.echo(json.dumps(asdict(scores), indent=2) if format_ == "json" else scores)
