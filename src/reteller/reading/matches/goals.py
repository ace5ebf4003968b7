"""Goals that are told one by one, with their minutes. Each keeps its place in the order."""

from __future__ import annotations

from dataclasses import replace
from decimal import Decimal

from reteller.language.clauses import Kind
from reteller.query.measures import Constant, difference
from reteller.query.queries import Measure
from reteller.reading.matches.figures import say_count
from reteller.reading.matches.lexicon import IN_TURN, PROVIDING
from reteller.reading.matches.line import PAUSES, Line
from reteller.reading.matches.match import Entity
from reteller.statements.matches.goal import Goal
from reteller.statements.name import Name
from reteller.tables.matches.people import LEAD, PROVIDER, SCORER, SIDE, WHEN

FULL_TIME = Constant(Decimal(90))
LATER = ("before", "after", "when", "with", "until")


def read_goals(line: Line) -> None:
    match, sentence = line.match, line.sentence
    for place, number in line.numbers.items():
        unit = place + 1 + (sentence.word(place + 1) == "-")
        if not sentence.word(unit).startswith("min") or not line.is_free([place]):
            continue
        if sentence.word(place - 1) == "and" and place - 2 in line.numbers:
            continue  # "in the 37th and 82nd minutes" is of two goals
        is_from_time = line.words[unit + 1 : unit + 3] == ["from", "time"]
        for at, goal in _candidates(line, place):
            minute: Measure | None = match.cell_named(goal, WHEN)
            minute = difference(FULL_TIME, minute) if minute and is_from_time else minute
            if not minute or match.value(minute) != number.value:
                continue
            if _say(line, at, goal, place):
                say_count(line, place, minute)
                line.settled.add(unit)
            elif not _say_whole(line, at, goal, place):
                continue
            line.goals.append(goal)
            _read_provider(line, goal)
            break
    # Beside goals with minutes, "Marsh equalised" is of his one goal too.
    for at in line.mentions if line.goals else ():
        own = [goal for name, goal in _candidates(line, at) if name == at]
        if len(own) == 1 and IN_TURN.at(line.words, at + 1) and _say(line, at, own[0], 0):
            line.goals += own


def _read_provider(line: Line, goal: Entity) -> None:
    name = line.match.text_named(goal, PROVIDER)
    for places, _ in line.find(PROVIDING):
        person = line.entity_at(places.stop)
        if person and person.row.label == line.match.value(name):
            line.say(Name(line.at(places.stop), name))
            line.settled.update(places)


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
    sentence = line.sentence
    opening = minute - (sentence.word(minute - 1) == "the")
    opening -= sentence.word(opening - 1) in ("in", "on", "after")
    ends = (i for i in range(at + 1, len(line.words)) if line.words[i] in (*PAUSES, *LATER))
    end = min(next(ends, len(line.words)), opening if opening > at else len(line.words))
    if end <= at + 1 or not sentence.tag(at + 1).startswith("VB"):
        return False
    is_seen, mention = sentence.word(at - 1) in ("saw", "watched"), line.mentions[at]
    said = _goal(line, range(at + 1, end), goal)
    line.say(Name(mention.span, said.scorer, "surname" if mention.form else ""))
    line.say(replace(said, is_infinitive=is_seen))
    return True


def _say_whole(line: Line, at: int, goal: Entity, minute: int) -> bool:
    """ "Dunholt led after 23 minutes through Brandt's header" is said again from its start."""
    clause = line.sentence.root.innermost(minute).around(Kind.CLAUSE)
    places = range(clause.start, clause.end - (not clause.parent))
    is_all = at in places and [i for i in places if i in line.numbers] == [minute]
    if is_all := is_all and line.is_free(places):
        line.say(replace(_goal(line, places, goal), minute=line.match.cell_named(goal, WHEN)))
    return is_all


def _goal(line: Line, places: range, goal: Entity) -> Goal:
    match = line.match
    scorer, side = match.text_named(goal, SCORER), match.text_named(goal, SIDE)
    lead = match.cell_named(goal, LEAD)
    assert scorer and side and lead
    return Goal(line.span_of(places), scorer, side, lead)
