"""What a cell's text amounts to: a number, a gap or a word."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from reteller.errors import TableError
from reteller.language.durations import DURATION, read_duration
from reteller.language.units import CURRENCY, UNIT_SYMBOL, UNIT_WORD
from reteller.tables.table import Unit

Reading = tuple[Decimal, Unit, int | None]

GAP = re.compile(
    r"[$£€]? ?[-‐‑–—−*.?…]*%?|:|\[(?:[a-z]|low|n/?a)\]|n[./]?[am]\.?|nan|nat|null|none|<na>"
    r"|#[a-z/0]+[!?]?",
    re.I,
)
_ROUGHLY = r"(?:[~≈]\ ?|(?:ca?|approx)\.\ )?"
# Footnotes, flags such as "provisional", and a second figure in brackets.
_NOTES = r"""(?:\ ?(?:
    [*†‡§¹²³] | \[[^\[\]]{1,12}\] | (?<=\ )[ebpruE]\b | (?<=\d)[reE]\b
    | \((?: (?i:[a-z]|(?:est|prov|rev)\w*\.?|note\ \d+)
          | [-‐‑−–+±▲▼$£€\ ]*\d[\d.,]*\ ?[%a-z]{0,3} )\)
    ))*"""
# Any word after a space. One letter needs the space or decimals, unlike "1990s" and "2026F".
_ANY_UNIT = r"(?<=\ )[a-z]{2,15} | (?:(?<=\ )|(?<=\.\d)|(?<=\.\d\d))[sCFLVW]"
_RATE = r"(?:\ ?(?:/\ ?|per\ )[^\W\d]{1,12})*"
NUMBER = re.compile(
    rf"""'?{_ROUGHLY}(?P<before>[-‐‑−–+(\s]*(?:{CURRENCY}[-‐‑−–+(\s]*)?)
    (?P<digits>\d{{1,3}}(?:[\s'’]\d{{3}})+(?:[.,]\d+)?|\d[\d.,]*|[.,]\d+)(?P<exponent>[eE][-+]?\d\d?)?
    (?P<after>[\s)]*+
        (?:(?P<scale>(?i:thousand|million|billion|bn|mn|lakhs?|crores?|cr)|MM|mm|[kKmMB])
            (?:\b|(?={CURRENCY})))?
        (?:[\s)%]|{CURRENCY})*)
    (?:(?P<unit>(?-x:{UNIT_SYMBOL})|{UNIT_WORD}) | (?P<word>{_ANY_UNIT}))??
    {_RATE}(?P<closing>\)?-?)(?P<notes>{_NOTES})""",
    re.VERBOSE,
)
TIMED = re.compile(
    rf"{_ROUGHLY}(?P<sign>[-−+]?)(?P<duration>{DURATION})(?P<fraction>(?<=\d)\.\d+)?{_NOTES}",
    re.VERBOSE,
)
ONE_PART = re.compile(r"(\d+) ?(h(?:ours?|rs?)?|m(?:inutes?|ins?)?|s(?:econds?|ecs?)?)")
TOO_LARGE = 10**24  # for a quantity: 1E99 is a code that a spreadsheet has mistaken
FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}  # as East Asian keyboards type
SECONDS = {"h": 3600, "m": 60, "s": 1}
# A year with a flag, and the hour of a timetable, more often head a row than fill one.
LIKELY_LABEL = re.compile(
    rf"(?:19|20)\d\d ?(?:[†‡§¹²³\[(].*|[ebpruE]|{UNIT_WORD})|(?:[01]\d|2[0-3]):[03]0|[\d.]+ [ap]m"
)
# Each name, as powers of a thousand and what is left over: a lakh is a hundred thousand.
SCALES = {"t": (1, 1), "k": (1, 1), "m": (2, 1), "b": (3, 1), "l": (1, 100), "c": (2, 10)}
# The digits as they are valid with each decimal mark. Indian grouping is in twos.
SPELLINGS = {
    ".": re.compile(r"(?:[1-9]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+)|\d*)(?:\.\d+)?"),
    ",": re.compile(r"(?:[1-9]\d{0,2}(?:\.\d{3})+|\d*)(?:,\d+)?"),
}


def is_gap(text: str) -> bool:
    return bool(GAP.fullmatch(text))


def is_error(text: str) -> bool:
    """Of a formula: #REF!, #N/A."""
    return bool(re.fullmatch(r"#(?:[A-Z/0]+[!?]|N/A)", text))


def is_withheld(text: str) -> bool:
    """A statistical office's mark for a secret or unreliable figure. Among words it is a word."""
    return text in ("x", "X", "f", "F")


