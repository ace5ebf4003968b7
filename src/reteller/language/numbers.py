"""Figures in prose: finding them, and printing another value the way one was written."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal

from reteller.language.durations import DURATION, TIME_OF_DAY, print_duration, read_duration
from reteller.language.spans import Span
from reteller.language.units import CURRENCY_SIGN, UNIT_SYMBOL, UNIT_WORD

SMALL = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
]
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
ORDINALS = [
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
]
# Each family names 10^3, 10^6, 10^9 and 10^12; a figure is rescaled within its own family.
SCALE_FAMILIES = (
    ("thousand", "million", "billion", "trillion"),
    ("Thousand", "Million", "Billion", "Trillion"),
    ("k", "m", "bn", "tn"),
    ("K", "M", "B", "T"),
    ("k", "mn", "bn", "trn"),
    ("k", "m", "b", "t"),
    ("K", "Mn", "Bn", "Tn"),
)
# These name 10^5, 10^7 and 10^12.
INDIAN_FAMILIES = (
    ("lakh", "crore", "lakh crore"),
    ("lakhs", "crores", "lakh crores"),
    ("Lakh", "Crore", "Lakh Crore"),
    ("Lakhs", "Crores", "Lakh Crores"),
    ("L", "Cr", "L Cr"),
    ("lakh", "cr", "lakh cr"),
)
WIDE_ENOUGH = Context(prec=80)
LONGEST_FIGURE = 24  # digits; more make a code, and are past what arithmetic keeps exact

# Before these, "4.3m" is millions and not metres.
_COUNTED = (
    f"(?:{UNIT_WORD}|people|barrels|shares|homes|households|jobs|passengers|visitors|visits"
    "|customers|users|subscribers|members|views|tickets|copies|items|trips|journeys|vehicles)"
)
_SCALE = rf"""
    (?: (?i:thousand|million|billion|trillion) | [bmBM]n | tr?n | Tn
      | lakh\ crores? | Lakh\ Crores? | [lL]akhs? | [cC]rores? | (?<!\s)[kKM]
      | (?<!\s)m(?=\ {_COUNTED}\b)
      | (?(alone) (?<!\s)m\Z | (?!) )  # such a figure, read again without its noun
      | (?(currency) (?: (?<!\s)[mbBT] | lakh\ cr | L\ Cr | [cC]r | L ) | (?!) ) ) \b
    | (?(currency) (?<!\s)[KMB](?=[a-z]{{2}}) | (?!) )  # a lost space, as in "$4Kin"
