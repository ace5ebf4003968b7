"""What people did, where no figure says it: lists of scorers, "homered", "led the Owls"."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal

from reteller.language.words import stem
from reteller.query.aggregates import OverRows, Summary
from reteller.query.measures import ONE, ZERO, CellValue, Constant, Test
from reteller.query.queries import Measure
from reteller.query.rankings import Ranking, Top
from reteller.query.roles import EACH
from reteller.query.selections import Others, Peers, Selection, Those
from reteller.query.timelines import Timeline
from reteller.reading.matches.columns import meanings, means, unit_of
from reteller.reading.matches.figures import tally_end
from reteller.reading.matches.lexicon import (
    ALL_OUT,
    DEEDS,
    HOLDING,
    IN_TURN,
    LEADING,
    REPLYING,
    SCORING,
    SECOND_INNINGS,
    SENSES,
    SHUTOUTS,
)
from reteller.reading.matches.line import Line
from reteller.reading.matches.match import Entity, column_named
from reteller.statements.account import Gap
from reteller.statements.matches.proviso import Proviso
from reteller.statements.matches.scorers import Scorers
from reteller.tables.matches.people import ORDER
from reteller.tables.table import Heading

WHEN_OR_HOW = "the table doesn't say when or how"
TEN = Constant(Decimal(10))  # wickets
SCORES = frozenset(map(stem, ["goal", "try", "run", "touchdown"]))
REMAINDERS = ("rest", "others", "remainder")
LISTED = SCORES | {stem("assist")}


def read_decisions(line: Line) -> None:
    """This runs before the contests, so that "earned the win" is not taken for the side's."""
    for places, meant in line.find(DEEDS):
        if len(places) > 1:
            _read_deed(line, places, meant)
    for places, _ in line.find(ALL_OUT):
        _read_all_out(line, places)
    for places, _ in line.find(SECOND_INNINGS) if line.match.sides_bat_in_turn else ():
        line.say(Gap(line.span_of(places), WHEN_OR_HOW, instead="the batting"))


def _read_all_out(line: Line, places: range) -> None:
    side = line.match.side_of(line.subject(places.start))
    columns = [c for c in side.sheet.columns if means(c.label, "wicket")] if side else []
    tests = (Test(line.match.cell(side, column), "==", TEN) for column in columns if side)
    if not any(_say_proviso(line, places, test, "made") for test in tests):
        line.say(Gap(line.span_of(places), WHEN_OR_HOW, instead="made"))


def read_deeds(line: Line) -> None:
    for places, meant in line.find(DEEDS):
        if any(owner == line.subject(places.start) for owner, _ in line.told):
            _read_deed(line, places, meant)
    for places in _lists(line):
        _read_list(line, places)
    for places, _ in line.find(HOLDING):
        _read_holding(line, places)
    for places, _ in line.find(SHUTOUTS):
        match = line.match
        side = match.side_of(line.last_before(places.start))
        if side and match.score:
            _say_proviso(line, places, Test(match.of(match.rival(side), match.score), "==", ZERO))


def _read_holding(line: Line, places: range) -> None:
    """One side "held" the other to a figure while that is below its own."""
    match, held = line.match, line.entity_at(places.stop)
    for side, column in line.told if line.sentence.word(places.stop + 1) == "to" else ():
        if side == held and side.is_a_side and line.is_free(places):
            cells = (match.cell(own, column) for own in (side, match.rival(side)))
            _say_proviso(line, places, Test(next(cells), "<", next(cells)))


def _say_proviso(line: Line, places: range, test: Measure, instead: str = "") -> bool:
    if line.match.value(test):
        line.say(Proviso(line.span_of(places), test, bool(instead), instead))
    return bool(line.match.value(test))


def _read_deed(line: Line, places: range, meant: frozenset[str]) -> None:
    person = line.subject(places.start)
    if person and person.is_a_person and (column := _column(line, [person], meant)):
        _say_proviso(line, places, Test(line.match.cell(person, column), ">", ZERO))
        line.told.insert(0, (person, column))


def _column(line: Line, people: list[Entity], meant: frozenset[str]) -> Heading | None:
    """The column that these words name best, of those in which all the people have something."""

    def rank(column: Heading) -> tuple[int, int]:
        return max((len(own & meant), -len(own - meant)) for own in meanings(column.label))

    match = line.match
    held = (
        c for c in people[0].sheet.columns if all(match.value(match.cell(p, c)) for p in people)
    )
    is_one = stem("decision") in meant
    fitting = (c for c in held if rank(c)[0] > is_one and not means(c.label, "season"))
    return max(fitting, key=rank, default=None)


def _lists(line: Line) -> Iterator[range]:
    """Runs of names, each perhaps with its count in brackets, of which no figure is told."""
    told = {owner for owner, _ in line.told}
    run: list[int] = []
    for place in sorted(line.mentions):
        mention = line.mentions[place]
        if line.entity_at(place) and mention.entity.is_a_person and mention.entity not in told:
            if mention.form in ("pronoun", "epithet") or not line.is_free([place]):
                continue
            if run and not set(line.words[run[-1] + 1 : place]) <= {",", "and"}:
                yield range(run[0], run[-1] + 1)
                run = []
            run += [place, tally_end(line, place)]
    if run:
        yield range(run[0], run[-1] + 1)


