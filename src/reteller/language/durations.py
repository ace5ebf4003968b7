"""Durations such as 5:51 and 2h 15m. The value counts the smallest part shown: 351 and 135."""

from __future__ import annotations

import re

_HOURS = r"\d{1,6}[ ]?(?:hours?|hrs?|h)"
_MINUTES = r"\d{1,6}[ ]?(?:minutes?|mins?|m)"
_SECONDS = r"\d\d?[ ]?(?:seconds?|secs?|s)"
_THEN = r"(?:,?[ ]and[ ]|,?[ ])?"
DURATION = (
    r"(?:\d{1,6}(?::[0-5]\d){1,2}"
    rf"|{_HOURS}{_THEN}{_MINUTES}(?:{_THEN}{_SECONDS})?|{_MINUTES}{_THEN}{_SECONDS})"
)
_HOUR = r"(?:2[0-3]|[01]?\d)"
_CLOCK = rf"{_HOUR}[:.][0-5]\d(?::[0-5]\d)?"
# In "8:30–9:15am" the last word speaks for both times.
TIME_OF_DAY = (
    rf"(?:(?:{_CLOCK}(?:\s?[-–]\s?|\s(?:to|and)\s)|{_HOUR}[-–])?"
    rf"(?:(?:{_CLOCK}|1[0-2]|0?[1-9])\s?(?i:[ap]\.?m)|{_CLOCK}\s(?:UTC|GMT|BST|IST|CES?T|[ECMP][SD]?T))"
    rf"|(?<=\d{{4}}-\d\d-\d\d[ ]){_CLOCK})(?!\w)"
)
_PART = re.compile(r"(?P<count>\d+)(?P<gap> ?)(?P<unit>[a-z]*)(?P<then>\D*)")


def read_duration(text: str) -> int:
    value = 0
    for count in re.findall(r"\d+", text):
        value = 60 * value + int(count)
    return value


def print_duration(value: int, like: str) -> str:
    """In the form of the duration `like`. The value is not negative."""
    parts = list(_PART.finditer(like))
    counts = [value]
    for _ in parts[1:]:
        counts[:1] = divmod(counts[0], 60)
    if parts[0]["unit"]:
        while len(parts) > 1 and not counts[0]:  # "45m", not "0h 45m"
            del parts[0], counts[0]
    printed = ""
    for part, count in zip(parts, counts, strict=True):
        is_padded = re.fullmatch(r"0\d", part["count"]) or printed.endswith(":")
        unit = _agreeing(part["unit"], int(part["count"]), count)
        printed += f"{count:0{2 if is_padded else 1}}{part['gap']}{unit}{part['then']}"
    return printed


def _agreeing(unit: str, old: int, new: int) -> str:
    """Symbols have no plural, nor has "min" for a writer of "5 min"."""
    if len(unit) < 2 or not (unit.endswith("s") or (old == 1 and len(unit) > 3)):
        return unit
    return unit.removesuffix("s") + "s" * (new != 1)
