"""The YAML or TOML at the head of a Markdown file."""

from __future__ import annotations

import re
from collections.abc import Iterator

from reteller.language.dates import find_periods
from reteller.language.spans import Span

FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*\r?\n(?=(?:#.*\n|[ \t\r]*\n)*[\w.-]+ ?[:=])"
    r"(?s:.*?)\n(?:\1|\.\.\.)[ \t]*(?=\r?\n|$)"
)
FIELD = re.compile(r"(?m)^[ \t]*(?:- +)?(?:[\w.-]+(?::(?=\s)| ?=))?[ \t]*(.*)")
DATE = re.compile(r"\d{4}(?:-\d\d){1,2}(?=T|$| \d\d:)|[A-Z]\w+$|(?:19|20)\d\d$")


def front_matter_end(source: str) -> int:
    found = FRONT_MATTER.match(source)
    return found.end() if found else 0


def changing_values(source: str, end: int) -> Iterator[Span]:
    """Dates, and phrases with a date or a figure. A version, a path or a slug is neither."""
    for field in FIELD.finditer(source, 0, end):
        start, value = field.start(1), field[1].rstrip()
        if len(value) > 1 and value[0] + value[-1] in ('""', "''"):
            start, value = start + 1, value[1:-1]
        if (date := DATE.match(value)) and find_periods(date[0]):
            yield Span(start, start + date.end())
        elif " " in value and value[0] not in "#[{" and (find_periods(value) or _has_digits(value)):
            yield Span(start, start + len(value))


def _has_digits(text: str) -> bool:
    return any(map(str.isdigit, text))
