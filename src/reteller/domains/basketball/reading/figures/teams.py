"""A team's figures: scores, margins, totals, its record, how many reached double figures."""

from __future__ import annotations

from decimal import Decimal

from reteller.domains.basketball.reading.figures.numerals import Numerals, Words
from reteller.domains.basketball.reading.figures.owners import owner_of, subject_team
from reteller.domains.basketball.reading.people import Persona
from reteller.domains.basketball.rules import CUES, LEAST, OF_A_GAME, OUTCOMES, RECORD, STRETCHES
from reteller.domains.game import WINNER
from reteller.domains.game_queries import Statistic
from reteller.domains.predicates import FirstTrue, PredicateForm
from reteller.query.measures import Size

MOST_IN_A_HALF = 60  # no quarter or half is likely to pass it for both sides
MANY_SCORERS = 4  # in double figures; so many are worth telling, even if the example had more
PARTS = ("quarter", "period", "frame")


def read_crowd(numerals: Numerals, place: int) -> bool:
    """And the other figures that are of the game as a whole."""
    line, noun, winner = numerals.line, numerals.noun(place), numerals.line.team(WINNER)
    start = numerals.places(place).start
    cue = CUES["crowd"].ending_at(numerals.words, start)
    if noun and noun[1] == "ATTENDANCE":
        cue = cue or CUES["watched_by"].ending_at(numerals.words, start)
    words, name = (range(cue[0], start), "ATTENDANCE") if cue else noun or (range(0), "")
    if name not in OF_A_GAME or not winner:
        return False
    line.need(numerals.claim(place, winner, name), words)
    line.read.update(noun[0] if noun else ())
    return True


def read_scorers(numerals: Numerals, place: int) -> bool:
    """ "Six Herons scored in double figures"."""
    line, word = numerals.line, numerals.sentence.word
    start = place + 1 + (word(place + 1) == "of")
    start += word(start) in ("their", "the")
    team = next(iter(line.among([start, start - 1], is_team=True)), None)
    start += start in line.names and bool(team)
    start += word(start) in ("'s", "'")
    people = CUES["people"].at(numerals.words, start)
    feat = line.find(CUES["double_figures"], range(start, start + 8))
    if not feat or not (people or start - 1 in line.names):
        return False
    nearest = line.among(sorted(line.people, key=lambda i: abs(i - place)), is_team=True)
    team = team or subject_team(line, place) or next(iter(nearest), None)
    if not (team := team or owner_of(line, place, is_a_teams=True)):
        return False
    words = range(start, people[0] if people else start)
    group = "STARTER_" * line.has("starters", words)
    least = max(min(int(numerals.value(place) or 0), MANY_SCORERS), 2)
    claim = numerals.claim(place, team, f"{group}DOUBLE_FIGURES", least=least)
    for places in (words, feat[0][0]):
        line.need(claim, places)
        line.settled.update(places)
    if not line.is_checked:  # so that the verb's clause is kept for them
        test = FirstTrue((Statistic(team.role, f"{group}DOUBLE_FIGURES >= {least}"),))
        line.claim(feat[0][0], test, PredicateForm((line.said(feat[0][0]),)))
    return True


def is_a_record(numerals: Numerals, first: int, name: str) -> bool:
    return name in RECORD or numerals.is_by_a_name(first) or numerals.line.follows("record", first)


def read_record(numerals: Numerals, first: int, team: Persona) -> bool:
    line, second = numerals.line, numerals.partner(first) or first
    found = CUES["whole_season"].at(numerals.words, second + 1)
    is_narrowed = numerals.sentence.word(second + 1) in ("in", "at", "on", "against", "over")
    is_cued = numerals.is_by_a_name(first) or (line.follows("record", first) and not is_narrowed)
    if not (is_cued or found):
        return False
    for place, name in zip((first, second), RECORD, strict=True):
        claim = numerals.claim(place, team, name, is_paired=True)
        line.need(claim, range(second + 1, found[0] if found else 0))
    line.read.update(range(first, second))
    return True


