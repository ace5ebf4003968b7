"""Gather report-like prose, from which the annotator learns grammar.

    python benchmarks/annotator_prose.py DATA PROSE.txt

DATA holds the corpora that docs/models.md names. Nothing is taken from a test split.
"""

import random
import re
import sys
from pathlib import Path

from pairs import is_held_out

from reteller.lab.lines import read_lines
from reteller.language.spans import Span
from reteller.language.tokens import split_sentences, unspaced

FITTED = ("periods", "varied", "subjects", "sports")


def texts(data):
    """Each source's texts, and how many of its sentences to take."""
    rows = lambda name: read_lines(data / f"{name}.jsonl.gz")  # noqa: E731
    jobs = [Path(__file__).parent / "jobs" / name for name in FITTED]
    yield [path.read_text() for folder in jobs for path in sorted(folder.glob("*/ex*.md"))], 2500
    yield [row["text"] for row in rows("statements/tatqa/train")], 2500
    cases = [row for row in rows("reports/cases") if row["source"] == "sec"]
    yield [row["example_text"] for row in cases if not is_held_out(row)], 500
    yield [unspaced(game["summary"]) for game in rows("games/train")], 4000
    yield [row["source"] for row in rows("text/googlecomp/valid")], 1000
    yield [row["source"] for row in rows("text/cliff/valid")], 6000
    yield [row["source"] for row in rows("text/onestop_doc/train")], 5000
    yield [unspaced(row["source"].split()) for row in rows("text/wikisplit/valid")], 5000
    wiki = [row["source"] for row in rows("text/wiki_kauchak/train")]
    wiki = [text.replace("-LRB-", "(").replace("-RRB-", ")") for text in wiki]
    yield [unspaced(text.split()) for text in wiki if re.search(r"\d", text)], 5000


def main(data, output):
    draw, chosen = random.Random(0), []
    for source, wanted in texts(Path(data)):
        lines = [
            re.sub(r"[*_`]|^[-#> ]+", "", line) for text in source for line in text.split("\n")
        ]
        found = {s.of(line) for line in lines for s in split_sentences(line, Span(0, len(line)))}
        usable = sorted(text for text in found if "|" not in text and len(text) < 350)
        chosen += draw.sample(usable, min(wanted, len(usable)))
    Path(output).write_text("\n".join(chosen))


if __name__ == "__main__":
    main(*sys.argv[1:])
