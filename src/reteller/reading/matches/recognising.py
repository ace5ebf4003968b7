"""Whether a text and its table are of a match, a race or an election."""

from __future__ import annotations

from reteller.language.tokens import tokenise
from reteller.reading.matches.lexicon import NOUNS, PLACES, RESULTS
from reteller.reading.matches.match import SCORELINE, Match, column_named
from reteller.tables.matches.reshaping import (
    FINISH,
    PEOPLE,
    as_match,
    is_a_trend,
)
from reteller.tables.table import Table


def find_match(table: Table, prose: str) -> Match | None:
    if is_a_trend(table):
        return None
    tables = (as_match(table, has_sides=has_sides) for has_sides in (True, False))
    return next((match for own in tables if own and (match := Match(own, prose)).is_told), None)


def match_to_check(table: Table, prose: str, *, is_a_game: bool = False) -> Match | None:
    """`is_a_game` if the table is known to be of one, however little the text tells of it."""
    if match := find_match(table, prose):
        return match
    own = as_match(table, has_sides=True) if is_a_game else None
    return match if own and (match := Match(own, prose)).score else None


def tells_of_a_contest(table: Table, prose: str) -> bool:
    """Whether the table is of a match or a race, and the text gives the result of any."""
    words = [token.word for token in tokenise(prose)]
    has_a_result = any(RESULTS.find(words)) or any(NOUNS.find(words))
    if is_a_trend(table) or not (has_a_result or SCORELINE.search(prose)):
        return False
    if sides := as_match(table, has_sides=True):
        return bool(Match(sides, prose).score)
    field = as_match(table, has_sides=False)
    people = field.sheet(PEOPLE) if field else None
    return bool(people and column_named(people, FINISH) and any(PLACES.find(words)))
