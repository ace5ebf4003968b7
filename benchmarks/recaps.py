"""Write and check basketball recaps.

    python benchmarks/recaps.py GAMES MISTAKES.jsonl.gz FOLDER

Writes to FOLDER, for the independent scorers, the test games' recaps from retrieved and from random
examples, and the spans flagged in texts with marked mistakes. Prints how many of the journalists'
own claims are called false.
"""

from __future__ import annotations

import random
import sys
from pathlib import Path
from statistics import mean

import reteller
from reteller.lab.corpus import Record, read_lines, read_split, recap_of, write_lines
from reteller.lab.experiments import outputs_of, read_pairs


def flagged(marked: Record) -> Record:
    findings = reteller.check(marked["text"], marked["game"]).findings
    return {
        "id": marked["id"],
        "spans": [[f.start, f.end] for f in findings if f.verdict != "true"],
    }


def main(games: Path, mistakes: Path, folder: Path) -> None:
    pairs, train, draw = read_pairs(games, "test"), read_split(games, "train"), random.Random(0)
    shuffled = [pair._replace(example=draw.choice(train)) for pair in pairs]
    for name, chosen in (("retrieved", pairs), ("random", shuffled)):
        texts = outputs_of("edit", chosen)
        write_lines(
            folder / f"{name}.jsonl", ({"id": i, "text": text} for i, text in texts.items())
        )
    write_lines(folder / "mistakes.jsonl", map(flagged, read_lines(mistakes)))
    false = mean(reteller.check(recap_of(pair.game), pair.game).count("false") for pair in pairs)
    print(f"called false in a journalist's recap: {false:.2f}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
