"""Whose a number is: by the grammar where that leaves no doubt, or else by the tagger's pointer."""

from __future__ import annotations

from collections import defaultdict

from reteller.domains.basketball.reading.line import Line
from reteller.domains.basketball.reading.people import Persona
from reteller.domains.telling import Place

SURE = 0.6  # the share of the pointer's weight that an example's figure needs on one owner


def owner_of(line: Line, place: int, *, is_a_teams: bool) -> Persona | None:
    before = line.sentence.word(place - 1)
    if before == "(" and place - 2 in line.names:
        return line.names[place - 2].persona
    named = place - 1 - (before in ("'s", "'"))
    link = line.sentence.word(named - 1 - (line.sentence.word(named - 1) == "the"))
    is_gapped = is_a_teams and link == "and" and bool(line.figures)  # "and the Owls 44 percent"
    if (
        named in line.names
        and line.names[named].persona.is_team == is_a_teams
        and (line.place is Place.HEADLINE or named < place - 1 or is_gapped)
    ):
        return line.names[named].persona
    if is_a_teams:
        return _acting_team(line, place) or pointed_at(line, place, is_a_teams=True)
    player = sole_player(line, place) or respective_player(line, place) or _source(line, place)
    return player or pointed_at(line, place, is_a_teams=False)


def subject_team(line: Line, place: int) -> Persona | None:
    subject = line.subject(place)
    return subject[0] if len(subject) == 1 and subject[0].is_team else None


def _acting_team(line: Line, place: int) -> Persona | None:
    """The subject of "… and shot 47 percent", whoever was named before that verb."""
    team, between = subject_team(line, place), [i for i in line.scope(place) if i < place]
    if not team:
        return None
    if line.has("conceding", between):
        return line.rival(team)
    later = (at for at in range(place + 2, place + 5) if line.follows("in_favour", at))
    if line.follows("comparing", place) and (named := line.among(later, is_team=True)):
        return named[0]  # "compared to 47 percent for the Owls"
    others = [other for other in line.among(between) if other is not team]
    if others == [line.rival(team)] and line.sentence.word(between[-1]) in ("to", "just", "only"):
        return others[0] if line.has("holding", between) else None
    return None if others or line.follows("comparing", place) else team


def players_in_subject(line: Line, place: int) -> list[Persona]:
    return [persona for persona in line.subject(place) if not persona.is_team]


def sole_player(line: Line, place: int) -> Persona | None:
    """The subject, if no other player is named between it and the figure."""
    subject, reach = players_in_subject(line, place), line.reach(place)
    nearest = line.among(range(place, reach.start - 1, -1), is_team=False)[:1]
    return subject[0] if len(subject) == 1 and nearest in (subject, []) else None


def respective_player(line: Line, place: int) -> Persona | None:
    """ "A and B scored 16 and 14 points", with "respectively" or without."""
    sentence, players = line.sentence, players_in_subject(line, place)
    if len(players) != 2 or "combined" in sentence.words:
        return None
    step = 1 + (sentence.word(place + 1) == "points")
    if sentence.word(place + step) == "and" and sentence.tag(place + step + 1) == "CD":
        is_alike = step == 1 or sentence.word(place + step + 2) == "points"
        return players[0] if is_alike else None
    first = line.figures.get(place - 2) or line.figures.get(place - 3)
    is_second = sentence.word(place - 1) == "and" and first and first.owner is players[0]
    is_listed = sentence.tag(place - 2) == "CD" or sentence.word(place + 1) == "points"
    return players[1] if is_second and is_listed else None


def _source(line: Line, place: int) -> Persona | None:
    """ "got 27 points from Voss"."""
    if players_in_subject(line, place):
        return None
    after = range(place, line.reach(place).stop)
    start = next((i for i in after if line.sentence.word(i) == "from"), after.stop)
    if line.among(range(place, start), is_team=False):
        return None
    return next(iter(line.among(range(start, start + 4), is_team=False)), None)


def pointed_at(line: Line, place: int, *, is_a_teams: bool) -> Persona | None:
    mentions = [mention for mention in line.mentions if mention.persona.is_team == is_a_teams]
    pointing = line.text.pointing(line.number(place), [mention.words for mention in mentions])
    weights: dict[Persona, float] = defaultdict(float)
    for mention, weight in zip(mentions, pointing, strict=True):
        weights[mention.persona] += weight
    owner = max(weights, key=weights.__getitem__, default=None)
    is_sure = owner and weights[owner] >= SURE * sum(weights.values())
    return owner if is_sure or line.is_checked else None
