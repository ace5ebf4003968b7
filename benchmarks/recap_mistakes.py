"""Check machine-written recaps whose mistakes people marked.

    python benchmarks/recap_mistakes.py MISTAKES.jsonl.gz

Rules are tuned on every other text, from the first. The rest are only scored.
"""

from __future__ import annotations

import json
import sys
from pathlib import Path

from scorers.mistakes import score

import reteller
from reteller.lab.lines import Row, read_lines


def flagged(marked: Row) -> list[list[int]]:
    findings = reteller.check(marked["text"], marked["game"]).findings
    return [[f.start, f.end] for f in findings if f.verdict != "true"]


if __name__ == "__main__":
    texts = list(read_lines(Path(sys.argv[1])))
    for name, half in (("tuned", texts[::2]), ("held out", texts[1::2])):
        print(name, json.dumps(score((flagged(text), text) for text in half)))
