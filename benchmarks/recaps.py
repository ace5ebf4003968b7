"""Write basketball recaps for RotoWire's games, and score them.

python benchmarks/recaps.py GAMES OUT.jsonl [--split valid] [--season RESULTS.csv] [--every N]
"""

from __future__ import annotations

import argparse
import json
import random
from dataclasses import replace
from pathlib import Path

from scorers import games, stories

import reteller
from reteller.lab.lines import write_lines
from reteller.lab.recaps.corpus import read_split, recap_of
from reteller.lab.recaps.experiments import recap_task


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--split", choices=["test", "valid"], default="test")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth pair")
    parser.add_argument("--random", action="store_true", help="draw the examples at random")
    how = parser.add_mutually_exclusive_group()
    how.add_argument("--system", default="edit", help="as for `reteller evaluate`")
    how.add_argument("--season", type=Path, help="the results of the games' seasons")
    args = parser.parse_args()

    task, train = recap_task(args.games, args.split), read_split(args.games, "train")
    pairs, draw = dict(list(task.items.items())[:: args.every]), random.Random(0)
    if args.random:
        pairs = {i: replace(pair, example=draw.choice(train)) for i, pair in pairs.items()}
    if args.season:
        season = reteller.read_table(args.season)
        texts = {
            i: reteller.write(pair.game, recap_of(pair.example), season=season).text
            for i, pair in pairs.items()
        }
    else:
        texts = replace(task, items=pairs).outputs(args.system)
    write_lines(args.out, ({"id": i, "text": text} for i, text in texts.items()))
    games.learn_league(train)
    rows = [(texts[i], pair.game, pair.example) for i, pair in pairs.items()]
    print(json.dumps({"pairs": len(rows)} | games.score(rows) | stories.score(rows)))


if __name__ == "__main__":
    main()