def read_score(numerals: Numerals, first: int, owner: Persona, name: str) -> bool:
    line, second = numerals.line, numerals.partner(first) or first
    words, name = _stretch(numerals, first, name.removesuffix("_MARGIN"))
    said = [numerals.value(place) or Decimal(0) for place in (first, second)]
    order, scope = int(said[0].compare(said[1])), line.scope(first)
    subject, is_behind = subject_team(line, first), line.has("behind", scope)
    if subject and order and (is_behind or line.has("in_front", scope)):
        owner = (line.rival(subject) or subject) if is_behind == (order > 0) else subject
    ahead = (at for at in range(second + 2, second + 6) if line.follows("in_favour", at))
    is_given = numerals.sentence.word(second + 1) in ("for", "in")
    if (
        order and is_given and (leader := line.among(ahead, is_team=True)) and name != "PTS"
    ):  # "88-87 for Mesa"
        owner = leader[0] if order > 0 else line.rival(leader[0]) or owner
    if not (other := line.rival(owner)) or not name:
        return False
    teams = [owner, other]
    if name == "PTS":  # a final score is told winner first, whoever the subject is
        teams.sort(key=lambda team: team.side or 0, reverse=order < 0)
    if numerals.is_taken(first, teams[0], name):
        return False
    test = Statistic(teams[0].role, f"{name}_MARGIN {('==', '>', '<')[order]} 0")
    for place, team in zip((first, second), teams, strict=True):
        line.need(numerals.claim(place, team, name, test=test, is_paired=True), words)
    again = (places for places, of in line.find(STRETCHES, scope) if of == name)
    line.read.update(range(first, second), *again)  # "Mesa's bench outscored Harbor's reserves"
    return True


def is_a_margin(numerals: Numerals, place: int) -> bool:
    """ "were up 16", "outscored Mesa by 13", "a five-point lead"."""
    noun = numerals.noun(place)
    is_described = noun and noun[1] == "PTS" and CUES["leads"].at(numerals.words, noun[0].stop)
    start = numerals.places(place).start
    start -= numerals.sentence.word(start - 1) in ("only", "just")
    return (
        bool(is_described)
        or numerals.line.follows("margins", start)
        or _is_a_further_margin(numerals, place)
    )


def _is_a_further_margin(numerals: Numerals, place: int) -> bool:
    """The 25 of "led by 16 after one quarter and 25 at the half"."""
    earlier = [told for at, told in numerals.line.figures.items() if at < place]
    noun, is_listed = numerals.noun(place), numerals.sentence.word(place - 1) in ("and", ",")
    is_of_points = numerals.partner(place) is None and (not noun or noun[1] == "PTS")
    return is_listed and is_of_points and any(t.statistic.endswith("_MARGIN") for t in earlier[-1:])


def read_total(numerals: Numerals, place: int, team: Persona, name: str) -> bool:
    line, noun = numerals.line, numerals.noun(place)
    words, part = _subject_of(numerals, place, team, name)
    if not part or part in (*RECORD, "MIN") or numerals.is_taken(place, team, part):
        return False
    if is_a_margin(numerals, place) and part != "LARGEST_LEAD":
        if part == "PTS" and line.has("leading", line.scope(place)):
            return False  # "led by 12" doesn't say when
        team, margin = subject_team(line, place) or team, f"{part}_MARGIN"
        is_behind = line.has("behind", line.scope(place)) or numerals.words[place + 2 :][:1] == [
            "down"
        ]
        sign = "!=" if part == "PTS" else "<" if is_behind else ">"
        size, test = Size(Statistic(team.role, margin)), Statistic(team.role, f"{margin} {sign} 0")
        claim = numerals.claim(place, team, margin, size, test)
    elif (numerals.value(place) or 0) < LEAST.get(part, 0) and not line.is_checked:
        return False
    else:
        claim = numerals.claim(place, team, part, least=1)
    for places in (words, noun[0] if noun else range(0)):
        line.need(claim, places)
    if part.startswith(("BENCH_", "STARTER_")):  # "the reserves combined for 28 points"
        line.read.update(*(own for own, _ in line.find(CUES["combining"], line.scope(place))))
    return True


