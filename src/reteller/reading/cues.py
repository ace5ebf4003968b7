"""What the words around a figure say of it: a level or a move, now or before, of when and whom."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from reteller.language.clauses import Kind, Sentence
from reteller.language.segments import BE
from reteller.language.spans import Span
from reteller.reading.context import Context
from reteller.statements.figure_form import FigureForm
from reteller.statements.vocabulary import CUES, HEDGES, MOVES, OCCASIONS, Polar, Sort

PLACING = ("into", "within", "under")
MAKING = ("made", "make", "makes", "making")
JOINERS = (",", "and", "or", "by")


class Move(NamedTuple):
    places: range
    word: Polar


@dataclass(eq=False)
class Cue:
    place: int
    start: int  # of the hedge, if there is one
    span: Span
    form: FigureForm
    nearness: dict[int, float]
    move: Move | None = None  # the word whose amount this is: "rose" in "rose 5%"
    listed_after: Cue | None = None  # the amount before, under the same word
    is_earlier: bool = False  # "from $5", "compared with $5"
    points: int = 0  # 1 for percentage points, 100 for basis points
    period: int | None = None  # places, like all below
    base_period: int | None = None
    is_paired: bool = False  # with one of a list of periods or names
    is_a_change: bool = False  # by its sign, or by its column's header in a table within the text

    @property
    def is_amount(self) -> bool:
        return bool(self.move or self.points or self.is_a_change or self.form.figure.style.plus)


def find_moves(context: Context) -> list[Move]:
    sentence, moves = context.sentence, []
    for start, end, word in MOVES.find(sentence.words):
        compares = word.sort is not Sort.COMPARING or _compares(context, start, end)
        if compares and not _has_another_sense(context, start, end):
            counts = word.down == "less" and sentence.tag(end) == "NNS"
            moves.append(Move(range(start, end), word._replace(down="fewer") if counts else word))
    return moves


def _has_another_sense(context: Context, start: int, end: int) -> bool:
    """ "more than 300", "up until", "fell into", or either way: "increase (decrease)"."""
    sentence, figures = context.sentence, context.mentions.figures
    before, after = sentence.word(start - 1), sentence.word(end)
    hedge = HEDGES.at(sentence.words, start)
    if start in context.mentions.names or (hedge and hedge[0] in figures):
        return True
    if (before, after) == ("(", ")") or "/" in (before, after) or after in PLACING:
        return True
    if sentence.word(start) not in ("up", "down"):
        return False
    is_a_particle = sentence.tag(start) == "RP" and before not in BE
    is_measured = after in ("from", "by", "on") or end in figures
    is_an_idiom = after in ("until", "next", "of", "to") or before in MAKING
    return is_an_idiom or (is_a_particle and not is_measured)


def _compares(context: Context, start: int, end: int) -> bool:
    sentence, figures = context.sentence, context.mentions.figures
    after_amount = any(start in (i + 1, unit.stop) for i, unit in context.units.items())
    if sentence.word(start) in ("over", "under"):
        return (
            after_amount
            and start - 1 in figures
            and sentence.word(end) in ("budget", "target", "plan")
        )
    is_adjective = sentence.tag(start) in ("JJR", "RBR")
    has_object = sentence.tag(end).startswith(("NN", "DT", "PRP$", "JJ", "CD"))
    has_figures_after = sum(place > start for place in figures) > 1  # "fewer faults: 3 against 5"
    is_compared = "than" in sentence.words[end : end + 5] or has_figures_after
    return after_amount or (
        is_compared if is_adjective else has_object or sentence.word(start) == "ahead"
    )


def read_cues(context: Context, moves: list[Move]) -> list[Cue]:
    cues: list[Cue] = []
    for place in context.mentions.figures:
        cue = _cue(context, place)
        cue.move = _move_of(context, cue, moves)
        if not cue.move and cues and cues[-1].move and _continues(context, cues[-1], cue):
            cue.move, cue.is_earlier = cues[-1].move, cues[-1].is_earlier
            restated = context.sentence.word(cue.start - 1) in ("or", "(")
            cue.listed_after = None if restated else cues[-1]
        cues.append(cue)
    _pair_lists(context, cues)
    for cue in cues:
        _date(context, cue)
    return cues


def _cue(context: Context, place: int) -> Cue:
    sentence, figure = context.sentence, context.mentions.figures[place]
    start, hedge = HEDGES.ending_at(sentence.words, place) or (place, None)
    span = sentence.span_of(range(start, place + 1))
    written = " ".join(token.text for token in sentence.tokens[start:place])
    form = FigureForm(figure, hedge, written + " " * (written not in ("", "~")))
    cue = Cue(place, start, span, form, context.nearness(place))
    for name, factor in (("points", 1), ("basis_points", 100)):
        cue.points = factor if CUES[name].at(sentence.words, place + 1) else cue.points
    compared = any(c.kind is Kind.COMPARISON for c in context.clauses[place].lineage())
    after, is_first = context.units[place].stop, place == min(context.mentions.figures)
    last_time = any(CUES["last_time"].at(sentence.words, i) for i in {place + 1, after - 2, after})
    last_time = last_time or (is_first and _opens_with_a_time(sentence))
    cue.is_earlier = compared or last_time or _lead_of(context, place) not in ("", "on", "over")
    is_a_gloss = sentence.word(start - 1) == "(" and start - 2 in context.mentions.figures
    cue.is_a_change = is_a_gloss and figure.is_signed and figure.value < 0  # "27% (-1)"
    return cue


def _opens_with_a_time(sentence: Sentence) -> bool:
    """ "A year earlier," looks back; "Last week," may well be the report's own period."""
    found = CUES["last_time"].at(sentence.words, 0)
    return bool(found and found[1].endswith(("earlier", "ago", "before")))


