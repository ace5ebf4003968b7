"""Gather what the annotator's two runs are trained on.

    python benchmarks/annotator_data.py DATA OUTPUT

DATA holds the corpora that docs/models.md names. Nothing is taken from a test split. OUTPUT/parser
gets report-like prose, and OUTPUT/annotator the marked reports, with HiTab's linked figures.
"""

import random
import re
import shutil
import sys
from collections import defaultdict
from pathlib import Path

from pairs import JOBS, is_held_out
from sentences import true_sentences

from reteller.lab.lines import read_lines
from reteller.language.numbers import find_figures
from reteller.language.spans import Span
from reteller.language.tokens import split_sentences, unspaced

MOST_LABELS = 60
PROSE_JOBS = ("periods", "varied", "subjects", "sports")


def texts(data):
    """Each source's texts, and how many of its sentences to take."""
    rows = lambda name: read_lines(data / f"{name}.jsonl.gz")  # noqa: E731
    jobs = [JOBS / name for name in PROSE_JOBS]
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


def prose(data):
    draw = random.Random(0)
    for source, wanted in texts(data):
        lines = [re.sub(r"[*_`]|^[-#> ]+", "", row) for text in source for row in text.split("\n")]
        found = {s.of(line) for line in lines for s in split_sentences(line, Span(0, len(line)))}
        usable = sorted(text for text in found if "|" not in text and len(text) < 350)
        yield from draw.sample(usable, min(wanted, len(usable)))


def labels_of(address):
    labels = (address.row.label, address.row.section, address.column.label)
    return [label for label in (re.sub(r"[][{}|+\n]", " ", x).strip() for x in labels) if label]


def linked(text, cells):
    """With a mark on each figure that exactly one cell gives, unless chance might give it."""
    for figure in reversed(list(find_figures(text))):
        found = cells.get(abs(figure.value), [])
        if len(found) == 1 and figure.digits > 1 and not figure.text.isalpha():
            mark = f"{{{figure.text}||{'+'.join(labels_of(found[0]))}}}"
            text = text[: figure.span.start] + mark + text[figure.span.end :]
    return text


def linked_reports(data):
    """Each table's sentences, under its labels."""
    texts = defaultdict(set)
    for job, table in true_sentences(data / "statements/hitab/train.jsonl.gz", "annotator"):
        if table and not re.search(r"[][{}|\n]", job["expected"]):
            texts[table.sheets[0]].add(job["expected"])
    for sheet, own in texts.items():
        cells = defaultdict(list)
        for address, cell in sheet.numbers.items():
            cells[abs(cell.number)].append(address)
        labels = dict.fromkeys(label for address in sheet.numbers for label in labels_of(address))
        marked = [f"? {line}" for text in sorted(own) if (line := linked(text, cells)) != text]
        if marked and len(labels) <= MOST_LABELS:
            yield "\n".join([f"# {' | '.join(labels)}", *marked])


def main(data, output):
    first, second = Path(output, "parser"), Path(output, "annotator", "marks")
    first.mkdir(parents=True, exist_ok=True)
    (first / "prose.txt").write_text("\n".join(prose(Path(data))))
    shutil.copytree(JOBS.with_name("marks"), second, dirs_exist_ok=True)
    (second / "hitab.txt").write_text("\n\n".join(linked_reports(Path(data))))


if __name__ == "__main__":
    main(*sys.argv[1:])
