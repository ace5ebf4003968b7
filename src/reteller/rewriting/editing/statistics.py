"""Leave out the test statistics in brackets, as plain-language summaries of research do."""

from __future__ import annotations

import re
from collections.abc import Iterator

from reteller.language.spans import Edit, Span
from reteller.reading.line import Line
from reteller.rewriting.editing.changes import Change
from reteller.rewriting.guard.words import NEGATION, marker_kinds

BRACKETS = re.compile(r" ?\(((?:[^()]|\([^()]*\))*)\)")
SEPARATOR = re.compile(r"(; ?|, )(?![^()]*\))")
NUMBER = r"[-−‐–+]?\ ?(?:\d[\d,]*(?:\.\d+)?|\.\d+)"
UNIT = r"(?:%|\ (?:[mck]?[glm]|mmol/L|mmHg|hr|(?:second|minute|hour|day|week|point)s))?"
INTERVAL = rf"""\d\d\ ?%\ ?(?:(?i:confidence[ ]interval)(?:\ [(\[]CI[)\]])?|Cr?I) [ :=,]*
    (?P<low>{NUMBER}){UNIT} \ ?(?:to|[-–])\ ? (?P<high>{NUMBER}){UNIT}"""
RATIO = r"a?[ORH]R|(?i:(?:risk|odds|hazard|rate)[ ]ratio|relative[ ]risk)"
EFFECT = rf"""(?i:(?:adjusted|average|pooled|typical|peto|weighted|standardi[sz]ed)\ )*
    (?:{RATIO}|RD|[SW]?MD|S[DE]|NNT[BH]?|(?i:(?:mean|risk)[ ]difference))
    (?:\ [(\[][A-Za-z]+[)\]])? [ :=]* {NUMBER}{UNIT}"""
CHANCE = rf"[Pp](?:[ -]value)?\ ?(?P<side>[=<>≤≥])\ ?(?P<chance>{NUMBER})"
FIT = rf"(?:I[²2]|I\(2\)|Chi[²2]|df)(?:\ statistic)?\ ?[=<>]\ ?{NUMBER}%?"
SAMPLE = rf"""[Nn]\ ?=\ ?{NUMBER} |
    (?:\ ?(?:\d[\d,]*|one|two|three|four|five|six|seven|eight|nine|ten)
    \ (?:stud(?:y|ies)|trials?|RCTs?|participants|patients|women|children|infants|people))+"""
# "SD 40" or "3 trials" may be anything, unless one of these stands beside it.
TEST = re.compile(rf"{INTERVAL} | {CHANCE} | {FIT}", re.VERBOSE)
STATISTIC = re.compile(
    rf"(?:{EFFECT}\ )? [(\[]? (?:{TEST.pattern}) [)\]]? | {EFFECT} | {SAMPLE}", re.VERBOSE
)
SIGNIFICANT = 0.05


def without_statistics(line: Line) -> Iterator[Change]:
    """Only a piece that is nothing but a statistic goes. What else a bracket holds stays."""
    outside = BRACKETS.sub("", line.span.of(line.prose))
    is_hedged = not marker_kinds(outside).isdisjoint([NEGATION, "a doubt"])
    for found in BRACKETS.finditer(line.prose, *line.span):
        before = line.prose[line.span.start : found.start()]
        is_the_claim = not before or re.search(r"(?:\b(?:of|was|were|is|are)|[:=,])$", before)
        if (
            is_the_claim
            or not TEST.search(found[1])
            or (_is_inconclusive(found[1]) and not is_hedged)
        ):
            continue
        parts = ["", *SEPARATOR.split(found[1])]
        pieces = zip(parts[::2], parts[1::2], strict=True)
        kept = "".join(mark + own for mark, own in pieces if not STATISTIC.fullmatch(own.strip()))
        # Half a statistic would be worse than the whole.
        if not TEST.search(kept) and not re.search(EFFECT, kept, re.VERBOSE):
            yield (Edit(Span(*found.span()), f" ({kept.lstrip(';, ')})" if kept else ""),)


def _is_inconclusive(statistics: str) -> bool:
    """An interval that allows for no effect, or a large p, is all that casts doubt on the claim."""
    no_effect = 1 if re.search(rf"\b(?:{RATIO})\b", statistics) else 0
    for test in TEST.finditer(statistics):
        if test["low"] and _value(test["low"]) <= no_effect <= _value(test["high"]):
            return True
        if test["chance"] and (test["side"] in ">≥" or _value(test["chance"]) > SIGNIFICANT):
            return True
    return False


def _value(number: str) -> float:
    return float(re.sub("[−‐–]", "-", re.sub("[ ,]", "", number)))
