"""The JSON replies of the NBA (V2, V3 and live) and of ESPN, as plain sheets."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

from reteller.domains.basketball.rules import QUARTERS
from reteller.errors import TableError
from reteller.tables.cells import Grid
from reteller.tables.formats.frames import read_records

Rows = list[dict[str, Any]]
FINAL = 3  # the NBA's status of a game that is over
VERSION_3 = ("boxScoreTraditional", "boxScoreSummary", "game")  # the last is the live feed's
ESPN_TOTALS = ("pointsInPaint", "fastBreakPoints", "largestLead")
UNFINISHED = "the game isn't over, so it has no result to tell"
# ESPN gives the start in UTC. At this offset, any American tip-off falls on its local day.
TO_LOCAL_DAY = timedelta(hours=-6)


def nba_grids(data: Any) -> list[Grid]:
    if not isinstance(data, Mapping):
        return []
    for game in (data.get(key) for key in VERSION_3):
        if isinstance(game, Mapping) and ("meta" in data or "gameId" in game):
            return _grids(_version_3, game, "the NBA's")
    return _grids(_version_2, data, "the NBA's") if "resultSets" in data else []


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
    others = {row["TEAM_ID"]: row for row in sets.get("OtherStats", [])}
    for game in sets.get("GameSummary", []):
        if game["GAME_STATUS_ID"] != FINAL:
            raise TableError(UNFINISHED)
        occasion = {
            "DAY": game["GAME_DATE_EST"][:10],
            "LEAGUE": game.get("GAME_ID", "")[:2],
            "OVERTIMES": max(game.get("LIVE_PERIOD", 0) - len(QUARTERS), 0),
            "ATTENDANCE": next((info["ATTENDANCE"] for info in sets.get("GameInfo", [])), ""),
        }
        lines = [
            {
                "TEAM": row["TEAM_NICKNAME"],
                "CITY": row["TEAM_CITY_NAME"],
                "SIDE": "home" if row["TEAM_ID"] == game["HOME_TEAM_ID"] else "away",
                "RECORD": row["TEAM_WINS_LOSSES"],
            }
            | occasion
            | {name: row[name] for name in ("PTS", *QUARTERS)}
            | others.get(row["TEAM_ID"], {})
            for row in sets["LineScore"]
        ]
        yield "line score", lines


def _version_3(game: Any) -> Iterator[tuple[str, Rows]]:
    if game.get("gameStatus", FINAL) != FINAL:
        raise TableError(UNFINISHED)
    arena, teams, players = game.get("arena") or {}, [], []
    occasion = {
        "DAY": game.get("gameEt", "")[:10],
        "LEAGUE": game.get("gameId", "")[:2],
        "ARENA": arena.get("arenaName", ""),
        "ARENA_CITY": arena.get("arenaCity", ""),
        "ATTENDANCE": game.get("attendance", ""),
    }
    for side in ("home", "away"):
        team = game[f"{side}Team"]
        totals = team.get("statistics") or {}
        teams.append(
            {"TEAM": team["teamName"], "CITY": team["teamCity"], "SIDE": side}
            | {"WINS": team.get("teamWins", ""), "LOSSES": team.get("teamLosses", "")}
            | {"PTS": team["score"] if "score" in team else totals["points"]}
            | occasion
            | _line_score([period["score"] for period in team.get("periods", [])], QUARTERS)
            | totals
        )
        players += [
            {
                "NAME": f"{player['firstName']} {player['familyName']}",
                "TEAM": team["teamName"],
                "START_POSITION": player.get("position", ""),
            }
            | player["statistics"]
            for player in team["players"]
            if "statistics" in player
        ]
    yield from (("team statistics", teams), ("player statistics", players))


def _line_score(scores: Sequence[Any], periods: Sequence[str]) -> dict[str, Any]:
    overtimes = {"OVERTIMES": len(scores) - len(periods)} if len(scores) >= len(periods) else {}
    return dict(zip(periods, scores, strict=False)) | overtimes


def _espn(data: Any) -> Iterator[tuple[str, Rows]]:
    game, info = data["header"]["competitions"][0], data.get("gameInfo", {})
    if not game["status"]["type"]["completed"]:
        raise TableError(UNFINISHED)
    league, venue = data["header"].get("league", {}).get("slug", ""), info.get("venue", {})
    periods = ("HALF1", "HALF2") if league == "mens-college-basketball" else QUARTERS
    occasion = {
        "DAY": (datetime.fromisoformat(game["date"]) + TO_LOCAL_DAY).date(),
        "LEAGUE": league,
        "ARENA": venue.get("fullName", ""),
        "ARENA_CITY": venue.get("address", {}).get("city", ""),
        "ATTENDANCE": info.get("attendance", ""),
    }
    teams, players = {}, []
    for side in game["competitors"]:
        records = (r["summary"] for r in side.get("record", []) if r["type"] == "total")
        scores = [line["displayValue"] for line in side.get("linescores", [])]
        teams[side["team"]["id"]] = {
            "TEAM": side["team"]["name"],
            "CITY": side["team"]["location"],
            "SIDE": "" if game.get("neutralSite") else side["homeAway"],
            "RECORD": next(records, ""),
            "PTS": side["score"],
            **occasion,
            **_line_score(scores, periods),
        }
    for side in data["boxscore"].get("teams", []):
        totals = {own["name"]: own["displayValue"] for own in side.get("statistics", [])}
        teams[side["team"]["id"]] |= {name: totals.get(name, "") for name in ESPN_TOTALS}
    for side in data["boxscore"]["players"]:
        team, (box, *_) = teams[side["team"]["id"]], side["statistics"]
        team |= dict(zip(box["names"], box["totals"], strict=False)) | team
        players += [
            {"NAME": row["athlete"]["displayName"], "TEAM": team["TEAM"], "Starter": row["starter"]}
            | {"POSITION": row["athlete"].get("position", {}).get("abbreviation", "")}
            | dict(zip(box["names"], row["stats"], strict=False))
            for row in box["athletes"]
        ]
    yield from (("team statistics", list(teams.values())), ("player statistics", players))
