"""Read a list of results and fixtures, and give each team of a game its schedule."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from operator import gt, lt
from typing import NamedTuple

from reteller.domains.game import Game, Team
from reteller.domains.schedule import Match, Schedule
from reteller.errors import TableError
from reteller.language.dates import date_orders
from reteller.language.periods import Period
from reteller.language.words import fold
from reteller.query.queries import Value
from reteller.tables.cells import Grid, reference_of
from reteller.tables.table import Cell
from reteller.tables.timeline import period_in

_HOME, _AWAY = "(?:home|host)", "(?:away|visit(?:ing|ors?)|road|guest)"
_SCORE = "(?:team)?(?:points|pts|score|goals|runs)"
HEADERS = {
    "date": "(?:game|match)?(?:date|day)",
    "home team": f"{_HOME}(?:team|neutral)?(?:name)?",
    "away team": f"{_AWAY}(?:team|neutral)?(?:name)?",
    "home score": f"{_HOME}{_SCORE}|{_SCORE}{_HOME}",
    "away score": f"{_AWAY}{_SCORE}|{_SCORE}{_AWAY}",
    "overtime": "overtimes?|ot",
}
OFF_SEASON = 75  # days without a game, which part one season from the next


class Listed(NamedTuple):
    """A line of the list. Each pair has the home team first."""

    day: Value[Period]
    teams: tuple[Cell, Cell]
    scores: tuple[Cell, Cell] | None
    overtime: Cell | None


def add_season(game: Game, grids: Sequence[Grid]) -> None:
    """A later game's score is never read, so a list may run past tonight."""
    if not game.has_result:
        raise TableError("a season needs the game's result, and the table gives only one side")
    listed = sorted((own for grid in grids for own in _lines(grid, game)), key=lambda m: m.day[0])
    tonight = _tonight(game, listed)
    if not (day := tonight.day if tonight else game.day):
        raise TableError("the game has no date, and the season has no game with its score")
    if game.day and game.day.content != day.content:
        dates = f"{day.content.end} in the season, and {game.day.content.end} in its own table"
        game.notes.append(f"the game is dated {dates}")
    game.day = game.day or day
    for team in game.teams:
        if own := [line for line in listed if any(_is_of(team, c.text) for c in line.teams)]:
            team.schedule = _schedule(game, team, own, tonight, day)
        else:
            game.notes.append(f"the season has no game of {team.article}{team.name}")
    if not any(team.schedule for team in game.teams):
        names = " or ".join(f"{team.city} {team.name}".strip() for team in game.teams)
        raise TableError(f"the season has no game of {names}")


def _key(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text))


def _is_of(team: Team, text: str) -> bool:
    return _goes_by(team.city, team.name, text)


@lru_cache(maxsize=1024)
def _goes_by(city: str, name: str, text: str) -> bool:
    """ "Los Angeles Clippers" is the Clippers of "LA", but "Hill Owls" isn't the Owls of Dale."""
    if _key(text) in (_key(name), _key(city + name), _key(city) or None):
        return True
    place = text[: -len(name)].split() if fold(text).endswith(f" {fold(name)}") else []
    initials = _key("".join(word[0] for word in place))
    spellings = (initials, _key("".join(place)))
    return bool(place) and (not city or any(_key(own) in spellings for own in _short(city)))


def _short(city: str) -> tuple[str, str]:
    return city, "".join(word[0] for word in city.split())


def _columns(grid: Grid) -> dict[str, int]:
    """A score whose header doesn't say whose it is stands after its team."""
    keys = list(map(_key, grid.header))
    columns = {
        name: place
        for name, pattern in HEADERS.items()
        for place, key in reversed(list(enumerate(keys)))
        if re.fullmatch(pattern, key)
    }
    for side in ("home", "away"):
        after = columns.get(f"{side} team", len(keys)) + 1
        if re.fullmatch(rf"{_SCORE}\d?", "".join(keys[after : after + 1])):
            columns.setdefault(f"{side} score", after)
    if missing := [name for name in HEADERS if name not in columns and name != "overtime"]:
        raise TableError(
            f"the season in {grid.name} has no column for the {missing[0]}: "
            "it takes Date, Home, Away, Home score and Away score"
        )
    return columns


def _lines(grid: Grid, game: Game) -> Iterator[Listed]:
    columns = _columns(grid)
    sides = [columns["home team"], columns["away team"]]
    names = {row[side] for row in grid.body for side in sides}
    ours = {name for name in names if name and any(_is_of(team, name) for team in game.teams)}
    rows = [row for row in grid.body if row[sides[0]] in ours or row[sides[1]] in ours]
    days = _days([row[columns["date"]] for row in rows], grid)
    # A list with the latest day first has the later of a day's games first too.
    is_backwards = days == sorted(days, reverse=True) and len(set(days)) > 1
    for row, day in list(zip(rows, days, strict=True))[:: -1 if is_backwards else 1]:
        label = f"{row[columns['date']]} {row[sides[0]]} v {row[sides[1]]}"
        cells = {
            name: Cell(grid.name, label, grid.header[at], row[at], reference=reference_of(row[at]))
            for name, at in columns.items()
        }
        scores = cells["home score"], cells["away score"]
        is_played = all(re.fullmatch(r"\d+(?:\.0+)?", cell.text) for cell in scores)
        yield Listed(
            Value(Period(day, day), (cells["date"],)),
            (cells["home team"], cells["away team"]),
            scores if is_played else None,
            cells.get("overtime"),
        )


