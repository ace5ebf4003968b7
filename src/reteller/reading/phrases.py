"""The set phrases of runs, records and odds, whose numbers and dates are not figures."""

from __future__ import annotations

import re
from collections.abc import Iterator

from reteller.language.dates import find_periods
from reteller.language.numbers import ORDINALS, SMALL
from reteller.language.spans import Span

_NTH = rf"(?:{'|'.join(ORDINALS[1:])}|eleventh|twelfth|\d+(?:nd|rd|th|st))"
_N = rf"(?:{'|'.join(SMALL[2:])}|\d\d?)"
_UNIT = r"(?:day|week|month|quarter|year|time)"
_STRAIGHT = r"(?:straight|consecutive|successive)"
_IN_A_ROW = r"(?:in a row|running|in succession|on the trot|straight)"
_OWNER = r"(?:(?:the|a|its|their|our|his|her) )"
_OFTEN = rf"(?:(?:daily|weekly|monthly|quarterly|annual|yearly|{_UNIT}-on-{_UNIT}) )?"
_NOUN = rf"{_OFTEN}(?:{_UNIT} of )?(?P<noun>[a-z]+)"
_LENGTH = rf"(?:in|for) (?:the (?:past|last) )?(?:at least |over )?{_N} {_UNIT}s"
RUNS = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"\bfor {_OWNER}?{_NTH} (?:{_STRAIGHT} {_UNIT}|{_UNIT} {_IN_A_ROW})\b",
        rf"\b(?:for )?{_N} (?:{_STRAIGHT} {_UNIT}s|{_UNIT}s {_IN_A_ROW})\b(?! of)",
        rf"\bfor the first time (?:{_LENGTH}|(?P<since>since ))",
        rf"\b{_OWNER}?{_NTH} {_STRAIGHT} {_NOUN}\b",
        rf"\b{_OWNER}?{_NTH} {_NOUN} {_IN_A_ROW}\b",
        rf"\b{_OWNER}?first {_NOUN} (?:{_LENGTH}|(?P<since>since ))",
    )
]
_EXTREME = r"(?:[a-z]+est|best|worst|most|least|record|high|low|peak)"
REACH = re.compile(
    rf"""\b{_EXTREME}\b[^,.;:()]{{0,45}}?[ ](?P<reach>
        (?P<since>since[ ](?!(?:\w+[ ]){{1,2}}began)) | {_LENGTH.replace(" ", "[ ]")}
      | ever\b | on[ ]record\b | yet\b
      | to[ ]date\b | (?:so[ ]far[ ])?(?:this|of[ ]the)[ ](?:year|season)(?:[ ]so[ ]far)?\b
      | so[ ]far\b
      | (?:in|of|for)[ ](?:the[ ](?:past|last)|a|over[ ]a|at[ ]least[ ]a)[ ]year\b
      | in[ ]the[ ]series\b
      | (?:since[ ](?:\w+[ ]){{1,2}}began|in[ ]records[ ]going[ ]back)
        (?:[ ](?:in|to)[ ][^,.;:()]+)? )""",
    re.I | re.X,
)
COUNTED_REACH = re.compile(rf"\b(?P<reach>{_N})-{_UNIT} (?:high|low|peak)\b", re.I)
ODDS = re.compile(
    rf"(?<![\d.,$£€])\b(?:{'|'.join(SMALL[1:10])}|\d) in "
    rf"(?:every )?(?:{'|'.join(SMALL[2:])}|twenty|10)\b"
    rf"(?![-.,]?\d| (?:{_UNIT}|hour|minute|game|match|start))",
    re.I,
)
_BEFORE_A_DATE = re.compile(r"(?:(?:the|week|of|ending|ended|to|last|w/e|w/c|fiscal) )*")


def find_runs(prose: str, sentence: Span) -> Iterator[tuple[Span, Span | None]]:
    """Each phrase, with its noun if it has one: the "rise" of "a third straight rise"."""
    taken: list[Span] = []
    for pattern in RUNS:
        for found in pattern.finditer(prose, *sentence):
            span = _with_its_date(prose, found, Span(*found.span()), sentence)
            if span and not any(map(span.overlaps, taken)):
                taken.append(span)
                yield span, Span(*found.span("noun")) if "noun" in pattern.groupindex else None


def find_reaches(prose: str, sentence: Span) -> Iterator[tuple[Span, Span]]:
    """Each record's word, with what says how far back it reaches."""
    for found in REACH.finditer(prose, *sentence):
        if reach := _with_its_date(prose, found, Span(*found.span("reach")), sentence):
            lead = Span(found.start(), reach.start)
            words = list(re.finditer(rf"\b{_EXTREME}\b", lead.of(prose), re.I))
            yield Span(*(lead.start + at for at in words[-1].span())), reach
    for found in COUNTED_REACH.finditer(prose, *sentence):
        yield (
            Span(found.start() + found[0].rindex(" ") + 1, found.end()),
            Span(*found.span("reach")),
        )


def _with_its_date(prose: str, found: re.Match[str], span: Span, sentence: Span) -> Span | None:
    if not found.groupdict().get("since"):
        return span
    dates = find_periods(prose, Span(span.end, sentence.end))
    if dates and _BEFORE_A_DATE.fullmatch(prose, span.end, dates[0].span.start):
        return span.through(dates[0].span)
    return None
