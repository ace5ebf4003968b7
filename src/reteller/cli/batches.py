"""The progress of `write`, when it writes many reports."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import typer
from tqdm import tqdm

from reteller.api import Outcome
from reteller.api.journal import JOURNAL


def follow(outcomes: Iterable[Outcome], folder: Path) -> None:
    """Exits with 1 if any failed."""
    counts: Counter[str] = Counter()
    for outcome in tqdm(outcomes, unit=" reports", disable=None):
        counts[outcome.status] += 1
        counts["noted"] += bool(outcome.left_out or outcome.warnings)
        if outcome.error:
            tqdm.write(f"failed: {outcome.file}: {outcome.error}", file=sys.stderr)
    summary = "{written} written, {kept} kept from an earlier run, {failed} failed".format_map(
        counts
    )
    noted = f"; {counts['noted']} with notes in {folder / JOURNAL}" if counts["noted"] else ""
    typer.echo(summary + noted, err=True)
    raise typer.Exit(bool(counts["failed"]))
