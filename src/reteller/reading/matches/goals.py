"""Goals that are told one by one, with their minutes. Each keeps its turn: first, second, third."""

from __future__ import annotations

from decimal import Decimal

from reteller.query.labels import CellText
from reteller.query.measures import CellValue, Constant, difference
from reteller.query.queries import Measure
from reteller.reading.matches.figures import say_count
from reteller.reading.matches.line import PAUSES, Line
from reteller.reading.matches.match import Entity, column_named
from reteller.statements.goal import Goal
from reteller.statements.name import Name
from reteller.tables.matches.people import LEAD, SCORER, SIDE, WHEN

FULL_TIME = Constant(Decimal(90))
LATER = ("before", "after", "when", "with", "until")


def read_goals(line: Line) -> None:
    match, sentence = line.match, line.sentence
    for place, number in line.numbers.items():
        unit = place + 1 + (sentence.word(place + 1) == "-")
        if not sentence.word(unit).startswith("minute") or not line.is_free([place]):
            continue
        is_from_time = line.words[unit + 1 : unit + 3] == ["from", "time"]
        for at, goal in _candidates(line, place):
            minute: Measure | None = match.cell_named(goal, WHEN)
            minute = difference(FULL_TIME, minute) if minute and is_from_time else minute
            if minute and match.value(minute) == number.value and _say(line, at, goal, place):
                say_count(line, place, minute)
                line.settled.add(unit)
                break


def _candidates(line: Line, place: int) -> list[tuple[int, Entity]]:
    """The places of the names that have a goal, the nearest first, with each of those goals."""
    match = line.match
    return [
        (at, goal)
        for at in sorted(line.mentions, key=lambda at: (at > place, abs(at - place)))
        for goal in match.goals
        if line.is_free([at])
        and match.value(match.text_named(goal, SCORER)) == line.mentions[at].entity.row.label
    ]


def _say(line: Line, at: int, goal: Entity, minute: int) -> bool:
    """The words from the scorer's name to the minute give way to what the goal did."""
    match, sentence = line.match, line.sentence
    opening = minute - (sentence.word(minute - 1) == "the")
    opening -= sentence.word(opening - 1) in ("in", "on", "after")
    ends = (i for i in range(at + 1, len(line.words)) if line.words[i] in (*PAUSES, *LATER))
    end = min(next(ends, len(line.words)), opening if opening > at else len(line.words))
    scorer, side, lead = (column_named(goal.sheet, label) for label in (SCORER, SIDE, LEAD))
    if end <= at + 1 or not sentence.tag(at + 1).startswith("VB") or not (scorer and side and lead):
        return False
    role = match.role(goal)
    name, mention = CellText(goal.sheet, role, scorer), line.mentions[at]
    line.say(Name(mention.span, name, "surname" if mention.form else ""))
    is_seen = sentence.word(at - 1) in ("saw", "watched")
    state: CellValue = match.cell(goal, lead)
    words = line.span_of(range(at + 1, end))
    line.say(Goal(words, name, CellText(goal.sheet, role, side), state, is_seen))
    return True
