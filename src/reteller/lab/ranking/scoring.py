"""Filled sheets to scores. As in the paper, the best of n texts gets n points and the worst 1."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import mean

import numpy as np
from numpy.typing import NDArray
from scipy.stats import rankdata

from reteller.errors import InputError
from reteller.lab.ranking.sheets import CODE
from reteller.lab.ranking.study import Codes, Key, is_a_code
from reteller.lab.scores import Scores, bootstrap
from reteller.tables.reading import read_rows

Cells = dict[str, dict[str, str]]  # what a sheet has for each code and aspect
Points = NDArray[np.float64]  # one judge's, for one input: (systems, aspects)


def score_sheets(sheets: Sequence[Path], key: Key) -> dict[str, Scores]:
    """The bootstrap draws inputs, each with all of its judgements."""
    handed_in: dict[int, Path] = {}
    judged: dict[int, list[Points]] = defaultdict(list)
    for sheet in sheets:
        cells = _cells(sheet, key.aspects)
        if (judge := _judge(sheet, cells, key)) in handed_in:
            raise InputError(f"{handed_in[judge]} and {sheet} are both judge {judge + 1}'s sheet")
        handed_in[judge] = sheet
        for number, points in _points(sheet, cells, key.judges[judge], key.aspects):
            judged[number].append(points)
    totals = [(len(judged[n]), np.sum(judged[n], axis=0)) for n in sorted(judged)]
    settings = [f"judges:{len(sheets)}", f"rankings:{sum(count for count, _ in totals)}"]
    reduce = partial(_reduce, aspects=key.aspects)
    return {
        system: bootstrap([[count, *sums[place]] for count, sums in totals], reduce, settings)
        for place, system in enumerate(next(iter(key.judges[0].values())))
    }


def _reduce(totals: Sequence[float], aspects: Sequence[str]) -> dict[str, float]:
    count, *sums = totals
    means = {aspect.lower(): total / count for aspect, total in zip(aspects, sums, strict=True)}
    return means | {"average": mean(means.values())}


def _points(
    sheet: Path, cells: Cells, codes: Codes, aspects: Sequence[str]
) -> Iterator[tuple[int, Points]]:
    """Texts that share a rank share the points of the places that they take."""
    for number, own in codes.items():
        if not cells.keys().isdisjoint(own.values()):
            ranks = [
                [
                    _rank(cells.get(code, {}).get(name, ""), len(own), f"{sheet}: {name} of {code}")
                    for name in aspects
                ]
                for code in own.values()
            ]
            yield number, len(own) + 1 - rankdata(ranks, axis=0)


def _cells(sheet: Path, aspects: Sequence[str]) -> Cells:
    """Of the rows that have any rank. Sorting may have moved the header in among them."""
    names, cells = [name.lower() for name in (CODE, *aspects)], Cells()
    for found in read_rows(sheet):
        rows = [[cell.strip().lower() for cell in row] for row in found]
        header = next((row for row in rows if set(names) <= set(row)), None)
        if not header:
            continue
        for row in rows:
            by_name = dict(zip(header, row, strict=False))
            code, *ranks = (by_name.get(name, "") for name in names)
            if any(ranks) and is_a_code(code):
                if code in cells:
                    raise InputError(f"{sheet}: the code {code} stands twice")
                cells[code] = dict(zip(aspects, ranks, strict=True))
    if not cells:
        raise InputError(f"{sheet} has no ranks under the columns {', '.join(names)}")
    return cells


def _judge(sheet: Path, cells: Cells, key: Key) -> int:
    known = [{code for own in codes.values() for code in own.values()} for codes in key.judges]
    judge = max(range(len(known)), key=lambda judge: len(known[judge] & cells.keys()))
    if known[judge].isdisjoint(cells):
        raise InputError(f"the key has none of the codes in {sheet}: it is of another study")
    if strange := sorted(cells.keys() - known[judge]):
        raise InputError(f"{sheet}: {strange[0]} is not one of judge {judge + 1}'s codes")
    return judge


def _rank(text: str, worst: int, place: str) -> int:
    whole = text.replace(",", ".").removesuffix(".0")
    if whole not in map(str, range(1, worst + 1)):
        found = repr(text) if text else "empty"
        raise InputError(f"{place} is {found}: give 1 to {worst}, and equals the same rank")
    return int(whole)
