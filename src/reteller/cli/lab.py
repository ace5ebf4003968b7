"""`data`, `train` and `evaluate`. They import the lab only when run, since it is an extra."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from reteller.errors import InputError, MissingExtraError
from reteller.files import make_folder, read_text

Corpus = Annotated[Path, Option("--data", help="A folder that `reteller data` wrote.")]


@contextmanager
def _needing_the_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        package = "spacy" if error.name == "spacy" else "'reteller[train]'"
        raise MissingExtraError(
            f"this command needs {error.name}: run pip install {package}"
        ) from error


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
    with _needing_the_extra():
        from reteller.lab.corpus import read_corpus
        from reteller.lab.retrieval import build_corpus, sentence_statistics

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
    model: Annotated[
        Literal["reader", "grammar"],
        Argument(help="The basketball reader, or the tagger of parts of speech."),
    ],
    corpus: Annotated[
        Path,
        Option(
            "--data", help="For the reader, a folder of games; for the grammar, a file of prose."
        ),
    ],
    output: Annotated[Path, Option("--output", "-o", help="The ONNX file to write.")],
    epochs: Annotated[int | None, Option(min=1, help="Passes over the reader's data.")] = None,
    teacher: Annotated[
        str, Option(help="The spaCy pipeline that labels the grammar's data.")
    ] = "en_core_web_lg",
) -> None:
    """Train one of the packaged models again."""
    make_folder(output.parent)
    with _needing_the_extra():
        from reteller.lab.corpus import read_split
        from reteller.lab.grammar import train_grammar
        from reteller.lab.reader import SETTINGS, train_reader

        if model == "grammar":
            agreement = {
                "tag": 100 * train_grammar(read_text(corpus).splitlines(), teacher, output)
            }
        else:
            settings = replace(SETTINGS, epochs=epochs or SETTINGS.epochs)
            agreement = train_reader(
                read_split(corpus, "train"), read_split(corpus, "valid"), output, settings
            )
    for name, percent in agreement.items():
        typer.echo(f"{name}: {percent:.1f}% agreement with held-out labels")


def evaluate(
    system: Annotated[
        str, Argument(help='edit, rule-sf, example, journalist, or a file of {"id", "text"} lines.')
    ],
    corpus: Corpus,
    split: Annotated[Literal["valid", "test"], Option()] = "valid",
    limit: Annotated[int | None, Option(min=1, help="Take only the first so many pairs.")] = None,
    output: Annotated[Path | None, Option("--output", "-o", help="Save the reports here.")] = None,
    format_: Annotated[Literal["text", "json"], Option("--format")] = "text",
) -> None:
    """Score a system's recaps for content fidelity, content selection and style."""
    with _needing_the_extra():
        from reteller.lab.corpus import write_lines
        from reteller.lab.experiments import outputs_of, read_pairs, score

    pairs = read_pairs(corpus, split)[:limit]
    texts = outputs_of(system, pairs)
    if output:
        write_lines(output, ({"id": number, "text": text} for number, text in texts.items()))
    scores = score(texts, pairs)
    typer.echo(json.dumps(asdict(scores), indent=2) if format_ == "json" else scores)
