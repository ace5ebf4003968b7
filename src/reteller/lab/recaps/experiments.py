"""The document-level task: its pairs, its systems and its scores."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from reteller import api
from reteller.api.examples import EXAMPLES
from reteller.documents.markdown import read_markdown
from reteller.domains.basketball.network.generating import free_recap
from reteller.domains.basketball.network.pointing import PACKAGED, Pointing, load_model
from reteller.domains.basketball.reading.reader import read_example
from reteller.domains.basketball.writing.engines import edit_recap
from reteller.domains.domain import Request
from reteller.errors import InputError
from reteller.files import read_text
from reteller.lab.lines import Row, read_lines
from reteller.lab.recaps import metrics
from reteller.lab.recaps.baselines import copy_sf, rule_sf
from reteller.lab.recaps.box_score import as_text
from reteller.lab.recaps.corpus import Record, game_of, read_split, recap_of
from reteller.lab.recaps.extraction import Extraction, extract
from reteller.lab.tasks import Task, one_by_one


@dataclass(frozen=True)
class Pair:
    game: Record
    example: Record

    @cached_property
    def references(self) -> tuple[Extraction, Extraction]:
        """Of the journalist's recap and of the example. Every system is held against them."""
        own, other = (extract(recap_of(r), game_of(r)) for r in (self.game, self.example))
        return own, other


def recap_task(folder: Path, split: str, model: Path | None = None) -> Task[Pair]:
    systems: dict[str, Callable[[Pair], str]] = {
        "edit": partial(_written, engine="edit", model=model),
        "edit-by-rank": _by_rank,
        "network": partial(_written, engine="network", model=model),
        "network-unconstrained": partial(_unconstrained, folder=model or PACKAGED),
        "rule-sf": lambda pair: rule_sf(recap_of(pair.example), game_of(pair.game)),
        "copy-sf": partial(_by_pointer, folder=model),
        "example": lambda pair: recap_of(pair.example),
        "journalist": lambda pair: recap_of(pair.game),
    }
    return Task(
        _read_pairs(folder, split),
        {name: one_by_one(write) for name, write in systems.items()},
        _count,
        metrics.reduce,
        metrics.SETTINGS,
        _show,
        _invent,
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
    return edit_recap(game_of(pair.game), Request([example]), None).text


def _unconstrained(pair: Pair, folder: Path) -> str:
    game, model = game_of(pair.game), load_model(folder)
    example = read_example(read_markdown(recap_of(pair.example)), game)
    return free_recap(example.text, Pointing(example, game, model), model)


def _by_pointer(pair: Pair, folder: Path | None) -> str:
    if not folder:
        raise InputError("give --model, a folder that `reteller train` wrote with +copy-sf")
    return copy_sf(recap_of(pair.example), game_of(pair.game), load_model(folder))


def _count(text: str, pair: Pair) -> list[int]:
    return metrics.count(extract(text, game_of(pair.game)), *pair.references)


def _show(pair: Pair) -> dict[str, str]:
    return {"Table": as_text(game_of(pair.game)), "Example": recap_of(pair.example)}


def _invent(case: Row) -> Pair:
    """Its paths are the packaged examples', unless they are absolute."""
    game, example = (read_text(EXAMPLES / case[key]) for key in ("game", "example"))
    return Pair(json.loads(game), {"summary_text": example})
