"""Run a system over a corpus's pairs, and score what it wrote."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from reteller import api
from reteller.errors import InputError
from reteller.lab import metrics
from reteller.lab.baselines import rule_sf
from reteller.lab.corpus import Record, game_of, read_lines, read_split, recap_of
from reteller.lab.extraction import extract


class Pair(NamedTuple):
    id: int
    game: Record
    example: Record


SYSTEMS: dict[str, Callable[[Pair], str]] = {
    "edit": lambda pair: api.write(pair.game, recap_of(pair.example)).text,
    "rule-sf": lambda pair: rule_sf(recap_of(pair.example), game_of(pair.game)),
    "example": lambda pair: recap_of(pair.example),
    "journalist": lambda pair: recap_of(pair.game),
}


def read_pairs(folder: Path, split: str) -> list[Pair]:
    games, train = read_split(folder, split), read_split(folder, "train")
    path = folder / f"pairs.{split}.jsonl"
    try:
        return [
            Pair(p["id"], games[p["id"]], train[p["example"]])
            for p in read_lines(path, keys=("id", "example"))
        ]
    except (IndexError, TypeError) as error:
        raise InputError(f"{path} names a game that {folder} doesn't hold") from error


def outputs_of(system: str, pairs: list[Pair]) -> dict[int, str]:
    """`system` is one of SYSTEMS, or a file with one {"id", "text"} a line."""
    if system in SYSTEMS:
        return {pair.id: SYSTEMS[system](pair) for pair in _progress(pairs, "writing")}
    if not Path(system).exists():
        raise InputError(f"{system} is neither a file nor one of: {', '.join(SYSTEMS)}")
    texts = {row["id"]: str(row["text"]) for row in read_lines(Path(system), keys=("id", "text"))}
    if missing := [pair.id for pair in pairs if pair.id not in texts]:
        raise InputError(
            f"{system} has no text for {len(missing)} of the pairs, the first being {missing[0]}"
        )
    return texts


def score(texts: Mapping[int, str], pairs: list[Pair]) -> metrics.Scores:
    counts = []
    for pair in _progress(pairs, "scoring"):
        game = game_of(pair.game)
        example = extract(recap_of(pair.example), game_of(pair.example))
        counts.append(
            metrics.count(
                extract(texts[pair.id], game), extract(recap_of(pair.game), game), example
            )
        )
    return metrics.evaluate(counts)


def _progress(pairs: list[Pair], doing: str) -> Iterator[Pair]:
    yield from tqdm(pairs, desc=doing, unit="report", mininterval=2, disable=None)
