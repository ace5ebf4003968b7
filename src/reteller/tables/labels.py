"""What a label says besides its name: a unit note, a footnote mark, that it is a total."""

from __future__ import annotations

import re

from reteller.language.words import content_stems, fold
from reteller.tables.table import Cell, Heading

SCALE_NOTE = re.compile(
    r"""(?<!per\ )(?<!\d\ )
    \b(?:(?P<t1>thousands?)|(?P<t2>millions?)|(?P<t3>billions?)|(?P<t4>trillions?))\b
    | (?:[$£€(_]|\b(?:usd|eur|gbp))\ ?
      (?:(?P<s1>k|['’]?000s?)|(?P<s2>mm?|mn)|(?P<s3>bn?))(?=\ ?\)|,|$)
    | (?P<a1>['’]000s?\b)""",
    re.VERBOSE | re.IGNORECASE,
)
FOOTNOTE = re.compile(r"\((?:\d|[a-z]|unaudited)\)|[*†‡®™¹²³]+(?!\w)", re.I)
TOTAL = re.compile(
    r"(?:(?:grand|sub)[ -]?)?totals?\b|(?:consolidated|overall|all(?: \w+s)?|sum)$|.*\btotal$"
)
PERCENT = re.compile(r"%|\bper ?cent|pct\b|\b(?:rate|margin|growth|mix)\b", re.I)
PER_UNIT = re.compile(r"\bper\b|\beps\b", re.I)


def scale_of(label: str) -> int | None:
    """Powers of a thousand, from a note such as "(in millions)" or "£000"."""
    found = SCALE_NOTE.search(label)
    return int(found.lastgroup[1]) if found and found.lastgroup else None


def without_notes(label: str) -> str:
    return " ".join(FOOTNOTE.sub("", label).split()).strip(" :")


def label_words(label: str) -> tuple[str, ...]:
    return content_stems(SCALE_NOTE.sub(" ", FOOTNOTE.sub("", label)))


def make_heading(label: str, section: str = "", cell: Cell | None = None) -> Heading:
    name, section = without_notes(label), without_notes(section)
    is_total = bool(TOTAL.match(fold(name)))
    section_words = label_words(section) if section else ()
    return Heading(name, label_words(label), section, section_words, is_total=is_total, cell=cell)
