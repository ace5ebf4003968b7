"""The document-level task: its pairs, its systems and its scores."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from reteller import api
from reteller.documents.markdown import read_markdown
from reteller.domains.basketball.engines import edit_recap
from reteller.domains.basketball.generating import draft_recap
from reteller.domains.basketball.pointing import PACKAGED, Pointing, load_model
from reteller.domains.basketball.reader import read_example
from reteller.errors import InputError
from reteller.lab.lines import read_lines
from reteller.lab.recaps import metrics
from reteller.lab.recaps.baselines import rule_sf
from reteller.lab.recaps.corpus import Record, game_of, read_split, recap_of
from reteller.lab.recaps.extraction import extract
from reteller.lab.tasks import Task, one_by_one
from reteller.writing.supplied import Supplied


class Pair(NamedTuple):
    game: Record
    example: Record


def recap_task(folder: Path, split: str, model: Path | None = None) -> Task[Pair]:
    systems: dict[str, Callable[[Pair], str]] = {
        "edit": partial(_written, engine="edit", model=model),
        "edit-by-rank": _by_rank,
        "network": partial(_written, engine="network", model=model),
        "network-unconstrained": partial(_unconstrained, folder=model or PACKAGED),
        "rule-sf": lambda pair: rule_sf(recap_of(pair.example), game_of(pair.game)),
        "example": lambda pair: recap_of(pair.example),
        "journalist": lambda pair: recap_of(pair.game),
    }
    return Task(
        _read_pairs(folder, split),
        {name: one_by_one(write) for name, write in systems.items()},
        _count,
        metrics.reduce,
        metrics.SETTINGS,
    )


def _read_pairs(folder: Path, split: str) -> dict[int, Pair]:
    games, train = read_split(folder, split), read_split(folder, "train")
    path = folder / f"pairs.{split}.jsonl"
    try:
        rows = read_lines(path, keys=("id", "example"))
        return {row["id"]: Pair(games[row["id"]], train[row["example"]]) for row in rows}
    except (IndexError, TypeError) as error:
        raise InputError(f"{path} names a game that {folder} doesn't hold") from error


def _written(pair: Pair, engine: api.Engine, model: Path | None) -> str:
    return api.write(pair.game, recap_of(pair.example), engine=engine, model=model).text


def _by_rank(pair: Pair) -> str:
    example = read_markdown(recap_of(pair.example))
    return edit_recap([example], game_of(pair.game), None, Supplied(), "drop").text


def _unconstrained(pair: Pair, folder: Path) -> str:
    game, model = game_of(pair.game), load_model(folder)
    example = read_example(read_markdown(recap_of(pair.example)), game)
    return draft_recap(example.text, Pointing(example, game, model), model, held=False)


def _count(text: str, pair: Pair) -> list[int]:
    game = game_of(pair.game)
    example = extract(recap_of(pair.example), game_of(pair.example))
    return metrics.count(extract(text, game), extract(recap_of(pair.game), game), example)
