"""What a cell's text amounts to: a number, a gap or a word."""

from __future__ import annotations

import re
from collections.abc import Iterable
from decimal import Decimal

from reteller.errors import TableError
from reteller.tables.table import Unit

GAP = re.compile(r"[$£€]? ?[-–—−*.?]*%?|n[./]?[am]\.?|nan|nat|null|none|<na>|#[a-z/0]+[!?]?", re.I)
MONEY = r"(?:[A-Z]{0,2}\$|[£€¥₹]|USD|EUR|GBP|CHF)"
NUMBER = re.compile(
    rf"""'?(?P<before>[-−–+(\s]*(?:{MONEY}[-−–+(\s]*)?)
    (?P<digits>\d{{1,3}}(?:[\s'’]\d{{3}})+(?:[.,]\d+)?|\d[\d.,]*|[.,]\d+)(?P<exponent>[eE][-+]?\d\d?)?
    (?P<after>[\s)]*(?P<scale>(?i:thousand|million|billion|bn|mn)|[kKmMB])?
        (?:[\s)%]|{MONEY}|ppts?|pp|pts|bps|x)*-?)[*†]*""",
    re.VERBOSE,
)
SCALES = {"t": 1, "k": 1, "m": 2, "b": 3}
# The digits as they are valid with each decimal mark. Indian grouping is in twos.
SPELLINGS = {
    ".": re.compile(r"(?:[1-9]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+)|\d*)(?:\.\d+)?"),
    ",": re.compile(r"(?:[1-9]\d{0,2}(?:\.\d{3})+|\d*)(?:,\d+)?"),
}


def is_gap(text: str) -> bool:
    return bool(GAP.fullmatch(text))


def is_number(text: str) -> bool:
    return text.isdecimal() or bool((found := NUMBER.fullmatch(text)) and _marks(found))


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


def read_number(text: str, mark: str) -> tuple[Decimal, Unit, int | None] | None:
    """The number as printed, its unit, and the scale if the cell has its own."""
    if text.isdecimal():
        return Decimal(text), Unit.PLAIN, None
    found = NUMBER.fullmatch(text)
    if not found or mark not in _marks(found):
        return None
    digits = re.sub(rf"[^\d{mark}]", "", found["digits"]).replace(mark, ".")
    number = Decimal(digits + (found["exponent"] or ""))
    signs = found["before"] + found["after"]
    unit = Unit.PERCENT if "%" in signs else Unit.MONEY if re.search(MONEY, signs) else Unit.PLAIN
    scale = SCALES[found["scale"][0].lower()] if found["scale"] else None
    return -number if re.search(r"[-−–(]", signs) else number, unit, scale
