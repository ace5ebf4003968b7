"""Score a comparison on openings again, with the independent extractor.

python benchmarks/openings.py GAMES RUNS      (the folder that `compare --preset openings` wrote)
"""

from __future__ import annotations

import sys
from collections import defaultdict
from pathlib import Path

from scorers import games

from reteller.lab.comparisons.running import Comparison
from reteller.lab.presets import read_preset
from reteller.lab.recaps.corpus import read_split
from reteller.lab.recaps.openings import opening_of

SHOWN = ("fidelity_%", "true_facts", "selection_F", "style_BLEU")


def main(corpus: Path, runs: Path) -> None:
    comparison = Comparison("documents", corpus, runs, preset="openings")
    task, tokens = comparison.task, read_preset("openings").data.opening
    games.learn_league(read_split(corpus, "train"))
    rows = defaultdict(list)  # a system's seeds are pooled
    for name, trial in comparison.trials.items():
        if trial.entry.variants is not None:
            texts = task.outputs(str(comparison.outputs / f"{name}.jsonl"))
            rows[trial.entry.label] += [
                (opening_of(texts[number], tokens), pair.game, pair.example)
                for number, pair in task.items.items()
            ]
    for label, own in rows.items():
        scores = games.score(own)
        print(" | ".join(["", label, *(f"{scores[name]:.1f}" for name in SHOWN), ""]).strip())


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
