"""What the words around a figure say of it: a level or a move, now or before, of when and whom."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from reteller.language.clauses import Kind, Sentence
from reteller.language.spans import Span
from reteller.language.words import BE
from reteller.reading.line import Line
from reteller.reading.moves import Move
from reteller.statements.figure_form import FigureForm
from reteller.statements.vocabulary import CUES, HEDGES, INTENSIFIERS, Sense

JOINERS = (",", "and", "or", "by")


@dataclass(eq=False)
class Cue:
    place: int
    start: int  # of the hedge, if there is one
    span: Span
    form: FigureForm
    move: Move | None = None  # the word whose amount this is: "rose" in "rose 5%"
    is_listed: bool = False  # after another amount, under the same word
    is_earlier: bool = False  # "from $5", "compared with $5"
    points: int = 0  # 1 for percentage points, 100 for basis points
    period: int | None = None  # places, like all below
    base_period: int | None = None
    partners: tuple[int, ...] = ()  # a list of periods or names that its own list is paired with
    partner: int | None = None  # its own among them
    is_a_change: bool = False  # by its sign, or by its column's header in a table within the text

    @property
    def is_amount(self) -> bool:
        return bool(self.move or self.points or self.is_a_change or self.form.figure.style.plus)


def read_cues(line: Line, moves: list[Move]) -> list[Cue]:
    cues: list[Cue] = []
    for place in line.figures:
        cue = _cue(line, place)
        cue.move = _move_of(line, cue, [move for move in moves if not move.is_a_bound])
        if not cue.move and cues and cues[-1].move and _continues(line, cues[-1], cue):
            cue.move, cue.is_earlier = cues[-1].move, cues[-1].is_earlier
            cue.is_listed = line.sentence.word(cue.start - 1) not in ("or", "(")  # else restated
        cues.append(cue)
    _pair_lists(line, cues)
    for cue in cues:
        _date(line, cue)
    return cues


def _cue(line: Line, place: int) -> Cue:
    sentence, figure = line.sentence, line.figures[place]
    start, hedge = HEDGES.ending_at(sentence.words, place) or (place, None)
    span = sentence.span_of(range(start, place + 1))
    written = " ".join(token.text for token in sentence.tokens[start:place])
    form = FigureForm(figure, hedge, written + " " * (written not in ("", "~")))
    cue = Cue(place, start, span, form)
    for name, factor in (("points", 1), ("basis_points", 100)):
        cue.points = factor if CUES[name].at(sentence.words, place + 1) else cue.points
    compared = any(c.kind is Kind.COMPARISON for c in line.clauses[place].lineage())
    after, is_first = line.units[place].stop, place == min(line.figures)
    last_time = any(CUES["last_time"].at(sentence.words, i) for i in {place + 1, after - 2, after})
    last_time = last_time or (is_first and _opens_with_a_time(sentence))
    is_recalled = line.hints(range(line.segment(place).start, place)) & {"previous", "year_ago"}
    last_time = last_time or bool(is_recalled and sentence.word(start - 1) == "of")
    cue.is_earlier = compared or last_time or _lead_of(line, place) not in ("", "on", "over")
    is_a_gloss = sentence.word(start - 1) == "(" and start - 2 in line.figures
    cue.is_a_change = is_a_gloss and figure.is_signed and figure.value < 0  # "27% (-1)"
    return cue


def _opens_with_a_time(sentence: Sentence) -> bool:
    """ "A year earlier," looks back; "Last week," may well be the report's own period."""
    found = CUES["last_time"].at(sentence.words, 0)
    return bool(found and found[1].endswith(("earlier", "ago", "before")))


def _lead_of(line: Line, figure: int) -> str:
    """The word before a figure that holds another against it: "from", "vs", "than"."""
    words = line.sentence.words
    start = (HEDGES.ending_at(words, figure) or (figure,))[0]
    start -= words[max(0, start - 2) : start] == ["than", "the"]
    return (CUES["earlier"].ending_at(words, start) or (0, ""))[1]


def _move_of(line: Line, cue: Cue, moves: list[Move]) -> Move | None:
    sentence = line.sentence
    start = cue.start
    while INTENSIFIERS.at(sentence.words, start - 1) or sentence.word(start - 1) == "a":
        start -= 1
    link = sentence.word(start - 1)
    end = line.units[cue.place].stop
    if sentence.word(end) == "(" and ")" in sentence.words[end : end + 5]:  # "$5 (or 2%) over"
        end = sentence.words.index(")", end) + 1
    after = range(cue.place + 1, max(end, cue.place + 2) + 1)
    for move in moves:
        is_noun = sentence.tag(move.places[0]).startswith("NN")
        if not move.word.sign:
            continue
        if not move.word.compares and move.places.stop == start:
            return move
        is_a_verb = sentence.tag(move.places[0]).startswith("VB")
        follows = (
            is_noun
            or move.word.up == "up"
            or (move.word.sense is not Sense.PLAIN and not is_a_verb)
        )
        between = sentence.words[cue.place + 1 : move.places[0]]
        is_apart = {"of", ",", "and", ":"} & set(between) or between.count("(") > between.count(")")
        is_apart = is_apart or any(
            token.is_finite for token in sentence.tokens[cue.place + 1 : move.places[0]]
        )
        if move.places[0] in after and follows and not is_apart:
            return move
    earlier = [m for m in moves if m.places.stop < start and m.word.sign]
    if not earlier:
        return None
    move, clause = earlier[-1], line.clauses[cue.place]
    gap = range(move.places.stop, start - 1)
    if link == "by":
        holder = clause.around(Kind.CLAUSE, Kind.PARTICIPLE)
        return move if holder in line.clauses[move.places[0]].lineage() else None
    is_noun = sentence.tag(move.places[0]).startswith("NN") or move.word.sense is Sense.VALUING
    unbroken = len(gap) <= 6 and not any(
        i in line.figures or sentence.word(i) == "than" for i in gap
    )
    return move if is_noun and unbroken and (link in BE or link == "of") else None


