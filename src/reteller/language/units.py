"""The currencies and units that stand beside a number. The patterns have no groups."""

from __future__ import annotations

import re

from reteller.language.words import ENGLISH

CURRENCY_SIGN = r"(?:[A-Z]{0,2}\$|[£€¥₹₩₦₱₪₺₽฿]|Rs\.?)"
CURRENCY_CODE = (
    "(?:USD|EUR|GBP|CHF|JPY|CNY|RMB|INR|AUD|CAD|NZD|SGD|HKD|SEK|NOK|DKK|ISK|PLN|CZK|HUF|RON"
    r"|ZAR|NGN|KES|BRL|MXN|AED|SAR|KRW|IDR|MYR|THB|PKR|[kK]r\.?|zł|Kč)"
)
CURRENCY = f"(?:{CURRENCY_SIGN}|{CURRENCY_CODE})"

# A lone capital is left out, because "5G", "4A" and "2B" are names.
_METRIC = "[nµμumcdkMGT]?(?:m|g|l|t|Wh|Hz|Pa|bps|cal)|[µμmkhMGT](?:W|V|A|J|L|B|b|Pa)|[nµμm]s"
_OTHER = (
    "x|p|pp|ppts?|pts?|h|hrs?|mins?|secs?|ft|yds?|mi|mph|kph|mpg|kts?|lbs?|oz|gal|ha|sq ?(?:ft|m)"
    "|dB|pp[mb]|[rb]pm|psi|kr|k?tCO[2₂]e?"
)
UNIT_SYMBOL = rf"(?:(?:{_METRIC}|{_OTHER})[²³]?|[°º] ?[CF]?|[℃℉×‰¢])"


def _by_spelling(listed: str) -> dict[str, str]:
    units = (unit.strip().split("/") for unit in listed.split(","))
    return {word: spellings[0] for spellings in units for word in spellings}


_MEASURES = _by_spelling(ENGLISH["measures"])
UNITS = _MEASURES | _by_spelling(ENGLISH["other_units"])  # each spelling, with its unit's first
_SPELLED = (word for word in _MEASURES if not re.fullmatch(UNIT_SYMBOL, word))
UNIT_WORD = f"(?:{'|'.join(sorted(_SPELLED, key=len, reverse=True))}|points?|units?|knots?|pence)"
CURRENCY_WORD = "(?i:dollars|euros|pounds sterling|rupees|yen)"
