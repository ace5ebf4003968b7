"""Periods as people write them: finding them, and printing another in the same spelling."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from reteller.language.numbers import SPELLED, ordinal, read_ordinal, spell
from reteller.language.period_spellings import (
    MONTH_NAME,
    MONTHS,
    SEASONS,
    WEEKDAYS,
    spellings_for,
)
from reteller.language.periods import NO_YEAR, Period, month_end
from reteller.language.spans import Span
from reteller.language.words import FUNCTION_WORDS, same_case

NUMERIC_DATE = re.compile(
    r"(?<![\w/.-])(\d\d?)([/._-])(\d\d?)\2((?:19|20)?\d\d)(?: 0?0:00(?::00)?)?(?![\w/-]|\.\d)"
)
YEAR_RANGE = re.compile(r"\b((?:18|19|20)\d\d) ?[-–] ?((?:19|20)?\d\d)\b(?![-/]\d)")
BASELINE_YEARS = 20  # a range this long, such as 1991-2020, is a fixed standard
# The year of an index or of real prices says what a label's figures are in, not when they are of.
BASE_YEAR = re.compile(
    r"\d{4}(?= ?= ?100\b| (?:constant|chained) | (?:dollars|prices)\b)"
    r"|(?:constant|chained) \(?\d{4}",
    re.I,
)
SNAKE_CASE = re.compile(r"(?<=[^\W\d])_|_(?=[^\W\d])")  # sales_2025
DAY_OF_MONTH = re.compile(r"(?<=\bthe )(?:3[01]|[12]\d|[1-9])(?:st|nd|rd|th)\b(?!-[a-z])", re.I)
# After a date the sentence goes on with a function word or a verb, and after a rank with a noun.
_AFTER_A_DAY = FUNCTION_WORDS | {"when", "where", "while", "after", "before", "until", "through"}
_PAST_TENSE = re.compile(r"\w{2,}[^e]ed|saw|brought|fell|rose|set|took|gave|came")
_AFTER_A_RANK = re.compile(r" (?:in a row|in succession|of \d|and (?:final|last)|ranked|placed)")
BEFORE_A_MONTH = re.compile(r"\b(?:in|on|than|since|vs) $", re.I)
_MAY_HOLD_A_PERIOD = re.compile(rf"\d|quarter|\b(?:{MONTH_NAME}|{'|'.join(WEEKDAYS)})\b", re.I)


@dataclass(frozen=True)
class PeriodMention:
    """`fields` are ranges of `text`, which is the mention alone; `span` is its place."""

    span: Span
    text: str
    fields: Mapping[str, Span]

    @property
    def has_year(self) -> bool:
        return "year" in self.fields or "yy" in self.fields

    @property
    def is_weekday(self) -> bool:
        return set(self.fields) == {"weekday"}

    @property
    def is_day_of_month(self) -> bool:
        """As in "the 9th". Its `period` is that day of January, for want of a month."""
        return set(self.fields) == {"day"}

    @property
    def is_numbered(self) -> bool:
        """An accounting period. P1 to P12 stand in the places of January to December."""
        return "numbered" in self.fields

    @property
    def is_fiscal(self) -> bool:
        """Part of a year with two numbers. Q4 2024/25 stands in the place of Q4 2025."""
        return self._has_two_years and bool(self.fields.keys() & {"quarter", "half", "numbered"})

    @property
    def _has_two_years(self) -> bool:
        return "opening" in self.fields or "opening_yy" in self.fields

    def period(self, year: int = NO_YEAR, *, fiscal: bool = False) -> Period:
        """The period named; `year` stands in where the text gives none.

        A bare "2024/25" is a season that ends in June or, with `fiscal`, the year that holds the
        stand-ins for its quarters.
        """
        values = {name: _number(span.of(self.text)) for name, span in self.fields.items()}
        year = values.get("year", year)
        if "yy" in values:
            year = values["yy"] + (2000 if values["yy"] < 60 else 1900)
        month = values.get("month") or values.get("mm") or values.get("numbered")
        if "season" in values:
            # Of a school year such as 2025/26, only the autumn falls in the first.
            year -= self._has_two_years and values["season"] == len(SEASONS)
            return Period.of_months(month_end(year, 3 * values["season"]), 3)
        if month and "from_month" in values and "day" not in values:
            return self._run_of_months(month_end(year, month), values)
        if (opening := values.get("opening", values.get("opening_yy"))) is not None:
            if opening not in (year - 1, (year - 1) % 100):
                raise ValueError(f"{self.text} is not a season")
            if not (fiscal or self.is_fiscal):
                return Period.of_months(date(year, 6, 30), 12)
        if "day" in values:
            return self._ending(date(year, month or 1, values["day"]), values)
        if "week" in values:
            return Period.of_days(date.fromisocalendar(year, values["week"], 7), 7)
        if self.is_weekday:
            return Period.of_days(date.fromisocalendar(year, 2, values["weekday"]), 1)
        if months := values.get("months"):  # "9M 2025"
            return Period.of_months(month_end(year, months), months)
        months = 1 if month else 3 if "quarter" in values else 6 if "half" in values else 12
        last = month or months * (values.get("quarter") or values.get("half") or 1)
        return Period.of_months(month_end(year, last), months)

    def _run_of_months(self, end: date, values: Mapping[str, int]) -> Period:
        period = Period.of_months(end, (end.month - values["from_month"]) % 12 + 1)
        opening = values.get("from_year", values.get("from_yy", period.start.year))
        if period.months == 1 or (opening - period.start.year) % 100:
            raise ValueError(f"{self.text} is not a run of months within a year")
        return period

    def _ending(self, end: date, values: Mapping[str, int]) -> Period:
        if "from_day" in values:
            month = values.get("from_month", end.month)
            start = date(end.year - (month > end.month), month, values["from_day"])
            if start >= end:
                raise ValueError(f"{self.text} is not a range of days")
            return Period(end, start)
        named = {"year": 12, "quar": 3}.get(self.text[:4].lower())
        if months := values.get("months") or named:
            return Period.of_months(end, months)
        return Period.of_days(end, 7 * values.get("weeks", 0) or 1)

    def print(self, period: Period) -> str:
        end = period.end
        # A week belongs to the year of its Thursday.
        year = end.isocalendar().year if "week" in self.fields else end.year
        year += "season" in self.fields and self._has_two_years and end.month > 9
        values = {
            "year": year,
            "yy": year % 100,
            "opening": year - 1,
            "opening_yy": (year - 1) % 100,
            "month": end.month,
            "from_month": period.start.month,
            "from_year": period.start.year,
            "from_yy": period.start.year % 100,
            "season": (end.month + 2) // 3,
            "numbered": end.month,
            "mm": end.month,
            "day": end.day,
            "from_day": period.start.day,
            "weekday": end.isoweekday(),
            "quarter": (end.month + 2) // 3,
            "half": (end.month + 5) // 6,
            "week": end.isocalendar().week,
            "months": period.months,
            "weeks": round(period.days / 7),
        }
        words = {name: self._field(name, values[name]) for name in self.fields}
        if "from_day" in words and "from_month" not in words and period.start.month != end.month:
            earlier = self._field("month", period.start.month)
            if self.fields["month"] < self.fields["day"]:
                words |= {"month": earlier, "day": f"{words['month']} {words['day']}"}
            else:
                words["from_day"] += f" {earlier}"
        text = self.text
        for name, span in sorted(self.fields.items(), key=lambda item: item[1], reverse=True):
            text = text[: span.start] + words[name] + text[span.end :]
        return text

    def _field(self, name: str, value: int) -> str:
        old = self.fields[name].of(self.text)
        if _number(old) == value:
            return old
        if old.isdigit():
            numeric = "mm" in self.fields and not re.search(r"(?<!\d)\d(?!\d)", self.text)
            is_iso_week = re.fullmatch(r"\d{4}-?W\d\d", self.text)
            is_padded = name.endswith("yy") or old[0] == "0" or numeric or is_iso_week
            return str(value).zfill(2 if is_padded else 1)
        if name == "season":
            return same_case(SEASONS[value - 1], old)
        if name in ("month", "from_month", "weekday"):
            names = WEEKDAYS if name == "weekday" else MONTHS
            short = old.title() not in names or "-" in self.text[self.fields[name].end :][:1]
            if "from_month" in self.fields:  # "May" is short if the other month is
                ends = (self.fields[end].of(self.text) for end in ("from_month", "month"))
                short = any(end.title() not in MONTHS for end in ends)
            return same_case(names[value - 1][: 3 if short else None], old)
        is_ordinal = read_ordinal(old.lower()) is not None
        return same_case(
            ordinal(value, in_words=old.isalpha()) if is_ordinal else spell(value), old
        )


def find_periods(
    text: str,
    within: Span | None = None,
    *,
    label: bool = False,
    numbered: bool = False,
    days: bool = False,
) -> list[PeriodMention]:
    """Longest first, left to right. In prose, unlike a label, "may" and "march" are verbs.

    With `numbered`, a bare "P12" in prose is a period too, and with `days`, "the 9th".
    """
    start, end = within or (0, len(text))
    if not _MAY_HOLD_A_PERIOD.search(text, start, end):
        return []
    flat = YEAR_RANGE.sub(_blank_if_baseline, re.sub(r"\s", " ", text[start:end]))
    flat = re.sub("[‐‑]", "-", flat)
    if label:
        flat = BASE_YEAR.sub(lambda match: "#" * len(match[0]), flat)
        flat = SNAKE_CASE.sub(" ", flat)
    found = [readings[0] for readings in _numeric_dates(flat, start)]
    for spelling in spellings_for(flat, label=label):
        for match in spelling.finditer(flat):
            fields = {
                name.rstrip("0123456789"): Span(*(at - match.start() for at in match.span(name)))
                for name, value in match.groupdict().items()
                if value
            }
            span = Span(start + match.start(), start + match.end())
            mention = PeriodMention(span, span.of(text), fields)
            before = flat[max(0, match.start() - 6) : match.start()]
            is_alone = match[0] == flat.strip()
            if _is_valid(mention) and (
                label or _is_period_in_prose(mention, before, numbered=numbered, is_alone=is_alone)
            ):
                found.append(mention)
    if days:
        found += _days_of_month(flat, start)
    chosen: list[PeriodMention] = []
    for mention in sorted(found, key=lambda m: (m.span.start, -m.span.end)):
        if not chosen or chosen[-1].span.end <= mention.span.start:
            chosen.append(mention)
    return chosen


def date_orders(text: str, offset: int = 0) -> dict[str, PeriodMention]:
    """The valid readings of a date such as 03/04/2025, under "day first" and "month first"."""
    match = NUMERIC_DATE.fullmatch(text)
    if not match:
        return {}
    first, second, year = (Span(*match.span(group)) for group in (1, 3, 4))
    years = {"year" if len(match[4]) == 4 else "yy": year}
    orders = {"day first": {"day": first, "mm": second}}
    if match[2] != ".":  # no country puts the month first in a date with dots
        orders["month first"] = {"mm": first, "day": second}
    span = Span(offset, offset + len(text))
    mentions = {name: PeriodMention(span, text, order | years) for name, order in orders.items()}
    return {name: mention for name, mention in mentions.items() if _is_valid(mention)}


def _numeric_dates(text: str, offset: int) -> Iterator[list[PeriodMention]]:
    for match in NUMERIC_DATE.finditer(text):
        if readings := date_orders(match[0], offset + match.start()):
            yield list(readings.values())


def _days_of_month(text: str, offset: int) -> Iterator[PeriodMention]:
    for match in DAY_OF_MONTH.finditer(text):
        following = re.match(r" (\w+)", text[match.end() :])
        word = following[1].lower() if following else ""
        goes_on = not word or word in _AFTER_A_DAY or _PAST_TENSE.fullmatch(word)
        if goes_on and not _AFTER_A_RANK.match(text, match.end()):
            span = Span(offset + match.start(), offset + match.end())
            yield PeriodMention(span, match[0], {"day": Span(0, len(match[0]))})


def _blank_if_baseline(match: re.Match[str]) -> str:
    first, last = match.groups()
    years = int(first[: 4 - len(last)] + last) - int(first) + 1
    return "#" * len(match[0]) if years >= BASELINE_YEARS else match[0]


def _is_valid(mention: PeriodMention) -> bool:
    try:
        mention.period()
    except ValueError:
        return False
    return True


def _is_period_in_prose(
    mention: PeriodMention, before: str, *, numbered: bool, is_alone: bool
) -> bool:
    if mention.is_numbered:  # a bare "P1" may be a priority or a place, and "p1" is a page
        return (
            mention.has_year
            or "period" in mention.text.lower()
            or (numbered and "P" in mention.text)
        )
    if "from_month" in mention.fields and before.lower().endswith("from "):
        # "Rose from May to June" compares two months, while "from April to June" is a quarter.
        period = mention.period()
        if period.months != 3 or period.end.month % 3:
            return False
    if "month" not in mention.fields:
        return True
    month = mention.fields["month"].of(mention.text)
    if len(mention.fields) == 1:
        may_be_a_name = month == "Jan" and not (is_alone or BEFORE_A_MONTH.search(before))
        is_an_acronym = month.isupper() and month.title() not in MONTHS and not is_alone
        return month[0].isupper() and not may_be_a_name and not is_an_acronym
    return month[0].isupper() or mention.has_year


@lru_cache(maxsize=1024)
def _number(field: str) -> int:
    word = field.lower()
    if word.isdigit():
        return int(word)
    if (season := word.replace("fall", "autumn")) in SEASONS:
        return SEASONS.index(season) + 1
    for names in (MONTHS, WEEKDAYS):
        for number, name in enumerate(names, start=1):
            if name.lower().startswith(word):
                return number
    return read_ordinal(word) or SPELLED[word]
