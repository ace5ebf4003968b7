"""The document-level task on openings: examples, references and outputs are all cut alike."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from reteller.lab.recaps.corpus import read_split
from reteller.lab.recaps.experiments import Pair
from reteller.lab.recaps.openings import opening_of, with_opening
from reteller.lab.recaps.preparing import prepare
from reteller.lab.recaps.retrieval import nearest
from reteller.lab.settings import Data
from reteller.lab.tasks import Task


def on_openings(task: Task[Pair], corpus: Path, data: Data, cache: Path) -> Task[Pair]:
    """Examples are retrieved again, as in training: two like recaps may open differently."""
    games, train = [pair.game for pair in task.items.values()], read_split(corpus, "train")
    wanted, offered = ([r.types for r in prepare(own, cache, data)] for own in (games, train))
    examples = (train[number] for number in nearest(wanted, offered, are_the_same=False))
    pairs = (
        Pair(with_opening(game, data.opening), with_opening(example, data.opening))
        for game, example in zip(games, examples, strict=True)
    )
    return replace(
        task,
        items=dict(zip(task.items, pairs, strict=True)),
        count=lambda text, pair: task.count(opening_of(text, data.opening), pair),
        settings=(*task.settings, f"openings:{data.opening}"),
    )