def is_number(text: str) -> bool:
    """Whether it speaks for a column of numbers. "30 days" may be a label, and so does not."""
    if text.isdecimal():
        return True
    found = NUMBER.fullmatch(_narrow(text))
    if not found or not _marks(found):
        return bool(TIMED.fullmatch(text)) and not LIKELY_LABEL.fullmatch(text)
    is_bare = found["digits"].isdecimal() and not found["before"] and not found["after"].strip()
    return not (is_bare and found["word"]) and not LIKELY_LABEL.fullmatch(text)


def _narrow(text: str) -> str:
    return text if text.isascii() else text.translate(FULL_WIDTH)


def _marks(found: re.Match[str]) -> list[str]:
    digits = re.sub(r"[\s'’]", "", found["digits"])
    return [mark for mark, spelling in SPELLINGS.items() if spelling.fullmatch(digits)]


def decimal_mark(texts: Iterable[str], sheet: str, *, may_be_comma: bool) -> str:
    """The sheet's decimal mark, from the numbers that can be read in one way only."""
    proof: dict[str, str] = {}
    doubtful = ""
    for text in texts:
        found = ("," in text or "." in text) and NUMBER.fullmatch(text)
        marks = _marks(found) if found else []
        if len(marks) == 1:
            proof.setdefault(marks[0], text)
        elif marks and not re.search("[$£]", text):
            doubtful = doubtful or text
    if len(proof) > 1:
        raise TableError(
            f"{sheet} has both {proof['.']!r} and {proof[',']!r}: use one decimal mark throughout"
        )
    if doubtful and may_be_comma and not proof:
        raise TableError(
            f"{sheet}: {doubtful!r} may have decimals or thousands; "
            "save the numbers without a thousands separator"
        )
    return next(iter(proof), ".")


def read_number(text: str, mark: str) -> Reading | None:
    """The number as printed, its unit, and the scale if the cell has its own."""
    read = _read_number(_narrow(text), mark)
    return read if read and abs(read[0]) < TOO_LARGE else None


def _read_number(text: str, mark: str) -> Reading | None:
    if text.isdecimal():
        return Decimal(text), Unit.PLAIN, None
    found = NUMBER.fullmatch(text)
    if not found or mark not in _marks(found):
        return _read_duration(text)
    if found["word"] in ("am", "pm") and not found["before"]:
        return None
    digits = re.sub(rf"[^\d{mark}]", "", found["digits"]).replace(mark, ".")
    number = Decimal(digits + (found["exponent"] or ""))
    signs = found["before"] + found["after"] + found["closing"]
    is_money = _is_pence(found) or bool(re.search(CURRENCY, signs))
    unit = Unit.PERCENT if "%" in signs else Unit.MONEY if is_money else Unit.PLAIN
    # Without a currency, "55.6 mm" and "1.82 m" are lengths, while "3.2m" is millions.
    is_length = not is_money and re.match(r"\s+m\b|\s*mm\b", found["after"])
    scale = None
    if found["scale"] and not is_length and not re.search("m[²³/]", text):
        scale, factor = SCALES[found["scale"][0].lower()]
        number *= factor
    return -number if re.search(r"[-‐‑−–(]", signs) else number, unit, scale


def read_column(texts: Sequence[str], mark: str) -> list[Reading | None]:
    """As `read_number`, but beside "2h 15m", "45m" is minutes and "4h" is 240 of them."""
    readings = [read_number(text, mark) for text in texts]
    timed = [t for t, r in zip(texts, readings, strict=True) if r and r[1] is Unit.DURATION]
    worded = [text for text in timed if ":" not in text]
    if not worded:
        return readings
    smallest = 1 if any(re.search(r"\d ?s", text) for text in worded) else 60
    for place, text in enumerate(texts):
        if part := ONE_PART.fullmatch(text):
            count = Decimal(part[1]) * SECONDS[part[2][0]] / smallest
            readings[place] = count, Unit.DURATION, None
    return readings


def with_scale(text: str, read: Reading, exponent: int | None) -> tuple[Decimal, Unit, int]:
    """The full number, its unit and its powers of a thousand, under a note's power of ten.

    The note doesn't reach a cell with a scale of its own, a percentage, a duration or pence.
    """
    number, unit, own_scale = read
    if unit in (Unit.PERCENT, Unit.DURATION):
        return number, unit, 0
    if own_scale:
        return number * 1000**own_scale, unit, own_scale
    if not exponent or ((found := NUMBER.fullmatch(text)) and _is_pence(found)):
        return number, unit, 0
    return number * 10**exponent, unit, exponent // 3


def _is_pence(found: re.Match[str]) -> bool:
    return found["unit"] in ("p", "pence", "¢") and not found.string.endswith(" p")


def _read_duration(text: str) -> Reading | None:
    if not (found := TIMED.fullmatch(text)):
        return None
    number = read_duration(found["duration"]) + Decimal(found["fraction"] or 0)
    return -number if found["sign"] in ("-", "−") else number, Unit.DURATION, None
