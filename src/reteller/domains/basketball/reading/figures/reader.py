"""Go through a sentence's numbers, and hand each to the reader of its kind.

The words beside a number decide, because they are what a human reader will go by. The tagger
speaks for a number that has none, and may say that one is of something else.
"""

from __future__ import annotations

from reteller.domains.basketball.reading.figures import players, shots, teams
from reteller.domains.basketball.reading.figures.numerals import Numerals
from reteller.domains.basketball.reading.figures.owners import (
    owner_of,
    players_in_subject,
    sole_player,
    subject_team,
)
from reteller.domains.basketball.reading.line import Line
from reteller.domains.basketball.rules import CUES, LEAST, OUTCOMES, STRETCHES
from reteller.domains.game import WINNER
from reteller.domains.telling import Place
from reteller.language.clauses import Kind

NONE = "NONE"
NOT_HERE = "the box score doesn't give this figure"


def read_figures(line: Line) -> None:
    numerals = Numerals(line)
    for place in range(len(line.sentence.tokens)):
        if place in line.read or place in line.names or numerals.value(place) is None:
            continue
        partner = numerals.partner(place)
        places = (place,) if partner is None else (place, partner)
        labels = (line.text.label("statistic", line.number(at)) for at in places)
        label = next((label for label in labels if label != NONE), NONE)
        is_final = _is_the_final_score(numerals, place)
        is_other = not is_final and _is_of_something_else(numerals, place, label)
        if is_other or not _read(numerals, place, "TEAM-PTS" if is_final else label):
            for at in places:
                line.fault(range(at, at + 1), NOT_HERE)


def _is_the_final_score(numerals: Numerals, place: int) -> bool:
    """The first score of a recap's opening, between the names of both teams."""
    line, partner = numerals.line, numerals.partner(place)
    teams = [team for team in line.among(line.names, is_team=True) if team.side is not None]
    if partner is None or len(teams) != 2 or numerals.is_in_brackets(place):
        return False
    is_first = any(
        line.sentence.span.start == own[0].span.start for _, own in line.text.sentences[:3]
    )
    is_high = all((numerals.value(at) or 0) >= LEAST["PTS"] for at in (place, partner))
    is_whole = not line.find(STRETCHES, line.scope(place)) and not line.is_ahead(place)
    return is_first and is_high and is_whole and not line.has("elsewhere", line.scope(place))


def _is_of_something_else(numerals: Numerals, place: int, label: str) -> bool:
    line, scope, reach = numerals.line, numerals.line.scope(place), numerals.line.reach(place)
    if numerals.is_by_a_name(place) or line.follows("record", place):
        return False
    if _is_the_series(numerals, place):
        return False
    if numerals.words[place + 1 : place + 2] == ["of"] and line.follows("counting_games", place):
        return True
    if label != NONE and not line.is_checked and sole_player(line, place):
        scope = _up_to_a_remark(line, place, scope)
    if _is_a_gap(numerals, place) or line.is_of_another_day(reach if label == NONE else scope):
        return True
    if label == NONE:
        is_other = line.has("elsewhere", reach) or line.is_ahead(place)
        return is_other or line.has("partial", scope)
    is_of_another_game = any(
        p.side is None and line.follows("opposing", i) for i, p in line.people.items() if i in scope
    )
    is_of_a_span = line.has("spans", scope) or (
        line.has("unnamed_spans", scope) and not line.find(STRETCHES, scope)
    )
    return not line.is_checked and (is_of_another_game or is_of_a_span)


def _is_the_series(numerals: Numerals, place: int) -> bool:
    line = numerals.line
    words = [*line.scope(place), *line.sentence.subject(line.clauses[place])]
    named = (name for _, name in line.find(STRETCHES, words))
    return numerals.partner(place) is not None and "SERIES" in named


def _up_to_a_remark(line: Line, place: int, scope: list[int]) -> list[int]:
    """In "20 points for his second double-double in three games", the points are tonight's."""
    remarks = line.find(CUES["remarks"], (i for i in scope if i > place))
    return [i for i in scope if not remarks or i < remarks[0][0].start]


def _is_a_gap(numerals: Numerals, place: int) -> bool:
    """ "one rebound and two assists shy of" gives neither total."""
    noun = numerals.noun(place)
    if noun and numerals.sentence.word(noun[0].stop) == "and":
        return _is_a_gap(numerals, noun[0].stop + 1)
    return bool(noun and CUES["gaps"].at(numerals.words, noun[0].stop))


def _read(numerals: Numerals, place: int, label: str) -> bool:
    line, partner = numerals.line, numerals.partner(place)
    name = label.removeprefix("TEAM-").removeprefix("COMBINED-").removeprefix(NONE)
    if _is_the_series(numerals, place):
        name = "SERIES"
    elif partner is not None and numerals.sentence.word(partner + 1) in OUTCOMES:
        name, label = "PTS", "TEAM-PTS"
    if line.place is Place.HEADLINE and partner is None and not numerals.noun(place):
        named = line.among([place - 1, place - 2])[:1]  # "Mesa 88", "behind Voss's 24"
        name, label = "PTS", "TEAM-PTS" if any(persona.is_team for persona in named) else "PTS"
    if partner is None and (
        teams.read_crowd(numerals, place) or teams.read_scorers(numerals, place)
    ):
        return True
    is_a_teams = name == "SERIES" or _is_a_teams(numerals, place, label)
    owner = owner_of(line, place, is_a_teams=is_a_teams)
    is_final = partner is not None and (label == "TEAM-PTS" or name == "SERIES")
    if not owner and is_a_teams and (is_final or not line.people):  # "It was a 12-point margin"
        owner = line.team(WINNER)
    if not owner:
        return False
    if partner is None:
        read = teams.read_total if owner.is_team else players.read_count
        return (shots.read_rate if numerals.percent(place) else read)(numerals, place, owner, name)
    if owner.is_team and teams.is_a_record(numerals, place, name):
        return teams.read_record(numerals, place, owner)
    is_of = not {"of", "for"}.isdisjoint(numerals.words[place:partner])
    is_made = bool(shots.SHOT.fullmatch(name)) and not name.endswith("_PCT")
    if is_of or is_made or not owner.is_team:
        return shots.read_pair(numerals, place, owner, name)
    return teams.read_score(numerals, place, owner, name)


def _is_a_teams(numerals: Numerals, place: int, label: str) -> bool:
    line, partner, is_labelled = numerals.line, numerals.partner(place), label.startswith("TEAM-")
    if line.place is Place.HEADLINE and partner is None:
        return is_labelled
    if teams.is_a_margin(numerals, place) and not players_in_subject(line, place):
        return True
    verb = line.clauses[place].around(Kind.PREDICATE)
    is_its_verb = line.sentence.tag(verb.start) == "VBD" and "who" not in numerals.words[:place]
    is_its_own = is_its_verb or line.is_in_a_relative(place)
    if is_its_own and subject_team(line, place) and not line.among(verb.places, is_team=False):
        return True
    is_counted = shots.kind_after(numerals, partner + 1, "")[0] if partner else numerals.noun(place)
    is_a_rate = numerals.percent(place) or shots.SHOT.search(label)
    if (is_counted or is_a_rate) and sole_player(line, place):
        nearest = line.among(i for i in line.scope(place)[::-1] if i < place)[:1]
        return is_labelled and not is_counted and any(persona.is_team for persona in nearest)
    has_players = bool(line.among(line.people, is_team=False))
    if line.people and not line.among(range(line.reach(place).stop), is_team=False):
        return is_labelled or not has_players
    return ((bool(partner) and not is_counted) or not has_players) if label == NONE else is_labelled
