"""A recap as the bi-aspect network reads it: words, and slots where a name or a figure stood."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from reteller.domains.basketball.network.records import (
    CITY,
    DAY,
    NAME,
    NAMES,
    SURNAME,
    part_name,
    type_name,
)
from reteller.domains.basketball.reading.line import Line
from reteller.domains.basketball.reading.people import Persona
from reteller.domains.basketball.reading.reader import Recap
from reteller.domains.game import WINNER
from reteller.domains.game_queries import Day
from reteller.domains.mentions import Style
from reteller.inference.sources import Word
from reteller.language.pronouns import pronoun_for
from reteller.language.tokens import tokenise

NUMBER = "<number>"
TOKENS = (NUMBER, *(type_name(name, is_team=team) for name in NAMES for team in (True, False)))
TEAM_COLUMNS = {Style.FULL: (CITY, NAME), Style.CITY: (CITY,)}


class Said(NamedTuple):
    text: str
    owner: Persona | None = None  # of a slot
    column: str = ""
    value: Decimal | None = None

    @property
    def token(self) -> str | None:
        """What stands for a name or a number where no record holds it."""
        if self.owner and self.column in NAMES:
            return type_name(self.column, is_team=self.owner.is_team)
        return NUMBER if self.value is not None or self.text[1:].isdecimal() else None


def said_in(line: Line) -> Iterator[Said]:
    """A name is one slot, or two for a city and a nickname. So is "a pair of"."""
    sentence, winner = line.sentence, line.team(WINNER)
    claims = line.passage.claims
    days = {sentence.places_of(c.span)[-1] for c in claims if isinstance(c.query, Day)}
    counts = (sentence.places_of(claim.span) for claim in claims if claim.figure)
    counted = {i for own in counts if not line.figures.keys().isdisjoint(own) for i in own}
    for place, token in enumerate(sentence.tokens):
        if mention := line.names.get(place):
            if mention.persona.is_team:
                columns = TEAM_COLUMNS.get(mention.style, (NAME,))
            else:
                columns = (NAME if mention.style is Style.FULL else SURNAME,)
            texts = token.text.rsplit(" ", len(columns) - 1)
            yield from (Said(t, mention.persona, c) for t, c in zip(texts, columns, strict=False))
        elif told := line.figures.get(place):
            yield Said(token.text, *told)
        elif place in days:
            yield Said(token.text, winner, DAY)
        elif place not in counted:
            yield from (Said(part.text) for part in tokenise(token.text))


def said_in_recap(recap: Recap) -> list[Said]:
    return [said for line in recap.lines for said in said_in(line)]


def example_words(recap: Recap, *, masks: bool) -> list[Word]:
    """One for each of `said_in_recap`. A mask ranks a player among those who are told of."""
    if not masks:
        return [(said.text,) for said in said_in_recap(recap)]
    players = recap.parts
    parts = {p: part_name(p.side, 0) for p in recap.personas if p.is_team}
    parts |= {
        p: part_name(p.side, 1 + sum(ahead.side == p.side for ahead in players[:place]))
        for place, p in enumerate(players)
    }
    words: list[Word] = []
    for text, owner, column, _ in said_in_recap(recap):
        if owner:
            kind = type_name(column, is_team=owner.is_team)
            words.append((kind, parts.get(owner, part_name(None, 0))))
        else:
            his = pronoun_for(text, "he", is_possessive=True)  # it has read only men's games
            words.append((NUMBER if text[1:].isdecimal() else his, ""))
    return words
