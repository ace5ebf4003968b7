"""A typed value as text that keeps what its format says: a unit, a scale, the parts of a date."""

from __future__ import annotations

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import NamedTuple

LITERAL = re.compile(r'"[^"]*"|\\.|\[(?![hmsHMS]+\])[^\]]*\]|_.|\*.')
CURRENCY = re.compile(r"[$£€¥₹]|USD|EUR|GBP|CHF")
DIVIDING_COMMAS = re.compile(r"[0#?](,{1,3})(?![0#?,])")  # #,##0, shows thousands
DIGITS = re.compile(r"[^0#?]*(?P<whole>[0#?][0#?,]*)(?:\.(?P<shown>0*)(?P<optional>[#?]*))?[^0#?]*")
WRITTEN = re.compile(r"(?P<sign>-?)(?P<before>[^\d-]*)(?P<digits>\d+(?:\.\d+)?)(?P<after>\D*)")
ANY_SIZE = Context(prec=1000, rounding=ROUND_HALF_UP)
MOST_DECIMALS = 30  # as in Excel
SCALE_LETTERS = {1: "k", 2: "M", 3: "bn"}


class Look(NamedTuple):
    """How a spreadsheet shows a number. It never changes the value."""

    least_decimals: int
    most_decimals: int
    is_grouped: bool = False
    brackets_negatives: bool = False

    def of(self, text: str) -> str:
        """For a text that `number_text` gave."""
        if not (found := WRITTEN.fullmatch(text)):
            return text
        unit = Decimal(1).scaleb(-self.most_decimals)
        number = ANY_SIZE.quantize(Decimal(found["digits"]), unit)
        whole, _, decimals = f"{number:{',' * self.is_grouped}f}".partition(".")
        digits = f"{whole}.{decimals.rstrip('0').ljust(self.least_decimals, '0')}".rstrip(".")
        size = found["before"] + digits + found["after"]
        return f"({size})" if found["sign"] and self.brackets_negatives else found["sign"] + size


class Format(NamedTuple):
    currency: str = ""
    is_percent: bool = False
    scale: int = 0  # the powers of a thousand that a number is divided by for show
    shows_day: bool = True
    clock: str = ""  # the codes of a time without a date
    look: Look | None = None


class Formatted(str):
    """A number in full, with the look that it has in its workbook."""

    __slots__ = ("look",)
    look: Look | None


class Abridged(Formatted):
    """A number that is shown in thousands or millions: "9.85k", of which `shown` is "9.85"."""

    __slots__ = ()

    @property
    def shown(self) -> str:
        return self.rstrip("".join(SCALE_LETTERS.values()))


@lru_cache(maxsize=256)
def excel_format(pattern: str) -> Format:
    currency = CURRENCY.search(pattern.replace("[$", "["))  # [$-409] is a language
    codes = LITERAL.sub("", pattern).lower()
    commas = DIVIDING_COMMAS.search(codes.partition(";")[0])
    return Format(
        currency[0] if currency else "",
        is_percent="%" in codes,
        scale=len(commas[1]) if commas else 0,
        shows_day="d" in codes or not re.search("[my]", codes),
        clock=codes if re.search("[hs]", codes) and not re.search("[dy]", codes) else "",
        look=_look(pattern, codes),
    )


def _look(pattern: str, codes: str) -> Look | None:
    """None for General, a fraction, an exponent, or digits in parts such as 000-0000."""
    if not (digits := DIGITS.fullmatch(codes.partition(";")[0])):
        return None
    shown, optional = (
        min(len(digits[part] or ""), MOST_DECIMALS) for part in ("shown", "optional")
    )
    negative = re.sub("_.", "", "".join(pattern.split(";")[1:2]))  # _( only leaves room
    return Look(shown, shown + optional, "," in digits["whole"].rstrip(","), "(" in negative)


def number_text(value: float, shown_as: Format) -> str:
    """Unrounded, to the 15 digits that a spreadsheet keeps."""
    number = Decimal(f"{value:.15g}").scaleb(2 * shown_as.is_percent)
    sign = "-" * (number < 0) + shown_as.currency
    if (letters := SCALE_LETTERS.get(shown_as.scale)) and not shown_as.is_percent:
        size = abs(number).scaleb(-3 * shown_as.scale).normalize()
        text: Formatted = Abridged(f"{sign}{size:f}{letters}")
    else:
        text = Formatted(f"{sign}{abs(number):f}{'%' * shown_as.is_percent}")
    text.look = shown_as.look
    return text


def clock_text(elapsed: timedelta, codes: str) -> str:
    if "am/pm" in codes:
        hour, minute = divmod(round(elapsed.total_seconds()) // 60 % (24 * 60), 60)
        return f"{hour % 12 or 12}:{minute:02} {'am' if hour < 12 else 'pm'}"
    return duration_text(elapsed, shows_hours="h" in codes, shows_seconds="s" in codes)


def moment_text(value: date, *, shows_day: bool = True) -> str:
    is_timed = isinstance(value, datetime) and value.time() != time()
    return f"{value:%Y-%m-%d %H:%M}"[: 16 if is_timed else 10] if shows_day else f"{value:%B %Y}"


def duration_text(value: timedelta, *, shows_hours: bool, shows_seconds: bool) -> str:
    """With the parts that its format shows, which decide what the number counts."""
    total = round(value.total_seconds())
    minutes, seconds = divmod(abs(total), 60)
    hours, minute = divmod(minutes, 60)
    if not shows_seconds:
        text = f"{hours}:{minute:02}"
    elif shows_hours and hours:
        text = f"{hours}:{minute:02}:{seconds:02}"
    else:
        text = f"{minutes}:{seconds:02}"
    return "-" * (total < 0) + text
