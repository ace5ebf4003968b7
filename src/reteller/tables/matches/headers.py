"""The headers by which the columns of a match's table are known."""

from __future__ import annotations

import re

from reteller.tables.matches.facts import any_of

TEAM = any_of(r"(?:batting )?(?:team|side|club|school|country|nation)(?:[ _]name)?, tm, innings")
PERSONS = """
player batter batsman hitter pitcher bowler goalie goalkeeper keeper goaltender skater scorer
goalscorer passer rusher receiver kicker shooter athlete runner golfer rider driver swimmer
competitor candidate sailor helm skipper
"""
PERSON = any_of(rf"(?:{'|'.join(PERSONS.split())})s?(?:[ _]name)?, (?:full )?name, .+ players?")
KEEPER = any_of("goalie, goalkeeper, keeper, goaltender")
OF_A_KEEPER = any_of("saves, sv, sa, ga, toi, shots faced, goals against")
ASSIST = any_of(r"a\d, assists?(?:ed by)? ?\d?, ast ?\d?")
MINUTE = any_of(r"mins?\.?, minute, time")
PERIOD = any_of("per, period, qtr, quarter, q, half, inning, set")
EVENT_TYPE = any_of("type, event, score type, incident, action, play")
EVENT = any_of(r"(?:\w+ )?(?:goal|try|card), conversion, con, pen(?:alty)?, touchdown, td, fg")
POINTS = any_of("pts, points, value")
POSITION = any_of(r"pos\.?, position, place, pl, rank, finish, overall")
GENDER = any_of("gender, sex, m/f")
VOTES = any_of("votes")
PART = re.compile(
    r"(?:(?:goals|points|pts|runs) )?"
    r"(?:q|p|r|h|qtr|quarter|period|set|game|inn|inning|half)? ?(\d\d?)(?:st|nd|rd|th)?"
    r"(?: ?(?:q|h|qtr|quarter|period|set|inning|half))?",
    re.I,
)
