"""Sources with their summaries or simplifications: JSON Lines, parallel files, or LCSTS's own."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from reteller.errors import InputError
from reteller.files import read_text
from reteller.lab.lines import read_lines, split_path

LCSTS_PARTS = {"train": "PART_I.txt", "valid": "PART_II.txt", "test": "PART_III.txt"}
# It looks like XML, but leaves & and < unescaped.
LCSTS_DOCUMENT = re.compile(
    r"<doc id=\d+>\s*(?:<human_label>(\d)</human_label>\s*)?"
    r"<summary>(.*?)</summary>\s*<short_text>(.*?)</short_text>",
    re.DOTALL,
)
BRACKETS = {"lrb": "(", "rrb": ")", "lsb": "[", "rsb": "]", "lcb": "{", "rcb": "}"}
MOST_BYTES = 2 * 10**9  # of a file; LCSTS's training part has about a gigabyte


class TextPair(NamedTuple):
    source: str
    targets: tuple[str, ...]
    score: float | None = None  # of how well they match

    def scores(self, least: float | None) -> bool:
        return least is None or self.score is None or self.score >= least


def read_texts(folder: Path, split: str) -> list[TextPair]:
    """JSON Lines come first, if the folder has the split in two forms."""
    files = plain_files(folder, split)
    if not files:
        pairs = _json_lines(split_path(folder, split))
    else:
        pairs = _parallel(*files) if len(files) > 1 else _lcsts(*files)
    found = [
        TextPair(unescaped(source), tuple(map(unescaped, targets)), score)
        for source, targets, score in pairs
    ]
    for number, pair in enumerate(found, start=1):
        if not (pair.source and pair.targets and all(pair.targets)):
            raise InputError(f"pair {number} of {split} in {folder} lacks a source or a target")
    return found


def plain_files(folder: Path, split: str) -> list[Path]:
    """SPLIT.src with its SPLIT.tgt files, or LCSTS's part; none if there are JSON Lines."""
    if any(folder.glob(f"{split}.jsonl*")):
        return []
    if (sources := folder / f"{split}.src").exists():
        return [sources, *(sorted(folder.glob(f"{split}.tgt*")) or [folder / f"{split}.tgt"])]
    return [part] if (part := folder / LCSTS_PARTS.get(split, split)).is_file() else []


def has_split(folder: Path, split: str) -> bool:
    return bool(plain_files(folder, split)) or any(folder.glob(f"{split}.jsonl*"))


def unescaped(text: str) -> str:
    """Tokenised corpora write a bracket as -LRB-."""
    return re.sub(r"(?i)-([lr][rsc]b)-", lambda found: BRACKETS[found[1].lower()], text).strip()


def detokenised(text: str) -> str:
    text = re.sub(r"`` ?| ?''", '"', text).replace("\\/", "/")
    return re.sub(r" (?=[,.;:!?)\]%](?: |$)|'s?(?: |$)|n't\b)|(?<=[(\[$]) ", "", text)


def _json_lines(path: Path) -> Iterator[TextPair]:
    for row in read_lines(path, keys=("source", "targets")):
        source, targets, score = row["source"], row["targets"], row.get("score")
        is_text = isinstance(targets, list) and all(isinstance(t, str) for t in [source, *targets])
        if not is_text or not isinstance(score, int | float | None):
            raise InputError(f"{path} should give source as text, targets as a list of texts")
        yield TextPair(source, tuple(targets), score)


def _parallel(sources: Path, *targets: Path) -> Iterator[TextPair]:
    scored = [path for path in [sources.with_suffix(".score")] if path.exists()]
    columns = {path: _lines(path) for path in (sources, *targets, *scored)}
    for path, lines in columns.items():
        if len(lines) != len(columns[sources]):
            raise InputError(
                f"{path} has {len(lines)} lines, and {sources} {len(columns[sources])}"
            )
    try:
        scores: Iterable[float | None] = (
            [float(line) for line in columns.pop(*scored)] if scored else [None] * len(lines)
        )
    except ValueError as error:
        raise InputError(f"{scored[0]} should hold one number a line") from error
    for (source, *own), score in zip(zip(*columns.values(), strict=True), scores, strict=True):
        yield TextPair(source, tuple(own), score)


def _lines(path: Path) -> list[str]:
    return read_text(path, MOST_BYTES).rstrip("\r\n").split("\n")


def _lcsts(path: Path) -> Iterator[TextPair]:
    text = read_text(path, MOST_BYTES)
    documents = LCSTS_DOCUMENT.findall(text)
    if not documents or len(documents) != text.count("<doc id="):
        raise InputError(f"{path} should give each <doc> a <summary> and then a <short_text>")
    for label, summary, source in documents:
        yield TextPair(source, (summary,), float(label) if label else None)