"""
FIGURE = re.compile(
    rf"""
    (?<![\w.,:/]) (?P<alone>\A)?
    (?:
        (?P<time>{TIME_OF_DAY})
      | (?P<sign>(?<![^\s(\[])[-−+])?
        (?:
            (?P<duration>{DURATION}) (?!\w|[.,:]\d)
          | (?P<currency>{CURRENCY_SIGN}\ ?)?
            (?P<inner>(?(currency)[-−(]|(?!)))?
            (?:
                (?P<digits>\d{{1,3}}(?:[,\u00a0\u202f]\d{{3}})+(?:\.\d+)?
                    | \d\d?(?:,\d\d)+,\d{{3}}(?:\.\d+)? | \d{{1,3}}(?:\.\d{{3}})+,\d+
                    | \d+(?:\.\d+|,\d\d?(?![\d,]))? | \.\d+) (?![.,:]?\d)
              | (?P<words>(?i:(?:{"|".join(TENS)})(?:-(?:{"|".join(SMALL[1:10])}))?
                    | {"|".join(SMALL)}))\b
            )
            (?(inner)\)?)
            (?: (?P<gap>\s?) (?P<scale>{_SCALE}) )?
            (?P<percent>\s?% | [\s-]per\s?cent\b | \s?pct\b)?
            # Letters straight after the digits make a code, unless they are a unit.
            (?(scale) | (?: (?!\w) | (?=(?-x:{UNIT_SYMBOL})(?!\w))
                | (?:(?<=\.\d)|(?<=\.\d\d)) (?=[sCFLVW]\b) ) )
        )
    )
    """,
    re.VERBOSE,
)


def rounded(value: Decimal, places: int, rounding: str = ROUND_HALF_UP) -> Decimal:
    """Halves go away from zero, as in a spreadsheet. Negative places round to tens, hundreds…"""
    return value.quantize(Decimal(1).scaleb(-places), rounding, WIDE_ENOUGH)


def spell(number: int) -> str:
    """A number below 100 in words."""
    if number < len(SMALL):
        return SMALL[number]
    tens, ones = divmod(number, 10)
    return TENS[tens - 2] + (f"-{SMALL[ones]}" if ones else "")


SPELLED = {spell(number): number for number in range(100)}
# Before a noun, these count it.
ARTICLE_COUNTS = {"a": 1, "an": 1, "no": 0}
COLLECTIVES = {"pair": 2, "couple": 2, "trio": 3}


def ordinal(number: int, *, in_words: bool = False) -> str:
    if in_words and number <= len(ORDINALS):
        return ORDINALS[number - 1]
    teens = number % 100 in (11, 12, 13)
    return f"{number}{'th' if teens else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def read_ordinal(word: str) -> int | None:
    if found := re.fullmatch(r"(\d{1,3})(?:st|nd|rd|th)", word):
        return int(found[1])
    return ORDINALS.index(word) + 1 if word in ORDINALS else None


@dataclass(frozen=True, kw_only=True)
class NumberStyle:
    currency: str = ""
    percent: str = ""  # "%" or " percent", as written
    decimals: int = 0
    separator: str = ","
    decimal_mark: str = "."
    groups_in_twos: bool = False  # above the thousands, as in India: 12,68,400
    scale: int = 0  # its place in `scale_names`, from 1; `exponent` gives its size
    scale_names: tuple[str, ...] = SCALE_FAMILIES[0]
    scale_gap: str = " "
    rescales_up: bool = True  # a writer of "$2,347 million" doesn't want "$2.3 billion"
    rescales_down: bool = True  # nor does a writer of "$0.4 million" want "$400 thousand"
    minus: str = "-"  # or "(" for accountants' brackets
    plus: str = ""
    spelled_below: int = 0
    has_leading_zero: bool = True  # a batting average has none: .319
    clock: str = ""  # a duration as written, such as "5:51" or "2h 15m"

    @property
    def exponent(self) -> int:
        """The power of ten that the scale names: 6 for million, 5 for lakh."""
        return _exponents(self.scale_names)[self.scale]

    def print(self, value: Decimal) -> str:
        if self.clock:
            count = int(rounded(value, 0))
            sign = self.minus if count < 0 else self.plus if count else ""
            return sign + print_duration(abs(count), self.clock)
        amount, scale = self._fit(abs(value))
        whole = amount == amount.to_integral_value() and not self.decimals
        if whole and amount < self.spelled_below and value >= 0:
            digits = spell(int(amount))
        else:
            marks = {ord(","): self.separator, ord("."): self.decimal_mark}
            digits = self._grouped(amount).translate(marks)
            digits = digits if self.has_leading_zero or amount >= 1 else digits[1:] or digits
        sign = self.minus if value < 0 else self.plus if value > 0 else ""
        number = f"{self.currency}({digits})" if sign == "(" else sign + self.currency + digits
        return (
            number + (self.scale_gap + self.scale_names[scale - 1] if scale else "") + self.percent
        )

    def _grouped(self, amount: Decimal) -> str:
        if not self.groups_in_twos:
            return f"{amount:,f}"
        whole, mark, fraction = f"{amount:f}".partition(".")
        return re.sub(r"(?<=\d)(?=(?:\d\d)*\d{3}$)", ",", whole) + mark + fraction

    def _fit(self, size: Decimal) -> tuple[Decimal, int]:
        """The amount to print and its scale, which is chosen after rounding."""
        scale = self.scale
        if scale and size:
            while self.rescales_down and scale and self._round(size, scale, exact=True) < 1:
                scale -= 1
            while self.rescales_up and _outgrows(self._round(size, scale), scale, self.scale_names):
                scale += 1
        if not size or (scale == 1 != self.scale and self.scale_names[0].lower() == "thousand"):
            scale = 0  # "$850,000" is how people write it, not "$850 thousand"
        amount = self._round(size, scale)
        if scale < self.scale and amount == amount.to_integral_value():
            amount = rounded(amount, 0)  # a trailing zero would claim precision that isn't there
        return amount, scale

    def _round(self, size: Decimal, scale: int, *, exact: bool = False) -> Decimal:
        amount = size.scaleb(-_exponents(self.scale_names)[scale])
        places = max(self.decimals, 2 if exact else 1 if scale > self.scale else 0)
        while amount and not rounded(amount, places):  # something is never printed as nothing
            places += 1
        return rounded(amount, places)


def _exponents(names: tuple[str, ...]) -> tuple[int, ...]:
    return (0, 5, 7, 12) if names in INDIAN_FAMILIES else (0, 3, 6, 9, 12)


def _outgrows(amount: Decimal, scale: int, names: tuple[str, ...]) -> bool:
    """Whether the amount reaches the next name: 1,000 million, 100 lakh."""
    exponents = _exponents(names)
    return scale < len(names) and amount.scaleb(exponents[scale] - exponents[scale + 1]) >= 1


@dataclass(frozen=True)
class Figure:
    span: Span
    text: str
    value: Decimal
    style: NumberStyle

    @property
    def places(self) -> int:
        """Decimal places of the whole value: -8 for "$4.1 billion"."""
        return self.style.decimals - self.style.exponent

    @property
    def digits(self) -> int:
        """Significant digits. The more there are, the less a match with a cell can be chance."""
        digits = str(int(abs(self.value).scaleb(self.places)))
        return len(digits if self.style.decimals else digits.rstrip("0")) or 1

    @property
    def is_signed(self) -> bool:
        return self.value < 0 or bool(self.style.plus)

    @property
    def is_count(self) -> bool:
        style = self.style
        return not (style.currency or style.percent or style.scale or style.decimals or style.clock)


def find_figures(text: str, within: Span | None = None) -> Iterator[Figure]:
    for found in FIGURE.finditer(text, *(within or (0, len(text)))):
        is_a_unit = found["currency"] and found["digits"] == "000"
        is_too_long = sum(map(str.isdigit, found[0])) > LONGEST_FIGURE
        if not (found["time"] or is_a_unit or is_too_long):
            yield _duration(found) if found["duration"] else _figure(found)


def _duration(found: re.Match[str]) -> Figure:
    sign, clock = found["sign"] or "", found["duration"]
    is_negative = sign not in ("", "+")
    style = NumberStyle(clock=clock, minus=sign if is_negative else "-", plus="+" * (sign == "+"))
    value = Decimal(read_duration(clock))
    return Figure(Span(*found.span()), found[0], -value if is_negative else value, style)


def _figure(found: re.Match[str]) -> Figure:
    digits = found["digits"] or str(SPELLED[found["words"].lower()])
    mark = "," if re.search(r",\d\d?$|\.\d{3},", digits) else "."
    whole, _, fraction = digits.partition(mark)
    separator = re.sub(r"\d", "", whole)[:1] or (
        "" if len(whole) > 3 else {".": ",", ",": "."}[mark]
    )
    amount = Decimal(
        re.sub(r"\D", "", whole) + "." + fraction if fraction else re.sub(r"\D", "", whole)
    )
    names = next(
        (f for f in SCALE_FAMILIES + INDIAN_FAMILIES if found["scale"] in f), SCALE_FAMILIES[0]
    )
    scale = (
        [name.lower() for name in names].index(found["scale"].lower()) + 1 if found["scale"] else 0
    )
    sign = found["sign"] or found["inner"] or ""
    # Below a lakh the two ways of grouping look alike, so the currency or the scale decides.
    is_indian = names in INDIAN_FAMILIES or (found["currency"] or "").startswith(("₹", "Rs"))
    style = NumberStyle(
        currency=found["currency"] or "",
        percent=found["percent"] or "",
        decimals=len(fraction),
        has_leading_zero=bool(whole),
        separator=separator,
        decimal_mark=mark,
        groups_in_twos=bool(re.search(r",\d\d,", whole)) or (is_indian and amount < 10**5),
        scale=scale,
        scale_names=names,
        scale_gap=found["gap"] if scale else " ",
        rescales_up=not _outgrows(amount, scale, names),
        rescales_down=amount >= 1,
        minus=sign if sign not in ("", "+") else "-",
        plus="+" if sign == "+" else "",
        spelled_below=0 if found["digits"] else 10 if amount < 10 else 21 if amount < 21 else 100,
    )
    value = amount * 10**style.exponent * (-1 if sign not in ("", "+") else 1)
    return Figure(Span(*found.span()), found[0], value, style)
