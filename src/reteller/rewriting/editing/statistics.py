"""Leave out the test statistics in brackets, as plain-language summaries of research do."""

from __future__ import annotations

import re
from collections.abc import Iterator

from reteller.language.spans import Edit, Span
from reteller.reading.line import Line
from reteller.rewriting.editing.changes import Change

BRACKETS = re.compile(r" ?\(((?:[^()]|\([^()]*\))*)\)")
STATISTIC = re.compile(
    r"""\b(?: a?[ORH]R | RD | [SW]?MD | Cr?I | S[DE] | IQR | NNT[BH]? | df ) \b [^;]*? \d
      | (?i: confidence[ ]interval | (?:risk|odds|hazard|rate)[ ]ratio | relative[ ]risk
          | (?:mean|risk)[ ]difference | interquartile[ ]range ) [^;]*? \d
      | \b(?: [Pp] (?:[ -]value)? | I[²2] | I\(2\) | Chi[²2] | [Nn] ) [ ]? [=<>≤≥] [ ]? [.\d]""",
    re.VERBOSE,
)
# Beside a statistic, these only say what it rests on.
SAMPLE = re.compile(
    r"(?i)(?:\W*(?:\d[\d,]*|one|two|three|four|five|six|seven|eight|nine|ten)"
    r" (?:stud(?:y|ies)|trials?|RCTs?|participants|patients|women|children|infants|people))+\W*"
)
GRADING = re.compile(r"(?i)\b(?:very )?(?:low|moderate|high)\b[^,;]*(?:evidence|certainty|quality)")


def without_statistics(line: Line) -> Iterator[Change]:
    """What else a bracket holds stays, and so does a grade of the evidence: that is a doubt."""
    for found in BRACKETS.finditer(line.prose, *line.span):
        is_the_claim = re.search(
            r"(?:\b(?:of|was|were|is|are)|[:=,])$", line.prose[: found.start()]
        )
        if STATISTIC.search(found[1]) and found.start() > line.span.start and not is_the_claim:
            kept = [own for item in found[1].split(";") for own in _kept(item.strip())]
            yield (Edit(Span(*found.span()), f" ({'; '.join(kept)})" if kept else ""),)


def _kept(item: str) -> Iterator[str]:
    if not STATISTIC.search(item) and not SAMPLE.fullmatch(item):
        yield item
    elif grading := GRADING.search(item):
        yield grading[0]
    elif figures := re.match(r"[^A-Za-z]*\d%? (?:versus|vs\.?) [^A-Za-z]*\d%?\)?(?=,)", item):
        yield figures[0]
