"""What a label says besides its name: a unit note, a footnote mark, that it is a total."""

from __future__ import annotations

import re
from functools import lru_cache

from reteller.language.units import CURRENCY
from reteller.language.words import content_stems, fold
from reteller.tables.table import Cell, Heading

# A group's name ends in the power of ten that it stands for.
SCALE_NOTE = re.compile(
    rf"""(?<!per\ )(?<!\d\ )
    \b(?:(?P<word3>thousands?)|(?P<word6>millions?)|(?P<word9>billions?)|(?P<word12>trillions?)
        |(?P<indian12>lakh\ crores?)|(?P<word5>lakhs?)|(?P<word7>crores?))\b
    | (?:(?P<money>[$£€¥₹]|(?<![a-z]){CURRENCY})[ _]?|[(_]\ ?)
      (?:(?P<short3>k|['’]?000s?)|(?P<short6>mm?|mn)|(?P<short9>bn?)|(?P<short7>(?(money)cr|(?!))))
      (?=\ ?\)|,|$)
    | (?P<zeros3>['’]000s?\b)""",
    re.VERBOSE | re.IGNORECASE,
)
# What is measured in metres or minutes, so that its "(m)" is not millions.
MEASURED = re.compile(
    r"(?<![a-z])(?:height|length|width|depth|distance|altitude|elevation|diameter|radius|level|size"
    r"|thickness|span|range|visibility|wave|tide|swell|snow(?:fall)?|rain(?:fall)?|ascent|descent"
    r"|climb|jump|throw|time|duration|wait)s?(?![a-z])",
    re.I,
)
FOOTNOTE = re.compile(
    r"\((?:\d|[a-z]|unaudited)\)|\[(?:\d\d?|[a-z]|note \d+)\]|[*†‡®™¹²³]+(?!\w)", re.I
)
TOTAL = re.compile(
    r"(?:(?:grand|sub)[ -]?)?totals?\b|(?:consolidated|overall|all(?: \w+s)?|sum)$|.*\btotal$"
)
PERCENT = re.compile(r"%|\bper ?cent|pct\b|\b(?:rates?|margins?|growth|mix)\b", re.I)
PER_UNIT = re.compile(r"\bper\b|\beps\b", re.I)


@lru_cache(maxsize=4096)
def exponent_of(label: str) -> int | None:
    """Powers of ten, which can tell of "(₹ crore)" and "in lakh" too."""
    for found in SCALE_NOTE.finditer(label):
        letters = "" if found["money"] else found["short6"] or found["short9"]
        # With no currency, "(mm)" is a length and "(b)" a footnote.
        if letters in ("mm", "b") or (letters == "m" and MEASURED.search(label)):
            continue
        return int(re.sub(r"\D", "", found.lastgroup or ""))
    return None


@lru_cache(maxsize=4096)
def without_notes(label: str) -> str:
    return " ".join(FOOTNOTE.sub("", label).split()).strip(" :")


@lru_cache(maxsize=4096)
def label_words(label: str) -> tuple[str, ...]:
    return content_stems(SCALE_NOTE.sub(" ", FOOTNOTE.sub("", label)))


def make_heading(label: str, section: str = "", cell: Cell | None = None) -> Heading:
    name, section = without_notes(label), without_notes(section)
    is_total = bool(TOTAL.match(fold(name)))
    section_words = label_words(section) if section else ()
    return Heading(name, label_words(label), section, section_words, is_total=is_total, cell=cell)
