"""What a sheet says of the game as a whole: its day, its place, its league and its overtimes."""

from __future__ import annotations

import re
from collections.abc import Iterable

from reteller.domains.basketball.box_scores.headers import HEADERS, VALUES, Record, key_of
from reteller.language.dates import date_orders
from reteller.tables.timeline import period_in

OVERTIMES = ("PTS_OT1", "PTS_OT2", "PTS_OT3")
TEAMS = {
    "men": {*map(key_of, HEADERS["nba"].values()), key_of("LA Clippers")},
    "women": set(map(key_of, HEADERS["wnba"].split(","))),
}


def occasion_of(record: Record) -> Record:
    found = {name: record.get(name, "") for name in ("ARENA", "ARENA_CITY")}
    found["LEAGUE"] = next((s for s in TEAMS if key_of(record.get("LEAGUE", "")) in VALUES[s]), "")
    found["ATTENDANCE"] = re.sub(r"\D|^0$", "", record.get("ATTENDANCE", "").removesuffix(".0"))
    played = [name for name in OVERTIMES if record.get(name, "0") != "0"]
    # A column "OT" alone may hold the points of several.
    counted = str(len(played)) if played and OVERTIMES[1] in record else ""
    found["OVERTIMES"] = record.get("OVERTIMES", counted)
    return {name: text for name, text in found.items() if text}


def league_of(teams: Iterable[str]) -> str:
    """By the teams' full names, where no sheet says."""
    keys = set(map(key_of, teams))
    return next((league for league, known in TEAMS.items() if keys <= known), "")


def days_in(text: str) -> set[str]:
    """More than one, where day and month could be either way round."""
    text = re.sub(r"^(\d{4})-?(\d\d)-?(\d\d)(?:[T ].*)?$", r"\1-\2-\3", text)
    mentions = [*date_orders(text).values()] or [*filter(None, [period_in(text)])]
    return {m.period().end.isoformat() for m in mentions if m.has_year and m.period().days == 1}
