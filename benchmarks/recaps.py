"""Write and check basketball recaps.

    python benchmarks/recaps.py GAMES MISTAKES.jsonl.gz FOLDER

Writes to FOLDER, for the independent scorers, the test games' recaps from retrieved and from random
examples, and the spans flagged in texts with marked mistakes. Prints how many of the journalists'
own claims are called false.
"""

from __future__ import annotations

import random
import sys
from dataclasses import replace
from pathlib import Path
from statistics import mean

import reteller
from reteller.lab.lines import read_lines, write_lines
from reteller.lab.recaps.corpus import Record, read_split, recap_of
from reteller.lab.recaps.experiments import recap_task

SYSTEMS = ("edit", "edit-by-rank", "network", "network-unconstrained")


def flagged(marked: Record) -> Record:
    findings = reteller.check(marked["text"], marked["game"]).findings
    return {
        "id": marked["id"],
        "spans": [[f.start, f.end] for f in findings if f.verdict != "true"],
    }


def main(games: Path, mistakes: Path, folder: Path) -> None:
    task, train, draw = recap_task(games, "test"), read_split(games, "train"), random.Random(0)
    shuffled = {i: replace(pair, example=draw.choice(train)) for i, pair in task.items.items()}
    runs = {"retrieved": (task, SYSTEMS), "random": (replace(task, items=shuffled), SYSTEMS[:2])}
    for examples, (run, systems) in runs.items():
        for system in systems:
            run.save(run.outputs(system), folder / f"{system}.{examples}.jsonl")
    write_lines(folder / "mistakes.jsonl", map(flagged, read_lines(mistakes)))
    checks = (reteller.check(recap_of(p.game), p.game) for p in task.items.values())
    print(f"called false in a journalist's recap: {mean(c.count('false') for c in checks):.2f}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
