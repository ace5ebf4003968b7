"""Who is meant by "they", "he", "the hosts" and "their opponents"."""

from __future__ import annotations

from reteller.language.clauses import Kind
from reteller.reading.matches.lexicon import BY_RESULT, EPITHETS, NEUTRAL, NOUNS, RIVALS
from reteller.reading.matches.line import Line
from reteller.reading.matches.match import Entity
from reteller.tables.matches.sides import HOME

PERSONAL = ("he", "she", "his", "her", "him")
OURS, THEIRS = ("we", "us", "our"), ("they", "their")
DETERMINERS = ("the", "our", "their")


def read_references(line: Line) -> None:
    match = line.match
    for place, word in enumerate(line.words):
        earlier = [*reversed(line.before(place)), *line.topics()] if word in THEIRS else []
        if word in PERSONAL:
            earlier = [line.subject(place), *line.before(place), *line.topics()]  # type: ignore[list-item]
            found = next((own for own in earlier if own and own.is_a_person), None)
        elif word in OURS and match.sides:
            found = match.followed
        else:
            found = next((own for own in earlier if own.is_a_side), None)
        if found and place not in line.mentions:
            line.refer(place, line.at(place), found, "pronoun")
    if match.sides:
        _read_epithets(line)
    _read_descriptions(line)


def _read_epithets(line: Line) -> None:
    match = line.match
    for phrases in (EPITHETS, BY_RESULT, RIVALS):
        for places, words in line.find(phrases):  # type: ignore[arg-type]
            if line.sentence.word(places.start - 1) not in DETERMINERS:
                continue
            line.mentions.pop(places.start - 1, None)
            sign = getattr(words, "sign", 0)
            if phrases is EPITHETS:
                side = _at_home(line, places.start, is_home=sign > 0)
            elif phrases is BY_RESULT:
                assert match.score
                ranked = sorted(
                    match.sides, key=lambda s: match.value(match.of(s, match.score)) or 0
                )
                side = ranked[sign > 0]
            else:
                side = match.rival(_side_in_view(line, places.start - 1))
            span = line.span_of(range(places.start - 1, places.stop))
            line.refer(places[-1], span, side, "epithet")


def _side_in_view(line: Line, place: int) -> Entity:
    in_view = [line.subject(place), *line.before(place), *line.topics(), line.match.lead]
    return next(side for own in in_view if (side := line.match.side_of(own)))


def _at_home(line: Line, place: int, *, is_home: bool) -> Entity:
    """Where the table doesn't say, it is the side whose figure comes next, or the other one."""
    match = line.match
    for side in match.sides:
        if match.value(match.cell_named(side, HOME)) == is_home:
            return side
    if line.subject_place(place + 1) not in (place, place + 1) and line.before(place):
        return match.rival(_side_in_view(line, place))
    said = [number.value for at, number in line.numbers.items() if at > place]

    def bears_out(side: Entity) -> int:
        return sum(match.value(match.cell(side, c)) in said for c in side.sheet.columns)

    return max(match.sides if is_home else match.sides[::-1], key=bears_out)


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
