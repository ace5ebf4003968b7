"""Shooting: "9-of-15 from deep", "48 percent from the field"."""

from __future__ import annotations

import re
from decimal import Decimal

from reteller.domains.basketball.reading.figures.numerals import Numerals, Words
from reteller.domains.basketball.reading.figures.owners import players_in_subject
from reteller.domains.basketball.reading.people import Persona
from reteller.domains.basketball.rules import SHOTS, STRETCHES
from reteller.domains.game_queries import Statistic

SHOT = re.compile(r"(FG3|FG|FT)(M|A|_PCT)")
ENOUGH_FOR_A_RATE = 4  # attempts


def kind_after(numerals: Numerals, start: int, name: str) -> Words:
    """The kind of shot named after a figure. In "shooting from deep", "deep" decides."""
    words, later = numerals.words, range(start, len(numerals.words))
    end = next((i for i in later if numerals.value(i) is not None), later.stop)
    found = [m for m in SHOTS.find(words[:end]) if start <= m[0] <= start + 4]
    kinds = sorted(found, key=lambda m: (m[2] == "FG" and m[1] - m[0] == 1, m[0]))
    if kinds and "," not in words[start : kinds[0][0]]:
        return range(kinds[0][0], kinds[0][1]), kinds[0][2]
    return range(0), name if name == "FG" or numerals.line.is_checked else ""


def _kind(numerals: Numerals, place: int, start: int, name: str) -> Words:
    """Or before it, as in "struggled from deep, where they hit 19 percent"."""
    line, found = numerals.line, kind_after(numerals, start, name)
    earlier = [pair for pair in line.find(SHOTS, range(place)) if len(pair[0]) > 1]
    if found[0] or not earlier or line.is_checked:
        return found
    alike = [pair for pair in earlier if pair[1] == name]
    return alike[-1] if alike and name != "FG" else found if alike else (range(0), "")


def _is_of_a_part(numerals: Numerals, place: int) -> bool:
    """No box score gives the shooting of a quarter, or of a bench."""
    line = numerals.line
    later = (i for i in line.scope(place) if i > place or i < place - 4)
    is_narrowed = any(
        of.startswith(("PTS_", "HALF", "THROUGH")) for _, of in line.find(STRETCHES, later)
    )
    subject = line.find(STRETCHES, line.sentence.subject(line.clauses[place]))
    return is_narrowed or any(of.endswith("_PTS") for _, of in subject)


def read_pair(numerals: Numerals, first: int, owner: Persona, name: str) -> bool:
    line, shot, second = numerals.line, SHOT.fullmatch(name), numerals.partner(first) or first
    start = second + 1 + (numerals.sentence.word(second + 1) == ")")
    is_of = not {"of", "for"}.isdisjoint(numerals.words[first:second])
    words, kind = _kind(numerals, first, start, shot[1] if shot else "FG" * is_of)
    if not words and (
        other := _rivals_pair(numerals, owner) or _later_pair(numerals, start, owner)
    ):
        words, kind = other
    is_in_brackets = numerals.is_in_brackets(first)
    if (
        not kind
        or _is_of_a_part(numerals, first)
        or (len(players_in_subject(line, first)) > 1 and not is_in_brackets)
    ):
        return False
    # Nobody writes "0-of-0", or makes a point of "1-of-1".
    test = Statistic(owner.role, f"{kind}A >= {1 if is_in_brackets else 2}")
    for place, end in ((first, "M"), (second, "A")):
        line.need(numerals.claim(place, owner, kind + end, test=test, is_paired=True), words)
    line.read.update(range(first, second))
    return True


def _rivals_pair(numerals: Numerals, team: Persona) -> Words | None:
    """ "hit 11 of 15 free throws, while Mesa made 6 of 12"."""
    for at, told in list(numerals.line.figures.items())[-1:]:
        shot = SHOT.fullmatch(told.statistic)
        if shot and shot[2] == "A" and team.is_team and told.owner is numerals.line.rival(team):
            return kind_after(numerals, at + 1, "")[0], shot[1]
    return None


def _later_pair(numerals: Numerals, start: int, team: Persona) -> Words | None:
    """ "hit 11 of 15, while Mesa made 6 of 12 from the line"."""
    line = numerals.line
    later = (at for at in range(start, len(numerals.words)) if numerals.value(at) is not None)
    second = numerals.partner(first) if (first := next(later, None)) else None
    if not first or not second or line.among(range(start, first)) != [line.rival(team)]:
        return None
    found = kind_after(numerals, second + 1, "")
    return found if team.is_team and found[0] else None


def read_rate(numerals: Numerals, place: int, owner: Persona, name: str) -> bool:
    line, (words, kind) = numerals.line, _kind_of_rate(numerals, place, owner, name)
    if not words and numerals.sentence.word(numerals.percent(place).stop) == "of":
        return False  # "35 percent of the team's points"
    if not kind or _is_of_a_part(numerals, place) or numerals.is_taken(place, owner, f"{kind}_PCT"):
        return False
    has_shots = all(team.value(f"{kind}_PCT_EXACT") for team in line.game.teams)
    is_exact = "." in numerals.words[place] and has_shots
    column = f"{kind}_PCT"
    formula = f"{column}_EXACT" if is_exact else f"known({column}, {column}_EXACT)"
    value = Statistic(owner.role, column if owner.is_team and not is_exact else formula)
    test = None if owner.is_team else Statistic(owner.role, f"{kind}A >= {ENOUGH_FOR_A_RATE}")
    line.need(numerals.claim(place, owner, column, value, test, is_whole=not is_exact), words)
    line.read.update(numerals.percent(place))
    return True


def _kind_of_rate(numerals: Numerals, place: int, owner: Persona, name: str) -> Words:
    """In "6-of-8 from deep, a 75 percent clip" and "50 percent (6-of-12) from deep" too."""
    shot, start, words = SHOT.fullmatch(name), numerals.percent(place).stop, numerals.words
    if numerals.sentence.word(start) == "(" and ")" in words[start : start + 8]:
        start = words.index(")", start) + 1
    if (found := kind_after(numerals, start, ""))[0]:
        return found
    rates = [(at, t) for at, t in numerals.line.figures.items() if t.statistic.endswith("_PCT")]
    for at, told in rates[-1:]:  # "45 percent from deep, while Mesa shot 33 percent"
        if owner.is_team and told.owner is numerals.line.rival(owner):
            kind = told.statistic.removesuffix("_PCT")
            own = kind_after(numerals, numerals.percent(at).stop, kind)[0]
            return range(0) if kind == "FG" else own, kind
    earlier = [(at, t) for at, t in numerals.line.figures.items() if t.owner is owner][-2:]
    if len(earlier) == 2:
        (_, made), (at, tried) = earlier
        pair = SHOT.fullmatch(tried.statistic)
        rate = 100 * made.value / tried.value if tried.value else Decimal(-1)
        if pair and pair[2] == "A" and abs(rate - (numerals.value(place) or 0)) < 1:
            return kind_after(numerals, at + 1, pair[1])
    return _kind(numerals, place, start, shot[1] if shot else "FG" * (not name))
