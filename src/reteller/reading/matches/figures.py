"""Make a statement of each single figure of a sentence, from the cell that was found for it."""

from __future__ import annotations

from decimal import Decimal

from reteller.language.numbers import ARTICLE_COUNTS
from reteller.query.aggregates import RowCount
from reteller.query.measures import CellValue, Computed, Size
from reteller.query.queries import Measure
from reteller.query.selections import Peers
from reteller.reading.matches.cells import Option, options_for, owners_of, verb_of
from reteller.reading.matches.columns import ARTICLES, means, noun_of, unit_of
from reteller.reading.matches.lexicon import (
    CONCEDING,
    ENTRANTS,
    MARGINS,
    MOVES,
    OUT_VERB,
    PART_NOUNS,
    SEASONS,
)
from reteller.reading.matches.line import Line
from reteller.reading.matches.numbers import Number
from reteller.reading.scene import Doubt
from reteller.statements.contest import Contest
from reteller.statements.level import Level
from reteller.statements.matches.feat import Feat
from reteller.tables.matches.reshaping import (
    BEST_PART,
    BEST_PART_SCORE,
    part_columns,
)


def read_figures(line: Line) -> None:
    _add_articles(line)
    for place, number in sorted(line.numbers.items()):
        if line.is_free([place]) and number.second is None and number.shape != "ordinal":
            if _is_a_scorers_count(line, place):
                continue
            if _read_part(line, place) or _read_entrants(line, place):
                continue
            if options := options_for(line, place):
                _say(line, place, options)
    for place in [at for at in line.numbers if line.words[at] in ARTICLES]:
        if line.is_free([place]):
            del line.numbers[place]


def _is_a_scorers_count(line: Line, place: int) -> bool:
    """The 2 of "Farr (2) and Amos scored" belongs to the list."""
    people = (
        at for at in (place - 2, place - 1) if (own := line.entity_at(at)) and own.is_a_person
    )
    is_gapped = line.told and line.entity_at(place - 1)  # "Farr scored six and Amos five"
    is_a_tally = any(tally_end(line, at) > at for at in people) and not is_gapped
    return is_a_tally and line.numbers[place].value < 6


def tally_end(line: Line, name: int) -> int:
    """The last place of "Farr (2)" or, in a list, of "Farr 2"."""
    after = line.words[name + 1 : name + 4]
    if after[::2] == ["(", ")"] and name + 2 in line.numbers:
        return name + 3
    return name + (name + 1 in line.numbers and after[1:2] in ([","], ["."], ["and"], []))


def _add_articles(line: Line) -> None:
    """ "a goal" is a figure if it turns out to be one."""
    for place, word in enumerate(line.words):
        if word in ARTICLES and line.sentence.word(place + 1) != "-" and unit_of(line, place):
            line.numbers[place] = Number(line.at(place), Decimal(ARTICLE_COUNTS[word]))


def _say(line: Line, place: int, options: list[Option]) -> None:
    best, number = options[0], line.numbers[place]
    measure, unit = best.measure, range(0) if number.shape else unit_of(line, place)
    move = next((own for own in line.find(MOVES) if 0 <= place - own[0].stop <= 1), None)
    is_a_particle = move and line.sentence.relation(move[0].start) == "prt" and line.match.sides
    if (
        move
        and not (number.shape or is_a_particle)
        and (line.match.value(measure) or 0) * move[1].sign > 0
    ):
        line.say(Contest(line.span_of(move[0]), measure, move[1].won, move[1].lost))
        measure = Size(measure)
    say_count(line, place, measure, zero=not best.owner.is_a_person)
    # Its verb and its noun are the writer's words for the column, whatever the header has.
    naming = set(best.fit.places)
    if line.sentence.word(place + 1) == "of":  # "8 of their 18 shots on target"
        rest = range(place + 1, line.segment(place).stop)
        naming.update(i for i in rest if means(best.column.label, line.words[i]))
    line.rest_on(place, frozenset(i for i in naming if not OUT_VERB.fullmatch(line.words[i])))
    line.settled |= {*(unit or noun_of(line, place))[-1:], *verb_of(line, place)}
    if any(measure.find(Computed)) and line.sentence.word(place + 1) == "of":
        # "put 40% of their shots" is nothing without its "on goal".
        line.needs[place] = frozenset(range(place + 1, line.segment(place).stop))
    line.told.append((best.owner, best.column))
    is_of_the_league = any(
        cell.timeline.sheet is line.match.league for cell in measure.find(CellValue)
    )
    if is_of_the_league or means(best.column.label, "season"):
        line.settled.update(at for places, _ in line.find(SEASONS) for at in places)
    if len(options) > 1:
        line.doubts.append(Doubt(number.span, [(o.measure, 1 / len(options)) for o in options]))


def say_count(line: Line, place: int, measure: Measure, *, zero: bool = False) -> None:
    """With `zero`, or after a verb such as "allowed", a count of nothing is told too."""
    number, unit, verb = line.numbers[place], unit_of(line, place), line.verb(place)
    if not number.is_a_count:
        line.say(Level(number.span, measure))
        return
    is_joined = line.sentence.word(place + 1) == "-"
    noun = line.at(unit[-1]) if unit and not number.shape and not is_joined else None
    if noun and line.words[unit[-1]].endswith("s") == (number.value == 1):
        noun = None  # "a 64 finish", "one clear"
    if noun and line.stems[unit[-1]] in MARGINS:
        noun = None
    zero |= verb is not None and line.stems[verb] in CONCEDING
    word = "no" if noun else "none" if line.sentence.word(place + 1) == "of" else ""
    word = "0" if not number.value and not word else word if zero or not number.value else ""
    is_in_innings = any(line.words[i].startswith("inning") for i in unit)
    shape = number.shape or ("thirds" if is_in_innings else "")
    line.say(Feat(number.span, measure, shape=shape, noun=noun, zero=word))


def _read_part(line: Line, place: int) -> bool:
    """ "three goals in the second period" follows a side's best period, if that was it."""
    match, segment = line.match, line.segment(place)
    ordinals = [i for i in segment if i in line.numbers and line.numbers[i].shape == "ordinal"]
    at = next((i for i in ordinals if place < i <= place + 5), None)
    side = next((own for own in owners_of(line, place)[:1] if own.is_a_side), None)
    if at is None or not side or line.words[place] in ARTICLES:
        return False
    parts, count = part_columns(side.sheet), int(line.numbers[at].value)
    noun = [at + 1] * (line.stems[at + 1 : at + 2] != [] and line.stems[at + 1] in PART_NOUNS)
    if not 0 < count <= len(parts) or line.sentence.word(at + 1) == "half":
        return False
    cell: CellValue | None = match.cell(side, parts[count - 1])
    if match.value(cell) != line.numbers[place].value:
        return False
    if (best := match.cell_named(side, BEST_PART)) and match.value(best) == count:
        line.say(Feat(line.at(at), best, shape="ordinal"))
        cell = match.cell_named(side, BEST_PART_SCORE)
    assert cell
    say_count(line, place, cell)
    line.rest_on(place, frozenset([at, *noun]))
    line.settled |= {*unit_of(line, place)[-1:], *verb_of(line, place)}
    return True


def _read_entrants(line: Line, place: int) -> bool:
    people, unit = line.match.people, unit_of(line, place)
    is_of_them = bool(unit) and line.stems[unit[-1]] in ENTRANTS and not line.match.sides
    if is_of_them and line.numbers[place].value == len(people):
        say_count(line, place, RowCount(Peers(people[0].sheet)))
        line.settled.add(unit[-1])
    return not line.is_free([place])
