"""A sheet's rows as records under our own names for its columns."""

from __future__ import annotations

import re
from collections.abc import Iterator

from reteller.language.words import fold, load_lexicon
from reteller.tables.cells import Grid
from reteller.tables.values import is_gap

Record = dict[str, str]
HEADERS = load_lexicon(__package__, "headers.toml")


def key_of(text: str) -> str:
    return re.sub(r"[^a-z0-9%@*]", "", fold(text))


VALUES = {name: set(map(key_of, listed.split(","))) for name, listed in HEADERS["values"].items()}
LANGUAGES = [
    {
        key_of(h): name
        for name, listed in HEADERS[language].items()
        for h in (name, *listed.split(","))
    }
    for language in ("english", "spanish")
]


def names_of(grid: Grid) -> list[str | None]:
    """Of two columns for one thing, the first is read. TEAM-PTS is a team's PTS."""
    keys = [key_of(header.removeprefix("TEAM-")) for header in grid.header]
    known = max(LANGUAGES, key=lambda language: sum(key in language for key in keys))
    # Whatever the language, --column gives names in English.
    names = [known.get(key) or LANGUAGES[0].get(key) for key in keys]
    return [name if name not in names[:place] else None for place, name in enumerate(names)]


def unread_headers(grid: Grid) -> list[str]:
    return [
        header
        for header, name in zip(grid.header, names_of(grid), strict=True)
        if header and not name
    ]


def records_of(grid: Grid) -> Iterator[Record]:
    names = names_of(grid)
    for row in grid.body:
        pairs = zip(names, row, strict=True)
        record = {name: text for name, text in pairs if name and (text == "*" or not is_gap(text))}
        yield record | _from_winner_and_loser(dict(zip(grid.header, row, strict=True)))


def _from_winner_and_loser(row: Record) -> Record:
    """Tables taken from Basketball-Reference repeat the result on each player's row."""
    if not row.keys() >= {"Team", "W", "W_PTS", "L", "L_PTS"}:
        return {}
    own, other = "WL" if row["Team"] == row["W"] else "LW"
    team, opponent = (HEADERS["nba"].get(row[side], row[side]) for side in (own, other))
    scores = {"TEAM_PTS": row[f"{own}_PTS"], "OPPONENT_PTS": row[f"{other}_PTS"]}
    return {"TEAM": team, "OPPONENT": opponent, "WINS": "", "LOSSES": ""} | scores
