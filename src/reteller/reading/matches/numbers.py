"""The figures of a match report, in all their shapes."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from reteller.language.numbers import COLLECTIVES, ORDINALS, SPELLED, find_figures, read_ordinal
from reteller.language.spans import Span
from reteller.statements.matches.feat import Shape

SPELT = "|".join(sorted(SPELLED, key=len, reverse=True))
COUNT = rf"(\d+|{SPELT})"
WORDED = {"once": 1, "twice": 2, "a brace": 2, "a hat-trick": 3, "a hat trick": 3, "a treble": 3}
WORDED |= {"opening": 1, **COLLECTIVES}
PATTERNS: list[tuple[Shape | None, str]] = [
    ("thirds", r"(\d+) ([12])/3"),
    (None, r"(\d+)(?: ?[-–] ?|/|-(?:for|of)-)(\d+)"),
    (
        None,
        rf"{COUNT} (?:for|of|out of|from|(?:[a-z]+ )?to) {COUNT}(?! (?:balls|overs|games|matches))",
    ),
    ("times", rf"(once|twice)|{COUNT} times"),
    ("haul", r"(a brace|a hat[- ]trick|a treble)"),
    ("", rf"a ({'|'.join(COLLECTIVES)}) of"),
    ("par", rf"{COUNT}[- ](under|over)(?:[- ]par|(?! \w+ (?:overs|innings)))"),
    (
        "ordinal",
        rf"(\d+(?:st|nd|rd|th)|{'|'.join(ORDINALS)}|opening(?= (?:set|half|quarter|period)))",
    ),
]


class Number(NamedTuple):
    span: Span
    value: Decimal
    shape: Shape = ""
    second: Decimal | None = None  # of a pair
    is_a_count: bool = True
    places: int = 0


def find_numbers(prose: str, within: Span, taken: Sequence[Span], *, has_par: bool) -> list[Number]:
    found: list[Number] = []
    for number in _candidates(prose, within):
        is_free = not any(map(number.span.overlaps, [*taken, *(own.span for own in found)]))
        found += [number] * (is_free and (has_par or number.shape != "par"))
    return sorted(found)


def _candidates(prose: str, within: Span) -> Iterator[Number]:
    for shape, pattern in PATTERNS:
        edged = re.compile(rf"(?<![\w.,:$£€])(?:{pattern})(?![\w%]|[.,:]\d)", re.I)
        for found in edged.finditer(prose, *within):
            span, (first, *rest) = Span(*found.span()), [g.lower() for g in found.groups() if g]
            value = _value(first)
            if shape is None:
                yield Number(span, value, second=_value(rest[0]))
            elif shape == "thirds":
                yield Number(span, value + Decimal(rest[0]) / 10, shape, places=1)
            else:
                yield Number(span, -value if rest == ["under"] else value, shape)
    for figure in find_figures(prose, within):
        style = figure.style
        is_a_count = figure.is_count and not (style.plus or style.clock)
        yield Number(figure.span, figure.value, "", None, is_a_count, figure.places)


def _value(word: str) -> Decimal:
    known = WORDED.get(word) or read_ordinal(word) or SPELLED.get(word)
    return Decimal(re.sub(r"\D", "", word) if known is None else known)
