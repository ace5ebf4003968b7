"""The JSON replies of the NBA's statistics service (V2 and V3) and of ESPN, as plain sheets."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from datetime import datetime, timedelta
from typing import Any

from reteller.domains.basketball.game import QUARTERS
from reteller.errors import TableError
from reteller.tables.frames import read_records
from reteller.tables.grid import Grid

Rows = list[dict[str, Any]]
FINAL = 3  # the NBA's status of a game that is over
UNFINISHED = "the game isn't over, so it has no result to tell"
# ESPN gives the start in UTC. At this offset, any American tip-off falls on its local day.
TO_LOCAL_DAY = timedelta(hours=-6)


def nba_grids(data: Any) -> list[Grid]:
    if isinstance(data, Mapping) and "boxScoreTraditional" in data:
        return _grids(_version_3, data["boxScoreTraditional"], "the NBA's")
    return (
        _grids(_version_2, data, "the NBA's")
        if isinstance(data, Mapping) and "resultSets" in data
        else []
    )


def espn_grids(data: Any) -> list[Grid]:
    is_espn = isinstance(data, Mapping) and data.keys() >= {"boxscore", "header"}
    return _grids(_espn, data, "ESPN's") if is_espn else []


def _grids(read: Callable[[Any], Iterator[tuple[str, Rows]]], data: Any, whose: str) -> list[Grid]:
    try:
        return [grid for name, rows in read(data) if rows for grid in read_records(name, rows)]
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise TableError(f"the file is not a whole reply in {whose} format: {error!r}") from error


def _version_2(data: Any) -> Iterator[tuple[str, Rows]]:
    sets = {
        found["name"]: [dict(zip(found["headers"], row, strict=True)) for row in found["rowSet"]]
        for found in data["resultSets"]
    }
    if not sets.keys() & {"PlayerStats", "LineScore"}:
        yield from sets.items()
        return
    teams = {row["TEAM_ID"]: row["TEAM_NAME"] for row in sets.get("TeamStats", [])}
    players = sets.get("PlayerStats", [])
    yield "team statistics", sets.get("TeamStats", [])
    yield "player statistics", [{"TEAM": teams[row["TEAM_ID"]]} | row for row in players]
    for game in sets.get("GameSummary", []):
        if game["GAME_STATUS_ID"] != FINAL:
            raise TableError(UNFINISHED)
        yield (
            "line score",
            [
                {
                    "TEAM": row["TEAM_NICKNAME"],
                    "CITY": row["TEAM_CITY_NAME"],
                    "SIDE": "home" if row["TEAM_ID"] == game["HOME_TEAM_ID"] else "away",
                    "DAY": game["GAME_DATE_EST"][:10],
                    "RECORD": row["TEAM_WINS_LOSSES"],
                }
                | {name: row[name] for name in ("PTS", *QUARTERS)}
                for row in sets["LineScore"]
            ],
        )


def _version_3(game: Any) -> Iterator[tuple[str, Rows]]:
    teams = {side: game[f"{side}Team"] for side in ("home", "away")}
    yield (
        "team statistics",
        [
            {"TEAM": team["teamName"], "CITY": team["teamCity"], "SIDE": side} | team["statistics"]
            for side, team in teams.items()
        ],
    )
    yield (
        "player statistics",
        [
            {
                "NAME": f"{player['firstName']} {player['familyName']}",
                "TEAM": team["teamName"],
                "START_POSITION": player["position"],
            }
            | player["statistics"]
            for team in teams.values()
            for player in team["players"]
        ],
    )


def _espn(data: Any) -> Iterator[tuple[str, Rows]]:
    game = data["header"]["competitions"][0]
    if not game["status"]["type"]["completed"]:
        raise TableError(UNFINISHED)
    day = (datetime.fromisoformat(game["date"]) + TO_LOCAL_DAY).date()
    has_halves = data["header"].get("league", {}).get("slug") == "mens-college-basketball"
    teams, players = {}, []
    for side in game["competitors"]:
        records = (r["summary"] for r in side.get("record", []) if r["type"] == "total")
        scores = [] if has_halves else [line["displayValue"] for line in side.get("linescores", [])]
        teams[side["team"]["id"]] = {
            "TEAM": side["team"]["name"],
            "CITY": side["team"]["location"],
            "SIDE": "" if game.get("neutralSite") else side["homeAway"],
            "DAY": day,
            "RECORD": next(records, ""),
            "PTS": side["score"],
        } | dict(zip(QUARTERS, scores, strict=False))
    for side in data["boxscore"]["players"]:
        team, (box, *_) = teams[side["team"]["id"]], side["statistics"]
        team |= dict(zip(box["names"], box["totals"], strict=False)) | team
        players += [
            {"NAME": row["athlete"]["displayName"], "TEAM": team["TEAM"], "Starter": row["starter"]}
            | dict(zip(box["names"], row["stats"], strict=False))
            for row in box["athletes"]
        ]
    yield from (("team statistics", list(teams.values())), ("player statistics", players))
