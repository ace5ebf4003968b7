"""Where a sentence names a side, a person, or a detail such as the ground."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reteller.language.club_names import club_names
from reteller.language.spans import Span
from reteller.reading.matches.match import Entity, Match
from reteller.statements.name import short_name
from reteller.tables.matches.details import DATE
from reteller.tables.matches.facts import SPLIT_TIME
from reteller.tables.matches.people import SIDE
from reteller.tables.matches.sides import AT_HOME, AWAY, NAME, NICKNAME, PLACE, WITH_ARTICLE
from reteller.tables.table import Heading

SHORTEST = 3  # letters of a text that is looked for


@dataclass(frozen=True)
class Mention:
    span: Span
    entity: Entity
    form: str = ""  # a side's column of names; "surname", "first name", "pronoun" or "epithet"
    column: Heading | None = None  # of a text, such as a runner's club
    is_a_guess: bool = False  # as a pronoun is


def find_mentions(match: Match, within: Span, known: Sequence[Entity]) -> list[Mention]:
    """The longest wins. Of two with one surname, it is the one who was named last."""
    prose, found = match.prose, list[Mention]()
    named = [
        Mention(Span(*at.span()), entity, form, column)
        for text, entity, form, column in _names(match, known)
        if text.lstrip("Tthe ")[1:].lower() in within.of(prose).lower()
        for at in _pattern(text, is_plural_too=bool(column)).finditer(prose, *within)
    ]
    for mention in sorted(named, key=lambda own: own.span.start - own.span.end):
        found += [mention] * (not any(mention.span.overlaps(other.span) for other in found))
    return sorted(found, key=lambda mention: mention.span)


def _pattern(text: str, *, is_plural_too: bool) -> re.Pattern[str]:
    """In capitals too. A text such as "Wing" may start in lower case, as "the" may in upper."""
    may_turn = is_plural_too or text.startswith("the ")
    spellings = {text, text.upper(), text[0].swapcase() + text[1:] if may_turn else text}
    escaped = (r"\s+".join(map(re.escape, own.split())) for own in sorted(spellings))
    either = "|".join(escaped).replace("'", "['’]")
    return re.compile(rf"(?<![\w-])(?:{either}){'s?' * is_plural_too}(?!\w)")


def _names(
    match: Match, known: Sequence[Entity]
) -> Iterator[tuple[str, Entity, str, Heading | None]]:
    for side in match.sides:
        theirs = {text for text, _ in _side_names(match.rival(side).row.label)}
        yield from ((t, side, f, None) for t, f in _side_names(side.row.label) if t not in theirs)
    people = [own for own in dict.fromkeys([*reversed(known), *match.people]) if own.is_a_person]
    yield from ((person.row.label, person, "", None) for person in people)
    yield from ((person.row.label.split()[-1], person, "surname", None) for person in people)
    yield from ((short_name(person.row.label), person, "surname", None) for person in people)
    firsts = [person.row.label.split()[0] for person in people]
    for first, person in zip(firsts, people, strict=True):
        is_alone = re.search(rf"(?<=[a-z,] ){re.escape(first)}\b(?! [A-Z])", match.prose)
        if firsts.count(first) == 1 and (is_alone or person.row.label not in match.prose):
            yield first, person, "first name", None
    if league := match.league:
        yield from ((row.label, Entity(league, row), "", None) for row in league.rows)
    for sheet in dict.fromkeys(own.sheet for own in [*match.people[:1], match.itself]):
        texts = {cell.text: at for at, cell in sheet.texts.items()}
        for text, (row, column, _) in texts.items():
            is_a_name = text[0].isupper() or SPLIT_TIME.fullmatch(text)
            if AT_HOME.fullmatch(text) or AWAY.fullmatch(text):
                continue
            if len(text) >= SHORTEST and column.label not in (DATE, SIDE) and is_a_name:
                yield text, Entity(sheet, row), "", column


def _side_names(name: str) -> Iterator[tuple[str, str]]:
    words, has_a_nickname = name.split(), club_names(name, among_nicknames=True).has_a_nickname
    yield name, NAME
    yield from [(f"the {name}", NAME + WITH_ARTICLE)] * has_a_nickname
    for count in range(1, len(words)):
        head, tail = " ".join(words[:count]), " ".join(words[count:])
        yield from [(head, PLACE)] * (len(head) > SHORTEST)
        yield from [(tail, NICKNAME), (f"the {tail}", NICKNAME + WITH_ARTICLE)] * tail[0].isupper()
