"""Periods as people write them: finding them, and printing another in the same spelling."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache

from reteller.language.numbers import ORDINALS, SMALL, SPELLED, ordinal, read_ordinal, spell
from reteller.language.periods import NO_YEAR, Period, month_end
from reteller.language.spans import Span
from reteller.language.words import same_case

MONTHS = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
]
WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
MONTH_NAME = "|".join([*MONTHS, "Sept", *(month[:3] for month in MONTHS)])
DAY = r"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?"
YEAR = r"(?:19|20)\d\d"

# What each {field} of a spelling matches. Fields are what changes when a period is reprinted.
FIELDS = {
    "year": YEAR,
    "yy": r"\d\d",
    "opening": YEAR,  # of a season such as 2018/19
    "month": MONTH_NAME,
    "mm": r"1[0-2]|0?[1-9]",
    "day": DAY,
    "from_day": DAY,
    "weekday": "|".join([*WEEKDAYS, *(day[:3] + r"(?=,? \d|,? [A-Z])" for day in WEEKDAYS)]),
    "quarter": "|".join([*ORDINALS[:4], r"[1-4](?:st|nd|rd|th)?"]),
    "half": r"first|second|[12](?:st|nd)?",
    "week": r"5[0-3]|[1-4]\d|0?[1-9]",
    "months": "|".join([*SMALL[2:13], r"1[0-2]|[2-9]"]),
    "weeks": r"\d\d?|thirteen|twenty-six|thirty-nine|fifty-two",
}
_IN_YEAR = "(?:(?: of| ?,|-)? ?(?:fiscal (?:year )?|FY ?)?{year}|(?: ?FY ?| ?['’´]|-){yy})"
_DATES = [
    "{month}\\.? {day}(?:(?: ?,)? {year})?",
    "{day}(?: of |\\.? |-){month}(?:(?:\\.| ?,)?[ -]{year}|-{yy})?",
]
_ENDED = ["{months}[ -]months?(?: period)?", "{weeks}[ -]weeks?(?: period)?", "(?:year|quarter)s?"]
SPELLINGS = [
    *(f"{length} end(?:ed|ing) (?:on )?{day}" for length in _ENDED for day in _DATES),
    "{from_day} ?(?:[-–]|to) ?{day} {month}(?: {year})?",
    "{month} {from_day} ?(?:[-–]|to) ?{day}(?:(?: ?,)? {year})?",
    *(f"(?:{{weekday}}(?: ?,)? )?{day}" for day in _DATES),
    "{year}[-/.]{mm}[-/.]{day}(?:[T ]00:00(?::00)?(?:\\.0+)?Z?)?",
    "{opening}(?:/| ?[-–] ?)(?:{year}|{yy})",
    "{year}(?:-|/|M){mm}",
    "{mm}/{year}",
    "{year}[ -]{month}",
    "{year}[ -]?Q{quarter}",
    "FY ?{yy}[ -]?Q{quarter}",
    "{year}[ -]?[HS]{half}",
    "{year}[ -]?W{week}",
    f"Q{{quarter}}{_IN_YEAR}?",
    "{quarter}Q ?(?:{year}|{yy})",
    f"{{quarter}}[ -]quarter{_IN_YEAR}?",
    f"quarter {{quarter}}{_IN_YEAR}?",
    f"H{{half}}{_IN_YEAR}?",
    f"{{half}}[ -]half{_IN_YEAR}",
    f"(?:week |wk\\.? ?|W){{week}}{_IN_YEAR}?",
    f"{{month}}(?:\\.?{_IN_YEAR})?",
    "FY ?(?:{year}|['’]?{yy})",
    "{year}[AEFP]?",
    "['’´]{yy}",
    "{weekday}",
]
NUMERIC_DATE = re.compile(
    r"(?<![\w/.-])(\d\d?)([/._-])(\d\d?)\2((?:19|20)?\d\d)(?: 0?0:00(?::00)?)?(?![\w/-]|\.\d)"
)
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

    def period(self, year: int = NO_YEAR) -> Period:
        """The period named; `year` stands in where the text gives none."""
        values = {name: _number(span.of(self.text)) for name, span in self.fields.items()}
        year = values.get("year", year)
        if "yy" in values:
            year = values["yy"] + (2000 if values["yy"] < 60 else 1900)
        month = values.get("month") or values.get("mm")
        if "opening" in values:
            if year != values["opening"] + 1:
                raise ValueError(f"{self.text} is not a season")
            return Period.of_months(date(year, 6, 30), 12)
        if month and "day" in values:
            return self._ending(date(year, month, values["day"]), values)
        if "week" in values:
            return Period.of_days(date.fromisocalendar(year, values["week"], 7), 7)
        if self.is_weekday:
            return Period.of_days(date.fromisocalendar(year, 2, values["weekday"]), 1)
        months = 1 if month else 3 if "quarter" in values else 6 if "half" in values else 12
        last = month or months * (values.get("quarter") or values.get("half") or 1)
        return Period.of_months(month_end(year, last), months)

    def _ending(self, end: date, values: Mapping[str, int]) -> Period:
        if "from_day" in values:
            if values["from_day"] >= end.day:
                raise ValueError(f"{self.text} is not a range of days")
            return Period(end, end.replace(day=values["from_day"]))
        named = {"year": 12, "quar": 3}.get(self.text[:4].lower())
        if months := values.get("months") or named:
            return Period.of_months(end, months)
        return Period.of_days(end, 7 * values.get("weeks", 0) or 1)

    def print(self, period: Period) -> str:
        end = period.end
        values = {
            "year": end.isocalendar().year if "week" in self.fields else end.year,
            "yy": end.year % 100,
            "opening": end.year - 1,
            "month": end.month,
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
        if "from_day" in words and period.start.month != end.month:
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
            return str(value).zfill(2 if name == "yy" or old[0] == "0" or numeric else 1)
        if name in ("month", "weekday"):
            names = MONTHS if name == "month" else WEEKDAYS
            short = old.title() not in names or "-" in self.text[self.fields[name].end :][:1]
            return same_case(names[value - 1][: 3 if short else None], old)
        is_ordinal = read_ordinal(old.lower()) is not None
        return same_case(
            ordinal(value, in_words=old.isalpha()) if is_ordinal else spell(value), old
        )


def find_periods(
    text: str, within: Span | None = None, *, label: bool = False
) -> list[PeriodMention]:
    """Longest first, left to right. In prose, unlike a label, "may" and "march" are verbs."""
    start, end = within or (0, len(text))
    if not _MAY_HOLD_A_PERIOD.search(text, start, end):
        return []
    flat = re.sub(r"\s", " ", text[start:end])
    found = [readings[0] for readings in _numeric_dates(flat, start)]
    for hint, spelling in _spellings():
        if not hint.search(flat):
            continue
        for match in spelling.finditer(flat):
            fields = {
                name.rstrip("0123456789"): Span(*(at - match.start() for at in match.span(name)))
                for name, value in match.groupdict().items()
                if value
            }
            span = Span(start + match.start(), start + match.end())
            mention = PeriodMention(span, span.of(text), fields)
            if _is_valid(mention) and (label or _is_period_in_prose(mention)):
                found.append(mention)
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


@cache
def _spellings() -> list[tuple[re.Pattern[str], re.Pattern[str]]]:
    """Each spelling, behind a cheap search that most texts fail."""
    hints = {
        " end(?:": "end(?:ed|ing) ",
        "{quarter}": r"q\d|\dq|quarter",
        "{half}": r"[hs]\d|half",
        "{week}": r"w(?:ee)?k?\.? ?\d",
        "{month}": rf"\b(?:{'|'.join(month[:3] for month in MONTHS)})",
        "{mm}": r"\d[-/.M]\d",
        "{weekday}": "day",
    }
    compiled = []
    for spelling in SPELLINGS:
        hint = next((hint for part, hint in hints.items() if part in spelling), r"\d\d")
        # A field may stand twice in one spelling, so its group is numbered by its place.
        pattern = re.sub(r"\{(\w+)\}", lambda f: f"(?P<{f[1]}{f.start()}>{FIELDS[f[1]]})", spelling)
        bounded = rf"(?<![\w$£€])(?<!\d[.,]){pattern}(?![\w%]|[.,:]\d(?!\d\d\d))(?!,\d\d\d\b)"
        compiled.append((re.compile(hint, re.I), re.compile(bounded, re.I)))
    return compiled


def _is_valid(mention: PeriodMention) -> bool:
    try:
        mention.period()
    except ValueError:
        return False
    return True


def _is_period_in_prose(mention: PeriodMention) -> bool:
    if "month" not in mention.fields:
        return True
    month = mention.fields["month"].of(mention.text)
    if len(mention.fields) == 1:
        return month.title() in MONTHS and month[0].isupper()
    return month[0].isupper() or mention.has_year


@lru_cache(maxsize=1024)
def _number(field: str) -> int:
    word = field.lower()
    if word.isdigit():
        return int(word)
    for names in (MONTHS, WEEKDAYS):
        for number, name in enumerate(names, start=1):
            if name.lower().startswith(word):
                return number
    return read_ordinal(word) or SPELLED[word]