def _lead_of(context: Context, figure: int) -> str:
    """The word before a figure that holds another against it: "from", "vs", "than"."""
    words = context.sentence.words
    start = (HEDGES.ending_at(words, figure) or (figure,))[0]
    start -= words[max(0, start - 2) : start] == ["than", "the"]
    return (CUES["earlier"].ending_at(words, start) or (0, ""))[1]


def _move_of(context: Context, cue: Cue, moves: list[Move]) -> Move | None:
    sentence = context.sentence
    start = cue.start
    while (
        OCCASIONS["intensifiers"].at(sentence.words, start - 1) or sentence.word(start - 1) == "a"
    ):
        start -= 1
    link = sentence.word(start - 1)
    after = range(cue.place + 1, max(context.units[cue.place].stop, cue.place + 2) + 1)
    for move in moves:
        is_noun = sentence.tag(move.places[0]).startswith("NN")
        if not move.word.sign:
            continue
        if move.word.sort is not Sort.COMPARING and move.places.stop == start:
            return move
        follows = is_noun or (
            move.word.sort is not Sort.PLAIN and sentence.tag(move.places[0]) != "VBD"
        )
        if move.places[0] in after and follows and sentence.word(after[0]) not in ("of", "(", ","):
            return move
    earlier = [m for m in moves if m.places.stop < start and m.word.sign]
    if not earlier:
        return None
    move, clause = earlier[-1], context.clauses[cue.place]
    gap = range(move.places.stop, start - 1)
    if link == "by":
        holder = clause.around(Kind.CLAUSE, Kind.PARTICIPLE)
        return move if holder in context.clauses[move.places[0]].lineage() else None
    is_noun = sentence.tag(move.places[0]).startswith("NN")
    unbroken = not any(i in context.mentions.figures for i in gap) and len(gap) <= 6
    return move if is_noun and unbroken and (link in BE or link == "of") else None


def _continues(context: Context, before: Cue, cue: Cue) -> bool:
    """ "rose $5, or 3%"; "rose 11% in Q2, and 10% for the half"."""
    sentence = context.sentence
    between = range(before.place + 1, cue.start)
    if not between or sentence.word(cue.start - 1) not in (*JOINERS, "("):
        return False
    is_level = any(sentence.word(i) == "to" or sentence.tokens[i].is_finite for i in between)
    ahead = sentence.tag(context.units[cue.place].stop)
    return not is_level and ahead != "VBD" and sentence.word(cue.place + 1) != "of"


