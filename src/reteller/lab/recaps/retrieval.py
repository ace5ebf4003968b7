"""The paper's corpus: each game gets the training recap that tells the same types of record."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import mean

import numpy as np
from tqdm import tqdm

from reteller.lab.lines import SPLITS, read_lines, write_lines
from reteller.lab.recaps.corpus import Record, game_of, recap_of
from reteller.lab.recaps.extraction import extract

Statistics = dict[str, float]


def nearest(
    wanted: Sequence[Counter[str]], offered: Sequence[Counter[str]], *, are_the_same: bool
) -> list[int]:
    """By the Jaccard index of the two bags of types. A training game doesn't get its own recap."""
    kinds = sorted({kind for bag in (*wanted, *offered) for kind in bag})
    matrix = np.array([[bag[kind] for kind in kinds] for bag in offered])
    found = []
    for number, bag in enumerate(wanted):
        row = np.array([bag[kind] for kind in kinds])
        index = np.minimum(matrix, row).sum(axis=1) / np.maximum(matrix, row).sum(axis=1).clip(
            min=1
        )
        if are_the_same:
            index[number] = -1
        found.append(int(index.argmax()))
    return found


def build_corpus(games: Mapping[str, list[Record]], folder: Path) -> dict[str, Statistics]:
    """Writes SPLIT.jsonl.gz and pairs.SPLIT.jsonl, and returns the paper's Table 1."""
    bags: dict[str, list[Counter[str]]] = {split: [] for split in SPLITS}
    cells: dict[str, list[int]] = {split: [] for split in SPLITS}
    for split in SPLITS:
        for record in tqdm(games[split], desc=f"reading {split}", unit="game", mininterval=2):
            game = game_of(record)
            bags[split].append(
                Counter(stated.kind for stated in extract(recap_of(record), game).true)
            )
            cells[split].append(
                sum(len(s.numbers) + len(s.texts) + len(s.rows) for s in game.table.sheets)
            )
    statistics = {}
    for split in SPLITS:
        examples = nearest(bags[split], bags["train"], are_the_same=split == "train")
        write_lines(folder / f"{split}.jsonl.gz", games[split])
        write_lines(
            folder / f"pairs.{split}.jsonl",
            ({"id": i, "example": e} for i, e in enumerate(examples)),
        )
        lengths = [len(recap_of(games["train"][example]).split()) for example in examples]
        statistics[split] = _statistics(lengths, bags[split], cells[split])
    return statistics


def sentence_statistics(folder: Path) -> dict[str, Statistics]:
    """The same for Wang et al.'s sentences, as JSON Lines of x, x_ref, y_aux and y_ref."""
    statistics = {}
    for split in SPLITS:
        rows = read_lines(folder / f"{split}.jsonl.gz", keys=("x", "y_ref"))
        bags = [Counter(kind for _, kind, _ in row["x"]) for row in rows]
        statistics[split] = _statistics(
            [len(row["y_ref"].split()) for row in rows], bags, [len(row["x"]) for row in rows]
        )
    return statistics


def _statistics(lengths: list[int], bags: list[Counter[str]], inputs: list[int]) -> Statistics:
    return {
        "instances": len(lengths),
        "reference length": mean(lengths),
        "data types": len({kind for bag in bags for kind in bag}),
        "input records": mean(inputs),
        "output records": mean(bag.total() for bag in bags),
    }
