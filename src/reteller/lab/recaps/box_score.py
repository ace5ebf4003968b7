"""A game in aligned columns, for people who judge its recaps."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from reteller.domains.game import Entity, Game

# Each heading, with the statistics that stand under it.
SHOTS = {"FG": ("FGM", "FGA"), "3PT": ("FG3M", "FG3A"), "FT": ("FTM", "FTA")}
TEAMS = {
    "W-L": ("WINS", "LOSSES"),
    **{f"Q{quarter}": (f"PTS_QTR{quarter}",) for quarter in range(1, 5)},
    **{name: (name,) for name in ("PTS", "REB", "AST", "TOV")},
    "FG%": ("FG_PCT",),
    "3PT%": ("FG3_PCT",),
    "FT%": ("FT_PCT",),
}
PLAYERS = {
    name: (name,) for name in ("MIN", "PTS", "REB", "OREB", "AST", "STL", "BLK", "TO")
} | SHOTS


def as_text(game: Game) -> str:
    lines = [f"{game.day.content.end:%A, %d %B %Y}"] if game.day else []
    teams = {
        f"{t.city} {t.name}".strip() + " (home)" * bool(t.number("HOME")): t for t in game.teams
    }
    lines += _aligned("", teams, TEAMS)
    for team in game.teams:
        played = (player for player in team.players if player.has_played)
        players = {p.name + " (bench)" * bool(p.number("BENCH")): p for p in played}
        lines += _aligned(team.name.upper(), players, PLAYERS)
    return "\n".join(lines)


def _aligned(
    title: str, owners: Mapping[str, Entity], columns: Mapping[str, Sequence[str]]
) -> Iterator[str]:
    rows = [[title, *columns]]
    rows += [[name, *(_cell(o, own) for own in columns.values())] for name, o in owners.items()]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        yield "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]).rstrip()


def _cell(owner: Entity, statistics: Sequence[str]) -> str:
    return "-".join(f"{owner.number(name):f}" for name in statistics if owner.value(name))
