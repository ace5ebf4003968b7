"""Whose a number is: by the grammar where that leaves no doubt, or else by the reader's pointer."""

from __future__ import annotations

from collections import defaultdict

from reteller.domains.basketball.line import Line
from reteller.domains.basketball.people import Persona
from reteller.language.clauses import Kind

SURE = 0.6  # the share of the pointer's weight that an example's figure needs on one owner
NEAR_ITS_VERB = 10  # words


def owner_of(line: Line, place: int, *, is_a_teams: bool) -> Persona | None:
    before = line.sentence.word(place - 1)
    if before == "(" and place - 2 in line.names:
        return line.names[place - 2].persona
    forcing = [persona for persona in line.subject(place) if persona.is_team]
    if before in ("forced", "forcing", "force") and forcing:  # the turnovers are the other side's
        return line.rival(forcing[0])
    if is_a_teams:
        return _acting_team(line, place) or _pointed_at(line, place, is_a_teams=True)
    player = sole_player(line, place) or respective_player(line, place)
    return player or _pointed_at(line, place, is_a_teams=False)


def _acting_team(line: Line, place: int) -> Persona | None:
    """The subject of "… and shot 47 percent", whoever was named in between."""
    subject, words = line.subject(place), line.sentence.words
    verb = next((c for c in line.clauses[place].lineage() if c.kind is Kind.PREDICATE), None)
    if not verb or len(set(subject)) != 1 or not subject[0].is_team:
        return None
    between = range(verb.start, place)
    is_a_score = words[place + 1 : place + 2] == ["-"] and line.sentence.tag(place + 2) == "CD"
    is_own = not line.has("conceding", between) and not any(i in line.people for i in between)
    return subject[0] if is_own and not is_a_score and len(between) <= NEAR_ITS_VERB else None


def players_in_subject(line: Line, place: int) -> list[Persona]:
    return list(dict.fromkeys(persona for persona in line.subject(place) if not persona.is_team))


def sole_player(line: Line, place: int) -> Persona | None:
    """The subject, if the figure's clause names no other player."""
    reach, subject = line.reach(place), players_in_subject(line, place)
    named = [i for i, mention in line.names.items() if i in reach and not mention.persona.is_team]
    is_sole = len(named) == 1 and named[0] < place and subject == [line.names[named[0]].persona]
    return subject[0] if is_sole else None


def respective_player(line: Line, place: int) -> Persona | None:
    """ "A and B scored 16 and 14 points", with "respectively" or without."""
    sentence, players = line.sentence, players_in_subject(line, place)
    if len(players) != 2 or "combined" in sentence.words:
        return None
    if sentence.word(place + 1) == "and" and sentence.tag(place + 2) == "CD":
        return players[0]
    return players[1] if sentence.word(place - 1) == "and" and place - 2 in line.figures else None


def _pointed_at(line: Line, place: int, *, is_a_teams: bool) -> Persona | None:
    mentions = [mention for mention in line.mentions if mention.persona.is_team == is_a_teams]
    pointing = line.text.pointing(line.number(place), [mention.words for mention in mentions])
    weights: dict[Persona, float] = defaultdict(float)
    for mention, weight in zip(mentions, pointing, strict=True):
        weights[mention.persona] += weight
    owner = max(weights, key=weights.__getitem__, default=None)
    is_sure = owner and weights[owner] >= SURE * sum(weights.values())
    return owner if is_sure or line.is_checked else None
