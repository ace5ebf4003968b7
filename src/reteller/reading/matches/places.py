"""Where people finished in a race, a tournament or an election."""

from __future__ import annotations

from decimal import Decimal

from reteller.query.aggregates import RowCount
from reteller.query.measures import ONE, CellValue, Constant, Test, difference
from reteller.query.queries import Measure
from reteller.query.roles import EACH
from reteller.query.selections import Peers, Those
from reteller.reading.matches.lexicon import GROUPS, ORDER_WORDS, PLACES, SEATS
from reteller.reading.matches.line import Line
from reteller.reading.matches.match import Entity
from reteller.statements.account import OF_OLD_FIGURES, Gap
from reteller.statements.matches.feat import Feat
from reteller.statements.matches.proviso import Proviso
from reteller.statements.matches.scorers import Scorers
from reteller.tables.matches.reshaping import FINISH, part_columns

OVERALL = ("place", "overall")


def read_places(line: Line) -> None:
    match = line.match
    _read_ties(line)
    for place in line.numbers:
        if (person := _person(line, place)) and line.is_free([place]):
            _read_number(line, place, person)
    for places, wanted in line.find(PLACES):
        if person := _person(line, places.start):
            _read_place(line, places, person, wanted)
    for places, _ in line.find(SEATS):
        if (person := _person(line, places.start)) and _read_place(line, places, person, 1):
            line.say(Gap(line.span_of(places), OF_OLD_FIGURES, instead="won"))
    for places, _ in line.find(ORDER_WORDS):
        if line.before(places.start) and line.named(range(places.stop, places.stop + 4)):
            line.settled.update(places)
    if any(match.fellows(p) != Peers(p.sheet) for p in line.named(line.mentions) if p.is_a_person):
        line.settled.update(place for place, word in enumerate(line.words) if word in GROUPS)


def _read_number(line: Line, place: int, person: Entity) -> None:
    number, follows = line.numbers[place], line.sentence.word(place + 1)
    finish = line.match.cell_named(person, FINISH)
    is_of_a_class = line.sentence.tag(place + 1)[:2] in ("NN", "JJ")  # "first veteran"
    if number.shape == "par":
        _read_round(line, place, person)
    elif number.shape != "ordinal" or (is_of_a_class and follows not in (*OVERALL, *GROUPS)):
        return
    elif finish and line.match.value(finish) == number.value and follows not in GROUPS:
        line.say(Feat(number.span, finish, shape="ordinal"))
    else:
        _read_place(line, range(place, place + 1), person, int(number.value))


def _person(line: Line, place: int) -> Entity | None:
    segment = line.segment(place)
    near = line.named(reversed(range(segment.start, place)))
    in_view = [line.subject(place) if not near else None, *near, *line.before(place)]
    return next((own for own in in_view if own and own.is_a_person), None)


def _read_place(line: Line, places: range, person: Entity, wanted: int) -> bool:
    """Overall, or among the women or the men."""
    match = line.match
    if not (finish := match.cell_named(person, FINISH)):
        return False
    each = finish.swapped({finish.row: EACH})
    for among in (Peers(person.sheet), match.fellows(person)):
        ahead = RowCount(Those(among, Test(each, "<", finish)))
        if match.value(test := Test(ahead, "==", Constant(Decimal(wanted - 1)))):
            line.say(Proviso(line.span_of(places), test))
            return True
    return False


def _read_ties(line: Line) -> None:
    """ "Shirai and Roake tied for third" is of all who have that place."""
    match = line.match
    for place, number in line.numbers.items():
        verb = range(place - 2, place)
        if number.shape != "ordinal" or line.words[max(0, place - 2) : place] != ["tied", "for"]:
            continue
        names = [at for at in range(verb.start) if line.entity_at(at)]
        finish = match.cell_named(line.mentions[names[0]].entity, FINISH) if names else None
        if finish and match.value(finish) == number.value and names[-1] + 1 == verb.start:
            has_it = Test(finish.swapped({finish.row: EACH}), "==", Constant(number.value))
            rows = Those(Peers(finish.timeline.sheet), has_it)
            line.say(Scorers(line.span_of(range(names[0], verb.start)), rows))
            line.say(Proviso(line.span_of(verb), Test(RowCount(rows), ">", ONE), True, "finished"))
            line.settled.add(place)


def _read_round(line: Line, place: int, person: Entity) -> None:
    """The 3-under of "a 3-under 69" is from the course's par."""
    match, score = line.match, line.numbers.get(place + 1)
    par = match.cell_named(match.itself, "Par")
    for column in reversed(part_columns(person.sheet)) if par and score else ():
        assert par and score
        own: CellValue = match.cell(person, column)
        to_par: Measure = difference(own, par)
        if (match.value(own), match.value(to_par)) == (score.value, line.numbers[place].value):
            line.say(Feat(line.at(place), to_par, shape="par"))
            return
