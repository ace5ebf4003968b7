"""Print 30 recaps to read against their box scores, each with what `check` calls false.

    python benchmarks/recap_sample.py GAMES

They are of every 24th validation game. Twelve follow the invented examples in voices/, and the rest
their retrieved example.
"""

from __future__ import annotations

import sys
from pathlib import Path

import reteller
from reteller.lab.recaps.corpus import recap_of
from reteller.lab.recaps.experiments import recap_task

if __name__ == "__main__":
    pairs = list(recap_task(Path(sys.argv[1]), "valid").items.items())[8::24]
    voices = sorted((Path(__file__).parent / "voices").iterdir())
    for at, (number, pair) in enumerate(pairs):
        like = voices[at] if at < len(voices) else recap_of(pair.example)
        text = reteller.write(pair.game, like).text
        false = [f.text for f in reteller.check(text, pair.game).findings if f.verdict == "false"]
        print(f"--- game {number}, called false: {false}\n{text.strip()}")
