"""Read the values that a chart's XML has cached, which are what it shows."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from decimal import Decimal
from math import isfinite

from reteller.documents.charts import ChartData
from reteller.documents.office.xml import Element, add, first, local_name, put, remove, select, tag

MOST_VALUES = 10_000  # a chart with more is not read
SERIES = "c:chart/c:plotArea/*/c:ser"
TITLE, AXIS_TITLES = "c:chart/c:title", "c:chart/c:plotArea/*/c:title"
# Each of these holds more of the old data, in a form that isn't refreshed.
UNREAD = (
    "c:pivotSource | .//c:multiLvlStrRef[count(.//c:lvl) > 1] | .//c:errBars//c:f"
    " | .//*[local-name() = 'datalabelsRange']"
)
YEAR = re.compile(r"(?:19|20)\d\d")
NOT_OF_A_DATE = re.compile(r'"[^"]*"|\[[^\]]*\]|\\.|General')


def read_chart(space: Element) -> ChartData | None:
    """None for a chart that can't be refreshed."""
    all_series = select(space, SERIES)
    if select(space, UNREAD) or len(select(space, f"{SERIES}//c:pt")) > 2 * MOST_VALUES:
        return None
    labels = [_labels(own, space) for s in all_series if (own := categories_of(s)) is not None]
    categories = {place: text for own in labels for place, text in own.items() if text}
    holders = [holder for series in all_series for holder in values_of(series)]
    vectors = [numbers_of(holder) for holder in holders]
    count = max([-1, *categories, *(place for own in vectors for place in own)]) + 1
    agree = all(categories[place] == text for own in labels for place, text in own.items() if text)
    if not (agree and any(vectors)) or count * len(vectors) > MOST_VALUES:
        return None
    return ChartData(
        [categories.get(place, "") for place in range(count)],
        [_name(holder) for holder in holders],
        [[vector.get(place) for place in range(count)] for vector in vectors],
    )


def has_like_series(space: Element) -> bool:
    return len(select(space, "c:chart/c:plotArea/*[c:ser]")) == 1 and not select(space, ".//c:xVal")


def categories_of(series: Element) -> Element | None:
    """A scatter chart's x values are categories if they are words, dates or years."""
    if (holder := first(series, "c:cat | c:xVal")) is None or local_name(holder) == "cat":
        return holder
    are_years = all(map(YEAR.fullmatch, _points(holder).values()))
    return holder if are_years or holds_dates(holder) or not holds_numbers(holder) else None


def values_of(series: Element) -> list[Element]:
    holders = select(series, "c:xVal | c:val | c:yVal | c:bubbleSize")
    categories = categories_of(series)
    return [holder for holder in holders if holder is not categories]


def is_named(holder: Element) -> bool:
    """Whether these values bear the name of their series."""
    return local_name(holder) in ("val", "yVal")


def holds_numbers(holder: Element) -> bool:
    return bool(select(holder, "c:numRef | c:numLit"))


def holds_dates(holder: Element) -> bool:
    on_a_date_axis = local_name(holder) == "cat" and select(holder, "../../../c:dateAx")
    is_shown_so = re.search("[dmy]", NOT_OF_A_DATE.sub("", format_of(holder)), re.I)
    are_years = all(map(YEAR.fullmatch, _points(holder).values()))
    return holds_numbers(holder) and bool(is_shown_so or (on_a_date_axis and not are_years))


def format_of(holder: Element) -> str:
    return str(first(holder, ".//c:formatCode/text()", "General"))


def epoch_of(space: Element) -> date:
    is_1904 = select(space, "c:date1904[not(@val = '0' or @val = 'false')]")
    return date(1904, 1, 1) if is_1904 else date(1899, 12, 30)


def title_paragraphs(space: Element, path: str) -> Iterator[Element]:
    """A title from a cell is made text, since that cell won't stay."""
    for title in select(space, path):
        if (linked := first(title, "c:tx/c:strRef")) is not None:
            _unlink(title, linked)
        yield from select(title, "c:tx/c:rich/a:p")


def _unlink(title: Element, linked: Element) -> None:
    rich = add(linked.getparent(), "c:rich")
    rich.extend(select(title, "c:txPr/*") or [add(rich, "a:bodyPr"), add(rich, "a:p")])
    paragraph = rich.find(tag("a:p"))
    add(run := add(paragraph, "a:r"), "a:t", " ".join(_points(linked).values()))
    put(paragraph, run, ["pPr"])
    remove(linked, *select(title, "c:txPr"))


def _name(holder: Element) -> str:
    words: Sequence[str] = select(holder, "../c:tx//c:v/text()") if is_named(holder) else ()
    return " ".join(words)


def _points(holder: Element) -> dict[int, str]:
    points = select(holder, ".//c:pt")
    return {abs(int(own.get("idx"))): own.findtext(tag("c:v"), "").strip() for own in points}


def numbers_of(holder: Element) -> dict[int, Decimal]:
    """Without the binary noise of a spreadsheet's floats. An error, such as #N/A, is no value."""
    numbers = {}
    for place, text in _points(holder).items():
        with suppress(ValueError):
            if isfinite(number := float(text)):
                numbers[place] = Decimal(f"{number:.14g}")
    return numbers


def _labels(holder: Element, space: Element) -> dict[int, str]:
    if not holds_numbers(holder):
        return _points(holder)
    numbers = numbers_of(holder)
    if holds_dates(holder):
        with suppress(OverflowError):
            return {at: str(epoch_of(space) + timedelta(int(days))) for at, days in numbers.items()}
    return {place: f"{number:f}" for place, number in numbers.items()}
