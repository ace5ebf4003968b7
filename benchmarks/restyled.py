"""Pairs made by writing the corrected styles over random tables, with labels then shortened."""

from __future__ import annotations

import csv
import io
import random
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from pairs import JOBS, Case, as_file, job_cases

import reteller
from reteller.tables.timeline import period_in

STYLES = Path(__file__).parents[1] / "tests" / "cases" / "styles"
FIGURE = re.compile(r"([-£$€]*)(\d[\d,]*)(?:\.(\d+))?(%?)")


def restyled_cases() -> Iterator[Case]:
    for case in job_cases(JOBS / "periods"):
        if case.old.is_file() and not case.options:
            draw, style = random.Random(case.name), STYLES / f"{case.name}.toml"
            old, new = (
                _changed(path.read_text("utf-8"), _shaken(draw)) for path in (case.old, case.new)
            )
            example, expected = (reteller.write(as_file(own), style).text for own in (old, new))
            old, new = (as_file(_changed(own, _shortened)) for own in (old, new))
            yield Case(f"{case.name} again", example, old, expected, new, {})


def _changed(table: str, change: Callable[[str, int], str]) -> str:
    rows, written = csv.reader(io.StringIO(table)), io.StringIO()
    csv.writer(written).writerows([change(cell, n) for cell in row] for n, row in enumerate(rows))
    return written.getvalue()


def _shaken(draw: random.Random) -> Callable[[str, int], str]:
    """Equal figures stay equal, so that the two tables agree where they overlap."""
    factors: dict[str, float] = {}

    def shake(cell: str, line: int) -> str:
        if not line or period_in(cell) or not (found := FIGURE.fullmatch(cell)):
            return cell
        sign, whole, decimals, percent = found.groups("")
        factor = factors.setdefault(cell, draw.uniform(0.88, 1 if percent else 1.12))
        value = factor * float(f"{whole.replace(',', '')}.{decimals}")
        return f"{sign}{value:{',' * (',' in whole)}.{len(decimals)}f}{percent}"

    return shake


def _shortened(cell: str, line: int) -> str:
    """A header as a database has it: "Rooms available" becomes "room_avai"."""
    if line or period_in(cell) or re.search(r"\d", cell):
        return cell
    return re.sub(r"(?<=[a-z]) (?=[a-z])", "_", re.sub(r"([a-z]{4})[a-z]+", r"\1", cell.lower()))