def _runs(sentence: Sentence, places: Collection[int], ends: dict[int, int]) -> Iterator[list[int]]:
    """Lists such as "2015, 2014, and 2013"."""
    run: list[int] = []
    joined = False
    for place in sorted(places):
        between = sentence.words[ends.get(run[-1], run[-1] + 1) : place] if run else []
        between = [w for w in between if w not in ("fiscal", "the") and not HEDGES.at([w], 0)]
        if run and (joined or not between or not set(between) <= {",", "and"}):
            yield from [run] if joined else []
            run, between = [], []
        run.append(place)
        joined = "and" in between
    yield from [run] if joined else []


def _pair_lists(context: Context, cues: list[Cue]) -> None:
    sentence, mentions = context.sentence, context.mentions
    by_place = {cue.place: cue for cue in cues}
    ends = {place: unit.stop for place, unit in context.units.items()}
    partners = [*_runs(sentence, mentions.periods, {}), *_runs(sentence, mentions.names, {})]
    for run in _runs(sentence, mentions.figures, ends):
        fitting = [p for p in partners if len(p) == len(run) and not run[0] < p[0] < run[-1]]
        if not fitting:
            continue
        partner = min(fitting, key=lambda p: abs(p[0] - run[-1]))
        shared = dict.fromkeys(context.units[run[-1]], 1.0)
        for place, own in zip(run, partner, strict=True):
            cue = by_place[place]
            cue.is_paired, cue.is_earlier = True, by_place[run[0]].is_earlier
            cue.nearness = (
                by_place[run[0]].nearness | shared | dict.fromkeys(partner, 0.0) | {own: 1.0}
            )
            cue.period = own if own in mentions.periods else None


def is_base_period(context: Context, place: int) -> bool:
    """ "from 2023", "than in May", "compared with the first quarter"."""
    sentence = context.sentence
    start = place
    while sentence.word(start - 1) in ("the", "fiscal", "in", "of", "year", "same", "period"):
        start -= 1
    lead = CUES["earlier"].ending_at(sentence.words, start)
    if lead and lead[1] in ("on", "over"):
        return context.mentions.periods[place].period().days > 1
    return bool(lead) or _is_compared(context, place)


def _is_compared(context: Context, place: int) -> bool:
    """What follows "compared with" in a predicate is of the earlier time, commas or not."""
    clause = context.clauses[place]
    parts = [*clause.lineage(), *clause.around(Kind.PREDICATE).walk()]
    return any(part.kind is Kind.COMPARISON and part.lead < place for part in parts)


def _date(context: Context, cue: Cue) -> None:
    periods, figures = context.mentions.periods, context.mentions.figures

    def is_remark(place: int) -> bool:
        """The April of "fell to 80, reversing April's gain"."""
        return place > cue.place and context.sentence.tag(place + 1) == "POS"

    owners = {}  # the figure that a period comes straight after
    for place in periods:
        owner = max((i for i in figures if i < place), default=None)
        if owner is not None and context.nearness(owner)[place] > 0.6 and not is_remark(place):
            owners[place] = owner
    bases = [i for i in periods if is_base_period(context, i) or _is_from(context, owners.get(i))]
    reach = context.clauses[cue.place].around(Kind.PREDICATE).places
    # In "up 1% on May and 6% on a year earlier", each amount has its own base.
    end = min((i for i in figures if i > cue.place), default=len(context.clauses))
    says_when = any(CUES["last_time"].find(context.sentence.words[cue.place : end]))
    in_reach = [i for i in bases if i in reach]
    shared = None if says_when else next(iter(in_reach), None)
    cue.base_period = next((i for i in in_reach if cue.place < i < end), shared)
    if cue.period is not None:
        return
    own = [
        i
        for i, owner in owners.items()
        if owner == cue.place and (cue.is_earlier or i not in bases)
    ]
    if own or cue.is_earlier:
        later = [i for i in bases if i in reach and i > cue.place and _is_compared(context, i)]
        cue.period = next(iter([*own, *later]), None)
        cue.base_period = None
        return
    free = [i for i in periods if i not in bases and cue.nearness[i] > 0.1 and not is_remark(i)]
    cue.period = max(free, key=lambda i: (i in reach, cue.nearness[i]), default=None)


def _is_from(context: Context, figure: int | None) -> bool:
    return figure is not None and _lead_of(context, figure) in ("from", "vs", "vs.", "than")
