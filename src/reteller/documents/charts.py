"""A chart as plain data: its categories, and the values of each series."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from reteller.language.spans import Span

LISTING = "chart"  # the language of a listing's code block
Values = Sequence[Decimal | None]


class Listing(NamedTuple):
    """A chart as text: a table in a code block, which no reader takes for prose."""

    text: str
    places: dict[tuple[int, int], Span]  # of each value, by its series and its category


@dataclass(frozen=True)
class ChartData:
    """Dates are written as 2026-05-31. A scatter chart's x values are a series without a name."""

    categories: Sequence[str]
    names: Sequence[str]
    values: Sequence[Values]  # by series, and then by category

    def listing(self) -> Listing:
        columns = [["", *self.categories]]
        for name, values in zip(self.names, self.values, strict=True):
            columns.append([name, *("" if v is None else printed(v) for v in values)])
        columns = [[" ".join(text.split()) for text in column] for column in columns]
        widths = [max(map(len, column)) for column in columns]
        text, places = f"```{LISTING}\n", {}
        for category, (label, *cells) in enumerate(zip(*columns, strict=True), -1):
            text += f"| {label:{widths[0]}}"
            for series, cell in enumerate(cells):
                text += f" | {cell:>{widths[series + 1]}}"
                if cell and category >= 0:
                    places[series, category] = Span(len(text) - len(cell), len(text))
            text += " |\n"
        return Listing(text + "```", places)


@dataclass(frozen=True)
class Chart:
    name: str  # as a user would point to it
    span: Span  # in the prose: the one character that stands for its listing
    titles: Span  # in the prose
    data: ChartData
    has_like_series: bool  # all are drawn in the same way, so that one may come or go


@dataclass(frozen=True)
class Redrawn:
    """A chart's new data. Each category and series has the look of one of the old, or of none."""

    data: ChartData
    like_categories: Sequence[int | None]
    like_series: Sequence[int | None]
    is_ranked: bool = False


def cells_listed(line: str) -> list[str]:
    """Of one line of a listing."""
    return [cell.strip() for cell in line.removeprefix("|").removesuffix("|").split(" | ")]


def printed(value: Decimal) -> str:
    """With no more digits than a reader could want."""
    return f"{Decimal(f'{value:.6g}' if abs(value) < 1000 else f'{value:.2f}').normalize():,f}"
