"""The affinity between an example's words and a table's records, as an SVG picture."""

from __future__ import annotations

import numpy as np
from jinja2 import Environment, PackageLoader

from reteller.writing.report import HeatMap

VISIBLE = 0.02  # a fainter weight isn't drawn
NOTICED = 0.1  # a record gets a column if some word gives it this weight


def as_svg(heat_map: HeatMap) -> str:
    """A row for each word, so that the example reads downwards."""
    strongest = heat_map.weights.max(axis=0)
    columns = np.flatnonzero(strongest >= min(NOTICED, strongest.max()))
    weights = heat_map.weights[:, columns]
    templates = Environment(loader=PackageLoader("reteller.views"), autoescape=True)
    return templates.get_template("heat_map.svg").render(
        words=heat_map.words,
        records=[heat_map.records[column] for column in columns],
        cells=[
            (row, column, weights[row, column]) for row, column in np.argwhere(weights >= VISIBLE)
        ],
    )
