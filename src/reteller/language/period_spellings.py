"""The ways of writing a period, as patterns whose fields can be read and replaced."""

from __future__ import annotations

import re
from functools import cache

from reteller.language.numbers import ORDINALS, SMALL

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
SEASONS = ["winter", "spring", "summer", "autumn"]  # in the places of the four quarters
MONTH_NAME = "|".join([*MONTHS, "Sept", *(month[:3] for month in MONTHS)])
DAY = r"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?"
YEAR = r"(?:19|20)\d\d"

# What each {field} of a spelling matches. Fields are what changes when a period is reprinted.
FIELDS = {
    "year": YEAR,
    "yy": r"\d\d",
    "opening": YEAR,  # of a season such as 2018/19
    "opening_yy": r"\d\d",
    "month": MONTH_NAME,
    "from_month": MONTH_NAME,
    "from_year": YEAR,
    "from_yy": r"\d\d",
    "season": "|".join([*SEASONS, "fall"]),
    "numbered": r"1[0-2]|0?[1-9]",  # an accounting period, P1 to P12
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
_TWO_YEARS = "(?:{opening}[-–/](?:{year}|{yy})|{opening_yy}/{yy})"
_IN_TWO_YEARS = f"(?: of| ?,|-)? ?(?:fiscal (?:year )?|FY ?)?{_TWO_YEARS}"
_NUMBERED = "(?:period |month |P){numbered}"
_TO = "(?: ?[-–] ?| to | through )"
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
    f"{{from_month}}\\.?{_TO}{{month}}(?:\\.?{_IN_YEAR}|(?! {DAY}\\b))",
    "{year} {from_month}[-–]{month}",
    f"{{from_month}} {{from_year}}{_TO}{{month}} {{year}}",
    f"{{from_month}}[ -]{{from_yy}}{_TO}{{month}}-{{yy}}",
    f"{{season}}(?: term| semester)?(?:{_IN_TWO_YEARS}|{_IN_YEAR})",
    "{year}[-/.]{mm}[-/.]{day}(?:[T ]00:00(?::00)?(?:\\.0+)?Z?)?",
    "{opening}(?:/| ?[-–] ?)(?:{year}|{yy})",
    f"FY ?{_TWO_YEARS}",
    *(
        spelling
        for part in ("Q{quarter}", "quarter {quarter}", "H{half}", _NUMBERED)
        for spelling in (part + _IN_TWO_YEARS, f"(?:FY ?)?{_TWO_YEARS},?[ -]?{part}")
    ),
    f"{{quarter}}[ -]quarter{_IN_TWO_YEARS}",
    f"{{half}}[ -]half{_IN_TWO_YEARS}",
    f"{_NUMBERED}{_IN_YEAR}?",
    f"(?:(?:FY ?)?{{year}}|FY ?{{yy}})[ -]?{_NUMBERED}",
    "{year}(?:-|/|[ -]?M){mm}",
    "{mm}/{year}",
    "{year}[ -]{month}",
    "{year}[ -]?(?:Q0?|qtr\\.? ?|quarter ){quarter}",
    "FY ?(?:{year}|{yy})[ -]?Q{quarter}",
    "{year}[ -]?[HS]{half}",
    "FY ?(?:{year}|{yy})[ -]?H{half}",
    "{half}H ?(?:{year}|{yy})",
    "{year}[ -]?(?:week |wk\\.? ?|W){week}",
    f"Q{{quarter}}{_IN_YEAR}?",
    "{quarter}Q ?(?:{year}|{yy})",
    f"{{quarter}}[ -]quarter{_IN_YEAR}?",
    f"(?:quarter |qtr\\.? ?){{quarter}}{_IN_YEAR}?",
    "Q{quarter}/(?:{year}|{yy})",
    f"H{{half}}{_IN_YEAR}?",
    f"{{half}}[ -]half{_IN_YEAR}",
    f"(?:week |wk\\.? ?|(?-i:[CK])?W|(?-i:[CK])W ){{week}}{_IN_YEAR}?",
    f"{{month}}(?:\\.?{_IN_YEAR})?",
    "[FC]Y ?(?:{year}|['’]?{yy})",
    "{year}[AEFPR]?",
    "['’´]{yy}",
    "{weekday}",
]
# In prose these are as often something else: "in Q4 25 stores opened".
LABEL_SPELLINGS = [
    f"{{from_day}} {{from_month}}{_TO}{{day}} {{month}}(?: {{year}})?",
    f"{{from_month}} {{from_day}}{_TO}{{month}} {{day}}(?:(?: ?,)? {{year}})?",
    "{from_month} ?[-–] ?{month} {yy}",
    "Q{quarter} ?(?=[12]\\d){yy}",
    "H{half} (?=[12]\\d){yy}",
    "{yy}Q{quarter}",
    "{month}{yy}",
    "{mm}-{year}",
    "{months}M ?(?:{year}|{yy})",
]


def spellings_for(text: str, *, label: bool) -> list[re.Pattern[str]]:
    """Those that the text may hold. Compiling them all takes longer than writing a report."""
    return [_compiled(own) for hint, own in _hinted(label=label) if hint.search(text)]


@cache
def _hinted(*, label: bool) -> list[tuple[re.Pattern[str], str]]:
    """Each spelling, behind a cheap search that most texts fail."""
    hints = {
        " end(?:": "end(?:ed|ing) ",
        "{quarter}": r"q\d|\dq|quarter|qtr",
        "{half}": r"[hs]\d|\dh|half",
        "{season}": FIELDS["season"],
        "{numbered}": r"p\d|(?:period|month) \d",
        "{week}": r"w(?:ee)?k?\.? ?\d",
        "{month}": rf"\b(?:{'|'.join(month[:3] for month in MONTHS)})",
        "{mm}": r"\d[-/.M]\d|M\d",
        "{weekday}": "day",
    }
    return [
        (re.compile(next((h for part, h in hints.items() if part in own), r"\d\d"), re.I), own)
        for own in ([*SPELLINGS, *LABEL_SPELLINGS] if label else SPELLINGS)
    ]


@cache
def _compiled(spelling: str) -> re.Pattern[str]:
    # A field may stand twice in one spelling, so its group is numbered by its place.
    pattern = re.sub(r"\{(\w+)\}", lambda f: f"(?P<{f[1]}{f.start()}>{FIELDS[f[1]]})", spelling)
    bounded = rf"(?<![\w$£€])(?<!\d[.,]){pattern}(?![\w%]|[.,:]\d(?!\d\d\d))(?!,\d\d\d\b)"
    return re.compile(bounded, re.I)
