"""Labels that order periods without dating them: "Current" and "Previous", "TY" and "LY"."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import product
from typing import NamedTuple

from reteller.language.periods import RELATIVE_YEAR, Period

_LENGTH = "day|week|wk|month|mth|quarter|qtr|year|yr|period"
RELATIVE = re.compile(
    rf"""(?<![^\W_])(?:
        (?:(?P<now>current|latest|this(?=[ _](?:{_LENGTH})))
          | previous|prior|prev\.?|last(?=[ _](?:{_LENGTH})))(?:[ _](?P<length>{_LENGTH}))?
      | (?-i:(?:(?P<t>[TC])|[LP])(?P<initial>[WMQY]))
      | (?P<day>(?P<today>today)|yesterday)
    )(?![^\W_])""",
    re.VERBOSE | re.IGNORECASE,
)
# By the first letter of their length. All end together, and one of no stated length is a month.
_END = date(RELATIVE_YEAR, 12, 31)
CURRENT = {
    "d": Period.of_days(_END, 1),
    "w": Period.of_days(_END, 7),
    "m": Period.of_months(_END, 1),
    "q": Period.of_months(_END, 3),
    "y": Period.of_months(_END, 12),
}


class _Reading(NamedTuple):
    label: str
    rest: str
    length: str
    is_current: bool


def read_relative(labels: Sequence[str]) -> dict[str, tuple[str, Period]]:
    """The rest of each label and its stand-in. Only pairs count, so "Current assets" has none."""
    by_rest: dict[str, list[_Reading]] = {}
    for label in labels:
        for reading in _readings(label):
            by_rest.setdefault(reading.rest.casefold(), []).append(reading)
    found: dict[str, tuple[str, Period]] = {}
    for readings in by_rest.values():
        current = [reading for reading in readings if reading.is_current]
        previous = [reading for reading in readings if not reading.is_current]
        for now, then in product(current, previous):
            lengths = {now.length, then.length} - {""}
            if len(lengths) < 2 and now.label not in found and then.label not in found:
                period = CURRENT.get("".join(lengths), CURRENT["m"])
                found[now.label] = now.rest, period
                found[then.label] = then.rest, _before(period)
    return found


def _readings(label: str) -> Iterator[_Reading]:
    """One for each word that may be the period: "Current ratio (Previous)" has two."""
    for match in RELATIVE.finditer(label):
        rest = re.sub(r"[(\[]\s*[)\]]", "", f"{label[: match.start()]} {label[match.end() :]}")
        length = "d" if match["day"] else (match["length"] or match["initial"] or "")[:1].lower()
        is_current = bool(match["now"] or match["t"] or match["today"])
        yield _Reading(label, " ".join(rest.split()).strip(" ,:-–_"), length, is_current)


def _before(period: Period) -> Period:
    return period.plus_months(-period.months) if period.months else period.plus_days(-period.days)