def _subject_of(numerals: Numerals, place: int, team: Persona, name: str) -> Words:
    """A bare number may lean on the other team's: "54 boards to Mesa's 35"."""
    line, noun = numerals.line, numerals.noun(place)
    if noun and noun[1] != "PTS":
        counted = "TOV" if noun[1] == "TO" else noun[1]
        return noun[0], _group_of(numerals, place) + counted if "PTS" not in counted else counted
    earlier = [(at, told) for at, told in line.figures.items() if told.statistic not in RECORD]
    is_bare = not noun and not STRETCHES.ending_at(numerals.words, place)  # "as many as 18"
    if earlier and is_bare and not is_a_margin(numerals, place):
        at, told = earlier[-1]
        if told.owner is line.rival(team) and name in (told.statistic, ""):
            return range(at, at + 1), told.statistic
    words, part = _stretch(numerals, place, name.removesuffix("_MARGIN"))
    is_explained = noun or words or is_a_margin(numerals, place) or name == part
    return words, part if is_explained else ""


def _group_of(numerals: Numerals, place: int) -> str:
    """ "BENCH_" where the reserves did it, as in "Mesa's bench had 40 points and 20 rebounds"."""
    line = numerals.line
    before = [*numerals.sentence.subject(line.clauses[place]), *line.scope(place)]
    found = line.find(STRETCHES, (i for i in before if i < place))
    return next((of.removesuffix("PTS") for _, of in found if of.endswith("_PTS")), "")


def _stretch(numerals: Numerals, place: int, name: str) -> Words:
    """The words that say which part of the game a team's figure is of, and that part."""
    line, scope = numerals.line, numerals.line.scope(place)
    found = [
        (range(own.start, own.stop + (numerals.sentence.word(own.stop) in PARTS)), of)
        for own, of in line.find(STRETCHES, line.reach(place))
    ]
    near = [pair for pair in found if pair[0].start in scope]
    is_high = (numerals.value(place) or 0) >= MOST_IN_A_HALF and not line.follows("margins", place)
    if name in ("PTS", "") and is_high and all(of.startswith("PTS_") for _, of in near):
        return range(0), "PTS"
    end = numerals.partner(place) or place
    if end > place and not OUTCOMES.keys().isdisjoint(numerals.words[end + 1 : end + 3]):
        return range(0), "PTS"  # "a 54-38 win"

    def distance(pair: Words) -> tuple[bool, int]:
        between = range(end + 1, pair[0].start) or range(pair[0].stop, place)
        is_parted = any(numerals.value(i) is not None for i in between)
        return is_parted, len(between) + 3 * (pair[1] != name) + 2 * (pair[0].start < place)

    if near or len(found) == 1 or any(of == name for _, of in found):
        return min(near or found, key=distance)
    # "The third quarter was key, as Mesa outscored Harbor 30-21."
    before = line.find(STRETCHES, range(place))
    is_of_a_part = end > place and name[:3] in ("PTS", "") and not is_high and len(before) == 1
    earlier = [pair for pair in before if pair[1] == name or (is_of_a_part and "PTS" in pair[1])]
    if that := line.find(CUES["that_stretch"], scope):  # "Rebounding was key: they won that battle"
        earlier = line.find(STRETCHES, range(that[0][0].start)) or earlier
        line.read.update(that[0][0] if earlier else ())
    if earlier and not found:
        return earlier[-1]
    return range(0), "PTS" if name in ("PTS", "") and not found else name * line.is_checked