def _continues(line: Line, before: Cue, cue: Cue) -> bool:
    """ "rose $5, or 3%"; "rose 11% in Q2, and 10% for the half"."""
    sentence = line.sentence
    between = range(before.place + 1, cue.start)
    if not between or sentence.word(cue.start - 1) not in (*JOINERS, "("):
        return False
    is_level = any(sentence.word(i) == "to" or sentence.tokens[i].is_finite for i in between)
    ahead = sentence.tag(line.units[cue.place].stop)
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


def _pair_lists(line: Line, cues: list[Cue]) -> None:
    sentence = line.sentence
    by_place = {cue.place: cue for cue in cues}
    ends = {place: unit.stop for place, unit in line.units.items()}
    partners = [*_runs(sentence, line.periods, {}), *_runs(sentence, line.names, {})]
    for run in _runs(sentence, line.figures, ends):
        fitting = [p for p in partners if len(p) == len(run) and not run[0] < p[0] < run[-1]]
        if not fitting:
            continue
        partner = min(fitting, key=lambda p: abs(p[0] - run[-1]))
        for place, own in zip(run, partner, strict=True):
            cue = by_place[place]
            cue.is_earlier = by_place[run[0]].is_earlier
            cue.partners, cue.partner = tuple(partner), own
            cue.period = own if own in line.periods else None


def is_base_period(line: Line, place: int) -> bool:
    """ "from 2023", "than in May", "compared with the first quarter"."""
    sentence = line.sentence
    start = place
    while sentence.word(start - 1) in ("the", "fiscal", "in", "of", "year", "same", "period"):
        start -= 1
    lead = CUES["earlier"].ending_at(sentence.words, start)
    if lead and lead[1] in ("on", "over"):
        return line.periods[place].period().days > 1
    return bool(lead) or _is_compared(line, place)


def _is_compared(line: Line, place: int) -> bool:
    """What follows "compared with" in a predicate is of the earlier time, commas or not."""
    clause = line.clauses[place]
    parts = [*clause.lineage(), *clause.around(Kind.PREDICATE).walk()]
    return any(part.kind is Kind.COMPARISON and part.lead < place for part in parts)


def _date(line: Line, cue: Cue) -> None:
    figures = line.figures
    periods = [place for place in line.periods if not opens_a_date(line, place - 2)]

    def is_remark(place: int) -> bool:
        """The April of "fell to 80, reversing April's gain"."""
        return place > cue.place and line.sentence.tag(place + 1) == "POS"

    owners = {}  # the figure that a period comes straight after
    for place in periods:
        owner = max((i for i in figures if i < place), default=None)
        if owner is not None and line.is_beside(owner, place) and not is_remark(place):
            owners[place] = owner
    bases = [i for i in periods if is_base_period(line, i) or _is_from(line, owners.get(i))]
    reach = line.clauses[cue.place].around(Kind.PREDICATE).places
    # In "up 1% on May and 6% on a year earlier", each amount has its own base.
    end = min((i for i in figures if i > cue.place), default=len(line.clauses))
    says_when = any(CUES["last_time"].find(line.sentence.words[cue.place : end]))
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
        later = [i for i in bases if i in reach and i > cue.place and _is_compared(line, i)]
        cue.period = next(iter([*own, *later]), None)
        cue.base_period = None
        return
    taken = [i for i in periods if i in bases or is_remark(i) or line.clauses[i].kind is Kind.CAUSE]
    free = [
        i for i in periods if i not in taken and (i < cue.place or i in reach or i not in owners)
    ]
    cue.period = max(free, key=lambda i: (i in reach, -abs(i - cue.place)), default=None)


def opens_a_date(line: Line, place: int) -> bool:
    """The 6 of "between 6 and 10 October", which is neither a cell nor a constant."""
    figure, end = line.figures.get(place), line.periods.get(place + 2)
    if not figure or not end or line.sentence.word(place + 1) not in ("and", "to", "-", "–"):
        return False
    is_a_day = end.text[0].isdigit() and end.period().days == 1
    return is_a_day and figure.text.isdigit() and figure.value < 31


def _is_from(line: Line, figure: int | None) -> bool:
    return figure is not None and _lead_of(line, figure) in ("from", "vs", "vs.", "than")
