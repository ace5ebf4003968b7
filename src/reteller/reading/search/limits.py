"""What a text states of its queries: thresholds, ranges, windows and lengths of period."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from reteller.language.numbers import SPELLED, Figure, find_figures
from reteller.language.words import stem
from reteller.reading.cues import Cue
from reteller.reading.line import Line
from reteller.reading.search.groupings import Bound
from reteller.statements.vocabulary import CUE_STEMS, HEDGES, MOVES, Hedge
from reteller.tables.records import Grain

MOST_BOUNDS = 6  # ranges that a text states; later ones are not tried
MOST_THRESHOLDS = 6  # likewise
MOST_LENGTHS = 3  # of windows, likewise
COMPARISONS = {Hedge.OVER: ">", Hedge.UNDER: "<", Hedge.AT_LEAST: ">=", Hedge.AT_MOST: "<="}
OR_MORE = re.compile(
    r"[^\d,.;]{0,12}? or (?:(more|over|above|longer|higher)|less|fewer|below|under)\b|(\+)"
)
RANGE = re.compile(r"(?<![\d.,/-])(\d{1,4}) ?(?:[-–]|to) ?(\d{1,4})(?![\d/-]|[.,]\d)")
WINDOW = re.compile(r"\b(\d\d?|[a-z]+)[ -](?:day|week|month|quarter|year)s?\b", re.I)
GRAINS: dict[str, Grain] = {
    "today": "day", "yesterday": "day", "daily": "day", "week": "week", "weekly": "week",
    "month": "month", "monthly": "month", "quarter": "quarter", "quarterly": "quarter",
}  # fmt: skip


class Threshold(NamedTuple):
    value: Decimal
    is_percent: bool
    where: str  # "in the sentence", "in the paragraph", "elsewhere", or "zero"
    comparison: str = ""  # if a hedge says: ">=" for "at least"
    is_a_target: bool = False  # by the words around it


def bounds_in(lines: Sequence[Line]) -> list[Bound]:
    return list(dict.fromkeys(bound for line in lines for bound in _bounds(line)))[:MOST_BOUNDS]


def _bounds(line: Line) -> Iterator[Bound]:
    for found in RANGE.finditer(line.prose, *line.span):
        if (low := Decimal(found[1])) < (high := Decimal(found[2])):
            yield Bound(((">=", low), ("<=", high)), found.groups())
    for figure in find_figures(line.prose, line.span):
        hedge = HEDGES.ending_at(line.sentence.words, line.sentence.place_of(figure.span.start))
        comparison = _or_more(line, figure) or (hedge and COMPARISONS.get(hedge[1]))
        is_within = line.sentence.word(line.sentence.place_of(figure.span.start) - 1) == "within"
        if comparison := comparison or "<=" * is_within:
            yield Bound(((comparison, figure.value),), (str(figure.value),))


def _or_more(line: Line, figure: Figure) -> str:
    """The comparison that words after a figure of this sentence make, if any."""
    is_its_own = line.span.holds(figure.span)
    tail = OR_MORE.match(line.prose, figure.span.end, line.span.end) if is_its_own else None
    return (">=" if any(tail.groups()) else "<=") if tail else ""


def thresholds_for(line: Line, place: int, lines: Sequence[Line]) -> list[Threshold]:
    """The figures that the rows of a count may be held against, the nearest first."""
    earlier = lines[: lines.index(line) + 1][::-1]
    found: dict[Decimal, Threshold] = {}
    for other in earlier[:40]:
        same = "in the paragraph" if other.block is line.block else "elsewhere"
        for at, figure in other.figures.items():
            is_bracketed = other.sentence.word(at - 1) == "(" or other.sentence.word(at - 1) == "at"
            is_the_whole = other is line and place < at <= place + 3  # "four of our six"
            if (
                (other is not line or at != place)
                and not (is_the_whole and line.sentence.word(place + 1) == "of")
                and not is_bracketed
                and is_a_threshold(other, at)
            ):
                where = "in the sentence" if other is line else same
                hedge = HEDGES.ending_at(other.sentence.words, at) if other is line else None
                comparison = COMPARISONS.get(hedge[1], "") if hedge else _or_more(line, figure)
                is_a_target = "target" in other.hints(other.segment(at))
                is_percent = bool(figure.style.percent)
                threshold = Threshold(figure.value, is_percent, where, comparison, is_a_target)
                found.setdefault(figure.value, threshold)
    return [threshold for threshold in found.values() if threshold.value][:MOST_THRESHOLDS]


def is_a_threshold(line: Line, place: int) -> bool:
    words, segment = line.sentence.words, line.segment(place)
    hedge = HEDGES.ending_at(words, place)
    near = range(max(segment.start, place - 4), min(segment.stop, place + 5))
    moves = (MOVES.ending_at(words, end) for end in (place, place - 1, place - 2) if end > 0)
    is_compared = any(move and move[1].compares for move in moves) or words[place - 1] == "than"
    return (
        bool(hedge and hedge[1] in COMPARISONS)
        or is_compared
        or bool(line.hints(near) & {"target", "bound"})
    )


def is_called_a_target(line: Line, cue: Cue) -> bool:
    """ "our 5% ceiling", "a standard of 126"."""
    sentence = line.sentence
    place = cue.start - 2 if sentence.word(cue.start - 1) == "of" else cue.place + 1
    is_a_noun = sentence.tag(place) == "NN" and not sentence.tag(place + 1).startswith("NN")
    is_a_label = place >= 0 and is_a_noun and bool(line.meanings[place])
    return is_a_noun and "target" in line.hints(range(place, place + 1)) and not is_a_label


def may_be_constant(line: Line, cue: Cue) -> bool:
    """In news, a figure that stayed would be stale, unless it is a bar or describes something."""
    sentence, place, figure = line.sentence, cue.place, cue.form.figure
    if sentence.words[place + 1 : place + 4] in (["of", "the", "last"], ["of", "the", "past"]):
        return False
    is_a_bar = "target" in line.hints(line.segment(place)) or is_a_threshold(line, place)
    counts_the_subject = line.subject(place)[:1] == range(place, place + 1) and figure.is_count
    is_its_own_bar = cue.form.hedge or "target" in line.hints(line.units[place])
    if counts_the_subject and line.has_a_past_verb and not line.is_standing and not is_its_own_bar:
        return False
    if (line.is_standing and not line.labels) or line.marks.parts(place)["fixed"] > 0.1:
        return True
    is_news = line.marks.parts(place)["outside"] > 0.5 and not is_a_bar
    if cue.is_amount or figure.text.lower() == "one" or is_news:
        return False
    tags = [token.word if token.word in ("has", "have") else token.tag for token in sentence.tokens]
    is_perfect = not {("has", "VBN"), ("have", "VBN")}.isdisjoint(pairwise(tags))
    is_past = bool(line.labels) or is_perfect or line.has_a_past_verb
    is_a_bar &= "mean" not in line.hints(range(line.segment(place).start, place))
    before, after = sentence.word(place - 1), sentence.word(place + 1)
    is_a_base = before == "per" or sentence.words[place - 2 : place] == ["out", "of"]
    describes = (
        before in ("the", "our", "its", "their", "your", "all", "-")
        or after == "-"
        or stem(after) in CUE_STEMS["durations"]
        or sentence.tag(place - 1).startswith("NN")
    )
    is_small = figure.is_count and figure.value < 1000
    return is_a_bar or is_a_base or not is_past or (describes and is_small)


def lengths_in(lines: Sequence[Line]) -> list[int]:
    """Of windows such as "the last three months" and "the 4-week average"."""
    found = (
        match[1].lower() for line in lines for match in WINDOW.finditer(line.prose, *line.span)
    )
    lengths = (int(word) if word.isdigit() else SPELLED.get(word) for word in found)
    return list(dict.fromkeys(filter(None, lengths)))[:MOST_LENGTHS]


def grains_in(lines: Sequence[Line]) -> set[Grain]:
    by_length: dict[tuple[int, int], Grain] = {(1, 0): "month", (3, 0): "quarter", (0, 7): "week"}
    words = (
        stem(word) if word.endswith("s") else word for line in lines for word in line.sentence.words
    )
    periods = [m.period() for line in lines for m in line.periods.values() if not m.is_weekday]
    grains = {GRAINS[word] for word in words if word in GRAINS}
    grains |= {by_length[period.length] for period in periods if period.length in by_length}
    if periods and not grains:
        grains.add("year" if all(period.months == 12 for period in periods) else "day")
    return grains
