"""A chart's plot as the fields of a style's file."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from reteller.documents.document import Document
from reteller.query.nodes import Naming, Node
from reteller.query.parsing import parse_formula
from reteller.query.sorts import Sort
from reteller.query.timelines import Last
from reteller.statements.charts.axes import Axis, Formulas, Periods, Rows
from reteller.statements.charts.plot import Plot
from reteller.tables.table import Table
from reteller.writing.styles.stored import Fields

MOST_PERIODS = 1_000  # that a window may have, or run ahead by
KEYS = {
    "periods": ("reversed", "ahead"),
    "rows": ("reversed", "then", "sum_of", "rest_of"),
    "formulas": (),
}


def chart_entry(number: int, plot: Plot, naming: Naming) -> dict[str, Any]:
    axes = {"categories": plot.categories, "series": plot.series}
    entry = {"number": number + 1} | {key: _axis_entry(own, naming) for key, own in axes.items()}
    return entry | ({"values": naming.of(plot.values)} if plot.values else {})


def _axis_entry(axis: Axis, naming: Naming) -> dict[str, Any]:
    def written(value: Any) -> Any:
        if isinstance(value, tuple):
            return list(map(written, value))
        return naming.of(value) if isinstance(value, Node) else value

    names = {"window": "periods", "measures": "formulas"}
    return {names.get(key, key): written(value) for key, value in vars(axis).items() if value}


class ChartReader:
    def __init__(self, example: Document, table: Table, names: dict[str, Node]) -> None:
        self.example, self.table, self.names = example, table, names

    def plot_in(self, data: object) -> tuple[int, Plot]:
        fields = Fields(data, "number", "categories", "series", "values")
        number = fields.get("number", 0)
        if not (chart := dict(enumerate(self.example.charts, 1)).get(number)):
            raise ValueError(f"the example has no chart number {number}")
        categories = self._axis(fields.get("categories", dict[str, Any]()), chart.data.categories)
        series = self._axis(fields.get("series", dict[str, Any]()), chart.data.names)
        plot = Plot(categories, series, self._parsed(fields.get("values", ""), Sort.NUMBER))
        sources = [plot.values, *(getattr(own, "measures", ()) for own in (categories, series))]
        if sum(map(bool, sources)) != 1 or not plot.timeline:
            raise ValueError(f"chart {number} needs `values`, or else the `formulas` of one axis")
        if not chart.has_like_series and not isinstance(series, Formulas):
            raise ValueError(f"the series of chart {number} are not alike, so they need `formulas`")
        return number - 1, plot

    def _axis(self, data: dict[str, Any], labels: Sequence[str]) -> Axis:
        kind = next((key for key in KEYS if key in data), "formulas")
        fields = Fields(data, kind, *KEYS[kind])
        is_reversed = fields.get("reversed", False)
        if kind == "periods":
            window = parse_formula(fields.get(kind, ""), self.table, Sort.WINDOW, self.names)
            ahead = fields.get("ahead", 0)
            if max(abs(ahead), window.count if isinstance(window, Last) else 0) > MOST_PERIODS:
                raise ValueError(f"a chart is over the limit of {MOST_PERIODS:,} periods")
            return Periods(window, is_reversed, ahead)
        if kind == "rows":
            rows = parse_formula(fields.get(kind, ""), self.table, Sort.ROWS, self.names)
            sums = (self._parsed(fields.get(key, ""), Sort.ROWS) for key in ("sum_of", "rest_of"))
            return Rows(rows, is_reversed, self._all(fields, "then", Sort.ROW), *sums)
        measures = self._all(fields, kind, Sort.NUMBER)
        if len(measures) != len(labels) and (measures or len(labels) > 1):
            raise ValueError(f"a chart has {len(measures)} formulas for {len(labels)} labels")
        return Formulas(measures)

    def _all(self, fields: Fields, key: str, sort: Sort) -> tuple[Any, ...]:
        texts = fields.get(key, list[Any]())
        return tuple(parse_formula(str(text), self.table, sort, self.names) for text in texts)

    def _parsed(self, text: str, sort: Sort) -> Any:
        return parse_formula(text, self.table, sort, self.names) if text else None