def _read_list(line: Line, places: range) -> None:
    match, people = line.match, line.named(places)
    verb_at = places.stop + (line.sentence.word(places.stop) in ("also", "all", "both", "each"))
    found = [(own, own.at(line.words, verb_at)) for own in (SCORING, IN_TURN, REPLYING)]
    kind, verb = next(((own, range(verb_at, at[0])) for own, at in found if at), (None, range(0)))
    noun = places.start - 2 - (line.sentence.word(places.start - 2) == "came")
    is_led_to = line.sentence.word(places.start - 1) in ("from", "for", "by", ":") and noun >= 0
    is_shared = line.sentence.word(places.start - 1) == "and" and line.entity_at(places.start - 2)
    if is_shared or (
        verb and verb.stop in line.numbers and line.sentence.word(verb_at - 1) == "each"
    ):
        return  # "Farr and Amos each scored twice" is of those two
    words = verb or (range(noun, noun + 1) if is_led_to else range(0))
    nouns = (
        [i for i in line.segment(verb.start) if i >= verb.stop and line.stems[i] in LISTED]
        if verb
        else []
    )
    meant = frozenset().union(*(SENSES.get(line.stems[i], {line.stems[i]}) for i in nouns or words))
    meant -= {"point", "strikeout"}
    is_of_scores = kind and not meant & (LISTED | {"yellow", "home"})
    column = (
        _column(line, people, SCORES if is_of_scores else meant) if kind or meant & LISTED else None
    )
    is_the_rest = is_led_to and line.words[noun] in REMAINDERS
    if not column and is_the_rest and line.sentence.word(noun - 1) == "the":
        column = _column_of_the_rest(line, people)
    if not column or len({match.side_of(person) for person in people}) > 1:
        return
    each = CellValue(Timeline(people[0].sheet), EACH, column)
    earlier = [own for own in _told_of(line, column) if own not in people]
    rows = _untold(line, people, column)
    order = column_named(people[0].sheet, ORDER)
    assert order
    in_order = Top(Ranking(rows, CellValue(each.timeline, EACH, order), lowest=True))
    line.say(Scorers(line.span_of(places), in_order, each))
    replies = [
        own
        for own, _ in line.find(REPLYING)
        if own.start in line.segment(places.start) or own == verb
    ]
    line.settled.update(words, nouns)
    side = match.side_of(people[0])
    if kind is IN_TURN:
        has_others = any(match.side_of(own) == side for own in earlier)
        line.say(Gap(line.span_of(verb), WHEN_OR_HOW, instead="also " * has_others + "scored"))
    elif replies and side and match.score:
        has_conceded = Test(match.of(match.rival(side), match.score), ">", ZERO)
        _say_proviso(line, replies[0], has_conceded, "scored" * (kind is REPLYING))
    elif words == range(1) and line.words[0].endswith("s") and means(column.label, "goal"):
        several = Test(OverRows(Summary.SUM, each, rows), ">", ONE)
        _say_proviso(line, words, several, "A goal")


def _untold(line: Line, people: list[Entity], column: Heading) -> Selection:
    """Their fellows who have something in the column, less those already told of."""
    match, each = line.match, CellValue(Timeline(people[0].sheet), EACH, column)
    rows = Those(match.fellows(people[0]), Test(each, ">", ZERO))
    earlier = [own for own in _told_of(line, column) if own not in people]
    return Others(rows, tuple(map(match.role, earlier))) if earlier else rows


def _column_of_the_rest(line: Line, people: list[Entity]) -> Heading | None:
    """ "The rest came from": the one in which just these are left."""
    rows = {person.row for person in people}
    columns = (c for c in people[0].sheet.columns if any(_told_of(line, c)))
    return next(
        (
            c
            for c in columns
            if set(_untold(line, people, c).content(line.match.cast) or ()) == rows
        ),
        None,
    )


def _told_of(line: Line | None, column: Heading) -> Iterator[Entity]:
    while line:
        is_body = not line.is_a_heading
        yield from (own for own, told in line.told if told is column and is_body)
        line = line.previous


def read_leaders(line: Line) -> None:
    """ "led", "top-scored", "the best round": true of whoever has the most of what is told."""
    match = line.match
    for start, end, words in LEADING.find(line.words):
        places = range(start, end)
        agent = line.entity_at(end + 1) if line.sentence.word(end) == "by" else None
        person = agent or line.subject(start) or line.last_before(start)
        is_taken = any(own.words.overlaps(line.span_of(places)) for own in line.statements)
        if is_taken or not person or not person.is_a_person:
            continue
        is_of_all = words.startswith(("game", "match")) or not match.sides
        among = Peers(person.sheet) if is_of_all else match.fellows(person)
        extremes = [Summary.MAX] if match.sides else [Summary.MIN, Summary.MAX]
        for column, extreme in ((c, e) for own, c in line.told if own == person for e in extremes):
            most = OverRows(extreme, CellValue(Timeline(person.sheet), EACH, column), among)
            test = Test(match.cell(person, column), "==", most)
            if match.value(test):
                line.say(Proviso(line.span_of(places), test, spare=words.endswith("high")))
                line.leaders.append((person, column, extreme is Summary.MIN))
                line.settled.update(unit_of(line, places[-1]) if words.endswith("est") else ())
                if line.sentence.word(end) in ("the", "our"):  # "led the attack"
                    line.settled.update(unit_of(line, end)[:1])
                break
