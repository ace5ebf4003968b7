"""What a file says of itself, and no page shows: its properties, and its charts' alt text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

from reteller.documents.charts import ChartData, printed
from reteller.documents.office.chart_reading import TITLE
from reteller.documents.office.layout import ChartPart
from reteller.documents.office.xml import CONTROLS, select
from reteller.language.dates import find_periods
from reteller.language.spans import Edit

PROPERTIES = ("title", "subject")
LONGEST_PROPERTY = 255  # characters, past which both libraries refuse it
MOST_DESCRIBED = 24  # values; a listener is not helped by more


def _dated_properties(package: Any) -> Iterator[tuple[str, str]]:
    """Asking a file that has none for its properties would give it some, with today's date."""
    whole = package.part.package
    relationships = whole.rels if hasattr(whole, "rels") else whole._rels
    if any(own.reltype.endswith("/core-properties") for own in relationships.values()):
        texts = ((name, getattr(package.core_properties, name)) for name in PROPERTIES)
        yield from ((name, text) for name, text in texts if find_periods(text))


def unmoved_properties(package: Any, prose: str) -> Iterator[str]:
    """Those with a date that the text doesn't have, so that nothing says where it moves to."""
    properties = list(_dated_properties(package))
    said = {own.text for own in find_periods(prose)} if properties else set()
    for name, text in properties:
        if any(own.text not in said for own in find_periods(text)):
            yield f"the file's {name} property, “{text}”,"


def move_property_dates(package: Any, prose: str, edits: Sequence[Edit]) -> None:
    """Each goes where the same date first goes in the text."""
    moves = {edit.span.of(prose): edit.text for edit in sorted(edits, reverse=True) if edit.text}
    for name, text in list(_dated_properties(package)):
        for date in reversed(find_periods(text)):
            text = text[: date.span.start] + moves.get(date.text, date.text) + text[date.span.end :]
        setattr(package.core_properties, name, text[:LONGEST_PROPERTY])


def describe_again(chart: ChartPart, old: ChartData, new: ChartData) -> None:
    """Alt text with a figure, a date or one of the chart's labels gives way to its new data."""
    title = "".join(select(chart.space, f"{TITLE}//a:t/text()"))
    labels = [*old.categories, *(old.names if len(old.names) > 1 else ())]
    telling = re.compile("|".join([r"\d", *(rf"\b{re.escape(own)}\b" for own in labels if own)]))
    for holder in select(chart.frame, ".//wp:docPr | */p:cNvPr"):
        for key, words in (("title", title), ("descr", _described(title, new))):
            if (text := holder.get(key)) and (telling.search(text) or find_periods(text)):
                holder.set(key, CONTROLS.sub("", words))


def _described(title: str, data: ChartData) -> str:
    """Of a long chart, the end of each series."""
    lines, most = [title or "Chart"], max(1, MOST_DESCRIBED // len(data.names))
    for name, values in zip(data.names, data.values, strict=True):
        pairs = zip(data.categories, values, strict=True)
        points = [f"{label} {printed(value)}" for label, value in pairs if value is not None]
        told = "; ".join(["…"] * (len(points) > most) + points[-most:])
        lines.append(f"{name}: {told}" if name else told)
    return ". ".join(lines) + "."