def _days(texts: list[str], grid: Grid) -> list[date]:
    """All of a list's dates have their day and month in one order."""
    with suppress(ValueError):
        return [date.fromisoformat(text[:10]) for text in texts]
    options = [_readings(text, grid) for text in texts]
    fitting = {
        tuple(own.get(order) or own[""] for own in options)
        for order in ("day first", "month first")
        if all(order in own or "" in own for own in options)
    }
    fitting = {days for days in fitting if list(days) == sorted(days)} or fitting
    if len(fitting) != 1:
        raise TableError(f"can't tell days from months in {grid.name}: write dates as 2025-03-14")
    return list(fitting.pop())


def _readings(text: str, grid: Grid) -> dict[str, date]:
    plain = re.sub(r"^[A-Z][a-z]+day,? |^(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? ", "", text)
    found = {str(order): own for order, own in date_orders(plain).items()}
    if not found and (only := period_in(plain)):
        found = {"": only}
    days = {
        k: m.period().end for k, m in found.items() if m and m.has_year and m.period().days == 1
    }
    if not days:
        raise TableError(f"{grid.name} has {text!r} where a date with its year belongs")
    return days


def _tonight(game: Game, listed: Sequence[Listed]) -> Listed | None:
    """The line that is this game. To guess among several could make a later game an earlier one."""
    meetings = [
        m for m in listed if all(any(_is_of(t, c.text) for c in m.teams) for t in game.teams)
    ]
    found = (
        _around(game.day.content, game, meetings) if game.day else _undated(game, meetings, listed)
    )
    if len(found) > 1:
        days = " and ".join(str(line.day.content.end) for line in found[:2])
        remedy = "give each its own score in the season" if game.day else "give the game's date"
        raise TableError(f"the season has games on {days} that may be this one: {remedy}")
    if found and found[0].scores and not _has_its_score(found[0], game):
        game.notes.append("the season gives the game another score than its own table does")
    return found[0] if found else None


def _has_its_score(line: Listed, game: Game) -> bool:
    """Each team's own: a 1-0 win is no 0-1 defeat."""
    return bool(line.scores) and all(
        Decimal(score.text) == team.number(game.score)
        for name, score in zip(line.teams, line.scores or (), strict=True)
        for team in game.teams
        if _is_of(team, name.text)
    )


def _around(day: Period, game: Game, meetings: Sequence[Listed]) -> list[Listed]:
    """Two games may share the day, and a late one may be listed under the next."""
    on_the_day = [m for m in meetings if m.day.content == day]
    near = [m for m in meetings if abs((m.day.content.end - day.end).days) <= 1]
    alike = [m for m in on_the_day or near if _has_its_score(m, game)]
    return alike or [m for m in on_the_day if not m.scores] or on_the_day


def _undated(game: Game, meetings: Sequence[Listed], listed: Sequence[Listed]) -> list[Listed]:
    """The meetings with its score and, since a list may lag, those that may have been played."""
    hosts = [team for team in game.teams if team.number("HOME")]
    meetings = [m for m in meetings if all(_is_of(team, m.teams[0].text) for team in hosts)]
    if not any(_has_its_score(m, game) for m in meetings):
        return []
    last = max(at for at, line in enumerate(listed) if line.scores)
    due = listed[: last + 2]
    return [m for m in meetings if _has_its_score(m, game) or (not m.scores and m in due)]


def _schedule(
    game: Game, team: Team, lines: list[Listed], tonight: Listed | None, day: Value[Period]
) -> Schedule:
    rival = game.opponent(team)

    def match(line: Listed, *, is_over: bool) -> Match:
        own = int(not _is_of(team, line.teams[0].text))
        cells = (line.scores[own], line.scores[1 - own]) if line.scores and is_over else None
        score = cells and Value((Decimal(cells[0].text), Decimal(cells[1].text)), cells)
        opponent = line.teams[1 - own]
        return Match(line.day, opponent, not own, _is_of(rival, opponent.text), score)

    ours, theirs = (side.cells[game.score] for side in (team, rival))
    now = Match(
        day,
        rival.row.cell or theirs,
        _is_of(team, tonight.teams[0].text) if tonight else None,
        True,
        Value((team.number(game.score), rival.number(game.score)), (ours, theirs)),
        _overtimes(tonight.overtime) if tonight and tonight.overtime and tonight.scores else None,
    )
    if tonight:  # by its place, since a doubleheader's games share a day
        before, after = lines[: lines.index(tonight)], lines[lines.index(tonight) + 1 :]
    else:
        before, after = ([m for m in lines if test(m.day[0], day[0])] for test in (lt, gt))
    earlier = [match(m, is_over=True) for m in before[::-1] if m.scores]
    later = [match(m, is_over=False) for m in after]
    played, ahead = _in_one_season([now, *earlier]), _in_one_season([now, *later])[1:]
    record = [team.cells[name].number or 0 for name in ("WINS", "LOSSES") if name in team.cells]
    if not (is_whole := len(played) >= sum(record)):
        game.notes.append(
            f"the season has {len(played)} of the {sum(record)} games of {team.article}{team.name}"
        )
    return Schedule(played, ahead, is_whole)


def _in_one_season(matches: list[Match]) -> list[Match]:
    gaps = (abs((a.day.content.end - b.day.content.end).days) for a, b in pairwise(matches))
    return matches[: next((at for at, gap in enumerate(gaps, 1) if gap > OFF_SEASON), None)]


def _overtimes(cell: Cell) -> Value[Decimal] | None:
    """ "2OT", "OT" or "2". A plain "yes" doesn't say how many."""
    found = re.fullmatch(r"(\d*) ?(ot)?", cell.text.lower())
    return Value(Decimal(found[1] or bool(found[2])), (cell,)) if found else None
