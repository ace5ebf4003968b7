"""Who is meant by "they", "he", "the hosts" and "their opponents"."""

from __future__ import annotations

import re
from itertools import islice

from reteller.language.clauses import Kind
from reteller.language.pronouns import PERSONAL
from reteller.language.spans import Span
from reteller.reading.matches.lexicon import BY_RESULT, EPITHETS, NEUTRAL, NOUNS, RIVALS
from reteller.reading.matches.line import SQUADS, Line
from reteller.reading.matches.match import Entity
from reteller.tables.matches.sides import HOME, PLACE

OURS, THEIRS = ("we", "us", "our", "ours"), ("they", "their", "theirs")
NICKNAME = re.compile(r"\b[Tt]he ((?:[A-Z][a-z]+ )?[A-Z][a-z]+s)\b")
DETERMINERS = ("the", "our", "their", "his", "her")


def read_references(line: Line) -> None:
    match = line.match
    for place, word in enumerate(line.words):
        if word in PERSONAL:
            earlier = filter(None, [line.subject(place), *line.before(place), *line.topics()])
            # Where the table has no players, the sides may be two.
            found = next((own for own in earlier if own.is_a_person or not match.people), None)
        elif word in THEIRS and match.sides and (ours := _written_by(line, place)):
            found = match.rival(ours)
        elif word in THEIRS:
            in_view = [*reversed(line.before(place)), *line.topics()]
            found = next((own for own in in_view if own.is_a_side), None)
        else:
            found = match.followed if word in OURS and match.sides else None
        if found and place not in line.mentions:
            line.refer(place, line.at(place), found, "pronoun")
    if match.sides:
        _read_epithets(line)
        _read_nicknames(line)
    _read_descriptions(line)


def _written_by(line: Line, place: int) -> Entity | None:
    """For one who writes "we", "they" are the others, unless players have just been named."""
    match, earlier = line.match, [*line.before(place), *islice(line.topics(), 1)]
    is_of_players = any(own.is_a_person for own in earlier[:1])
    return match.followed if match.is_in_first_person and not is_of_players else None


def _read_epithets(line: Line) -> None:
    match, score = line.match, line.match.score
    assert score
    by_result = sorted(match.sides, key=lambda side: match.value(match.of(side, score)) or 0)
    for places, words in line.find(EPITHETS):
        side = _at_home(line, places.start, is_home=words.sign > 0)
        _refer(line, places, side, is_a_guess=match.value(match.cell_named(side, HOME)) is None)
    for places, words in line.find(BY_RESULT):
        _refer(line, places, by_result[words.sign > 0], is_a_guess=False)
    for places, _ in line.find(RIVALS):
        _refer(line, places, match.rival(_side_in_view(line, places.start - 1)))
    for place, word in enumerate(line.words):
        if word == SQUADS[0] and place not in line.mentions:  # "his team", "the team's"
            _refer(line, range(place, place + 1), _side_in_view(line, place))


def _refer(line: Line, places: range, side: Entity, *, is_a_guess: bool = True) -> None:
    if line.sentence.word(places.start - 1) in DETERMINERS:
        line.mentions.pop(places.start - 1, None)
        span = line.span_of(range(places.start - 1, places.stop))
        line.refer(places[-1], span, side, "epithet", is_a_guess=is_a_guess)


def _side_in_view(line: Line, place: int) -> Entity:
    in_view = [line.subject(place), *line.before(place), *line.topics(), line.match.lead]
    return next(side for own in in_view if (side := line.match.side_of(own)))


def _at_home(line: Line, place: int, *, is_home: bool) -> Entity:
    """Where the table doesn't say, it is the side whose figure comes next, or the other one."""
    match = line.match
    for side in match.sides:
        if match.value(match.cell_named(side, HOME)) == is_home:
            return side
    if line.sentence.word(place - 2) == "for" and line.before(place):
        return _side_in_view(line, place)
    if line.subject_place(place + 1) not in (place, place + 1) and line.before(place):
        return match.rival(_side_in_view(line, place))
    return max(match.sides[:: 1 if is_home else -1], key=lambda side: _bears_out(line, place, side))


def _bears_out(line: Line, place: int, side: Entity, *, with_scores: bool = True) -> int:
    """How many of the figures after a place are this side's. A score may have either's first."""
    later = (own for at, own in line.numbers.items() if at > place)
    said = [own.value for own in later if with_scores or own.second is None]
    return sum(line.match.value(line.match.cell(side, c)) in said for c in side.sheet.columns)


def _read_nicknames(line: Line) -> None:
    """ "The Hawks", which the table lacks, are the side whose figures follow."""
    match = line.match
    for found in NICKNAME.finditer(line.prose, *line.span):
        span = Span(*found.span())
        places = line.sentence.places_of(span)
        if not line.mentions.keys().isdisjoint(places):
            continue
        first, second = (_bears_out(line, places[-1], s, with_scores=False) for s in match.sides)
        own = match.sides[second > first] if first != second else match.followed or match.lead
        if own and line.subject_place(places.stop) in places:
            match.nicknames.setdefault(found[1], own)
        if side := match.nicknames.get(found[1]):
            line.refer(places[-1], span, side, PLACE)


def _read_descriptions(line: Line) -> None:
    """ "The left-hander" is the person just told of, if that one's figures follow."""
    topic = next(line.topics(), None)
    for clause in line.sentence.root.series(Kind.CLAUSE)[:1] if topic and topic.is_a_person else ():
        places = clause.subject
        if topic and len(places) > 1 and line.words[places.start] == "the":
            head = line.subject_place(places.stop) or places[-1]
            is_plain = line.stems[head] in NEUTRAL or NOUNS.at(line.words, head)
            if (
                head in places
                and not is_plain
                and not set(places) & {*line.mentions, *line.numbers}
            ):
                line.refer(head, line.span_of(places), topic, "epithet")
