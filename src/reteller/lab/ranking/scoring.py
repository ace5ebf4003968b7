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
from reteller.lab.ranking.study import Key
from reteller.lab.scores import Scores, bootstrap
from reteller.tables.reading import read_grids

Points = NDArray[np.float64]  # one judge's, for one input: (systems, aspects)


def score_sheets(sheets: Sequence[Path], key: Key) -> dict[str, Scores]:
    """The bootstrap draws inputs, each with all of its judgements."""
    if len({sheet.resolve() for sheet in sheets}) < len(sheets):
        raise InputError("a sheet is given twice")
    judged: dict[int, list[Points]] = defaultdict(list)
    for sheet in sheets:
        for number, points in _points(sheet, key):
            judged[number].append(points)
    totals = [(len(judged[n]), np.sum(judged[n], axis=0)) for n in sorted(judged)]
    settings = [f"judges:{len(sheets)}", f"rankings:{sum(count for count, _ in totals)}"]
    reduce = partial(_reduce, aspects=key.aspects)
    return {
        system: bootstrap([[count, *sums[place]] for count, sums in totals], reduce, settings)
        for place, system in enumerate(next(iter(key.inputs.values())))
    }


def _reduce(totals: Sequence[float], aspects: Sequence[str]) -> dict[str, float]:
    count, *sums = totals
    means = {aspect.lower(): total / count for aspect, total in zip(aspects, sums, strict=True)}
    return means | {"average": mean(means.values())}


def _points(sheet: Path, key: Key) -> Iterator[tuple[int, Points]]:
    """Texts that share a rank share the points of the places that they take."""
    cells = _cells(sheet, key)
    for number, codes in key.inputs.items():
        if any(any(cells.get(code, ())) for code in codes.values()):
            ranks = [
                [
                    _rank(text, len(codes), f"{sheet}: {aspect} of {code}")
                    for aspect, text in zip(key.aspects, own, strict=True)
                ]
                for code in codes.values()
                for own in [cells.get(code, [""] * len(key.aspects))]
            ]
            yield number, len(codes) + 1 - rankdata(ranks, axis=0)


def _cells(sheet: Path, key: Key) -> dict[str, list[str]]:
    """What stands under the aspects, for each code that has anything."""
    names = [name.lower() for name in (CODE, *key.aspects)]
    rows = (row for grid in read_grids(sheet) for row in (grid.header, *grid.body))
    known = {code for codes in key.inputs.values() for code in codes.values()}
    columns: list[int] = []
    cells: dict[str, list[str]] = {}
    for row in ([cell.lower() for cell in row] for row in rows):
        if set(names) <= set(row):
            columns = [row.index(name) for name in names]
        elif columns and len(row) > max(columns):
            code, *ranks = (row[column] for column in columns)
            if any(ranks) and (code not in known or code in cells):
                problem = "stands twice" if code in cells else "is not in the key"
                raise InputError(f"{sheet}: the code {code!r} {problem}")
            cells |= {code: ranks} if any(ranks) else {}
    if not cells:
        raise InputError(f"{sheet} has no ranks under the columns {', '.join(names)}")
    return cells


def _rank(text: str, worst: int, place: str) -> int:
    whole = text.replace(",", ".").removesuffix(".0")
    if whole not in map(str, range(1, worst + 1)):
        raise InputError(f"{place} is {repr(text) if text else 'empty'}: give 1 to {worst}")
    return int(whole)
