"""A game in RotoWire's JSON, as two sheets: its teams and its players."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from reteller.domains.basketball.box_scores.occasions import league_of
from reteller.domains.basketball.box_scores.players import position_of
from reteller.errors import TableError
from reteller.language.dates import date_orders
from reteller.tables.cells import Grid

SIDES = {"home": "home", "vis": "away"}
NOT_STATISTICS = ("PLAYER_NAME", "FIRST_NAME", "SECOND_NAME", "TEAM_CITY", "START_POSITION")


def is_rotowire(data: object) -> bool:
    return isinstance(data, Mapping) and "box_score" in data and "home_line" in data


def rotowire_grids(data: Any) -> list[Grid]:
    """None for data in any other format."""
    try:
        return [_teams(data), _players(data)] if is_rotowire(data) else []
    except KeyError as error:
        raise TableError(f"the game has no {error}, which RotoWire's format requires") from error
    except (TypeError, AttributeError) as error:
        raise TableError(f"the game is not in RotoWire's format: {error}") from error


def _teams(game: Mapping[str, Any]) -> Grid:
    keys = [key for key in game["home_line"] if key not in ("TEAM-CITY", "TEAM-NAME")]
    written = str(game.get("day", ""))
    mention = date_orders(written).get("month first")
    day = mention.period().end.isoformat() if mention else written
    league = league_of(f"{game[f'{side}_city']} {game[f'{side}_name']}" for side in SIDES)
    body = [
        [str(game[f"{side}_name"]), str(game[f"{side}_city"]), where, day, league]
        + [str(game[f"{side}_line"][key]) for key in keys]
        for side, where in SIDES.items()
    ]
    header = ["NAME", "CITY", "SIDE", "DAY", "LEAGUE", *(k.removeprefix("TEAM-") for k in keys)]
    return Grid("teams", header, body)


def _players(game: Mapping[str, Any]) -> Grid:
    box = game["box_score"]
    rows = sorted(box["PLAYER_NAME"], key=lambda row: (len(str(row)), str(row)))
    keys = [key for key in box if key not in NOT_STATISTICS]
    teams, positions = _team_of_each(game, rows), box.get("START_POSITION", {})
    body = [
        [
            str(box["PLAYER_NAME"][row]),
            team,
            start := str(positions.get(row, "")),
            position_of(start),
        ]
        + [str(box[key].get(row, "")) for key in keys]
        for row, team in zip(rows, teams, strict=True)
    ]
    return Grid("players", ["NAME", "TEAM", "START_POSITION", "POSITION", *keys], body)


def _team_of_each(game: Mapping[str, Any], rows: list[str]) -> list[str]:
    """By city or, where two teams share one, by where in the list the points add up."""
    box = game["box_score"]
    by_city = {game[f"{side}_city"]: str(game[f"{side}_name"]) for side in SIDES}
    cities = [box["TEAM_CITY"][row] for row in rows]
    if len(by_city) == 2 and len(set(cities)) == 2 and len(set(cities) - set(by_city)) <= 1:
        other = next((name for city, name in by_city.items() if city not in cities), "")
        return [by_city.get(city, other) for city in cities]
    points = [int(text) if (text := str(box["PTS"][row])).isdecimal() else 0 for row in rows]
    for split in range(len(rows), 0, -1):
        for first, second in (("vis", "home"), ("home", "vis")):
            totals = [str(game[f"{side}_line"]["TEAM-PTS"]) for side in (first, second)]
            if totals == [str(sum(points[:split])), str(sum(points[split:]))]:
                return [
                    str(game[f"{first if i < split else second}_name"]) for i in range(len(rows))
                ]
    return [""] * len(rows)
